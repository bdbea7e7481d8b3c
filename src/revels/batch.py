"""Thousands of games of Gambit at once, on the bots' compiled rules. docs/agents.md describes it."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from revels.api import start
from revels.bots.gambit.hidden import pools_of
from revels.bots.gambit.kernel import layout
from revels.bots.gambit.loader import kernel
from revels.bots.gambit.positions import rules_of
from revels.games.gambit.options import Options
from revels.observations import ACTIONS, FEATURES, actions, check_failure, observation

__all__ = ["Games", "actions", "observation"]

_NO_LIMIT = 1 << 62

Floats = NDArray[np.float32]
Masks = NDArray[np.int8]
Seats = NDArray[np.int64]


class Games:
    """`n` games, with the actions and observations of `revels.pettingzoo`. Each awaits one seat's action.

    The arrays that it gives are new each time. It works without Python's lock, so threads can each step one.

    >>> games = Games(1024, seed=0, preset="balanced")
    >>> observations, masks, seats = games.reset()
    >>> observations, masks, seats, rewards, done = games.step(masks.argmax(axis=1))
    """

    def __init__(
        self, n: int, seed: int | None = None, preset: str | None = None, failure: float = 0.3, **options: Any
    ) -> None:
        if isinstance(n, bool) or not isinstance(n, int | np.integer) or n < 1:
            raise ValueError(f"n is a number of games, from 1 up, not {n!r}.")
        check_failure(failure, options)
        chosen = Options(**start("gambit", preset=preset, **options).options)
        self._kernel = kernel()
        self._rules = rules_of(chosen, lambda by, target: failure, _NO_LIMIT)
        self._limit = float(min(chosen.act3_turns, _NO_LIMIT)) if chosen.act3_turns else math.inf
        self._positions, self._histories = np.zeros(n, layout.POSITION), np.zeros(n, layout.HISTORY)
        self._dealt = False
        self._seed(seed)

    def __len__(self) -> int:
        return len(self._positions)

    def reset(self, seed: int | None = None) -> tuple[Floats, Masks, Seats]:
        """Deals every game anew. Gives the observation, action mask and number of each seat that must act."""
        if seed is not None:
            self._seed(seed)
        self._kernel.deal_batch(self._positions, self._histories, self._deck)
        self._dealt = True
        return self._observe()

    def step(self, actions: ArrayLike) -> tuple[Floats, Masks, Seats, Floats, NDArray[np.bool_]]:
        """Takes an action in each game. Gives what `reset` does, then each seat's reward and `done`.

        A game that ends is dealt anew, and its observation is the new game's first. If any action is outside
        its mask, this raises ValueError and no game moves.
        """
        if not self._dealt:
            raise ValueError("Call reset() before step().")
        given = np.asarray(actions)
        if given.shape != (len(self),) or given.dtype.kind not in "iu":
            raise ValueError(
                f"actions must be {len(self)} integers, one a game, not {given.dtype} of shape {given.shape}."
            )
        rewards, done = np.empty((len(self), 4), np.float32), np.empty(len(self), np.bool_)
        refused = self._kernel.step_batch(
            self._positions, self._histories, self._rules, self._deck, given.astype(np.int64), rewards, done
        )
        if refused >= 0:
            raise ValueError(f"Action {given[refused]} is not legal in game {refused}: see its mask.")
        return *self._observe(), rewards, done

    def _seed(self, seed: int | None) -> None:
        self._positions["dice"] = np.random.SeedSequence(seed).generate_state(len(self), np.uint64)
        self._deck = pools_of(layout.DECK)

    def _observe(self) -> tuple[Floats, Masks, Seats]:
        n = len(self)
        seen = np.empty((n, FEATURES), np.float32), np.empty((n, ACTIONS), np.int8), np.empty(n, np.int64)
        self._kernel.observe_batch(self._positions, self._histories, self._limit, *seen)
        return seen
