"""The bot that plays Miranda's Gambit. numpy and numba are imported only once it is first asked to move."""

from collections.abc import Callable, Sequence
from random import Random
from typing import cast

from revels.bots.gambit.greedy import canny
from revels.bots.gambit.levels import SIMULATIONS
from revels.bots.gambit.lines import say
from revels.bots.protocol import Bot, Readiness, Scorecard, Turn
from revels.games.contract import Json
from revels.games.gambit.cast import Seat
from revels.games.gambit.moves import Deal, GambitHeader
from revels.games.gambit.options import Options
from revels.games.gambit.shapes import GambitView
from revels.games.gambit.state import State

__all__ = ["BOT", "SIMULATIONS", "budget", "choose", "searched"]


def choose(view: GambitView, legal: Sequence[Json], *, level: int, rng: Random, effort: float = 1.0) -> Json:
    """A legal move, which depends only on the arguments once the kernel is loaded. `view` has its history."""
    from revels.bots.gambit.loader import kernel_if_ready

    ready = kernel_if_ready()
    if view["phase"] in ("recite", "answer"):
        return say(view, legal, level=level, rng=rng)
    if not ready:
        return canny(view, legal, rng)
    return searched(view, level, budget(level, effort), rng)


class GambitBot(Bot[GambitView]):
    gives_scores = True

    def choose(self, turn: Turn[GambitView]) -> Json:
        return choose(turn.view, turn.legal, level=turn.level, rng=turn.rng, effort=turn.effort)

    def scorecard(self, header: GambitHeader, state: State) -> Scorecard:
        from revels.bots.gambit.scores import field_of

        return field_of(header).scorecard(state.won, state.winners)

    def pick(self, seat: str, options: Options, rng: Random) -> GambitHeader:
        from revels.bots.gambit.picking import pick_deal

        hands = pick_deal(cast(Seat, seat), options, rng)
        return GambitHeader(options=options, deal=Deal.model_validate(hands))

    def readiness(self) -> Readiness:
        from revels.bots.gambit.loader import kernel_failed, kernel_if_ready, kernel_must_compile

        if kernel_if_ready():
            return "ready"
        return "missing" if kernel_failed() else "compiling" if kernel_must_compile() else "loading"

    def prepare(self) -> None:
        from revels.bots.gambit.loader import has_numba, kernel

        if has_numba():
            kernel()


BOT = GambitBot()


def searched(
    view: GambitView,
    level: int,
    simulations: int,
    rng: Random,
    failure: Callable[[Seat, Seat], float] | None = None,
) -> Json:
    """Waits for the kernel. Only the top level reads the others' play."""
    from revels.bots.gambit.search import Search

    return Search(view, failure, reading=level == 3).best(simulations, rng)


def budget(level: int, effort: float) -> int:
    """Less effort cuts only the top level: the others are over in under a millisecond anyway."""
    return min(SIMULATIONS[level], max(round(SIMULATIONS[3] * effort**1.5), SIMULATIONS[2]))
