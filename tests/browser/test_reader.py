import re

import pytest
from playwright.sync_api import expect

from tests.classes.school import School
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
    page.get_by_text("In Miranda’s Gambit").press("Enter")
    page.get_by_role("button", name="Rehearse as Miranda").click()
    expect(page.get_by_role("button", name="Added to your rehearsal")).to_be_visible()
    (card,) = page.request.get(f"{server.url}/api/rehearsal/cards").json()
    assert (card["parts"], card["words"]["text"]) == (
        ["miranda"],
        "How many goodly creatures are there here!",
    )

    page.keyboard.press("Escape")
    page.get_by_role("button", name=re.compile(r"^Caliban \d+ lines")).click()
    expect(page.locator(".picked", has_text="And seek for grace")).to_have_count(1)
    expect(page.locator(".initial, .spoken-of")).to_have_count(0)
    page.get_by_label("Gambit’s marks").check()
    expect(page.locator(".spoken-of", has_text="this thing of darkness")).to_have_count(1)


def test_a_finger_can_mend_a_near_miss_or_space_the_lines(server, visitor):
    page = visitor(has_touch=True)
    page.goto(f"{server.url}/play/epilogue")
    line = page.locator(".line", has_text="And what strength I have")
    line.get_by_role("button").tap()
    page.get_by_text("In Miranda’s Gambit").tap()
    page.get_by_role("button", name="Rehearse as Prospero").tap()
    expect(page.get_by_role("button", name="Added to your rehearsal")).to_be_visible()
    page.get_by_role("button", name="The line before").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Now my charms")
    expect(page.get_by_role("button", name="Rehearse as Prospero")).to_be_visible()
    expect(page.get_by_role("button", name="The line before")).to_be_disabled()

    page.keyboard.press("Escape")
    page.get_by_role("button", name="Text and voice").tap()
    page.get_by_role("radio", name="Wide").check()
    assert line.bounding_box()["height"] >= 44


def test_shared_lines_are_stepped_prose_runs_on_and_any_parts_can_be_picked_out(server, visitor):
    page = visitor(1280, 800)
    page.goto(f"{server.url}/play/5.1")

    def box(words):
        return page.locator(".words", has_text=words).bounding_box()

    begun, ended = box("That has such people in't"), box("'Tis new to thee")
    assert abs(ended["x"] - begun["x"] - begun["width"]) < 0.25 * begun["width"]
    page.goto(f"{server.url}/play/1.1")
    assert box("Do you not hear him?")["y"] == box("You mar our labour")["y"]
    for part in ("Master", "Gonzalo"):
        page.get_by_role("button", name=re.compile(rf"^{part} \d+ lines")).click()
    assert {name.strip() for name in page.locator(".picked .speaker").all_text_contents()} == {
        "Master",
        "Gonzalo",
    }


@pytest.mark.slow
def test_the_typeface_belongs_to_the_pupil_and_not_to_the_computer(server, visitor):
    school, shared, home = School(server, tables=None), visitor(), visitor()

    def sign_in(page, name):
        page.goto(f"{server.url}/join#code={school.pupils[name]['code']}")
        expect(page.get_by_role("heading", name=name)).to_be_visible()

    sign_in(shared, "Ann")
    shared.goto(f"{server.url}/play/epilogue")
    shared.get_by_role("button", name="Text and voice").click()
    with shared.expect_response(lambda response: response.request.method == "PUT"):
        shared.get_by_role("radio", name="Plain").check()
    shared.wait_for_function("() => !localStorage['revels:text-style:unsent']")
    sign_in(home, "Ann")
    expect(home.locator("html")).to_have_attribute("data-face", "plain")
    sign_in(shared, "Ben")
    expect(shared.locator("html")).not_to_have_attribute("data-face", "plain")


def test_the_typeface_size_and_spacing_follow_the_plays_words_to_other_pages(server, visitor):
    page = visitor()

    def styles():
        found = []
        for path, words in [
            ("rehearse?first=857&last=857&ask=line", ".fading"),
            ("rehearse?first=857&last=857&ask=next", ".answers [translate]"),
            ("play/epilogue", ".plain .in-plain"),
            ("play/epilogue", ".words > span"),
        ]:
            page.goto(f"{server.url}/{path}")
            style = """(words) => {
              const { fontFamily, fontSize, letterSpacing } = getComputedStyle(words);
              return [fontFamily, parseFloat(fontSize), letterSpacing];
            }"""
            found.append(page.locator(words).first.evaluate(style))
            assert page.evaluate("document.documentElement.scrollWidth") == 360
        return found

    usual = styles()
    page.get_by_role("button", name="Text and voice").click()
    for choice in ("Plain", "Larger", "Wide"):
        page.get_by_role("radio", name=choice).check()
    assert_accessible(page)
    for (_, was, _), (face, size, spacing) in zip(usual, styles(), strict=True):
        assert face.startswith("Arial") and size == pytest.approx(1.45 * was, 0.01) and spacing != "normal"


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
