"""What each hero has won and lost, for the card of what is true, the curtain call and the epilogues."""

from collections.abc import Iterator
from typing import NamedTuple

from revels.games.exiles.moves import Cost
from revels.games.exiles.plots.model import Stake
from revels.games.exiles.script import line_at, name_of, quotation
from revels.games.exiles.state import Conflict, Ref, State, hero_of

_REMEMBERED = 30


class Struggle(NamedTuple):
    """One hero's side of a conflict."""

    line: int
    stake: Stake | None
    """None if they fought for something in their own words."""
    won: bool
    paid: Cost | None


def recent(state: State) -> list[tuple[Conflict, bool]]:
    """The last conflicts to be won, each with whether its defender was a hero."""
    return state.results.before(len(state.results), _REMEMBERED)


def in_own_words(state: State, conflict: Conflict) -> bool:
    line = line_at(state, conflict.line)
    return not conflict.stake and bool(line.want) and not line.stock


def struggles(state: State, seat: str) -> Iterator[Struggle]:
    for conflict, against_hero in recent(state):
        won = conflict.winner == seat
        paid = conflict.paid if won else None
        if conflict.challenger == seat and (conflict.stake or in_own_words(state, conflict)):
            yield Struggle(conflict.line, conflict.stake, won, paid)
        elif conflict.defender == seat and against_hero and conflict.counter:
            yield Struggle(conflict.line, conflict.counter, won, paid)


def _told(state: State, struggle: Struggle, whose: str) -> str:
    aim = (
        struggle.stake.aim if struggle.stake else f"for {quotation(state, Ref('want', number=struggle.line))}"
    )
    price = f", at the price of {whose} {struggle.paid.title()}" if struggle.paid else ""
    return f"{aim}, and {'won' if struggle.won else 'lost'}{price}"


def reckoning(state: State, seat: str) -> str:
    """For the curtain call. It is blank for a play without facts."""
    fought = [_told(state, each, "a") for each in struggles(state, seat)]
    has_facts = state.story and state.story.plot.facts
    return f"{name_of(state, seat)} fought {'; '.join(fought)}." if has_facts and fought else ""


def _cause(state: State, seat: str) -> str:
    """For a hero who left the fighting to others: the last stake that they spoke for."""
    story = state.story
    for line in reversed(list(state.script)) if story else ():
        stake = story and story.plot.named.get(line.reply or line.passage or "")
        if story and isinstance(stake, Stake) and line.speaker == hero_of(seat) and line.id > story.since:
            came = story.facts[stake.fact] == stake.value
            return f"I wanted {stake.aim}, and {'so it was' if came else 'it was not to be'}."
    return ""


def epilogue(state: State, seat: str) -> str:
    """In the hero's own voice: the weightiest win, the last defeat and the last fight. It quotes nobody."""
    fought = [each for each in struggles(state, seat) if each.stake]
    won = max((each for each in fought if each.won), key=lambda e: (bool(e.paid), e.line), default=None)
    lost = next((each for each in reversed(fought) if not each.won), None)
    deeds = [f"I fought {_told(state, each, 'my')}." for each in fought if each in (won, lost, fought[-1])]
    return "\n".join(deeds) or _cause(state, seat)
