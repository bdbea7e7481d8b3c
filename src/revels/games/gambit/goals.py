"""What each character wants of their won cards (G11), and how far off it is."""

from collections.abc import Sequence

from revels.games.gambit.cards import SUIT_NAMES, counted
from revels.games.gambit.cast import GATHERERS, NAME, SUIT, Seat
from revels.games.gambit.options import Options

SUIT_SIZE = 12
"""Of any one suit in play. Trades are one for one, so a larger pile can never be all of it."""
OUT_OF_REACH = "Out of reach"


def _own(seat: Seat, won: Sequence[str]) -> int:
    return "".join(won).count(SUIT[seat])


def _tricks_short(pile: int, options: Options) -> int:
    return max(0, options.least_tricks - pile // 4)


def distance(seat: Seat, won: Sequence[str], options: Options) -> int | None:
    """The fewest trades that would meet the goal, or None if no trades could with a pile of this size."""
    if _tricks_short(len(won), options):
        return None
    if not won:
        return 0 if seat not in GATHERERS and options.empty_pile_wins else None
    own = _own(seat, won)
    if seat not in GATHERERS:
        return own if len(won) <= 3 * SUIT_SIZE else None
    ways = [len(won) - own] if len(won) <= SUIT_SIZE else []
    if options.suit_target is not None and len(won) >= options.suit_target:
        ways.append(max(0, options.suit_target - own))
    return min(ways, default=None)


def is_met(seat: Seat, won: Sequence[str], options: Options) -> bool:
    return distance(seat, won, options) == 0


def goal(seat: Seat, options: Options) -> str:
    suit = SUIT_NAMES[SUIT[seat]]
    if seat not in GATHERERS:
        return f"No {suit}s"
    return f"Only {suit}s" + (f", or {options.suit_target} of them" if options.suit_target else "")


def standing(trades: int | None, pile: int, options: Options, *, tricks_left: int) -> str:
    if trades is not None:
        return f"{counted(trades, 'trade')} off" if trades else "On target"
    short = max(_tricks_short(pile, options), not pile)
    if not 0 < short <= tricks_left:
        return OUT_OF_REACH
    return "Needs a trick" if short == 1 else f"Needs {short} tricks"


def why_won(seat: Seat, won: Sequence[str]) -> str:
    name, suit, own = NAME[seat], SUIT_NAMES[SUIT[seat]], _own(seat, won)
    if not won:
        return f"{name} took no cards, and so has no {suit}s."
    if seat not in GATHERERS:
        return f"{name} has no {suit}s among {len(won)} won cards."
    if own == len(won):
        return f"{name}’s {len(won)} won cards are all {suit}s."
    return f"{name} has gathered {counted(own, suit)}."


def why_lost(seat: Seat, won: Sequence[str], options: Options) -> str:
    name, suit, own = NAME[seat], SUIT_NAMES[SUIT[seat]], _own(seat, won)
    if is_met(seat, won, options):
        return f"{name} was on target, but wins only as {name}’s own turn ends."
    if _tricks_short(len(won), options):
        taken = counted(len(won) // 4, "trick") if won else "no tricks"
        return f"{name} took {taken}, and needed {options.least_tricks}."
    if not won:
        return f"{name} took no cards, and needed at least one trick."
    if seat not in GATHERERS:
        return f"{name} still has {counted(own, suit)}."
    if options.suit_target:
        return f"{name} has {counted(own, suit)} of the {options.suit_target} needed."
    if len(won) > SUIT_SIZE:
        return f"{name} took {len(won)} cards, and there are only twelve {suit}s."
    strays = len(won) - own
    return f"{name} still has {counted(strays, 'card')} of {'other suits' if strays > 1 else 'another suit'}."


def fourth_trick(seat: Seat, options: Options, *, taken: bool) -> str:
    """The warning that Miranda and Caliban get before their fourth trick, and after it."""
    suit = SUIT_NAMES[SUIT[seat]]
    if taken:
        warning = f"With four tricks, {NAME[seat]} can never have only {suit}s: just twelve are in play."
    else:
        warning = f"One more trick and {NAME[seat]} can never have only {suit}s: just twelve are in play."
    return warning + (f" Gathering {options.suit_target} of them still wins." if options.suit_target else "")
