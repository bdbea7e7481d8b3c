"""The bot that plays Miranda's Gambit. numpy and numba are imported only once it is first asked to move."""

from collections.abc import Sequence
from random import Random

from revels.bots.greedy import greedy
from revels.bots.lines import say
from revels.games.contract import Json
from revels.games.gambit.shapes import GambitView

SIMULATIONS = {1: 4, 2: 1_000, 3: 600_000}
"""For one move, by level."""


def choose(view: GambitView, legal: Sequence[Json], *, level: int, rng: Random, effort: float = 1.0) -> Json:
    """A legal move, which depends only on the arguments once the kernel is loaded. `view` has its history."""
    from revels.bots.compiling import kernel_if_ready

    ready = kernel_if_ready()
    if view["phase"] in ("recite", "answer"):
        return say(view, legal, level=level, rng=rng)
    if not ready:
        return greedy(view, legal, rng)
    from revels.bots.search import Search

    return Search(view).best(budget(level, effort), rng)


def budget(level: int, effort: float) -> int:
    """Less effort cuts the top level first: the others are over in about a millisecond anyway."""
    return min(SIMULATIONS[level], max(round(SIMULATIONS[3] * effort**1.5), SIMULATIONS[2] // 10))
