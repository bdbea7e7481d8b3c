"""Asking for a trade, and making it or calling it off (G6, G8)."""

from collections.abc import Iterable

from revels.games.errors import Refusal
from revels.games.gambit.cards import FERDINAND, in_order, spoken
from revels.games.gambit.cast import NAME, Seat
from revels.games.gambit.moves import Trade
from revels.games.gambit.requests import bar_hearts, bar_target
from revels.games.gambit.state import Request, Result, State
from revels.games.gambit.turns import end_turn


def receive(state: State, seat: Seat, cards: Iterable[str], *, losing: str | None = None) -> State:
    pile = in_order([card for card in (*state.won[seat], *cards) if card != losing])
    state = state._replace(won={**state.won, seat: pile})
    if seat == "miranda" and FERDINAND in pile and not state.ferdinand:
        text = "Ferdinand has reached Miranda: from now on only she may ask for hearts."
        return state._replace(ferdinand=True).note("ferdinand", seat, text)
    return state


def ask(state: State, move: Trade) -> State:
    seat, target = state.turn, move.target
    if bar := bar_target(state, seat, target):
        raise bar
    if move.give not in state.won[seat]:
        raise Refusal("G6", f"The card to give is not among {NAME[seat]}’s won cards.")
    if move.take not in state.won[target]:
        raise Refusal("G6", f"The card asked for is not among {NAME[target]}’s won cards.")
    if move.take[1] == "H" and (bar := bar_hearts(state, seat)):
        raise bar
    request = Request(seat, target, move.give, move.take)
    text = f"{NAME[seat]} asks {NAME[target]} for {spoken(move.take)}, and offers {spoken(move.give)}."
    state = state.note("request", seat, text)
    if state.options.recitation == "off":
        return conclude(state, request, "made")
    return state._replace(phase="recite", request=request)


def enlarged(state: State, request: Request) -> Request:
    """As a famous line makes it: with the lowest other cards of the same two suits, as far as both last."""
    if request.give[1] == request.take[1]:
        return request
    gives, takes = (
        [card for card in state.won[seat] if card[1] == asked[1] and card != asked]
        for seat, asked in ((request.by, request.give), (request.target, request.take))
    )
    return request._replace(extra=tuple(zip(gives, takes, strict=False))[: state.options.most_pairs - 1])


def decline(state: State) -> State:
    seat = state.turn
    return end_turn(state.note("pass", seat, f"{NAME[seat]} asks for no trade."), seat)


def conclude(state: State, request: Request, result: Result) -> State:
    decided = request._replace(result=result)
    state = state._replace(request=None, offer=None, requests=(*state.requests, decided))
    if result == "made":
        state = state.note("trade", request.by, "The trade is made.")
        for give, take in request.pairs:
            state = receive(state, request.by, [take], losing=give)
            state = receive(state, request.target, [give], losing=take)
    else:
        state = state.note("no_trade", request.by, "The trade is off.")
    return end_turn(state, request.by)
