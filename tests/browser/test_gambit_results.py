"""Scores, a match, the daily deal, and the table's shortcuts, on a phone."""

import re

import pytest
from playwright.sync_api import Locator, expect

from tests.browser.gambit_table import Player
from tests.browser.guided import button
from tests.browser.reach import assert_in_reach
from tests.evening import gambit_record, play_out
from tests.harness import PATIENCE, assert_accessible, eventually, guest

pytestmark = pytest.mark.slow
SCORING = {"timeout": PATIENCE * 1000}


def seated(server, visitor, table, seat, **options):
    player = Player(server, visitor(reduced_motion="reduce"), table, seat, **options)
    player.sit(seat.title())
    return player


def finish(server, page):
    """Plays out the game that a page is opening, and gives a client with its cookie, and the table."""
    page.wait_for_url(re.compile("/t/"), **SCORING)
    client, table = guest(server), page.url.rsplit("/", 1)[1]
    for cookie in page.context.cookies():
        client.cookies.set(cookie["name"], cookie["value"])
    # A lone player's last verdict stays until it has been read.
    page.add_locator_handler(
        page.get_by_role("button", name="Go on", exact=True), Locator.click, no_wait_after=True
    )
    client.act(table, do="configure", settings={"pace": 0})
    play_out(table, client)
    # A lone player's last verdict would stay until they had read it.
    page.reload()
    return client, table


def test_play_now_as_caliban_is_scored_and_goes_on_as_a_balanced_match(server, visitor):
    page = visitor(reduced_motion="reduce")
    page.goto(server.url)
    page.get_by_label("Your character").select_option("caliban")
    button(page, "Play now").click()
    client, table = finish(server, page)
    score = client.ask("GET", f"/api/tables/{table}/scores")["scores"]["caliban"]
    expect(page.get_by_role("region", name="The score")).to_contain_text(f"Your score {score} of", **SCORING)
    expect(page.get_by_text(re.compile(r"You will play Prospero, who wins \d+%"))).to_be_visible()
    button(page, "Make this game 1 of a match").click()
    expect(page.get_by_role("row", name=re.compile(f"^You {score} "))).to_be_visible()
    expect(page.get_by_role("rowheader", name="Bot 1 as Prospero")).to_be_visible()
    page.get_by_text("Replay this deal, or send it").click()
    expect(page.locator("code")).to_have_text(client.ask("GET", f"/api/tables/{table}/deal")["code"])
    assert_accessible(page)

    button(page, "Play Balanced").click()
    expect(page.get_by_role("region", name="Prospero")).to_contain_text("you", **SCORING)
    following = client.look(client.look(table)["table"]["rematch"])["table"]
    assert (following["options"]["sole_winner"], following["settings"]["match"]) == (True, True)
    page.goto(f"{server.url}/you")
    expect(page.get_by_role("row", name=re.compile(f"^Caliban 1 [01] {score}$"))).to_be_visible()
    assert_accessible(page)


def test_todays_deal_ends_with_a_line_to_share_and_no_way_to_the_cards(server, visitor):
    page = visitor(reduced_motion="reduce", timezone_id="Pacific/Kiritimati")
    page.goto(f"{server.url}/daily")
    button(page, "Play as").click()
    expect(page.get_by_label("Your hand")).to_be_visible(**SCORING)
    expect(button(page, "Undo")).to_have_count(0)
    finish(server, page)
    expect(page.locator(".share-line")).to_have_text(
        re.compile(rf"Miranda’s Gambit, \d+ \w+: \d+ of 100 as \w+\. {server.url}/daily$"), **SCORING
    )
    expect(page.get_by_text("Its code and record are kept back")).to_be_visible()
    assert_accessible(page)
    page.goto(server.url)
    expect(page.get_by_role("link", name=re.compile(r"Today’s deal You scored \d+"))).to_be_visible()
    page.goto(f"{server.url}/you")
    expect(page.get_by_text("Your latest daily deals").locator("+ ul")).to_have_text(
        re.compile(r"\d+ \w+: \d+ as ")
    )


def test_a_link_sets_the_deal_the_character_and_the_rules(server, visitor):
    page = visitor(reduced_motion="reduce")
    page.goto(f"{server.url}/new/gambit?deal=tempest&seat=prospero&preset=balanced")
    expect(page.get_by_role("radio", name=re.compile("^Balanced"))).to_be_checked()
    button(page, "Play against bots").click()
    button(page, "Goals, deck and sound").click()
    expect(page.get_by_text("This deal was set by whoever made the table.")).to_be_visible()
    seen = page.request.get(page.url.replace("/t/", "/api/tables/")).json()
    assert (seen["view"]["hand"][:4], seen["view"]["options"]["recitation"]) == (
        ["5S", "7S", "9S", "TS"],
        "prompted",
    )


