"""Picks a deal worth playing for one character: an even chance, and lines to give or answer.

Random deals are screened by the rules of thumb, which cost microseconds a game. While too few are promising,
as for Caliban as printed, the best are varied by swapping cards. Searching bots then try those that are left.
"""

from random import Random

import numpy as np
from numpy.typing import NDArray

from revels.bots.gambit.hidden import bits
from revels.bots.gambit.positions import BIT, CARD
from revels.bots.gambit.replays import replay, usual_failure
from revels.games.gambit.cast import SEATS, Seat
from revels.games.gambit.options import Options

REQUESTS = 4
"""By or of the player, in a game worth playing: one more than the three lines promised, since a bot that
forgets its line leaves nothing to answer."""
LEEWAY = 0.1
"""How far from even the chance of winning may be at no cost."""
PROMISING = 0.9
"""The merit at which to stop varying deals."""
MOST_ROUNDS = 8
TURNS = 40
"""Of Act III that are tried, whatever the options allow."""

Deals = NDArray[np.int64]
"""A row for each, of its 48 cards as bits: twelve for each seat in turn."""


def pick_deal(seat: Seat, options: Options, rng: Random) -> dict[Seat, tuple[str, ...]]:
    """The four hands. Under options that leave the seat no fair chance, the best that was found.

    It waits for the kernel, then takes about half a CPU second, mostly without Python's lock.
    """
    if options.act3_turns is None or options.act3_turns > TURNS:
        options = options.model_copy(update={"act3_turns": TURNS})
    dice = np.random.default_rng(rng.getrandbits(64))

    def best(deals: Deals, keep: int, games: int, simulations: int = 0) -> tuple[Deals, float]:
        """Those deals, best first, and the merit of the last."""
        merits = _merits(deals, SEATS.index(seat), options, games, simulations, dice)
        order = np.argsort(-merits, kind="stable")[:keep]
        return deals[order], float(merits[order[-1]])

    deals = dice.permuted(np.tile(list(BIT.values()), (400, 1)), axis=1)
    for _ in range(MOST_ROUNDS):
        deals, _ = best(deals, keep=40, games=16)
        promising, merit = best(deals, keep=12, games=96)
        if merit >= PROMISING:
            break
        deals = np.concatenate([promising, _swapped(promising.repeat(24, axis=0), dice)])
    deals, _ = best(promising, keep=4, games=8, simulations=40)
    deals, _ = best(deals, keep=1, games=16, simulations=40)
    hands = deals[0].reshape(4, 12).sum(axis=1).tolist()
    return {each: tuple(CARD[bit] for bit in bits(hand)) for each, hand in zip(SEATS, hands, strict=True)}


def _merits(
    deals: Deals, seat: int, options: Options, games: int, simulations: int, dice: np.random.Generator
) -> NDArray[np.float64]:
    """At most 1, for a deal that the seat wins about half the time, always with enough to say."""
    seeds = dice.integers(1 << 64, size=(len(deals), games), dtype=np.uint64)
    hands = deals.reshape(-1, 4, 12).sum(axis=2)
    found = replay(hands, seeds, options, [simulations] * 4, usual_failure(options))
    requests = found.requests[:, :, seat, :].sum(axis=2) + found.requests[:, :, :, seat].sum(axis=2)
    merits: NDArray[np.float64] = (requests >= REQUESTS).mean(axis=1)
    merits -= 2 * np.maximum(abs(found.won[:, :, seat].mean(axis=1) - 0.5) - LEEWAY, 0)
    return merits


def _swapped(deals: Deals, dice: np.random.Generator) -> Deals:
    """Each deal with two pairs of its cards exchanged, in place."""
    rows = np.arange(len(deals))
    for one, other in dice.integers(48, size=(2, 2, len(deals))):
        deals[rows, one], deals[rows, other] = deals[rows, other], deals[rows, one]
    return deals
