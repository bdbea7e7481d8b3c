"""Both games on a small phone, sideways, with the keyboard up and with large text."""

import pytest
from playwright.sync_api import expect

from tests.browser import exiles_stage, gambit_table
from tests.browser.reach import SCREENS, assert_in_reach
from tests.browser.seats import button
from tests.games.exiles.troupe import Troupe
from tests.games.gambit.set_deal import set_table, two_tricks
from tests.harness import guest

pytestmark = pytest.mark.slow


def gambit(server, visitor, cards, seat="prospero", **options):
    """The player at `seat` in a browser, and a guest at the other seats."""
    others = guest(server)
    table = set_table(others, cards, **options)
    player = gambit_table.Player(server, visitor(reduced_motion="reduce"), table, seat)
    player.sit("Ben")
    for other in sorted({"prospero", "miranda", "ariel", "caliban"} - {seat}):
        others.sit(table, f"Wilhelmina Featherstonehaugh of {other}", other)
    others.start(table)
    player.open()
    return player, others


def test_gambit_from_a_trade_to_the_next_card(server, visitor):
    ben, others = gambit(server, visitor, two_tricks(), recitation="by_heart")
    assert_in_reach(ben.button("No trade"), ben.pile("Give one of yours").get_by_role("button").first)
    assert_in_reach(ben.pile("Take one of Ariel’s").get_by_role("button").last, scroll=True)
    ben.trade("ariel", "AD", "KC")
    assert_in_reach(ben.page.get_by_label("Give a line"), ben.button("Recite"))
    ben.button("I have no line").click()
    ben.button("Go on").click()
    cards = ben.hand.get_by_role("button", disabled=False)
    assert_in_reach(cards.first, cards.last)
    others.act(ben.table, do="away", seat="prospero")
    assert_in_reach(button(ben.page, "Yes"), button(ben.page, "No"), ben.button("Table menu"))
    assert_in_reach(ben.page.locator(".cue"), cards.first, screens=SCREENS[:1])


def test_gambit_with_a_full_hand(server, visitor):
    ben, _ = gambit(server, visitor, " ".join(two_tricks().split()[:2]), recitation="off")
    cards = ben.hand.get_by_role("button")
    expect(cards).to_have_count(12)
    assert_in_reach(cards.first, cards.last)
    assert_in_reach(ben.button("Hint"), scroll=True)


def test_gambit_with_lines_to_pick_from(server, visitor):
    ben, _ = gambit(server, visitor, two_tricks(), recitation="prompted")
    ben.trade("ariel", "AD", "KC")
    lines = ben.stage.locator(".line")
    assert_in_reach(lines.first)
    assert_in_reach(lines.last, screens=[screen for screen in SCREENS if screen.width > screen.height])
    assert_in_reach(lines.last, ben.button("I have no line"), scroll=True)


def test_exiles_from_a_speech_to_a_tie(server, visitor):
    ann = exiles_stage.Player(visitor(reduced_motion="reduce"))
    table, others = exiles_stage.seated(server, Troupe().scene("ann", "ben").record(), {"ann": ann.page})
    assert_in_reach(ann.line, ann.button("Send"), ann.button("Conflict"), ann.page.locator(".x-card"))
    ann.tap("Conflict")
    blade = ann.page.get_by_role("dialog").get_by_role("button", name="Blade")
    assert_in_reach(blade, scroll=True)
    blade.click()
    ann.is_told("Ben")
    others.move(table, seat="ben", move="defend", gift="temper")
    assert_in_reach(ann.button("Ascend*"), ann.button("Decline*"), ann.page.locator(".x-card"))


def test_the_lobby_and_a_hero_in_the_making(server, visitor):
    others, page = guest(server), visitor(reduced_motion="reduce")
    table = others.table(game="exiles")
    page.goto(f"{server.url}/t/{table}")
    assert_in_reach(page.get_by_label("Your name"), button(page, "Take a seat"), scroll=True)
    page.get_by_label("Your name").fill("Ann")
    button(page, "Take a seat").click()
    for name in ("Ben", "Cat"):
        others.sit(table, name)
    assert_in_reach(button(page, "Start the game"), scroll=True)
    button(page, "Start the game").click()
    assert_in_reach(page.locator(".ranking .option").last, scroll=True)
    button(page, "Table talk").click()
    assert_in_reach(page.get_by_label("Say something to the table"), button(page, "Send"))


def test_six_names_on_one_phone_are_all_whole(server, visitor):
    page = visitor(320, 568, reduced_motion="reduce")
    table = guest(server).table(game="exiles")
    for name in ("Rosalind", "Sebastian", "Cordelia", "Benedick", "Hermione", "Mercutio"):
        page.request.post(f"{server.url}/api/tables/{table}/seats", data={"name": name})
    page.request.post(f"{server.url}/api/tables/{table}/start")
    page.goto(f"{server.url}/t/{table}")
    names = page.get_by_role("navigation", name="Seats on this device").locator("bdi")
    expect(names).to_have_count(6)
    assert names.evaluate_all("names => names.every((name) => name.scrollWidth <= name.clientWidth)")
    assert_in_reach(page.locator(".ranking .option").last, scroll=True)


def test_play_now_is_on_the_first_screen(server, visitor):
    page = visitor(reduced_motion="reduce")
    page.goto(server.url)
    assert_in_reach(page.get_by_role("button", name="Play now").first)


def test_the_guides_and_the_prompter(server, visitor):
    page = visitor(reduced_motion="reduce")
    page.goto(f"{server.url}/learn/gambit")
    assert_in_reach(button(page, "Go on"))
    button(page, "Go on").click()
    expect(page.get_by_role("region", name="Your guide")).to_contain_text("Follow suit")
    assert_in_reach(page.get_by_role("button", name="ace of clubs"))
    page.goto(f"{server.url}/learn/exiles")
    assert_in_reach(button(page, "Go on"))
    page.goto(f"{server.url}/prompter")
    assert_in_reach(page.get_by_role("textbox"), button(page, "Judge the line"), scroll=True)


def test_the_check_finds_a_control_that_is_covered_or_too_far_down(visitor):
    page = visitor()
    page.set_content(
        "<button>Covered</button><div style='position: fixed; inset: 0 0 auto; height: 80px'></div>"
        "<button style='display: block; margin-top: 400px'>Low</button>"
    )
    with pytest.raises(AssertionError, match="it is behind <div"):
        assert_in_reach(button(page, "Covered"))
    with pytest.raises(AssertionError, match="sideways: it is off the screen"):
        assert_in_reach(button(page, "Low"))
