"""How near a seat is to its goal, and the fair score that ranks one result among others.

Nothing here changes who wins.
"""

from collections.abc import Sequence
from typing import NamedTuple

from revels.games.gambit.cast import GATHERERS, SUIT, Seat
from revels.games.gambit.goals import SUIT_SIZE
from revels.games.gambit.options import Options


def shortfall(seat: Seat, won: Sequence[str], options: Options) -> int:
    """How many cards a pile is off its goal: those that are wrong, and four for each trick that it lacks.

    It is 0 just when the goal is met, and equals `goals.distance` wherever trades alone could meet it.
    """
    return shortfall_of(seat, len(won), "".join(won).count(SUIT[seat]), options)


def shortfall_of(seat: Seat, pile: int, own: int, options: Options) -> int:
    """The same for a pile of that many cards, `own` of them in the seat's suit."""
    missing = max(0, 4 * _fewest_tricks(seat, options) - pile)
    if seat not in GATHERERS:
        return own + missing
    only_own = pile - own + missing
    if options.suit_target is None:
        return only_own
    return min(only_own, max(options.suit_target - own, missing))


def winnable(seat: Seat, tricks: int, options: Options) -> bool:
    """Whether any pile of that many tricks meets the goal."""
    pile = 4 * tricks
    best = min(pile, SUIT_SIZE) if seat in GATHERERS else max(0, pile - 3 * SUIT_SIZE)
    return shortfall_of(seat, pile, best, options) == 0


def _fewest_tricks(seat: Seat, options: Options) -> int:
    return max(options.least_tricks, seat in GATHERERS or not options.empty_pile_wins)


class Finish(NamedTuple):
    """How a game ended for one seat. Of two finishes, the lesser is the better."""

    lost: bool
    shortfall: int


def finish(seat: Seat, won: Sequence[str], winners: Sequence[Seat], options: Options) -> Finish:
    return Finish(seat not in winners, shortfall(seat, won, options))


def fair_score(result: Finish, field: Sequence[Finish]) -> int:
    """From 0 to 100: the share of the field that a result beat, a tie counting half."""
    return round(50 * sum((result < other) + (result <= other) for other in field) / len(field))
