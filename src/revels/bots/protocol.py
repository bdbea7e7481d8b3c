"""What a game's bots implement: `Bot` where they take turns, and `Improviser` where they speak up.

A `Bot` is given what one seat may know, and the state only once play is over.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, Literal

from typing_extensions import TypedDict

from revels.bots.writer import Writer
from revels.games.contract import Json
from revels.games.contract.rules import ViewT


@dataclass(frozen=True, slots=True)
class Turn(Generic[ViewT]):
    """One request for a move."""

    seat: str
    view: ViewT
    """With its history."""
    legal: Sequence[Json]
    level: int
    """From 1 to 3."""
    rng: Random
    effort: float = 1.0
    """The share of its usual search that the bot should make. A busy server asks for less."""
    deadline: float = math.inf
    """By `time.monotonic()`. A table then stops waiting, and makes the first legal move instead."""


Offload = Callable[[Callable[[], Json]], Awaitable[Json]]
"""Runs a function on a worker thread."""


Readiness = Literal["ready", "loading", "compiling", "missing"]


class Comparison(TypedDict):
    """One seat's result beside those of the bots who replayed it. Each is a count of replays."""

    wins: int
    """Those that the bot won."""
    beaten: int
    tied: int


class Scorecard(TypedDict):
    scores: dict[str, int]
    """From 0 to 100: the share of the replays that each seat beat, a tie counting half."""
    replays: int
    field: dict[str, Comparison]


class Bot(ABC, Generic[ViewT]):
    gives_scores: ClassVar[bool] = False
    """Whether it has `scorecard` and `pick`."""

    @abstractmethod
    def choose(self, turn: Turn[ViewT]) -> Json:
        """A legal move, which needs no `seat`. It may compute at length, but does no I/O."""

    async def answer(self, turn: Turn[ViewT], offload: Offload) -> Json:
        """The move at a live table. Override this to wait on another server, within `turn.deadline`."""
        return await offload(lambda: self.choose(turn))

    def scorecard(self, header: Any, state: Any) -> Scorecard:
        """For a finished game, how each seat did beside bots in its place."""
        raise ValueError("This game has no scores.")

    def pick(self, seat: str, options: Any, rng: Random) -> Any:
        """The header of a game that is worth playing in that seat."""
        raise ValueError("This game has no deals to pick.")

    def readiness(self) -> Readiness:
        """Whether `prepare`, `scorecard` and `pick` would have to wait, or would fail. It never waits."""
        return "ready"

    def prepare(self) -> None:
        """Blocks until `choose` is at full strength and repeatable. A table never waits for that."""


@dataclass(frozen=True, slots=True)
class Situation:
    """What improvisers know of their table. They play every part, so they get the whole state."""

    state: Any
    bots: frozenset[str]
    rng: Random
    stand_ins: frozenset[str] = frozenset()
    """Those of `bots` that are minding a person's seat."""
    voting: bool = False
    """Whether the table is voting on one of the game's questions."""
    answered: bool = False
    """Whether such a vote has closed since the last move."""
    alone: bool = False
    """Whether the table has one person, in however many seats."""
    lines: tuple[str, ...] = ()
    veils: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Intent:
    """A move that one of the bots will make, unless something else happens first."""

    move: Json
    """With its `seat`."""
    pause: float
    """How long to wait first, in multiples of the table's pace."""
    yields: bool = False
    """A person has the first claim to this moment, so there is a wait at any pace."""
    impatient: bool = False
    """It goes on without a person whom play waits for. That never happens by post, or to a lone person."""
    unobtrusive: bool = False
    """It interrupts nobody, so it does not wait for typing to stop."""


class Improviser(ABC):
    """Plays all of a table's bots, in a game where they speak up without waiting for a turn."""

    @abstractmethod
    def intent(self, situation: Situation) -> Intent | None:
        """The next move, or None if it is for the people to go on. It does no I/O and keeps no memory."""

    async def worded(self, situation: Situation, intent: Intent, writer: Writer) -> Json:
        """The intent's move, in the writer's words where those will do."""
        return intent.move
