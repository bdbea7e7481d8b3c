"""Has bots play given deals to the end, wholly on the kernel and without Python's lock."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from revels.bots.gambit.kernel import layout
from revels.bots.gambit.loader import kernel
from revels.bots.gambit.positions import mask, opening, rules_of
from revels.bots.gambit.search import edges_for
from revels.games.gambit.cast import SEATS, Seat
from revels.games.gambit.options import Options

PATIENCE = 400
"""Turns of Act III after which bots give up a game with no limit, as one that nobody won."""

Hands = Mapping[Seat, Sequence[str]]


class Replays(NamedTuple):
    """Each array is indexed by deal, then replay, then seat."""

    won: NDArray[np.bool_]
    shortfall: NDArray[np.int8]
    requests: NDArray[np.int64]
    """By the seat that asked, and then the seat that it asked."""


def usual_failure(options: Options) -> float:
    """The share of requests that fail by chance where nobody recites."""
    return 0 if options.recitation == "off" else 0.3


def masks(hands: Hands) -> list[int]:
    return [mask(hands[seat]) for seat in SEATS]


def replay(
    deals: NDArray[np.int64],
    dice: NDArray[np.uint64],
    options: Options,
    simulations: Sequence[int],
    failure: float,
) -> Replays:
    """Plays each row of four hands once for each seed in its row of `dice`. Waits for the kernel.

    `simulations` is for each move, by seat; a seat with none plays by the search's rules of thumb.
    """
    positions = opening()[:1].repeat(len(deals))
    positions["hands"], positions["turn"] = deals, (deals & layout.NAPLES).argmax(axis=1)
    positions = positions.repeat(dice.shape[1])
    positions["dice"] = dice.ravel()
    rules = rules_of(options, lambda by, target: failure, PATIENCE).repeat(2)
    requests = np.zeros((len(positions), 4, 4), np.int64)
    room = (
        opening(),
        np.zeros(4, np.int64),
        np.zeros(4, layout.POOL),
        np.zeros(layout.MOST_SPLITS, layout.SPLIT),
        edges_for(max(simulations)),
        np.zeros(layout.DEPTH, np.int64),
        np.zeros(4 * 64, np.int64),
    )
    kernel().play_games(positions, rules, np.array(simulations, np.int64), requests, room)
    seats, piles = np.arange(4), positions["won"]
    tricks, own = np.bitwise_count(piles) // 4, np.bitwise_count(piles >> 16 * seats & layout.SUIT)
    return Replays(
        (positions["winners"][:, None] >> seats & 1).astype(bool).reshape(*dice.shape, 4),
        rules["shortfall"][0].reshape(4, 16, 16)[seats, tricks, own].reshape(*dice.shape, 4),
        requests.reshape(*dice.shape, 4, 4),
    )
