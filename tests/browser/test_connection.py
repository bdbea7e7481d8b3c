import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.seats import banner, button, open_table
from tests.evening import gambit
from tests.harness import eventually

SOCKET = re.compile("/live")


class Network:
    """Carries a page's socket, and can go silent without closing it, as a sleeping phone's does."""

    def __init__(self):
        self.silent = False
        self.deaf_to = None
        """Frames that hold these characters are lost."""
        self.sockets = 0
        self.moves = []

    def __call__(self, page):
        page.clock.install()
        page.route_web_socket(SOCKET, self._carry)

    def _carry(self, socket):
        self.sockets += 1
        far = socket.connect_to_server()

        def outward(frame):
            if '"move"' in frame:
                self.moves.append(json.loads(frame))
            far.send(frame)

        def inward(frame):
            if not self.silent and not (self.deaf_to and self.deaf_to in frame):
                socket.send(frame)

        socket.on_message(outward)
        far.on_message(inward)


def lead(party):
    """The index of the guest who must lead the king of clubs."""
    return party.guests.index(party.next_move()[0])


def king(page):
    return page.get_by_label("Your hand").locator("[data-card='KC']")


def heard(page):
    return page.locator("#announcer")


@pytest.mark.slow
def test_e12_a_socket_that_only_looks_open_is_found_out_and_replaced(server, visitor):
    party, network = gambit(server), Network()
    page = open_table(visitor, server, party, 0, prepare=network)
    party[1].act(party.id, do="talk", text="Before")
    expect(heard(page)).to_contain_text("Ben says: Before")

    network.silent = True
    page.clock.run_for(17_000)
    expect(banner(page, "Reconnecting")).to_be_visible()
    network.silent = False
    expect(banner(page, "Reconnecting")).to_be_hidden()
    assert network.sockets > 1
    party[1].act(party.id, do="talk", text="After")
    expect(heard(page)).to_contain_text("Ben says: After")


def test_e12_a_page_catches_up_as_soon_as_it_is_shown_again(server, visitor):
    party, network = gambit(server), Network()
    page = open_table(visitor, server, party, 0, prepare=network)
    # With the page's timers stopped, no heartbeat can be what finds the news.
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 2"))
    network.silent = True
    party[1].act(party.id, do="lock", locked=True)
    expect(page.get_by_text("The table is locked.", exact=True)).to_have_count(0)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text("The table is locked.", exact=True)).to_have_count(1)


@pytest.mark.slow
def test_e12_a_move_made_while_the_server_is_down_is_sent_when_it_is_back(serve, visitor):
    server = serve()
    party = gambit(server)
    page = open_table(visitor, server, party, lead(party))
    server.kill()
    expect(banner(page, "Reconnecting")).to_be_visible()
    king(page).click()
    expect(banner(page, "What you did will be sent")).to_be_visible()
    server.start()
    expect(king(page)).to_have_count(0)
    expect(banner(page, "Reconnecting")).to_be_hidden()
    assert party.table()["moves"] == 1


@pytest.mark.slow
def test_e7_a_move_whose_reply_is_lost_is_sent_again_with_its_id_and_applies_once(server, visitor):
    party, network, posted = gambit(server), Network(), []
    page = open_table(visitor, server, party, lead(party), prepare=network)

    def lose_the_first_reply(route):
        posted.append(route.request.post_data_json)
        reply = route.fetch()
        route.abort() if len(posted) == 1 else route.fulfill(response=reply)

    page.route("**/moves*", lose_the_first_reply)
    network.deaf_to = '"status"'
    with page.expect_response("**/moves*") as second:
        king(page).click()
    assert second.value.ok
    assert len(network.moves) >= 1
    assert len(posted) == 2
    assert all(move == posted[0] for move in [*network.moves, *posted])
    assert party.table()["moves"] == 1


def test_a_move_goes_by_the_socket_alone_while_that_works(server, visitor):
    party, network, posted = gambit(server), Network(), []
    page = open_table(visitor, server, party, lead(party), prepare=network)
    page.route("**/moves*", lambda route: posted.append(route.request.url))
    # With the page's timers stopped, a slow machine cannot make it lose patience.
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 2"))
    king(page).click()
    eventually(lambda: page.evaluate("true") and party.table()["moves"] == 1)
    assert ([sent["move"]["card"] for sent in network.moves], posted) == (["KC"], [])


@pytest.mark.slow
def test_e7_the_second_half_of_a_double_click_does_not_answer_the_next_question(server, visitor):
    party = gambit(server)
    page = open_table(visitor, server, party, 0)
    party[1].act(party.id, do="away", seat=party.seats[2])
    button(page, "No").hover()
    page.mouse.down()
    page.mouse.up()
    expect(button(page, "No")).to_have_attribute("aria-pressed", "true")
    party.vote(2, agree=False)
    party[1].act(party.id, do="away", seat=party.seats[3])
    expect(banner(page, "without Dev")).to_be_visible()

    button(page, "Yes").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    with page.expect_request("**/actions*") as first_sent:
        page.get_by_role("button", name="Table talk").click()
        page.get_by_label("Say something to the table").fill("Hm.")
        button(page, "Send").click()
    assert first_sent.value.post_data_json["action"]["do"] == "talk"
    assert party.table()["votes"][0]["mine"] is None
