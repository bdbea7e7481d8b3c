"""Tables of both games, set up over HTTP and ready for a test to begin."""

import json
from dataclasses import dataclass

from tests.harness import Guest, eventually, first_choice, guest

CHARACTERS = ["prospero", "miranda", "ariel", "caliban"]
SUIT = {suit: [rank + suit for rank in "23456789TJQKA"] for suit in "SHDC"}
DEAL = {
    seat: [card for card in SUIT[suit] if card not in ("KS", "QH", "JD", "2C")]
    for seat, suit in zip(CHARACTERS, "CHDS", strict=True)
}
"""A suit each, and Prospero leads."""


def gambit_record(deal=DEAL, moves=(), **options):
    lines = [{"revels": 1, "game": "gambit", "options": options, "deal": deal}, *moves]
    return "".join(json.dumps(line) + "\n" for line in lines)


@dataclass
class Party:
    id: str
    guests: list[Guest]
    seats: list[str]
    tokens: list[str]

    def __getitem__(self, index):
        return self.guests[index]

    def path(self, tail=""):
        return f"/api/tables/{self.id}{tail}"

    def table(self, index=0):
        return self[index].look(self.id)["table"]

    def vote(self, index, agree=True):
        return self[index].act(self.id, do="vote", vote=self.table(index)["votes"][0]["id"], agree=agree)

    def next_move(self):
        """Somebody, and a move that they can make now."""
        if self.table()["game"] == "exiles":
            return self[0], {"move": "speak", "text": "Good morrow."}

        def someone():
            return next(
                ((g, first_choice(legal[0])) for g in self.guests if (legal := g.look(self.id)["legal"])),
                None,
            )

        return eventually(someone, "a person's turn")


def seated(server, game, people, *, start=True, **body):
    guests = [guest(server) for _ in range(people)]
    table = guests[0].table(game, **body)
    grants = [
        g.sit(table, name)
        for g, name in zip(guests, ["Ann", "Ben", "Cat", "Dev", "Eve", "Fay"], strict=False)
    ]
    if start:
        guests[0].start(table)
    return Party(table, guests, [grant["seat"] for grant in grants], [grant["token"] for grant in grants])


def gambit(server, people=4, **body):
    return seated(server, "gambit", people, **{"options": {"recitation": "off"}, **body})


def hero(name):
    gifts = {"blade": 4, "policy": 3, "temper": 1, "divine": 2}
    return {
        "move": "create",
        "name": name,
        **gifts,
        "loyalty": "Home",
        "legacy": "A song",
        "token": "A shell",
    }


def exiles(server, people=3, **body):
    """In the first scene, with the first two heroes on stage."""
    party = seated(server, "exiles", people, **body)
    for number, player in enumerate(party.guests):
        player.move(party.id, **hero(f"Hero {number}"))
    for number, seat in enumerate(party.seats):
        party[number - 1].move(party.id, move="exile", hero=seat, text="For a jest.")
    party[0].move(party.id, move="open", text="The shore.")
    party[1].move(party.id, move="enter")
    return party


def play_out(table, *players):
    """Plays a game of Gambit to its end, passing wherever that is allowed."""

    def step():
        for player in players:
            while (seen := player.look(table))["legal"]:
                passing = [entry for entry in seen["legal"] if entry["move"] == "pass"]
                player.move(table, **first_choice((passing or seen["legal"])[0]))
        return seen if seen["over"] else None

    return eventually(step, "the end of the game")


def refusal(reply, status, code=None, rule=None):
    """Many things give 422, so name its `code`. The `rule` is then checked too, even if there is none."""
    assert reply.status_code == status, reply.text
    error = reply.json()["error"]
    assert code or status != 422, error
    assert code is None or (error["code"], error.get("rule")) == (code, rule), error
    assert error["message"].endswith((".", "?"))
    return error
