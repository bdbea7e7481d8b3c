import re

import pytest
from playwright.sync_api import expect

from tests.browser.seats import assert_fit_for_all, banner, button, from_menu, open_table
from tests.evening import exiles, gambit, play_out
from tests.harness import eventually


@pytest.mark.slow
def test_e3_a_rejoin_link_gives_the_seat_to_a_new_phone(server, visitor):
    party = gambit(server)
    party[0].act(party.id, do="lock", locked=True)
    old = open_table(visitor, server, party, 1)
    from_menu(old, "Rejoin link")
    expect(old.get_by_role("img", name="QR code of the rejoin link")).to_be_visible()
    link = old.get_by_label("The rejoin link", exact=True).input_value()

    new = visitor(reduced_motion="reduce")
    new.goto(link[:-1])
    expect(new.get_by_role("heading", name="This table is locked")).to_be_visible()
    expect(new.locator(".toast")).to_contain_text("rejoin link")
    new.goto(link)
    button(new, "Play as Ben").click()
    card = party[1].look(party.id)["view"]["hand"][0]
    expect(new.get_by_label("Your hand").locator(f"[data-card='{card}']")).to_be_visible()
    assert new.url == old.url


@pytest.mark.slow
def test_e3_without_a_link_the_others_vote_the_seat_over_and_the_old_phone_loses_it(server, visitor):
    party = gambit(server, 2, pace=30)
    ann, new = open_table(visitor, server, party, 0), open_table(visitor, server, party)
    button(new, "Ask for a seat").click()
    new.get_by_label("Your name").fill("Ben")
    new.get_by_role("radio", name="Miranda (Ben)").check()
    assert_fit_for_all(new)
    button(new, "Ask the table").click()
    expect(banner(new, "Give Ben’s seat")).to_be_visible()
    expect(new.get_by_label("Your hand")).to_have_count(0)

    expect(ann).to_have_title(re.compile("^● Your vote"))
    # The vote can be answered from inside an open sheet.
    button(ann, "Table menu").click()
    assert_fit_for_all(ann)
    button(ann.get_by_role("dialog"), "Yes").click()
    expect(new.get_by_label("Your hand")).to_be_visible()
    assert party.table(1)["held"] == []


@pytest.mark.slow
def test_e11_a_bot_stands_in_for_an_absent_player_who_can_come_back(server, visitor):
    party = gambit(server, pace=30)
    absent = party.guests.index(party.next_move()[0])
    caller, second = (absent + 1) % 4, (absent + 2) % 4
    page = open_table(visitor, server, party, caller, prepare=lambda page: page.clock.install())
    button(page, "Table menu").click()
    expect(page.get_by_role("dialog").get_by_text("not connected")).to_have_count(3)
    page.keyboard.press("Escape")
    page.clock.fast_forward(8000)
    banner(page, "who is not connected").get_by_role("button", name="Let a bot stand in").click()
    expect(banner(page, "1 of 3 agree")).to_be_visible()
    party.vote(second)

    back = open_table(visitor, server, party, absent)
    button(banner(back, "A bot is standing in for you"), "I’m back").click()
    expect(banner(back, "A bot is standing in")).to_be_hidden()
    assert not any(seat["bot"] for seat in party.table()["seats"])
    from_menu(back, "Step away")
    expect(banner(back, "A bot is standing in")).to_be_visible()


@pytest.mark.slow
def test_undo_is_put_to_the_table_and_a_refusal_says_why(server, visitor):
    party = exiles(server)
    page = open_table(visitor, server, party, 0)
    party[0].move(party.id, move="speak", text="Words to regret.")
    expect(page.locator(".game-area")).to_contain_text("Words to regret.")
    button(page, "Undo my last move").click()
    expect(banner(page, "1 of 3 agree")).to_be_visible()
    party.vote(1)
    party.vote(2)
    expect(page.locator(".game-area")).not_to_contain_text("Words to regret.")

    cards = gambit(server)
    page = open_table(visitor, server, cards, 0)
    button(page, "Undo my last move").click()
    expect(page.locator(".toast")).to_contain_text(
        cards[0].try_act(cards.id, do="undo").json()["error"]["message"]
    )


@pytest.mark.slow
def test_your_turn_shows_in_the_title_and_a_clock(server, visitor):
    party = gambit(server, settings={"turn_clock": 300})
    leader, move = party.next_move()
    page = open_table(visitor, server, party, (party.guests.index(leader) + 1) % 4)
    expect(page).to_have_title("Miranda’s Gambit · Revels")

    leader.move(party.id, **move)
    expect(page).to_have_title("● Your turn · Miranda’s Gambit")
    expect(page.locator(".table-bar").get_by_role("timer")).to_have_text(re.compile(r"5:00|4:\d\d"))
    player, move = party.next_move()
    player.move(party.id, **move)
    expect(page).to_have_title("Miranda’s Gambit · Revels")


def test_talk_is_counted_until_it_is_read(server, visitor):
    party = gambit(server)
    page = open_table(visitor, server, party, 0)
    party[1].act(party.id, do="talk", text="Good luck")
    party[2].act(party.id, do="talk", text="And you")
    button(page, "Table talk, 2 unread").click()
    expect(page.get_by_label("What has been said")).to_have_text("Ben Good luckCat And you")
    page.keyboard.press("Escape")
    expect(button(page, "Table talk")).to_be_focused()


@pytest.mark.slow
def test_a_lock_shuts_spectators_out_and_deleting_tells_everyone(server, visitor):
    party = gambit(server, 2, pace=30)
    ann, watcher = open_table(visitor, server, party, 0), open_table(visitor, server, party)
    from_menu(ann, "Settings")
    ann.get_by_label("Lock the table").click()
    expect(watcher.get_by_role("heading", name="This table is locked")).to_be_visible()
    assert_fit_for_all(watcher)
    ann.get_by_label("Lock the table").click()
    eventually(lambda: not party.table()["locked"])
    watcher.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(banner(watcher, "You are watching")).to_be_visible()

    ann.keyboard.press("Escape")
    from_menu(ann, "Delete the table")
    button(ann, "Delete it").click()
    expect(banner(ann, "Delete this table")).to_be_visible()
    party.vote(1)
    for page in (ann, watcher):
        expect(page.get_by_role("heading", name="This table has been deleted")).to_be_visible()


@pytest.mark.slow
def test_a_rematch_takes_everyone_on_with_the_tally(server, visitor):
    party = gambit(server, 2)
    winners = play_out(party.id, *party.guests)["winners"]
    ann, ben = open_table(visitor, server, party, 0), open_table(visitor, server, party, 1)
    for name, seat in (("Ann", "prospero"), ("Ben", "miranda")):
        expect(ann.locator(".tally tr", has_text=name)).to_have_text(f"{name}{int(seat in winners)}")
    with ann.expect_download() as saved:
        ann.get_by_role("link", name="Download the record").click()
    assert saved.value.path().read_text() == party[0].get(party.path("/record")).text

    button(ann, "Rematch").click()
    ben.get_by_role("link", name="Go to the latest game").click()
    rematch = party.table()["rematch"]
    for page in (ann, ben):
        expect(page).to_have_url(f"{server.url}/t/{rematch}")
        expect(page.get_by_label("Your hand")).to_be_visible()
