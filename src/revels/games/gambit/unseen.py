"""What a view shows of the cards that it hides, and a fair draw among the deals that fit it."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from math import factorial, prod
from random import Random

from revels.games.errors import Malformed
from revels.games.gambit.cards import DECK, NAPLES, in_order
from revels.games.gambit.cast import SEATS, Seat
from revels.games.gambit.shapes import GambitPlay, GambitView

Holders = tuple[int, ...]
"""The hidden hands, by number, that could hold one card."""
Spaces = tuple[int, ...]
"""How many more cards each hidden hand takes."""


def tricks_of(view: GambitView) -> list[list[GambitPlay]]:
    """The plays of every trick so far, the unfinished one included. `view` has its history."""
    tricks = [trick["plays"] for trick in view["history"]["tricks"]]
    return [*tricks, view["trick"]] if view["trick"] else tricks


def voids(view: GambitView) -> dict[Seat, set[str]]:
    """The suits that each player has shown they do not hold (G3, G5)."""
    shown: dict[Seat, set[str]] = {seat: set() for seat in SEATS}
    broken = False
    for lead, *others in tricks_of(view):
        led = lead["card"][1]
        if led == "H" and not broken:
            shown[lead["seat"]].update("SDC")
        for play in others:
            broken |= play["card"][1] == "H"
            if play["card"][1] != led:
                shown[play["seat"]].add(led)
    return shown


def draw_hands(view: GambitView, rng: Random) -> dict[Seat, tuple[str, ...]]:
    """All four hands. Every deal that fits the view is as likely as any other. Raises Malformed."""
    seen = {*view["hand"], *(play["card"] for trick in tricks_of(view) for play in trick)}
    hidden = [player for player in view["players"] if player["seat"] != view["seat"]]
    seats, shown = [player["seat"] for player in hidden], voids(view)
    by_suit = {suit: tuple(n for n, seat in enumerate(seats) if suit not in shown[seat]) for suit in "SHDC"}
    holders = {card: by_suit[card[1]] for card in DECK if card not in seen}
    if NAPLES in holders:
        holders[NAPLES] = tuple(n for n, seat in enumerate(seats) if seat == view["turn"])  # G2
    bound = [card for card in holders if len(holders[card]) < len(seats)]
    free = [card for card in holders if len(holders[card]) == len(seats)]

    spaces = tuple(player["cards"] for player in hidden)
    deals = _counter(tuple(holders[card] for card in bound))
    if sum(spaces) != len(holders) or not deals(0, spaces):
        raise Malformed("No deal fits this view.")
    hands: list[list[str]] = [[] for _ in seats]
    for placed, card in enumerate(bound, 1):
        (n,) = rng.choices(holders[card], [deals(placed, _less(spaces, n)) for n in holders[card]])
        hands[n].append(card)
        spaces = _less(spaces, n)
    rng.shuffle(free)
    for hand, size in zip(hands, spaces, strict=True):
        hand += [free.pop() for _ in range(size)]
    dealt = dict(zip(seats, hands, strict=True))
    return {seat: in_order(dealt.get(seat, view["hand"])) for seat in SEATS}


def _less(spaces: Spaces, hand: int) -> Spaces:
    return (*spaces[:hand], spaces[hand] - 1, *spaces[hand + 1 :])


@lru_cache(maxsize=8)
def _counter(bound: Sequence[Holders]) -> Callable[[int, Spaces], int]:
    """Counts the ways to finish a deal once some of the cards that not everyone could hold are placed."""

    @cache
    def deals(placed: int, spaces: Spaces) -> int:
        if min(spaces) < 0:
            return 0
        if placed == len(bound):
            return factorial(sum(spaces)) // prod(map(factorial, spaces))
        return sum(deals(placed + 1, _less(spaces, hand)) for hand in bound[placed])

    return deals
