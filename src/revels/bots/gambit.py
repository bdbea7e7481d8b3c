"""The bot that plays Miranda's Gambit."""

from collections.abc import Sequence
from random import Random

from revels.bots.greedy import greedy
from revels.bots.lines import say
from revels.games.contract import Json
from revels.games.gambit.shapes import GambitView


def choose(view: GambitView, legal: Sequence[Json], *, level: int, rng: Random, effort: float = 1.0) -> Json:
    if view["phase"] in ("recite", "answer"):
        return say(view, list(legal), level=level, rng=rng)
    return greedy(view, legal, rng)
