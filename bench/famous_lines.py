"""Measures the house rule `famous_lines`: whether any fixed way of choosing a line is best against bots.

    python bench/famous_lines.py [--deals N]

docs/benchmarks/balance.md gives the method and the figures.
"""

import argparse
from itertools import product
from random import Random
from statistics import fmean

import numpy as np
from numba import njit

from revels import referee
from revels.bots.gambit.kernel import layout
from revels.bots.gambit.kernel.bits import count, lowest, roll, suit_of
from revels.bots.gambit.kernel.games import likely_move
from revels.bots.gambit.kernel.playout import deal
from revels.bots.gambit.kernel.rules import advance, distance
from revels.bots.gambit.lines import MEMORY
from revels.bots.gambit.positions import BIT, opening, rules_of
from revels.bots.gambit.replays import PATIENCE
from revels.games.gambit.cast import SEATS
from revels.games.gambit.options import FAMOUS_PAIRS, PRESETS
from revels.play import play

WAYS = OBSCURE, MIDDLE, FAMOUS, RANDOM, JUDGED = range(5)
NAMES = "obscurest", "middle", "famous", "random", "by the position"


def going_through(level: int) -> np.ndarray:
    """The chance that a bot fails to answer each of three offered lines, the obscurest first."""
    memory, rng = MEMORY[level], Random(0)
    offers = [referee.offer_lines(seat, rng)[::-1] for seat in SEATS for _ in range(100)]
    known = [
        fmean(referee.fame(offer[n].id) < memory.share * len(play().lines) for offer in offers)
        for n in range(3)
    ]
    return 0.75 * (1 - memory.recall * np.array(known))


@njit
def swapped(position, target, cards):
    """The cards of a request, and the lowest pairs of the same two suits that a famous line would add."""
    give, take = cards & position.won[position.turn], cards & position.won[target & 3]
    if suit_of(give) == suit_of(take):
        return cards
    gives = position.won[position.turn] & suit_of(give) & ~give
    takes = position.won[target & 3] & suit_of(take) & ~take
    for _ in range(FAMOUS_PAIRS - 1):
        if gives and takes:
            cards |= lowest(gives) | lowest(takes)
            gives, takes = gives & gives - 1, takes & takes - 1
    return cards


@njit
def judged(position, rules, target, cards, through):
    """Famous when several pairs would help, and either pay on average or are needed on this very turn."""
    seat = position.turn
    off, wanted = distance(position, rules, seat), rules.wanted[seat]
    pairs = swapped(position, target, cards)
    useful = min(
        off, count(pairs & position.won[seat] & ~wanted), count(pairs & ~position.won[seat] & wanted)
    )
    # Once the tricks are over, reaching the goal at once is worth a small loss.
    bonus = 0.5 if position.played == 48 and off == useful else 0
    pays = (useful + bonus) * through[FAMOUS] > through[OBSCURE]
    return FAMOUS if useful > 1 and (pays or (off == useful and position.winners)) else OBSCURE


@njit
def wins(positions, house, deck, way, through, rule, won):
    """The player takes each seat in turn. The others choose their lines at random, as bots do."""
    position, rules = positions[1], house[0]
    for game in range(len(won)):
        positions[1] = positions[0]
        position.dice = np.uint64(game) * np.uint64(0x9E3779B97F4A7C15)
        deal(position, deck[0].cards)
        while position.phase != layout.OVER:
            seat = position.turn
            target, cards = likely_move(position, rules)
            if position.phase != layout.PLAYING and cards:
                luck, line = roll(position, 1000) / 1000, roll(position, 3)
                if seat == game % 4 and way != RANDOM:
                    line = OBSCURE if way == JUDGED else way
                    if rule and way == JUDGED:
                        line = judged(position, rules, target, cards, through)
                if luck >= through[line]:
                    cards = 0
                elif rule and line == FAMOUS:
                    cards = swapped(position, target, cards)
            advance(position, rules, target, cards)
        won[game] = position.winners >> game % 4 & 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100_000)
    arguments = parser.parse_args()
    deck = np.zeros(1, layout.POOL)
    deck["cards"][0, :48] = list(BIT.values())
    chances = {level: going_through(level) for level in MEMORY}
    print("famous_lines", "preset", "level", *NAMES, "gain over the best fixed way", sep=" | ")
    for rule, preset, (level, through) in product((False, True), PRESETS, chances.items()):
        house = rules_of(PRESETS[preset], lambda by, target, p=through: 1 - p.mean(), PATIENCE)
        won = np.zeros((len(WAYS), arguments.deals))
        for way in WAYS:
            wins(opening(), house, deck.copy(), way, through, rule, won[way])
        gains = 100 * (won[JUDGED] - won[won[:JUDGED].mean(axis=1).argmax()])
        gain, doubt = gains.mean(), 1.96 * gains.std() / len(gains) ** 0.5
        rates = (f"{100 * rate:.1f}" for rate in won.mean(axis=1))
        print(rule, preset, level, *rates, f"{gain:.1f} ± {doubt:.1f}", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
