"""Reading the play: what each card played suggests about the rest of its hand.

Someone who ducks with the nine under a king probably has no ten, jack or queen. Each such sign makes a deal
that goes against it less likely, never impossible. A player who is seen to go against them is trusted less.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from revels.bots.gambit.hidden import bits
from revels.bots.gambit.kernel import layout
from revels.bots.gambit.positions import BIT, SUIT, lacking, wants_trick
from revels.games.gambit.cast import SEATS
from revels.games.gambit.options import Options
from revels.games.gambit.shapes import GambitView

STRONG, WEAK = 4, 3
"""How many times a sign halves the chance of each card that it speaks against."""
MOST = 7


def _signs(card: int, suit: int, led: int, top: int, *, eager: bool, last: bool) -> Iterator[tuple[int, int]]:
    """Sets of cards that the player would have used instead, had they held them. `top` is 0 for a lead."""
    below, above = suit & card - 1, suit & ~(2 * card - 1)
    rank = 1 << (card.bit_length() - 1) % 16
    lower, higher = (rank - 1) * layout.TWOS, (layout.SUIT & ~(2 * rank - 1)) * layout.TWOS
    under, over = suit & top - 1, suit & ~(top - 1)
    if not top:
        yield (above if eager else below), STRONG
        yield (0 if eager else lower & ~suit), WEAK
    elif suit != led:
        yield (lower if eager else higher), WEAK
    elif card < top:
        yield (over | below if eager else under & above), STRONG
    elif eager:
        yield (over & below if last else above), STRONG
    else:
        yield under | (above if last else over & below), STRONG


def doubts(view: GambitView) -> NDArray[np.int64]:
    """At 64 * seat + card: how many halvings stand against that seat's holding it. `view` has its history."""
    options, broken = Options(**view["options"]), False
    table: NDArray[np.int64] = np.zeros((4, 64), np.int64)
    surprises, taken = [0] * 4, [0] * 4
    tricks = [(trick["plays"], trick["taker"]) for trick in view["history"]["tricks"]]
    for number, (plays, taker) in enumerate([*tricks, (view["trick"], None)]):
        led = top = 0
        for order, play in enumerate(plays):
            seat, card, suit = SEATS.index(play["seat"]), BIT[play["card"]], SUIT[play["card"][1]]
            surprises[seat] += bool(table[seat, card.bit_length() - 1])
            free = layout.DECK if order or broken else layout.DECK & ~layout.HEARTS
            eager = wants_trick(play["seat"], taken[seat], options)
            for cards, weight in _signs(card, suit, led, top, eager=eager, last=order == 3):
                if number or order:
                    table[seat, [bit.bit_length() - 1 for bit in bits(cards & free)]] += weight
            broken |= bool(order and card & layout.HEARTS)
            led = led or suit
            top = max(top, card & led)
        if taker:
            taken[SEATS.index(taker)] += 1
    table[:] = np.minimum(table, MOST) // (1 + np.array(surprises))[:, None]
    for name, cards in lacking(view).items():
        table[SEATS.index(name), [bit.bit_length() - 1 for bit in bits(cards)]] = layout.IMPOSSIBLE
    return table.reshape(4 * 64)
