"""A seat's view in the kernel's terms."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from revels.bots.gambit.hidden import Hidden, hidden
from revels.bots.gambit.kernel import layout
from revels.games.gambit.cards import DECK, NAPLES, RANKS, SUITS
from revels.games.gambit.cast import GATHERERS, ROUND, SEATS, Seat
from revels.games.gambit.nearness import shortfall_of, winnable
from revels.games.gambit.options import Options
from revels.games.gambit.shapes import GambitView
from revels.games.gambit.unseen import voids

BIT = {card: 1 << 16 * SUITS.index(card[1]) + RANKS.index(card[0]) for card in DECK}
CARD = {bit: card for card, bit in BIT.items()}
SUIT = {suit: layout.DECK & layout.SUIT << 16 * n for n, suit in enumerate(SUITS)}

CONSOLATION = [max(most - each * off, 0) for most, each in ((48, 3), (240, 8)) for off in range(64)]
"""What the search scores for a loss by its shortfall, where a win is 256: little while a seat can still win,
so that winning comes first, and nearly the whole range once it cannot."""

Failure = Callable[[Seat, Seat], float]
"""The chance that one seat's request of another fails."""


def shortfall_scoring(score: float, out_of_reach: bool) -> float:
    """The shortfall for which the search gives a loss that score."""
    most, next_most = CONSOLATION[64 * out_of_reach :][:2]
    return (most - score) / (most - next_most)


def mask(cards: Iterable[str]) -> int:
    return sum(map(BIT.__getitem__, cards))


def opening() -> NDArray[np.void]:
    """A position before the deal, and room for the copy that the kernel works on."""
    positions = np.zeros(2, layout.POSITION)
    positions["unbroken"], positions["act3"] = layout.HEARTS, -1
    return positions


def position_of(view: GambitView) -> NDArray[np.void]:
    """A play or trade step, with no cards in any hand but the viewer's."""
    positions, turn, trick = opening(), view["turn"], view["trick"]
    assert turn and view["phase"] in ("play", "trade")
    position = positions[0]
    if view["seat"]:
        position["hands"][SEATS.index(view["seat"])] = mask(view["hand"])
    position["won"] = [mask(player["won"]) for player in view["players"]]
    if view["leading"]:
        position["trick"] = mask(play["card"] for play in trick)
        position["led"] = layout.SUIT << 16 * SUITS.index(trick[0]["card"][1])
        position["top"] = mask(play["card"] for play in trick if play["seat"] == view["leading"])
        position["taker"] = SEATS.index(view["leading"])
    position["played"] = 4 * view["tricks"] + len(trick)
    position["turn"] = SEATS.index(turn)
    position["phase"] = layout.PLAYING if view["phase"] == "play" else layout.TRADING
    position["unbroken"] = 0 if view["hearts_broken"] else layout.HEARTS
    position["guarded"] = layout.HEARTS if view["ferdinand"] else 0
    position["act3"] = view["turns"] if view["act"] == 3 else -1
    position["winners"] = sum(1 << SEATS.index(seat) for seat in view["safe"])
    position["last_turns"] = ROUND[turn].index(view["last_turns"][-1]) + 1 if view["last_turns"] else 0
    return positions


def _spare(seat: Seat, tricks: int, options: Options) -> int:
    """How many cards that the goal has no use for may be in a pile that meets it."""
    least = max(options.least_tricks, seat in GATHERERS or not options.empty_pile_wins)
    if tricks < least:
        return tricks + 1 - least - layout.FAR
    if seat in GATHERERS and options.suit_target:
        return max(0, 4 * tricks - options.suit_target)
    return 0


def wants_trick(seat: Seat, tricks: int, options: Options) -> bool:
    """Whether more tricks would make the goal easier."""
    return _spare(seat, tricks + 3, options) > _spare(seat, tricks, options)


@lru_cache(maxsize=64)
def _goals(options: Options) -> NDArray[np.void]:
    rules = np.zeros(1, layout.RULES)
    rules["sole_winner"] = options.sole_winner
    rules["consolation"] = CONSOLATION
    rules["shortfall"] = [
        shortfall_of(seat, 4 * tricks, min(own, 4 * tricks), options)
        for seat in SEATS
        for tricks in range(16)
        for own in range(16)
    ]
    for n, (seat, suit) in enumerate(zip(SEATS, SUIT.values(), strict=True)):
        spare = [_spare(seat, tricks, options) for tricks in range(16)]
        rules["wanted"][0, n] = suit if seat in GATHERERS else layout.DECK ^ suit
        rules["spare"][0, 16 * n : 16 * n + 16] = spare
        rules["eager"][0, n] = sum(wants_trick(seat, tricks, options) << tricks for tricks in range(12))
        rules["winnable"][0, n] = sum(winnable(seat, tricks, options) << tricks for tricks in range(13))
    return rules


def rules_of(options: Options, failure: Failure, horizon: int) -> NDArray[np.void]:
    """`horizon` is the turn of Act III at which to give up, where the options would go on longer."""
    rules = _goals(options).copy()
    rules["act3_turns"] = horizon if options.act3_turns is None else min(options.act3_turns, horizon)
    rules["failure"] = [round(failure(by, target) * layout.CERTAIN) for by in SEATS for target in SEATS]
    return rules


def lacking(view: GambitView) -> dict[Seat, int]:
    """The cards that each player has shown they cannot hold. `view` has its history."""
    lacks = {seat: sum(SUIT[suit] for suit in suits) for seat, suits in voids(view).items()}
    if not view["tricks"] and not view["trick"]:
        lacks.update({seat: BIT[NAPLES] for seat in SEATS if seat != view["turn"]})
    return lacks


def hidden_from(view: GambitView) -> Hidden:
    """What the seat whose turn it is cannot see."""
    seat = view["seat"]
    assert seat and seat == view["turn"]
    seen = mask(view["hand"]) | mask(play["card"] for play in view["trick"])
    seen |= mask(card for player in view["players"] for card in player["won"])
    lacks, others = lacking(view), ROUND[seat][:3]
    sizes = [view["players"][SEATS.index(other)]["cards"] for other in others]
    return hidden([layout.DECK & ~seen & ~lacks[other] for other in others], sizes)
