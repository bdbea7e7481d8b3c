"""The coach's advice during a game."""

from collections.abc import Sequence
from random import Random

from typing_extensions import TypedDict

from revels.bots.gambit.greedy import canny
from revels.bots.gambit.reasons import reason
from revels.games.contract import Json, each_move
from revels.games.gambit.shapes import GambitView

SIMULATIONS = 100_000


class Hint(TypedDict):
    move: Json
    reason: str
    chance: float | None
    """Of winning after that move, from 0 to 1; null without the search."""
    guess: bool
    """It was chosen by rule of thumb, since the search is still being compiled or cannot run here."""


def hint(view: GambitView, legal: Sequence[Json], effort: float = 1.0) -> Hint:
    """For the seat's own play or trade step. `view` has its history. Asking again gives the same answer."""
    from revels.bots.gambit.loader import kernel_if_compiled

    rng, chance = Random(0), None
    if kernel_if_compiled():
        from revels.bots.gambit.search import Search

        search = Search(view, reading=True)
        best = search.run(round(SIMULATIONS * max(effort, 0.05)), rng)[0]
        move, chance = best.move, round(best.chance(search.seat), 2)
    else:
        move = canny(view, legal, rng)
    guess = chance is None and len(each_move(legal)) > 1
    return {"move": move, "reason": reason(view, legal, move), "chance": chance, "guess": guess}
