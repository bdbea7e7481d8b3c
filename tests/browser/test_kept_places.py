"""What a reload, or going away and Back, must not lose."""

import pytest
from playwright.sync_api import expect

from revels.bots.gambit.loader import kernel
from revels.records.jsonl import Record, write_record
from tests.bots.games import greedy_move, played
from tests.browser.seats import button
from tests.browser.test_record_viewer import choose
from tests.harness import guest

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def record():
    return played(5, greedy_move)


def told(page):
    return page.get_by_label("The story so far").get_by_role("listitem")


def test_a_page_opened_in_the_middle_of_a_game_tells_its_whole_story(server, visitor, record):
    ann, begun = guest(server), Record(record.game, record.header, record.moves[:30])
    table = ann.table(record=write_record(begun))
    for seat in ("prospero", "miranda", "ariel", "caliban"):
        ann.sit(table, "Ann", seat)
    ann.start(table)
    page = visitor(1280, 800)
    page.goto(f"{server.url}/t/{table}")
    expect(told(page)).to_have_count(begun.state.events[-1].n)
    expect(told(page).first).to_contain_text("leads the king of clubs")


def test_the_viewer_keeps_its_file_and_its_place_and_never_says_your_turn(server, visitor, record):
    kernel()
    page, state = visitor(1280, 800, reduced_motion="reduce"), record.states()[20]
    page.goto(f"{server.url}/record")
    choose(page, write_record(record).encode())
    page.get_by_role("slider", name="Move").fill("20")
    page.get_by_label("Whose hand to show").select_option(state.turn)
    expect(page.locator(".place.south")).to_have_attribute("data-seat", state.turn)
    page.reload()
    expect(page.locator(".place.south")).to_have_attribute("data-seat", state.turn)
    expect(told(page)).to_have_count(state.events[-1].n)
    expect(page.locator(".cue")).to_contain_text(state.turn.title())
    expect(page.locator(".game-area")).not_to_contain_text("You")

    button(page, "Last move").click()
    button(page, "Review the game with the coach").click()
    expect(page.get_by_role("heading", name="The review")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("slider", name="Move")).to_have_value(str(len(record.moves)))
    button(page, "Close this record").click()
    page.reload()
    expect(page.get_by_label("Choose a record")).to_be_attached()
