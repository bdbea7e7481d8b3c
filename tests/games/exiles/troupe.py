"""A company to rehearse the rules with."""

from importlib.resources import files

import pytest

from revels.games.contract import TableContext
from revels.games.errors import Refusal
from revels.games.exiles import GAME
from revels.records.jsonl import Record, read_record, write_record

# Blade, Policy, Temper, Divine. Ann's Blade ties with Ben's Temper, and Cat's Blade with the Duke.
SCORES = {"ann": (4, 2, 1, 3), "ben": (2, 3, 4, 1), "cat": (3, 1, 2, 4), "dev": (1, 4, 3, 2)}
SEVERAL = TableContext(GAME.aids(), frozenset(), 4)


def bundled(name="the-wreckers-daughter"):
    return read_record((files("revels.games.exiles") / "library" / f"{name}.jsonl").read_bytes())


def sheet(seat, scores=None, **words):
    gifts = dict(zip(("blade", "policy", "temper", "divine"), scores or SCORES[seat], strict=True))
    blanks = {blank: f"{seat}’s {blank}" for blank in ("loyalty", "legacy", "token")}
    return {"name": seat.title(), **gifts, **blanks, **words}


class Troupe:
    def __init__(self, seats=tuple(SCORES), *, ready=True, **options):
        self.header = GAME.header(options=options, seats=seats)
        self.state, self.moves = GAME.begin(self.header), []
        if ready:
            for seat in seats:
                self.do(seat, "create", **sheet(seat))
            for place, seat in enumerate(seats):
                self.do(seats[place - 1], "exile", hero=seat, text=f"{seat}’s crime")

    def make(self, move):
        """Erases as a live table does. Gives the id of the line that the move writes."""
        self.state = GAME.apply(self.state, move)
        for index, blank in GAME.erasures(self.moves, move).items():
            self.moves[index] = blank
        self.moves.append(move)
        return len(self.moves)

    def do(self, seat, move, /, **fields):
        return self.make(GAME.read_move({"seat": seat, "move": move, **fields}))

    def refused(self, rule, seat, move, /, **fields):
        with pytest.raises(Refusal) as refusal:
            self.do(seat, move, **fields)
        assert refusal.value.rule == rule, refusal.value
        return refusal.value.message

    def submit(self, seat, move, /, **fields):
        return GAME.submit(self.state, GAME.read_move({"seat": seat, "move": move, **fields}), SEVERAL)

    def scene(self, opener, *others, **npcs):
        self.do(opener, "open")
        for seat in others:
            self.do(seat, "enter")
        for seat, name in npcs.items():
            self.do(seat, "enter", **{"as": name})
        return self

    def clash(self, challenger, defender, gift, answer=None):
        self.do(challenger, "dispute", target=defender, gift=gift)
        self.do(defender, "defend", gift=answer or gift)
        return self.view()["conflict"]

    def finish(self):
        """Gives the winner."""
        conflict = self.view()["conflict"]
        self.do(conflict["asked"], "narrate")
        return conflict["winner"]

    def ann_pays(self, times):
        for _ in range(times):
            self.clash("ann", "ben", "blade", "temper")
            self.do("ann", "ascend")
            self.finish()

    def act(self, *, royals=True):
        """Plays an act in which nobody pays, up to where it can end."""
        first, second = ("cat", "dev") if self.state.act.number % 2 else ("dev", "cat")
        self.scene(first, second, **({"ann": "Duke", "ben": "Amanda"} if royals else {}))
        self.clash(first, second, "blade")
        self.finish()
        self.do(first, "close")
        self.scene("ann", "ben").clash("ann", "ben", "blade")
        self.finish()
        self.do("ann", "close")

    def to_the_crown(self):
        while self.state.phase == "play":
            self.act()
            self.do("table", "end_act")

    def view(self, seat=None):
        return GAME.view(self.state, seat)

    def hero(self, seat):
        return next(hero for hero in self.view()["heroes"] if hero["seat"] == seat)

    def may(self, seat):
        return {entry["move"] for entry in GAME.legal(self.state, seat)}

    def record(self):
        return write_record(Record(GAME, self.header, tuple(self.moves)))
