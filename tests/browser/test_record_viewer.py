import pytest
from playwright.sync_api import expect

from tests.browser.seats import assert_fit_for_all, button
from tests.evening import exiles, gambit_record

TRICK = [
    {"seat": seat, "move": "play", "card": card}
    for seat, card in [("prospero", "KC"), ("miranda", "2H"), ("ariel", "2D"), ("caliban", "2S")]
]


def choose(page, content):
    page.get_by_label("Choose a record").set_input_files(
        {"name": "game.jsonl", "mimeType": "text/plain", "buffer": content}
    )


@pytest.mark.slow
def test_a_record_is_refused_by_line_and_rule_then_stepped_through_and_taken_up(server, visitor):
    page = visitor(reduced_motion="reduce")
    page.goto(f"{server.url}/record")
    choose(page, b"\x89PNG\r\n\xff\xff")
    expect(page.get_by_role("alert")).to_contain_text("game.jsonl cannot be read as text")
    choose(page, gambit_record(moves=[TRICK[0] | {"card": "3C"}]).encode())
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    expect(page.get_by_role("link", name="Rule G2")).to_have_attribute(
        "href", f"{server.url}/rules/gambit#G2"
    )
    assert_fit_for_all(page)

    # As Notepad saves it.
    choose(page, gambit_record(moves=TRICK, recitation="off").replace("\n", "\r\n").encode("utf-16"))
    hand = page.get_by_label("Your hand").locator("[data-card]")
    expect(hand).to_have_count(11)
    page.get_by_role("slider", name="Move").fill("0")
    expect(hand).to_have_count(12)
    button(page, "Next move").click()
    expect(hand).to_have_count(11)
    page.get_by_label("Whose hand to show").select_option("miranda")
    expect(hand).to_have_count(12)
    button(page, "Play").focus()
    page.keyboard.press("ArrowRight")
    expect(hand).to_have_count(11)
    assert_fit_for_all(page)

    button(page, "Take it up at a new table").click()
    page.get_by_label("Your name").fill("Ann")
    button(page, "Sit as Prospero").click()
    button(page, "Start the game").click()
    expect(hand).to_have_count(11)


def test_a_tables_record_opens_from_its_link_and_is_taken_up_by_the_heroes_names(server, visitor):
    party = exiles(server)
    party[0].move(party.id, move="speak", text="What country, friends, is this?")
    page = visitor(reduced_motion="reduce")
    page.goto(f"{server.url}/record?table={party.id}")
    expect(page.locator(".game-area")).to_contain_text("What country, friends, is this?")
    button(page, "Previous move").click()
    expect(page.locator(".game-area")).not_to_contain_text("What country")

    button(page, "Take it up at a new table").click()
    page.get_by_label("Your name").fill("Zoe")
    button(page, "Sit as Hero 1").click()
    button(page, "Start the game").click()
    expect(page.locator(".game-area")).to_contain_text("What country, friends, is this?")
