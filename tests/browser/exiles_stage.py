"""A player at the Exiles stage, who finds everything by what it is called."""

import re

from playwright.sync_api import Locator, expect

from tests.browser import keyboard
from tests.harness import guest


class Player:
    press = staticmethod(Locator.click)
    fill = staticmethod(Locator.fill)

    def __init__(self, page):
        self.page = page
        self.prompt = page.locator(".prompt")
        self.script = page.get_by_role("region", name="The script")
        self.stage = page.get_by_role("region", name="The stage")
        self.line = page.get_by_label("Your line")

    def button(self, name):
        """By its whole name, so that a barred button is waited for. A final * matches the rest."""
        pattern = re.escape(name.rstrip("*")) + ("" if name.endswith("*") else "$")
        return self.page.get_by_role("button", name=re.compile(f"^{pattern}"))

    def tap(self, *names):
        for name in names:
            self.press(self.button(name))

    def write(self, label, text):
        self.fill(self.page.get_by_label(label, exact=True), text)

    def is_told(self, words):
        expect(self.prompt).to_contain_text(words)

    def reads(self, words):
        expect(self.script).to_contain_text(words)

    def book(self, part):
        self.page.get_by_role("radio", name=part, exact=True).check()


class KeyboardPlayer(Player):
    press = staticmethod(keyboard.press)
    fill = staticmethod(keyboard.type_into)


def seated(server, record, pages, meeting="live"):
    """Takes up a record with each page at its seat. Gives the table, and a guest at the other seats."""
    others = guest(server)
    table = others.table(record=record, settings={"meeting": meeting})
    for seat in [seat["id"] for seat in others.look(table)["table"]["seats"]]:
        name = f"Player {seat}"
        if seat in pages:
            pages[seat].request.post(
                f"{server.url}/api/tables/{table}/seats", data={"name": name, "seat": seat}
            )
        else:
            others.sit(table, name, seat)
    if pages:
        assert next(iter(pages.values())).request.post(f"{server.url}/api/tables/{table}/start").ok
    for page in dict.fromkeys(pages.values()):
        page.goto(f"{server.url}/t/{table}")
        expect(page.locator(".prompt")).to_be_visible()
    return table, others
