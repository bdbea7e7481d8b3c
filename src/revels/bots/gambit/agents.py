"""The built-in players as agents: functions of a view, its legal moves and a source of chance."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from revels.bots.gambit import greedy as simple
from revels.bots.gambit.lines import say
from revels.bots.gambit.player import SIMULATIONS, searched
from revels.games.contract import Json

Agent = Callable[[Any, Sequence[Json], Random], Json]
"""`agent(view, moves, rng)` gives one of `moves`.

It is asked for lines and answers, to which it adds `text`, only if it has a true attribute `recites`.
"""


def awaits_words(view: Json) -> bool:
    return view["phase"] in ("recite", "answer")


def with_lines(agent: Agent, level: int = 2) -> Agent:
    """An agent that leaves reciting and answering to a bot of that level, and all else to `agent`."""
    _check_level(level)

    def reciting(view: Any, moves: Sequence[Json], rng: Random) -> Json:
        return say(view, moves, level=level, rng=rng) if awaits_words(view) else agent(view, moves, rng)

    vars(reciting)["recites"] = True
    return reciting


def searcher(level: int, simulations: int | None = None, failure: float | None = None) -> Agent:
    """A table's bot, with any other number of simulations for a move. It waits for the search to compile.

    `failure` is the share of requests that it expects to fail; without one it judges from the game so far.
    """
    _check_level(level)
    if simulations is not None and simulations < 1:
        raise ValueError(f"simulations is a number from 1 up, not {simulations!r}.")
    if failure is not None and not 0 <= failure <= 1:
        raise ValueError(f"failure is a share from 0 to 1, not {failure!r}.")
    expected = None if failure is None else lambda by, target: failure

    def search(view: Any, moves: Sequence[Json], rng: Random) -> Json:
        return searched(view, level, simulations or SIMULATIONS[level], rng, expected)

    return with_lines(search, level)


def _check_level(level: int) -> None:
    if level not in SIMULATIONS:
        raise ValueError(f"A bot’s level is 1, 2 or 3, not {level!r}.")


level_1, level_2, level_3 = map(searcher, SIMULATIONS)
greedy, canny = with_lines(simple.greedy), with_lines(simple.canny)
random = with_lines(lambda view, moves, rng: rng.choice(moves))

BUILT_IN: dict[str, Agent] = {
    "1": level_1,
    "2": level_2,
    "3": level_3,
    "greedy": greedy,
    "canny": canny,
    "random": random,
}
"""By their names on the command line."""
