"""What the bots know of the play so far. All of it is read from the script, afresh for each move."""

from functools import cached_property
from typing import NamedTuple

from revels.bots.exiles.stock import NO_PLOT, PERSONAS, SIDES, Side, Temperament
from revels.bots.protocol import Situation
from revels.games.contract import TABLE
from revels.games.exiles.state import AMANDA, Line, Ref, State, hero_of

_FEELINGS = {"threaten": "threatened", "flatter": "flattered", "confide": "trusted"}
_REGARD = {"threatened": -2, "beaten": -1, "flattered": 1, "trusted": 1, "rescued": 4}


class Character(NamedTuple):
    persona: str | None
    """None for a hero whom a person made."""
    temperament: Temperament
    side: Side


class Deed(NamedTuple):
    """Something that one hero did to another."""

    kind: str
    by: str
    to: str
    line: int


class Quarrel(NamedTuple):
    challenge: Line
    defender: Ref
    loser: str | None
    """A seat, once the outcome has been told."""

    @property
    def winner(self) -> Ref:
        return self.defender if self.loser == self.challenge.seat else hero_of(self.challenge.seat)


def pools_of(line: Line) -> list[str]:
    """Where a bot's line came from, when it was first said."""
    return [name.partition("#")[0] for name in line.stock[0].split()] if line.stock else []


def other_side(side: Side) -> Side:
    return SIDES[side == "duke"]


class Memory:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.state: State = situation.state
        self.rng = situation.rng
        state = self.state
        self.bots = [seat for seat in state.seats if seat in situation.bots and seat not in state.away]
        self.people = [seat for seat in state.seats if seat not in situation.bots and seat not in state.away]
        self.lines = list(state.script)
        self.scene = [line for line in self.lines if state.scene and line.id >= state.scene.opening]
        self.attended = any(person in state.stage for person in self.people)
        """Whether a person is on stage."""
        self.plot = f"plot.{state.plot or NO_PLOT}.{state.act.number}"
        """The pools of this act of the plot."""

    @cached_property
    def used(self) -> set[str]:
        """The name of every passage that has been said, struck or not."""
        return {name for line in self.lines for stock in line.stock for name in stock.split()}

    @cached_property
    def _aims(self) -> dict[str, list[Line]]:
        aims: dict[str, list[Line]] = {}
        for line in self.lines:
            for name in line.stock[0].split() if line.stock else ():
                if name.startswith("!"):
                    aims.setdefault(name[1:], []).append(line)
        return aims

    def did(self, aim: str, seat: str | None = None, *, since: int = 0) -> Line | None:
        """The last line with this aim, by one bot or any, after the line `since`."""
        lines = reversed(self._aims.get(aim, ()))
        return next((line for line in lines if line.id > since and seat in (None, line.seat)), None)

    def did_here(self, aim: str, seat: str | None = None) -> Line | None:
        return self.did(aim, seat, since=self.scene[0].id - 1) if self.scene else None

    def character(self, seat: str) -> Character:
        """A bot's move that makes its hero names the persona and the side."""
        hero = self.state.heroes.get(seat)
        sheet = next((line for line in self.lines if hero and line.id == hero.sheet), None)
        persona, _, side = (sheet.stock[0] if sheet and sheet.stock else "").partition(" ")
        if persona in PERSONAS:
            return Character(persona, PERSONAS[persona].temperament, SIDES[side == "amanda"])
        scores = (hero.blade, hero.policy, hero.divine, hero.temper) if hero else (0,)
        temperaments: tuple[Temperament, ...] = ("fiery", "sly", "grave", "gentle")
        return Character(
            None, temperaments[scores.index(max(scores))], SIDES[self.state.seats.index(seat) % 2]
        )

    def royal(self, seat: str) -> Side | None:
        role = self.state.stage.get(seat)
        return SIDES[role.part.number] if role and not role.is_hero and role.part.number <= AMANDA else None

    def voice(self, seat: str) -> str:
        """Whose manner of speaking the seat uses now."""
        if seat in self.state.stage and not self.state.plays_hero(seat):
            return self.royal(seat) or "islander"
        return self.character(seat).temperament

    @cached_property
    def quarrels(self) -> list[Quarrel]:
        found: list[Quarrel] = []
        for line in self.lines:
            if line.kind == "challenge":
                found.append(Quarrel(line, [ref for ref in line.note if isinstance(ref, Ref)][1], None))
            elif line.kind == "outcome":
                found[-1] = found[-1]._replace(loser=line.seat)
        return found

    @cached_property
    def deeds(self) -> list[Deed]:
        found = [
            Deed(_FEELINGS[line.tack], line.seat, line.to.seat if line.to else self._before(line), line.id)
            for line in self.lines
            if line.tack in _FEELINGS and not line.stock and line.speaker == hero_of(line.seat)
        ]
        for quarrel in self.quarrels:
            if quarrel.loser in (quarrel.challenge.seat, quarrel.defender.seat) and quarrel.loser:
                found.append(Deed("beaten", quarrel.winner.seat, quarrel.loser, quarrel.challenge.id))
        for seat, hero in self.state.heroes.items():
            if hero.redeemed_by:
                found.append(Deed("rescued", hero.redeemed_by, seat, hero.changed_at))
        return found

    def _before(self, speech: Line) -> str:
        """Words to nobody in particular are taken by whoever spoke last. Blank unless that was a hero."""
        earlier = (line for line in reversed(self.lines) if line.id < speech.id and line.seat != speech.seat)
        return next((line.speaker.seat for line in earlier if line.speaker), "")

    def regard(self, seat: str, other: str) -> int:
        """Below zero, a grudge."""
        return sum(_REGARD[deed.kind] for deed in self.deeds if (deed.by, deed.to) == (other, seat))

    def in_a_row(self, seat: str) -> int:
        """How many things a bot has said since anyone else spoke or, if a person is on stage, one moved."""
        said = 0
        for line in reversed(self.lines):
            if line.seat == seat:
                said += bool(line.stock) and line.kind != "book"
            elif line.seat not in (*self.bots, TABLE) or (line.stock and not self.attended):
                break
            if line.kind == "scene":
                break
        return said
