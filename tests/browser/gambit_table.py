"""People who play Gambit in a browser."""

from playwright.sync_api import expect

from revels import referee
from revels.games.gambit.cards import spoken
from tests.harness import guest


def face(card):
    return spoken(card).removeprefix("the ")


def is_sequel(by, line, answer):
    return referee.judge_answer(referee.judge_recitation(by, line), answer)["ruling"]["accepted"]


class Player:
    """A browser, and an HTTP client with the same cookie through which the test sees what it sees."""

    def __init__(self, server, page, table, seat, *, forced_cards=False):
        if not forced_cards:
            # Or the browser would race the test to play one.
            page.add_init_script("localStorage.setItem('revels:gambit:forced-cards', 'false')")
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
