"""What the bots know of the play so far. All of it is read from the state, afresh for each move.

A bot's move names the passages that it used and its aims (`stock`), which is how it avoids repeating itself
after a restart, an undo or a strike.
"""

from functools import cached_property
from random import Random
from typing import NamedTuple

from revels.bots.exiles.stock import CONFIDENCES, NO_PLOT, PERSONAS, Temperament
from revels.bots.protocol import Situation
from revels.games.exiles import facts
from revels.games.exiles.plots.model import SIDES, Passage, Side, Stake
from revels.games.exiles.script import line_at
from revels.games.exiles.state import AMANDA, Conflict, Line, State, Story, hero_of

_FEELINGS = {"threaten": "threatened", "flatter": "flattered", "confide": "trusted"}
_REGARD = {
    "threatened": -2,
    "rebuffed": -2,
    "beaten": -1,
    "amused": 1,
    "flattered": 1,
    "backed": 1,
    "trusted": 2,
    "rescued": 4,
}
_PLAIN = "plain."
"""Before the name of a passage of `NO_PLOT`, so that the game never takes it for one of its own plot's."""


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


def pools_of(line: Line) -> list[str]:
    """Where a bot's line came from, when it was first said."""
    return [name.partition("#")[0] for name in line.stock[0].split()] if line.stock else []


class Memory:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.state: State = situation.state
        self.rng: Random = situation.rng
        state = self.state
        self.act: int = state.act.number
        self.bots = [seat for seat in state.seats if seat in situation.bots and seat not in state.away]
        self.people = [seat for seat in state.seats if seat not in situation.bots and seat not in state.away]
        self.lines = list(state.script)
        self.scene = [line for line in self.lines if state.scene and line.id >= state.scene.opening]
        self.attended = any(person in state.stage for person in self.people)
        """Whether a person is on stage."""
        self.plotted = bool(state.story and any(each.act == self.act for each in state.story.plot.scenes))
        """Whether the table's plot has scenes for this act."""

    @cached_property
    def story(self) -> Story:
        """The one that the bots are playing. For `NO_PLOT` it is worked out from their own lines."""
        if self.state.story and self.plotted:
            return self.state.story
        names = (name for line in self.lines for name in (line.passage, line.reply) if name)
        story = facts.beginning(NO_PLOT)
        story = story._replace(marks=frozenset(name.removeprefix(_PLAIN) for name in names if _PLAIN in name))
        for conflict, _ in self.state.results:
            if stake := self.plain_stake(conflict):
                rivals = (
                    e for e in NO_PLOT.stakes if e.fact == stake.fact and e.side not in (None, stake.side)
                )
                gained = stake if conflict.winner == conflict.challenger else next(rivals)
                story = story._replace(
                    facts={**story.facts, **gained.sets},
                    settled={**story.settled, stake.fact: max(stake.act)},
                )
        return story

    def plain_stake(self, conflict: Conflict) -> Stake | None:
        """What a bot's challenge was for, in `NO_PLOT`."""
        name = line_at(self.state, conflict.line).passage or ""
        stake = NO_PLOT.named.get(name.removeprefix(_PLAIN)) if name.startswith(_PLAIN) else None
        return stake if isinstance(stake, Stake) else None

    def name_of(self, part: Passage | Stake) -> str:
        """As a move gives it."""
        return ("" if self.plotted else _PLAIN) + self.story.plot.name_of(part)

    def named(self, name: str | None) -> Passage | Stake | None:
        return self.story.plot.named.get((name or "") if self.plotted else (name or "").removeprefix(_PLAIN))

    @cached_property
    def used(self) -> set[str]:
        """The name of every passage of stock that has been said, struck or not."""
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

    @cached_property
    def turncoats(self) -> tuple[str, ...]:
        """The two bots that have changed sides, once both have said so."""
        first, second = self.did("wavers"), self.did("crosses")
        return (first.seat, second.seat) if first and second else ()

    @cached_property
    def _characters(self) -> dict[str, Character]:
        """A bot's `create` names its persona and its side. A stand-in takes the weaker side."""
        found: dict[str, Character] = {}
        for seat, hero in self.state.heroes.items():
            sheet = line_at(self.state, hero.sheet)
            persona, _, side = (sheet.stock[0] if sheet.stock else "").partition(" ")
            if persona in PERSONAS:
                found[seat] = Character(persona, PERSONAS[persona].temperament, SIDES[side == "amanda"])
        for seat in (each for each in (*self.bots, *self.state.seats) if each not in found):
            own = self.state.heroes.get(seat)
            scores = (own.blade, own.policy, own.divine, own.temper) if own else (0,)
            temperaments: tuple[Temperament, ...] = ("fiery", "sly", "grave", "gentle")
            weaker = min(SIDES, key=[each.side for each in found.values()].count)
            found[seat] = Character(None, temperaments[scores.index(max(scores))], weaker)
        for seat in self.turncoats:
            found[seat] = found[seat]._replace(side=SIDES[found[seat].side == "duke"])
        return found

    def character(self, seat: str) -> Character:
        return self._characters[seat]

    def royal(self, seat: str) -> Side | None:
        role = self.state.stage.get(seat)
        return SIDES[role.part.number] if role and not role.is_hero and role.part.number <= AMANDA else None

    def voice(self, seat: str) -> str:
        """Whose manner of speaking the seat uses now."""
        if seat in self.state.stage and not self.state.plays_hero(seat):
            return self.royal(seat) or "islander"
        return self.character(seat).temperament

    @cached_property
    def heroes(self) -> list[str]:
        """The bots whose heroes are on stage."""
        return [seat for seat in self.state.stage if seat in self.bots and self.state.plays_hero(seat)]

    @cached_property
    def fought_here(self) -> Conflict | None:
        """The last conflict of this scene."""
        last = next((conflict for conflict, _ in self.state.results.before(len(self.state.results), 1)), None)
        return last if last and self.scene and last.line > self.scene[0].id else None

    @cached_property
    def deeds(self) -> list[Deed]:
        found, speaker, pleaders = [], "", {}
        for line in self.lines:
            # Words to nobody in particular are taken by whoever spoke last.
            to = line.to.seat if line.to else speaker
            if line.stock:
                speaker = line.speaker.seat if line.speaker else speaker
                pleaders[line.passage] = speaker
            elif line.reply in CONFIDENCES:
                found.append(Deed(CONFIDENCES[line.reply].feeling, line.seat, to, line.id))
            elif line.reply and line.reply in pleaders:
                found.append(Deed("backed", line.seat, pleaders[line.reply], line.id))
            elif line.tack in _FEELINGS and line.speaker == hero_of(line.seat):
                found.append(Deed(_FEELINGS[line.tack], line.seat, to, line.id))
        for conflict, between_heroes in self.state.results:
            if between_heroes and conflict.winner:
                found.append(Deed("beaten", conflict.winner, conflict.asked, conflict.line))
        for seat, hero in self.state.heroes.items():
            if hero.redeemed_by:
                found.append(Deed("rescued", hero.redeemed_by, seat, hero.changed_at))
        return found

    def regard(self, seat: str, other: str) -> int:
        """Below zero, a grudge."""
        return sum(_REGARD[deed.kind] for deed in self.deeds if (deed.by, deed.to) == (other, seat))
