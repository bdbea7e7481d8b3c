"""Deals by name: a deal's own code, or any other text. Neither may ever deal other cards than it does now."""

import hashlib
import re
import unicodedata

from revels.games.gambit.cards import DECK, in_order
from revels.games.gambit.cast import SEATS
from revels.games.gambit.moves import Deal

DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which has no I, L, O or U."""
CODE_LENGTH = 20
_LOOKALIKES = str.maketrans("ILO", "110")


def code_of(deal: Deal) -> str:
    """Two bits for the holder of each card of `DECK`, in four groups of five digits."""
    holders = {card: n for n, seat in enumerate(SEATS) for card in getattr(deal, seat)}
    number = sum(holders[card] << 2 * place for place, card in enumerate(DECK))
    digits = "".join(DIGITS[number >> 5 * place & 31] for place in range(CODE_LENGTH))
    return "-".join(digits[start : start + 5] for start in range(0, CODE_LENGTH, 5))


def deal_named(text: str) -> Deal:
    """Letter case, Unicode form and runs of spaces make no difference."""
    name = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    return _decoded(name) or _shuffled(name)


def _decoded(name: str) -> Deal | None:
    digits = re.sub(r"[\W_]", "", name).upper().translate(_LOOKALIKES)
    if len(digits) != CODE_LENGTH or not set(digits) <= set(DIGITS):
        return None
    number = sum(DIGITS.index(digit) << 5 * place for place, digit in enumerate(digits))
    hands = {
        seat: tuple(card for place, card in enumerate(DECK) if number >> 2 * place & 3 == n)
        for n, seat in enumerate(SEATS)
    }
    is_code = number < 4 ** len(DECK) and all(len(hand) == 12 for hand in hands.values())
    return Deal(**hands) if is_code else None


def _shuffled(name: str) -> Deal:
    """Sorts the deck by a hash, since `random` promises no shuffle from one Python to the next."""
    deck = sorted(DECK, key=lambda card: hashlib.sha256(f"{card} {name}".encode(errors="replace")).digest())
    return Deal(**{seat: in_order(deck[n::4]) for n, seat in enumerate(SEATS)})
