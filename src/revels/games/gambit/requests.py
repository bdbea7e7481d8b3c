"""Which trades may be requested (G6, G7, G8, G12)."""

from revels.games.errors import Refusal
from revels.games.gambit.cast import BAN, NAME, SEATS, Seat
from revels.games.gambit.state import State

_TARGETS = {seat: [other for other in SEATS if other not in (seat, BAN[seat])] for seat in SEATS}


def _hearts_barred(state: State, seat: Seat) -> bool:
    return state.ferdinand and seat != "miranda"


def bar_hearts(state: State, seat: Seat) -> Refusal | None:
    if _hearts_barred(state, seat):
        return Refusal("G8", "Ferdinand has reached Miranda, so nobody else may ask for a heart.")
    return None


def bar_target(state: State, seat: Seat, target: Seat) -> Refusal | None:
    """Why `seat` may ask `target` for nothing at all."""
    if target == seat:
        return Refusal("G6", f"{NAME[seat]} must trade with another player.")
    if target == BAN[seat]:
        return Refusal("G7", f"{NAME[seat]} may never ask {NAME[target]} for a trade.")
    if target in state.winners:
        return Refusal("G12", f"{NAME[target]} has won, and cannot be asked for a trade.")
    if not state.won[target]:
        return Refusal("G6", f"{NAME[target]} has no won cards to trade.")
    if state.ferdinand and "".join(state.won[target]).count("H") == len(state.won[target]):
        return bar_hearts(state, seat)
    return None


def requestable(state: State, seat: Seat) -> dict[Seat, list[str]]:
    """The cards that `seat` may ask for, by target. Empty when no request is legal."""
    if not state.won[seat]:
        return {}
    asks = {}
    for target in _TARGETS[seat]:
        if cards := _askable(state, seat, target):
            asks[target] = cards
    return asks


def can_request(state: State, seat: Seat) -> bool:
    left, opposite = _TARGETS[seat]
    return bool(state.won[seat] and (_askable(state, seat, left) or _askable(state, seat, opposite)))


def _askable(state: State, seat: Seat, target: Seat) -> list[str]:
    if target in state.winners:
        return []
    pile = state.won[target]
    return [card for card in pile if card[1] != "H"] if _hearts_barred(state, seat) else list(pile)
