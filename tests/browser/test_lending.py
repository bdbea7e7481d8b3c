"""A seat has one owner, whatever devices and tabs it is opened on."""

import pytest
from playwright.sync_api import expect

from tests.browser.seats import assert_fit_for_all, button, from_menu, open_table
from tests.evening import exiles, gambit
from tests.harness import eventually

pytestmark = pytest.mark.slow


def test_a_fellow_players_phone_asks_before_it_borrows_a_seat_and_hands_it_back(server, visitor):
    party = gambit(server, 2)
    ann, ben = open_table(visitor, server, party, 0), open_table(visitor, server, party, 1)
    from_menu(ann, "Rejoin link")
    expect(ann.get_by_role("heading", name="Ann’s rejoin link")).to_be_visible()
    ben.goto(ann.get_by_label("The rejoin link", exact=True).input_value() + ").")
    expect(ben.get_by_role("dialog")).to_contain_text("beside your own")
    assert_fit_for_all(ben)
    assert party.table(1)["borrowed"] == []
    button(ben, "Play as Ann").click()
    expect(ben.get_by_role("navigation", name="Seats on this device")).to_be_visible()
    assert "rejoin" not in ben.url

    button(ben, "Table menu").click()
    expect(button(ben, "Borrowed seat")).to_be_visible()
    expect(button(ben, "Delete the table")).to_be_hidden()
    button(ben, "Borrowed seat").click()
    expect(button(ben, "Move it to this device")).to_be_hidden()
    button(ben, "Hand it back").click()
    expect(ben.get_by_role("navigation", name="Seats on this device")).to_be_hidden()
    assert party.table(1)["held"] == [party.seats[1]]


def test_the_owner_takes_a_seat_back_and_a_new_phone_takes_it_from_a_lost_one(server, visitor):
    party = gambit(server, 2)
    ann, spare = open_table(visitor, server, party, 0), visitor(1280, 800)

    def lend():
        spare.goto(party[0].ask("POST", party.path("/link"))["url"])
        button(spare, "Play as Ann").click()
        expect(spare.get_by_label("Your hand")).to_be_visible()

    lend()
    ann.goto(f"{server.url}/you")
    expect(ann.get_by_role("region", name="Your devices")).to_contain_text("Has borrowed Ann’s seat")
    assert_fit_for_all(ann)
    button(ann, "Take back Ann’s seat").click()
    expect(spare.get_by_label("Your hand")).to_be_hidden()

    lend()
    from_menu(spare, "Borrowed seat")
    assert_fit_for_all(spare)
    button(spare, "Move it to this device").click()
    eventually(lambda: party.table(0)["held"] == [])
    from_menu(spare, "Rejoin link")
    expect(spare.get_by_label("The rejoin link", exact=True)).to_be_visible()


def test_a_tab_that_was_opened_before_sitting_down_in_another_has_the_seat(server, visitor):
    party = gambit(server, 1, start=False)
    early = open_table(visitor, server, party)
    late = early.context.new_page()
    late.goto(early.url)
    late.get_by_label("Your name").fill("Ben")
    button(late, "Take a seat").click()
    button(late, "Start the game").click()
    expect(late.get_by_label("Your hand")).to_be_visible()
    early.evaluate("dispatchEvent(new Event('focus'))")
    expect(early.get_by_label("Your hand")).to_be_visible()
    party[0].act(party.id, do="talk", text="Still there?")
    expect(button(early, "Table talk, 1 unread")).to_be_visible()
    expect(early.get_by_label("Your hand")).to_be_visible()


def test_talk_that_was_missed_has_no_gap(server, visitor):
    party, deaf = gambit(server, 2, start=False), []
    party[1].act(party.id, do="talk", text="0")

    def carry(socket):
        socket.connect_to_server().on_message(lambda frame: deaf or socket.send(frame))

    ann = open_table(visitor, server, party, 0, prepare=lambda page: page.route_web_socket("**/live*", carry))
    lines = ann.get_by_label("What has been said").locator("p")
    expect(lines).to_have_text(["Ben 0"])
    deaf.append(True)
    for number in range(1, 150):
        party[1].act(party.id, do="talk", text=str(number))
    ann.evaluate("dispatchEvent(new Event('online'))")
    button(ann, "Show earlier talk").click()
    expect(lines).to_have_text([f"Ben {number}" for number in range(150)])


def test_erasing_offers_to_take_script_lines_too(server, visitor):
    party = exiles(server)
    party[0].move(party.id, move="speak", text="My secret is the lighthouse.")
    ann = open_table(visitor, server, party, 0)
    ann.goto(f"{server.url}/you")
    button(ann, "Erase it all").click()
    ann.get_by_label("Erase my script lines too").check()
    assert_fit_for_all(ann)
    assert "lighthouse" in party[1].get(party.path("/record")).text
    button(ann, "Erase everything").click()
    expect(ann.get_by_role("region", name="What is kept")).to_contain_text("Nothing, so far")
    assert "lighthouse" not in party[1].get(party.path("/record")).text
