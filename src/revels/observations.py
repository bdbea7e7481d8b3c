"""Gambit's views and moves as numbers, for learning agents. docs/python.md gives the layout."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import cast

import numpy as np
from numpy.typing import NDArray

from revels.games.contract import Json
from revels.games.gambit.cards import DECK, FERDINAND, SUITS
from revels.games.gambit.cast import ROUND, SEATS, Seat
from revels.games.gambit.imagining import with_hands
from revels.games.gambit.shapes import GambitView
from revels.games.gambit.state import State, Trick

PLACE = {card: n for n, card in enumerate(DECK)}
KIND = {card: 4 if card == FERDINAND else SUITS.index(card[1]) for card in DECK}
"""Won cards differ only by suit, or by being Ferdinand."""
KINDS = 5
PASS = len(DECK)
ACTIONS = PASS + 1 + 2 * KINDS * KINDS
FEATURES = 13 * len(DECK) + 4 * len(SUITS) + 4 * len(SEATS) + 5

# Where each seat's part of a block of the observation begins.
_WON, _IN_TRICK, _PLAYED = ({seat: 48 * (row + n) for n, seat in enumerate(SEATS)} for row in (1, 5, 9))
_VOID = {seat: {suit: 624 + 4 * n + s for s, suit in enumerate(SUITS)} for n, seat in enumerate(SEATS)}
_SEAT = {seat: 640 + n for n, seat in enumerate(SEATS)}


def check_failure(failure: float, options: Json) -> None:
    """Raises ValueError unless these suit an environment, in which chance stands in for reciting."""
    if not 0 <= failure <= 1:
        raise ValueError(f"failure is a share from 0 to 1, not {failure!r}.")
    if options.get("recitation", "off") != "off":
        raise ValueError("Agents do not recite: `failure` is the share of their requests that fail.")


def action_of(move: Json) -> int:
    """The action for a card, a request or a pass."""
    if move["move"] == "play":
        return PLACE[move["card"]]
    if move["move"] == "pass":
        return PASS
    return request_action(move["seat"], move["target"], KIND[move["give"]], KIND[move["take"]])


def request_action(seat: Seat, target: Seat, give: int, take: int) -> int:
    return PASS + 1 + KINDS * (KINDS * ROUND[seat].index(target) + give) + take


def actions(moves: Iterable[Json]) -> dict[int, Json]:
    """The actions that these legal moves allow, each with a move that it stands for."""
    return {action_of(move): move for move in moves}


def observation(view: Json) -> NDArray[np.float32]:
    """A seat's view, with its history, as the environments give it."""
    return observe(with_hands(cast(GambitView, view), {view["seat"]: tuple(view["hand"])}), view["seat"])


def observe(state: State, seat: Seat) -> NDArray[np.float32]:
    """Of the hands, this reads only the seat's own."""
    flags = bytearray(_past_flags(state.tricks))
    for card in state.hands[seat]:
        flags[PLACE[card]] = 1
    for owner, start in _WON.items():
        for card in state.won[owner]:
            flags[start + PLACE[card]] = 1
    _mark_plays(flags, _IN_TRICK, state.trick)
    turn = () if state.phase == "over" else (state.turn,)
    for group, seats in enumerate(((seat,), turn, state.winners, state.last_turns)):
        for each in seats:
            flags[_SEAT[each] + 4 * group] = 1
    flags[-5:-1] = state.phase == "trade", state.act == 3, state.hearts_broken, state.ferdinand
    features = np.frombuffer(flags, np.uint8).astype(np.float32)
    if limit := state.options.act3_turns:
        features[-1] = state.turns / limit
    return features


@lru_cache(maxsize=4096)
def _past_flags(tricks: tuple[Trick, ...]) -> bytes:
    flags = bytearray(_past_flags(tricks[:-1]) if tricks else FEATURES)
    if tricks:
        _mark_plays(flags, _PLAYED, tricks[-1].plays)
    return bytes(flags)


def _mark_plays(flags: bytearray, starts: dict[Seat, int], plays: Sequence[tuple[Seat, str]]) -> None:
    for seat, card in plays:
        flags[starts[seat] + PLACE[card]] = 1
        if card[1] != (led := plays[0][1][1]):
            flags[_VOID[seat][led]] = 1
