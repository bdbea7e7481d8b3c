import pytest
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
    expect(page.locator(".sense")).to_contain_text("His bones have turned into coral")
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


@pytest.mark.slow
def test_r8_the_table_can_allow_an_answer_that_the_prompter_refused(server, visitor):
    page = visitor()
    page.goto(f"{server.url}/prompter")
    for label, words in [
        ("A line by", "Our revels now are ended"),
        ("The target’s", "The players were all ghosts"),
    ]:
        page.get_by_role("textbox", name=label).fill(words)
        page.get_by_role("textbox").press("Enter")
    expect(page.get_by_role("heading", name="The trade is made")).to_be_visible()
    page.get_by_role("button", name="The table allows the answer").click()
    expect(page.get_by_role("heading", name="The trade is off")).to_be_focused()
    expect(page.locator(".step")).to_contain_text("By the table’s verdict, the target gave the next line.")


@pytest.mark.slow
def test_judging_shows_that_it_is_busy_and_a_second_tap_lands_on_nothing(server, visitor):
    page, held = visitor(), []
    page.goto(f"{server.url}/prompter")
    page.route("**/api/prompter/lines", lambda route: held.append(route))
    page.get_by_role("textbox").fill("Our revels now are ended")
    judge = page.get_by_role("button", name="Judge the line")
    box = judge.bounding_box()
    judge.click()
    expect(judge).to_have_attribute("aria-busy", "true")
    expect(page.locator(".tap-shield")).to_be_hidden()
    page.evaluate(
        """([x, y]) => new MutationObserver(() => {
          if (!document.querySelector(".veil")) return;
          setTimeout(() => (window.under ??= document.elementFromPoint(x, y)));
        }).observe(document.body, { childList: true, subtree: true })""",
        [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2],
    )
    held[0].continue_()
    assert page.wait_for_function("() => window.under?.className").json_value() == "tap-shield"


@pytest.mark.slow
def test_r8_the_table_allows_a_line_that_the_referee_cannot_find_and_judges_its_answer(server, visitor):
    page = visitor()
    page.goto(f"{server.url}/prompter")
    for verdict, outcome in (("The target gave the next line", "off"), ("The target did not", "made")):
        page.get_by_role("textbox").fill("To be, or not to be, that is the question")
        page.get_by_role("button", name="Judge the line").click()
        page.get_by_role("button", name="The table allows it").click()
        assert_accessible(page)
        page.get_by_role("button", name=verdict).click()
        expect(page.get_by_role("heading", name=f"The trade is {outcome}")).to_be_visible()
        page.get_by_role("button", name="Another trade").click()


@pytest.mark.slow
def test_no_line_twice_counts_only_this_sitting_since_it_was_turned_on(server, visitor):
    page = visitor()
    page.clock.install()
    page.goto(f"{server.url}/prompter")

    def recite():
        page.get_by_role("textbox").fill("Our revels now are ended")
        page.get_by_role("button", name="Judge the line").click()

    def trade():
        recite()
        page.get_by_role("button", name="I don’t know it").click()
        page.get_by_role("button", name="Another trade").click()

    trade()
    page.get_by_text("House rules").click()
    page.get_by_label("No line twice").check()
    trade()
    recite()
    expect(page.get_by_role("alert")).to_contain_text("already been recited")
    page.clock.fast_forward("03:00:00")
    trade()
