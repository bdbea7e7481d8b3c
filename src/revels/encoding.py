"""Gambit's views and moves as numbers, for learning agents. docs/python.md gives the layout."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from revels.games.contract import Json
from revels.games.gambit.cards import DECK, FERDINAND, SUITS
from revels.games.gambit.cast import ROUND, SEATS, Seat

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
    target = ROUND[move["seat"]].index(move["target"])
    return PASS + 1 + KINDS * (KINDS * target + KIND[move["give"]]) + KIND[move["take"]]


def actions(moves: Iterable[Json]) -> dict[int, Json]:
    """The actions that these legal moves allow, each with a move that it stands for."""
    return {action_of(move): move for move in moves}


def observation(view: Json) -> NDArray[np.float32]:
    """A seat's view, with its history, as the environments give it."""
    flags = bytearray(FEATURES)
    for card in view["hand"]:
        flags[PLACE[card]] = 1
    for player in view["players"]:
        start = _WON[player["seat"]]
        for card in player["won"]:
            flags[start + PLACE[card]] = 1
    if view["trick"]:
        _mark_plays(flags, _IN_TRICK, view["trick"])
    for trick in view["history"]["tricks"]:
        _mark_plays(flags, _PLAYED, trick["plays"])
    for group, seats in enumerate(([view["seat"]], [view["turn"]], view["safe"], view["last_turns"])):
        for seat in filter(None, seats):
            flags[_SEAT[seat] + 4 * group] = 1
    flags[-5:-1] = view["phase"] == "trade", view["act"] == 3, view["hearts_broken"], view["ferdinand"]
    features = np.frombuffer(flags, np.uint8).astype(np.float32)
    if limit := view["options"]["act3_turns"]:
        features[-1] = view["turns"] / limit
    return features


def _mark_plays(flags: bytearray, starts: dict[Seat, int], plays: list[Json]) -> None:
    led = plays[0]["card"][1]
    for play in plays:
        seat, card = play["seat"], play["card"]
        flags[starts[seat] + PLACE[card]] = 1
        if card[1] != led:
            flags[_VOID[seat][led]] = 1
