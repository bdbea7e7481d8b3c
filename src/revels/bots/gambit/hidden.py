"""How the cards that a seat cannot see may lie.

With voids known, a hidden card has one, two or three possible holders. Counting the deals for each way of
sharing out those with two lets the kernel draw any possible deal with the same chance, and never redraw.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, product
from math import comb

import numpy as np
from numpy.typing import NDArray

from revels.bots.gambit.kernel.layout import POOL, SPLIT


@dataclass(frozen=True, slots=True)
class Hidden:
    placed: list[int]
    """The cards that only one player can hold, for each of the three clockwise from the seat's left."""
    pools: NDArray[np.void]
    """What all but the first can hold, all but the second, all but the third, and all three; then those four
    together; then room for the kernel to note who holds each."""
    splits: NDArray[np.void]


def bits(cards: int) -> list[int]:
    each = []
    while cards:
        each.append(cards & -cards)
        cards &= cards - 1
    return each


def pools_of(*sets: int) -> NDArray[np.void]:
    pools = np.zeros(len(sets), POOL)
    pools["all"] = sets
    for row, cards in zip(pools["cards"], sets, strict=True):
        row[: cards.bit_count()] = bits(cards)
    return pools


def hidden(possible: Sequence[int], sizes: Sequence[int]) -> Hidden:
    """`possible` and `sizes` are what each other player might hold and how many, from the seat's left."""
    trios = [(possible[i], possible[(i + 1) % 3], possible[(i + 2) % 3]) for i in range(3)]
    placed = [own & ~(second | third) for own, second, third in trios]
    shared = [second & third & ~own for own, second, third in trios]
    free = possible[0] & possible[1] & possible[2]
    room = [size - cards.bit_count() for size, cards in zip(sizes, placed, strict=True)]
    pools = [cards.bit_count() for cards in shared]

    ways, deals = [], []
    for firsts in product(*(range(pool + 1) for pool in pools)):
        # The pool that player i cannot hold gives its first share to player i + 1 and the rest to i + 2.
        rest = [room[i] - firsts[i - 1] - (pools[i - 2] - firsts[i - 2]) for i in range(3)]
        if min(rest) >= 0:
            number = comb(sum(rest), rest[0]) * comb(rest[1] + rest[2], rest[1])
            for pool, first in zip(pools, firsts, strict=True):
                number *= comb(pool, first)
            ways.append(((*firsts, 0), (*rest, 0)))
            deals.append(number)
    if not ways or sum(room) != sum(pools) + free.bit_count():
        raise ValueError("No deal fits what this seat has seen.")
    total = sum(deals)
    splits = [((bound << 30) // total, *way) for bound, way in zip(accumulate(deals), ways, strict=True)]
    return Hidden(placed, pools_of(*shared, free, sum(shared) | free, 0), np.array(splits, SPLIT))
