"""The plain English, wherever a line appears."""

import pytest
from playwright.sync_api import expect

from tests.browser.gambit_table import Player
from tests.browser.reach import assert_in_reach
from tests.games.gambit.set_deal import set_table, two_tricks
from tests.harness import assert_accessible, guest

STUFF = "Leave not a rack behind. We are such stuff"
SENT = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .filter(({ name }) => !name.endsWith(".woff2")).map((entry) => entry.encodedBodySize)"""


@pytest.mark.parametrize("scene", ["1.1", pytest.param("1.2", marks=pytest.mark.slow)])
def test_the_first_scene_and_the_longest_are_under_150_kb_without_fonts(server, visitor, scene):
    page = visitor()
    page.goto(f"{server.url}/play/{scene}")
    expect(page.locator(".plain").first).to_be_visible()
    assert 20_000 < sum(page.evaluate(SENT)) < 150_000


@pytest.mark.slow
def test_a_word_or_a_line_is_explained_by_a_tap_and_the_plain_english_follows_the_screen(server, visitor):
    page = visitor(has_touch=True)
    page.goto(f"{server.url}/play/epilogue")
    expect(page.get_by_role("region", name="What happens")).to_contain_text("model-written")
    page.locator(".glossed", has_text="want").tap()
    expect(page.locator(".gloss-tip")).to_have_text("want lack")
    assert_accessible(page)
    page.locator("#line-3859 .handle").tap()
    expect(page.locator(".gloss-tip")).to_have_count(0)
    for words in ("clapping", "bonds", "speaks straight to the audience"):
        expect(page.get_by_role("dialog")).to_contain_text(words)
    page.keyboard.press("Escape")

    line, plain = page.locator("#line-3851"), page.locator(".plain").first
    assert plain.bounding_box()["y"] > line.bounding_box()["y"] + line.bounding_box()["height"]
    page.set_viewport_size({"width": 1280, "height": 800})
    assert plain.bounding_box()["x"] >= line.bounding_box()["x"] + line.bounding_box()["width"]
    page.get_by_label("Plain English", exact=True).uncheck()
    expect(page.locator(".plain")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize("prompted", [[], ["ariel"]])
def test_r7_a_table_explains_the_next_line_only_once_it_is_no_secret(server, visitor, prompted):
    table = set_table(guest(server), two_tricks(), recitation="by_heart")
    ben, ann = (Player(server, visitor(), table, seat) for seat in ("prospero", "ariel"))
    ben.sit("Ben")
    ann.sit("Ann")
    ann.page.goto(ann.url)
    expect(ann.page.get_by_text("Your part.").locator("..")).to_contain_text("wants to be rid of diamonds")
    ben.client.act(table, do="configure", aids={"prompted": prompted}, settings={"level": 1})
    ben.client.start(table)
    ben.client.move(table, move="trade", target="ariel", give="AD", take="KC")
    ben.client.move(table, move="recite", text=STUFF)
    expect(ann.button("I don’t know it")).to_be_visible()
    if prompted:
        expect(ann.button("In plain English")).to_contain_text("wisp of cloud")
        expect(ann.button("In plain English")).not_to_contain_text("dreams")
        ann.button("Hard words").click()
        expect(ann.page.get_by_role("dialog")).to_contain_text("made on made of")
        expect(ann.page.get_by_role("dialog").locator(".sense")).to_have_count(0)
        ann.page.keyboard.press("Escape")
    else:
        expect(ann.button("In plain English")).to_have_count(0)

    ann.button("I don’t know it").click()
    expect(ann.button("In plain English")).to_contain_text("dreams")
    ann.button("In plain English").click()
    for words in ("As dreams are made on", "rack wisp of cloud", "Prospero tells Ferdinand", "model-written"):
        expect(ann.page.get_by_role("dialog")).to_contain_text(words)
    assert_accessible(ann.page)


@pytest.mark.slow
def test_a_speech_is_rehearsed_three_ways_and_a_grade_is_undone(server, visitor):
    page = visitor()

    def press(name):
        page.get_by_role("button", name=name).click()

    page.goto(f"{server.url}/play/3.2")
    page.locator("#line-2468 .handle").click()
    page.get_by_role("link", name="Rehearse this speech").click()
    press("all three ways")
    choices = page.get_by_role("group", name="What does “brave” mean here?").get_by_role("button")
    assert_in_reach(choices.first, choices.last, scroll=True)
    expect(page.locator(".asked")).to_contain_text("CalibanBut she as far surpasseth Sycorax")
    expect(page.locator(".asked mark")).to_have_text("brave")
    press("Courageous")
    expect(page.locator(".answers .right")).to_contain_text("Good-looking")
    assert_accessible(page)
    press("Go on")
    press("Is it so brave a lass?")
    press("Go on")

    expect(page.locator(".sense")).to_contain_text("good-looking")
    press("I have read it")
    press("Undo the grade")
    expect(page.locator(".stages [aria-current]")).to_have_text("Whole")
    press("I have read it")
    press("Good-looking")
    press("Go on")
    expect(page.locator(".stages [aria-current]")).to_have_text("Gaps")
    expect(page.locator(".drill")).not_to_contain_text("good-looking")
    press("Back to the passage")
    expect(page.locator(".kinds")).to_contain_text("1 of 1 understood")
    expect(page.locator(".kinds")).to_contain_text("0 of 1 by heart")

    page.get_by_label("Part", exact=True).select_option(label="Gonzalo")
    expect(page.get_by_text("That part has no lines there")).to_be_visible()
    page.get_by_label("Scene", exact=True).select_option(label="The whole play")
    expect(page.get_by_role("heading", name="Gonzalo’s part", exact=True)).to_be_visible()
    assert_accessible(page)


@pytest.mark.slow
def test_the_keyboard_reaches_the_hard_words_of_a_stage_direction(server, visitor):
    page = visitor()
    page.goto(f"{server.url}/play/1.1")
    page.locator(".script .handle").first.focus()
    for _ in range(2):
        page.keyboard.press("ArrowUp")
    direction = page.locator(".direction:has(.explain:focus)")
    word = direction.locator(".glossed").first.inner_text()
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").locator("dt").first).to_have_text(word)
    page.keyboard.press("Escape")
    expect(direction).to_have_count(1)
    assert_accessible(page)
