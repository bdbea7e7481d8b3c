"""Picks a deal worth playing for one character: an even chance, and lines to give or answer.

Random deals are screened by the rules of thumb, which cost microseconds a game, and searching bots try the
best. Where none is good enough, as for Caliban as printed, those have cards swapped and are tried again.
"""

from random import Random

import numpy as np
from numpy.typing import NDArray

from revels.bots.gambit.hidden import bits
from revels.bots.gambit.positions import BIT, CARD
from revels.bots.gambit.replays import replay, usual_failure
from revels.games.gambit.cast import SEATS, Seat
from revels.games.gambit.options import Options

LINES = 3
LEEWAY = 0.05
"""How far from even the chance of winning may be at no cost."""
PROMISING, GOOD = 0.3, 0.8
"""The merit that earns a trial by searching bots, and the merit in a trial that ends the picking."""
MOST_SCREENINGS, MOST_TRIALS = 4, 4
ROUGH, CAREFUL = 24, 120
"""Simulations for each move in the two halves of a trial. Rough opponents are too slow to stop a rival."""
TURNS = 40
"""Of Act III that are tried, whatever the options allow."""

Deals = NDArray[np.int64]
"""A row for each, of its 48 cards as bits: twelve for each seat in turn."""


def pick_deal(seat: Seat, options: Options, rng: Random) -> dict[Seat, tuple[str, ...]]:
    """The four hands. Under options that leave the seat no fair chance, the best that was found.

    It waits for the kernel, then takes from half a CPU second to three, mostly without Python's lock.
    """
    if options.act3_turns is None or options.act3_turns > TURNS:
        options = options.model_copy(update={"act3_turns": TURNS})
    dice = np.random.default_rng(rng.getrandbits(64))

    def best(deals: Deals, keep: int, games: int, simulations: int = 0) -> tuple[Deals, float]:
        """Those deals, best first, and their mean merit."""
        merits = _merits(deals, SEATS.index(seat), options, games, simulations, dice)
        order = np.argsort(-merits, kind="stable")[:keep]
        return deals[order], float(merits[order].mean())

    def screened(deals: Deals) -> Deals:
        for _ in range(MOST_SCREENINGS):
            deals, _ = best(deals, keep=40, games=12)
            deals, merit = best(deals, keep=10, games=64)
            if merit >= PROMISING:
                break
            deals = np.concatenate([deals, _varied(deals, dice)])
        return deals[:10]

    deals = screened(dice.permuted(np.tile(list(BIT.values()), (400, 1)), axis=1))
    tried = []
    while True:
        deals, _ = best(deals, keep=3, games=8, simulations=ROUGH)
        deals, merit = best(deals, keep=1, games=20, simulations=CAREFUL)
        tried.append((merit, deals[0].reshape(4, 12).sum(axis=1).tolist()))
        if merit >= GOOD or len(tried) == MOST_TRIALS:
            break
        deals = screened(_varied(deals, dice))
    _, hands = max(tried)
    return {each: tuple(CARD[bit] for bit in bits(hand)) for each, hand in zip(SEATS, hands, strict=True)}


def _merits(
    deals: Deals, seat: int, options: Options, games: int, simulations: int, dice: np.random.Generator
) -> NDArray[np.float64]:
    """At most 1, for a deal that the seat wins about half the time, always with enough to say."""
    seeds = dice.integers(1 << 64, size=(len(deals), games), dtype=np.uint64)
    hands = deals.reshape(-1, 4, 12).sum(axis=2)
    found = replay(hands, seeds, options, [simulations] * 4, usual_failure(options))
    requests = found.requests[:, :, seat, :].sum(axis=2) + found.requests[:, :, :, seat].sum(axis=2)
    # A request to spare counts too, since a bot that forgets its line leaves nothing to answer.
    quiet = 2.5 * (requests < LINES) + 0.5 * (requests == LINES)
    merits: NDArray[np.float64] = 1 - quiet.mean(axis=1)
    merits -= 3 * np.maximum(abs(found.won[:, :, seat].mean(axis=1) - 0.5) - LEEWAY, 0)
    return merits


def _varied(deals: Deals, dice: np.random.Generator) -> Deals:
    """Some hundreds of copies of these deals, each with two pairs of its cards exchanged."""
    deals = deals.repeat(300 // len(deals), axis=0)
    rows = np.arange(len(deals))
    for one, other in dice.integers(48, size=(2, 2, len(deals))):
        deals[rows, one], deals[rows, other] = deals[rows, other], deals[rows, one]
    return deals
