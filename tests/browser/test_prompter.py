from playwright.sync_api import expect

from tests.harness import assert_accessible
from tests.learners import FATHOM, line_of


def test_a_trade_with_real_cards_on_a_plain_http_network(server, visitor):
    page = visitor()
    site = f"http://revels.test:{server.port}"
    page.goto(f"{site}/prompter")
    expect(page.get_by_role("status")).to_contain_text(
        "plain HTTP. You can still speak: use the microphone key"
    )
    expect(page.get_by_role("button", name="Hold to speak")).to_have_count(0)
    field = page.get_by_role("textbox")

    page.get_by_role("radio", name="Caliban").check()
    field.fill("Full fathom <nine> thy father lies")
    field.press("Enter")
    expect(page.locator(".verdict")).to_contain_text("Refused. Ariel says that, and it is not about Caliban.")
    page.get_by_role("button", name="Correct it").click()
    expect(field).to_have_value("Full fathom <nine> thy father lies")
    page.get_by_role("radio", name="Ariel").check()
    page.get_by_role("button", name="Judge the line").click()
    expect(page.locator(".slip del")).to_have_text("nine")
    expect(page.locator(".slip ins")).to_have_text("five")

    page.reload()
    page.get_by_role("textbox", name="The target’s answer").fill("…")
    field.press("Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    assert "coral" not in page.content() + page.evaluate("JSON.stringify(localStorage)")
    assert_accessible(page)

    page.get_by_role("button", name="I don’t know it").click()
    expect(page.get_by_role("heading", name="The trade is made")).to_be_focused()
    expect(page.locator(".quotation").last).to_contain_text("Of his bones are coral made")
    place = page.get_by_role("link", name="Act 1, Scene 2").first
    expect(place).to_have_attribute("href", f"{site}/play/1.2#line-{line_of(FATHOM).id}")
    page.get_by_role("button", name="Rehearse the next line").click()
    expect(page.get_by_role("button", name="Added to your rehearsal")).to_be_visible()

    page.get_by_role("button", name="Another trade").click()
    field.fill("Where the bee sucks, there suck I")
    field.press("Enter")
    page.get_by_role("textbox", name="The target’s answer").fill("in a cowslips bell i lie")
    field.press("Enter")
    expect(page.get_by_role("heading", name="The trade is off")).to_be_visible()
