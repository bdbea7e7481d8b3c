import pytest
from playwright.sync_api import expect

from tests.harness import assert_accessible
from tests.learners import line_of, reciting, seat_browser


@pytest.mark.slow
def test_a_line_is_found_marked_and_added_to_rehearsal_by_keyboard(server, visitor):
    page = visitor()
    page.goto(f"{server.url}/play")
    page.get_by_role("searchbox").fill("brave new WORLD")
    expect(page.get_by_role("status")).to_have_text("1 line.")
    assert_accessible(page)
    page.get_by_role("link", name="How beauteous mankind is").click()
    line = page.locator(f"#line-{line_of('O brave new world').id}")
    expect(line).to_be_in_viewport()
    expect(line.get_by_role("button")).to_be_focused()

    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("How many goodly creatures")
    page.get_by_role("button", name="Rehearse as Miranda").click()
    expect(page.get_by_role("button", name="Added to your rehearsal")).to_be_visible()
    (card,) = page.request.get(f"{server.url}/api/rehearsal/cards").json()
    assert (card["parts"], card["words"]["text"]) == (
        ["miranda"],
        "How many goodly creatures are there here!",
    )

    page.keyboard.press("Escape")
    page.get_by_role("button", name="Caliban", exact=True).click()
    expect(page.locator(".spoken", has_text="And seek for grace")).to_have_count(1)
    expect(page.locator(".spoken-of", has_text="this thing of darkness")).to_have_count(1)


def test_a_finger_can_mend_a_near_miss_or_space_the_lines(server, visitor):
    page = visitor(has_touch=True)
    page.goto(f"{server.url}/play/epilogue")
    line = page.locator(".line", has_text="And what strength I have")
    line.get_by_role("button").tap()
    page.get_by_role("button", name="Rehearse as Prospero").tap()
    expect(page.get_by_role("button", name="Added to your rehearsal")).to_be_visible()
    page.get_by_role("button", name="The line before").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Now my charms")
    expect(page.get_by_role("button", name="Rehearse as Prospero")).to_be_visible()
    expect(page.get_by_role("button", name="The line before")).to_be_disabled()

    page.keyboard.press("Escape")
    page.get_by_label("Space the lines for tapping").check()
    expect(line).to_have_css("height", "44px")


@pytest.mark.slow
def test_the_book_shuts_for_a_recitation_and_opens_again_by_itself(server, visitor):
    party, player = reciting(server)
    page = seat_browser(visitor(1280, 800, color_scheme="dark"), server, player)
    page.goto(f"{server.url}/play/epilogue")
    expect(page.get_by_role("heading", name="The book is shut")).to_be_visible()
    expect(page.get_by_role("link", name="Back to the table")).to_have_attribute(
        "href", f"{server.url}/t/{party.id}"
    )
    assert "charms" not in page.content()
    player.move(party.id, move="pass")
    expect(page.get_by_text("Now my charms are all o'erthrown")).to_be_visible()
    assert_accessible(page)
