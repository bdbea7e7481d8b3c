"""A set deal, and people who play it in a browser."""

import json

from playwright.sync_api import expect

from revels import tempest
from revels.games.gambit.cards import DECK, spoken
from revels.games.gambit.cast import SEATS
from tests.harness import guest

# Whatever the others do, Ariel can take the first trick, Prospero the second, and Ariel the third.
_ARIEL = ["KC", "AC", "2D", "AS", "3H", "4H", "5H", "3S", "4S", "3D", "4D", "3C"]
_PROSPERO = ["4C", "AD", "2S", "6H", "7H", "8H", "5S", "6S", "5D", "6D", "5C", "6C"]
_REST = [card for card in DECK if card not in _ARIEL + _PROSPERO]
DEAL = {"prospero": _PROSPERO, "miranda": _REST[::2], "ariel": _ARIEL, "caliban": _REST[1::2]}


def set_table(host, cards="", **options):
    """A table on the set deal, with these cards already played."""
    header = {"revels": 1, "game": "gambit", "options": options, "deal": DEAL}
    holder = {card: seat for seat in SEATS for card in DEAL[seat]}
    moves = [{"seat": holder[card], "move": "play", "card": card} for card in cards.split()]
    return host.table(record="\n".join(map(json.dumps, [header, *moves])))


def two_tricks():
    """After which Prospero may ask Ariel for a trade."""
    low = {
        (seat, suit): next(card for card in DEAL[seat] if card[1] == suit) for seat in SEATS for suit in "CD"
    }
    return (
        f"KC {low['caliban', 'C']} 4C {low['miranda', 'C']} 2D {low['caliban', 'D']} AD {low['miranda', 'D']}"
    )


def face(card):
    return spoken(card).removeprefix("the ")


def is_sequel(by, line, answer):
    return tempest.judge_answer(tempest.judge_recitation(by, line), answer)["ruling"]["accepted"]


class Player:
    """A browser, and an HTTP client with the same cookie through which the test sees what it sees."""

    def __init__(self, server, page, table, seat):
        self.page, self.table, self.seat = page, table, seat
        self.url, self.client = f"{server.url}/t/{table}", guest(server)
        self.hand = page.get_by_role("toolbar", name="Your hand")
        self.stage = page.get_by_role("region", name="The recitation")
        self.news = page.locator("#announcer")

    def sit_by_clicking(self, name):
        self.page.goto(self.url)
        self.page.get_by_label("Your name").fill(name)
        self.button(f"Sit as {self.seat.title()}").click()
        expect(self.button(f"Give up {name}’s seat")).to_be_visible()
        for cookie in self.page.context.cookies():
            self.client.cookies.set(cookie["name"], cookie["value"])

    def sit(self, name):
        self.client.sit(self.table, name, self.seat)
        for key, value in self.client.cookies.items():
            self.page.context.add_cookies([{"name": key, "value": value, "url": str(self.client.base_url)}])

    def open(self):
        self.page.goto(self.url)
        expect(self.page.locator(".gambit")).to_be_visible()

    def look(self):
        return self.client.look(self.table)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def card(self, card):
        return self.hand.get_by_role("button", name=face(card), disabled=False)

    def pile(self, name):
        return self.page.get_by_role("toolbar", name=name)

    def trade(self, target, give, take):
        self.pile("Give one of yours").get_by_role("button", name=face(give)).click()
        self.pile(f"Take one of {target.title()}’s").get_by_role("button", name=face(take)).click()
        self.button(f"Ask {target.title()} for").click()
