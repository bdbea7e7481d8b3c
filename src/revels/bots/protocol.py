"""What a game's bot implements. It is given what one seat may know, and the state only once play is over."""

import math
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic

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


class Bot(ABC, Generic[ViewT]):
    @abstractmethod
    def choose(self, turn: Turn[ViewT]) -> Json:
        """A legal move, which needs no `seat`. It may compute at length, but does no I/O."""

    async def answer(self, turn: Turn[ViewT], offload: Offload) -> Json:
        """The move at a live table. Override this to wait on another server, within `turn.deadline`."""
        return await offload(lambda: self.choose(turn))

    def scores(self, header: Any, state: Any) -> dict[str, int]:
        """For a finished game, how each seat did beside bots in its place, from 0 to 100."""
        raise ValueError("This game has no scores.")

    def prepare(self) -> None:
        """Blocks until `choose` is at full strength and repeatable. A table never waits for that."""
