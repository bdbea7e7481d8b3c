"""Players for empty chairs, and the coach. Each is given one seat's view and nothing more."""

from collections.abc import Callable

from revels.bots.gambit.player import choose
from revels.games.contract import Json

BOTS: dict[str, Callable[..., Json]] = {"gambit": choose}
"""By game: `bot(view, legal, *, level, rng, effort=1.0)` gives a move, and never waits for the compiler."""
