"""Everything that is true of a game at one moment, hidden cards included."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from revels.games.contract import Json
from revels.games.gambit.cast import Seat
from revels.games.gambit.options import Options
from revels.referee import Familiarity

Phase = Literal["play", "trade", "recite", "answer", "over"]
Result = Literal["made", "no_line", "refused", "answered"]
EventKind = Literal[
    "play",
    "trick",
    "hearts",
    "ferdinand",
    "fourth",
    "request",
    "line",
    "answer",
    "held",
    "sequel",
    "trade",
    "no_trade",
    "pass",
    "skip",
    "act",
    "goal",
    "end",
]


class Event(NamedTuple):
    """Something that everyone saw."""

    n: int
    kind: EventKind
    seat: Seat | None
    text: str


class Trick(NamedTuple):
    plays: tuple[tuple[Seat, str], ...]
    taker: Seat


class Spoken(NamedTuple):
    text: str
    accepted: bool | None
    """None while the words are held, for an appeal or for the table's verdict."""
    verdict: Json | None = None
    """The referee's, where it was asked."""
    voted: bool = False
    """Whether the people at the table were asked."""


class Guessed(NamedTuple):
    seat: Seat
    text: str
    right: bool | None
    """None if they gave it up."""


class Request(NamedTuple):
    by: Seat
    target: Seat
    give: str
    take: str
    line: Spoken | None = None
    answer: Spoken | None = None
    result: Result | None = None
    guessers: tuple[Seat, ...] = ()
    """Who may still guess the next line."""
    awaits_guess: bool = False
    guesses: tuple[Guessed, ...] = ()
    extra: tuple[tuple[str, str], ...] = ()
    """The further cards given and taken, once a famous line stands."""

    @property
    def pairs(self) -> tuple[tuple[str, str], ...]:
        return (self.give, self.take), *self.extra


class State(NamedTuple):
    options: Options
    hands: Mapping[Seat, tuple[str, ...]]
    won: Mapping[Seat, tuple[str, ...]]
    turn: Seat
    """Who must move; during an answer, the target."""
    phase: Phase = "play"
    trick: tuple[tuple[Seat, str], ...] = ()
    tricks: tuple[Trick, ...] = ()
    hearts_broken: bool = False
    ferdinand: bool = False
    act: Literal[2, 3] = 2
    turns: int = 0
    """Turns of Act III that have ended, last turns apart."""
    winners: tuple[Seat, ...] = ()
    """Those who have met their goal so far."""
    last_turns: tuple[Seat, ...] = ()
    """Who is still owed a last turn, after the present one."""
    request: Request | None = None
    """The request being recited for."""
    requests: tuple[Request, ...] = ()
    """Those already decided."""
    offer: tuple[str, ...] | None = None
    offer_familiarity: tuple[Familiarity, ...] = ()
    """Like `offer_speakers`, it means nothing without an `offer`."""
    offer_speakers: str | None = None
    missed: tuple[str, ...] = ()
    """Lines that someone here could not give in earlier games, whose cues are to come back."""
    resting: tuple[tuple[Seat, int], ...] = ()
    """Who has gone on to the ending, and after how many requests."""
    moves: int = 0
    asides: int = 0
    """How many of the last moves were made out of turn."""
    busy_at: tuple[int, ...] = (0, 0, 0, 0)
    """When each seat last had something to do, in the beats of `pace.py`."""
    events: tuple[Event, ...] = ()
    """The last few."""

    def note(self, kind: EventKind, seat: Seat | None, text: str) -> "State":
        number = self.events[-1].n + 1 if self.events else 1
        return self._replace(events=(*self.events, Event(number, kind, seat, text)))

    @property
    def prompted_at(self) -> int:
        """How many moves had been made when the present prompt was set."""
        return self.moves - self.asides

    @property
    def held(self) -> Spoken | None:
        """Words that wait for their final verdict."""
        words = self.request and (self.request.answer or self.request.line)
        return words if words and words.accepted is None else None
