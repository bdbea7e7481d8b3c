"""A group's games in the browser: the invitation, earlier games, freed seats and pauses."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.seats import assert_fit_for_all, banner, button, from_menu, open_table
from tests.evening import exiles, gambit, hero
from tests.harness import eventually
from tests.tables.test_series import SHORT, link_token, rematch
from tests.web.routes.test_classes import Teacher

pytestmark = pytest.mark.slow


def test_an_old_rejoin_link_opens_the_latest_game_with_the_earlier_one_in_reach(server, visitor):
    party = gambit(server, options=SHORT)
    token = link_token(party[1], party.id)
    second = rematch(party, party.id)
    party[0].act(second, do="lock", locked=True)
    page = visitor(reduced_motion="reduce")
    page.goto(f"{server.url}/t/{party.id}#rejoin={token}")
    button(page, "Play as Ben").click()
    expect(page.get_by_label("Your hand")).to_be_visible()
    expect(page).to_have_url(f"{server.url}/t/{second}")
    from_menu(page, "Earlier games")
    first = page.get_by_role("link", name="Game 1")
    expect(first).to_contain_text("won")
    assert_fit_for_all(page)
    first.click()
    expect(page.locator(".tally")).to_contain_text("Ben")
    page.get_by_role("link", name="Go to the latest game").click()
    expect(page).to_have_url(f"{server.url}/t/{second}")


def test_a_returning_pupil_chooses_their_own_hero_at_a_locked_table(server, visitor):
    teacher = Teacher(server, "exiles", tables=1)
    party = teacher.group(1, "Ann", "Ben", "Cat")
    for player, name in zip(party.guests, ["Oriana", "Tancred", "Isolde"], strict=True):
        player.move(party.id, **hero(name))
    teacher.act(do="lock", locked=True)
    for seat in party.seats:
        teacher.act(do="free", table=1, seat=seat)
    page = visitor(reduced_motion="reduce")
    page.goto(f"{server.url}/t/{party.id}")
    page.get_by_text("My teacher has freed a seat for me").click()
    page.get_by_label("Your name").fill("Benjamin")
    button(page, "Take the seat").click()
    expect(page.get_by_role("alert").filter(has_text="Choose a seat")).to_be_visible()
    page.get_by_role("radio", name="Tancred").check()
    assert_fit_for_all(page)
    button(page, "Take the seat").click()
    expect(button(page, "Table menu")).to_be_visible()
    assert [seat["name"] for seat in teacher.look()["tables"][0]["game"]["seats"]] == [None, "Benjamin", None]


def test_a_game_pauses_and_a_request_for_a_seat_can_be_withdrawn(server, visitor):
    party = gambit(server, 1, pace=3600)
    ann, new = open_table(visitor, server, party, 0), open_table(visitor, server, party)
    from_menu(ann, "Step away")
    expect(banner(ann, "the game is paused")).to_be_visible()
    button(banner(new, "paused until a player returns"), "Ask for a seat").click()
    expect(new.get_by_role("radio", checked=True)).to_have_count(0)
    new.get_by_label("Your name").fill("Ann")
    new.get_by_role("radio", name="Prospero (Ann)").check()
    button(new, "Ask the table").click()
    expect(banner(new, "It goes ahead unless they refuse")).to_be_visible()
    expect(button(ann, "No")).to_be_visible()
    assert_fit_for_all(new)
    button(new, "Withdraw").click()
    expect(banner(ann, "Give Ann’s seat")).to_be_hidden()


def test_a_vote_takes_no_answer_under_the_x_card(server, visitor):
    party = exiles(server, settings={"meeting": "post"})
    party[0].move(party.id, move="waive", rule="X5")
    page = open_table(visitor, server, party, 1)
    expect(button(page, "Yes")).to_be_visible()
    party[2].act(party.id, do="x_card", raised=True)
    expect(page.get_by_text("Paused while the X-card is up")).to_be_visible()
    expect(button(page, "Yes")).to_be_hidden()


def test_the_lobby_clears_the_seat_of_a_player_who_has_gone(server, visitor):
    party = gambit(server, 2, start=False)
    page = open_table(visitor, server, party, 0)
    button(page, "Clear Ben’s seat").click()
    expect(page.get_by_role("region", name="What has been said")).to_contain_text("Ben has left the table.")
    assert party.table(1)["held"] == []


def test_locking_offers_the_link_that_gets_a_lone_player_back_in(server, visitor):
    party = gambit(server, 1, pace=3600)
    page = open_table(visitor, server, party, 0)
    from_menu(page, "Settings")
    page.get_by_label("Lock the table").click()
    link = page.get_by_label("The rejoin link", exact=True).input_value()
    assert not party.table()["locked"]
    assert_fit_for_all(page)
    button(page, "I have saved it: lock the table").click()
    expect(page.get_by_label("Lock the table")).to_be_checked()
    new = visitor()
    new.goto(f"{server.url}/t/{party.id}")
    expect(new.get_by_text("This table is locked")).to_be_visible()
    new.goto(link)
    button(new, "Play as Ann").click()
    expect(new.get_by_label("Your hand")).to_be_visible()


def test_a_table_near_its_date_says_so_and_a_player_can_keep_it(serve, visitor):
    server = serve("--expire-months", "1")
    party = exiles(server)
    next_week = time.time() + 7 * 24 * 3600
    page = open_table(visitor, server, party, 0, prepare=lambda page: page.clock.set_system_time(next_week))
    version = party[0].look(party.id)["version"]
    button(banner(page, "This table will be deleted on"), "Keep it").click()
    eventually(lambda: party[0].look(party.id)["version"] > version)