def test_an_ending_opens_at_its_top_and_its_link_carries_the_house_rules(server, visitor):
    page = visitor(360, 480, reduced_motion="reduce", permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{server.url}/new/gambit?deal=tempest&seat=miranda&recitation=off&act3_turns=6&least_tricks=1")
    button(page, "Play against bots").click()
    page.get_by_label("Your hand").scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 0
    client, table = finish(server, page)
    expect(page.locator(".big-score")).to_be_visible(**SCORING)
    assert page.evaluate("scrollY") == 0
    page.get_by_text("Replay this deal, or send it").click()
    page.locator(".this-deal").get_by_role("button", name="Copy").click()
    link, code = page.evaluate("navigator.clipboard.readText()"), page.locator("code").inner_text()

    page.goto(f"{server.url}/new/gambit")
    page.get_by_label("A set deal").fill(code[:-1])
    button(page, "Play against bots").click()
    expect(page.get_by_role("alert").filter(has_text="no deal’s code")).to_be_visible()
    page.get_by_label("A set deal").fill(link)
    button(page, "Play against bots").click()
    _, again = finish(server, page)
    assert client.look(again)["table"]["options"] == client.look(table)["table"]["options"]
    assert client.look(again)["table"]["seat"] == "miranda"
    assert client.ask("GET", f"/api/tables/{again}/deal")["code"] == code


def table_after(server, cards, **options):
    """Ariel takes a trick with a diamond in it, and Prospero the next. Prospero holds one club."""
    hands = {
        "prospero": "3C AS KD AD QD TD 9D 8D 7D 6D 5D 4D",
        "miranda": "2D 3S 2H 3H 4H 5H 6H 7H 8H 9H TH JH",
        "ariel": "KC 2S 3D KH AH QS JS TS 9S 8S 7S 6S",
        "caliban": "4C 4S 5S 5C 6C 7C 8C 9C TC JC QC AC",
    }
    deal = {seat: hand.split() for seat, hand in hands.items()}
    holder = {card: seat for seat, hand in deal.items() for card in hand}
    moves = [{"seat": holder[card], "move": "play", "card": card} for card in cards.split()]
    return guest(server).table(record=gambit_record(deal, moves, **options))


def test_a_trade_that_helps_can_be_let_through(server, visitor):
    table = table_after(server, "KC 4C 3C 2D 2S 4S AS 3S", recitation="by_heart")
    ben, ann = seated(server, visitor, table, "prospero"), seated(server, visitor, table, "ariel")
    ben.client.act(table, do="configure", aids={"prompted": ["ariel"]})
    ben.client.start(table)
    ben.client.move(table, move="trade", target="ariel", give="AS", take="2D")
    line = "We are such stuff as dreams are made on, and our little life is rounded with a sleep"
    ben.client.move(table, move="recite", text=line)
    ann.open()
    expect(ann.stage).to_contain_text("This trade would put you on target.")
    assert_accessible(ann.page)
    assert_in_reach(ann.button("Let it go through"))
    assert_in_reach(ann.stage.locator(".offered").last, scroll=True)
    ann.button("Let it go through").click()
    expect(ann.stage).to_contain_text("Ariel lets it go through")
    expect(ann.stage.locator(".outcome.welcome")).to_have_text("The trade is made")


def test_a_forced_card_is_played_unless_it_was_just_taken_back(server, visitor):
    table = table_after(server, "KC 4C", recitation="off")
    ben = seated(server, visitor, table, "prospero", forced_cards=True)
    ben.client.act(table, do="configure", settings={"pace": 3600})
    ben.client.start(table)
    ben.open()
    eventually(lambda: "3C" not in ben.look()["view"]["hand"], "the forced card")
    ben.button("Undo").click()
    expect(ben.page.locator(".cue")).to_have_text("Your turn: clubs were led.")


def test_the_bots_exchange_is_hurried_with_a_tap(server, visitor):
    table = table_after(server, "KC 4C 3C 2D 2S 4S AS 3S", recitation="prompted")
    cat = seated(server, visitor, table, "caliban")
    cat.client.act(table, do="configure", settings={"pace": 3600})
    cat.client.start(table)
    cat.open()
    cat.button("Hurry").click()
    eventually(lambda: cat.look()["legal"], "Caliban’s turn")
    expect(cat.button("Hurry")).to_have_count(0)
    expect(cat.stage).to_have_count(0)
