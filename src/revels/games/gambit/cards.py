"""The deck. A card is two characters: a rank from `RANKS` and a suit from `SUITS`."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated

from pydantic import AfterValidator

RANKS = "23456789TJQKA"
SUITS = "SHDC"
SUIT_NAMES = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}
CHARACTER_CARDS = ("KS", "QH", "JD", "2C")
NAPLES = "KC"
FERDINAND = "JH"

ORDER = {rank + suit: 13 * s + r for s, suit in enumerate(SUITS) for r, rank in enumerate(RANKS)}
DECK = tuple(card for card in ORDER if card not in CHARACTER_CARDS)
"""The 48 cards in play."""

_RANK_NAMES = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))
# Phones follow a suit sign with a variation selector.
_TYPED = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2, " \t\u00a0\ufe0e\ufe0f")


def read_card(typed: str) -> str:
    """A card as people type it (`th`, `10H`, `10♥`, `♥10`), in the form that records use."""
    if typed in ORDER:
        return typed
    card = typed.upper().translate(_TYPED).replace("10", "T")
    for spelling in (card, card[::-1]):
        if spelling in ORDER:
            return spelling
    shown = "".join(c for c in typed[:20] if c.isprintable())
    raise ValueError(f"“{shown}” is not a card; give a rank and then S, H, D or C")


Card = Annotated[str, AfterValidator(read_card)]


def in_order(cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(cards, key=ORDER.__getitem__))


@cache
def spoken(card: str) -> str:
    return f"the {_RANK_NAMES.get(card[0], card[0])} of {SUIT_NAMES[card[1]]}s"


def printed(card: str) -> str:
    return card[0].replace("T", "10") + _SIGNS[card[1]]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
