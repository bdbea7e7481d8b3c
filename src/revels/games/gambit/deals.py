"""Deals by name: a deal's own code, or any other text. Neither may ever deal other cards than it does now."""

import hashlib
import re
import unicodedata
from urllib.parse import parse_qs

from revels.games.errors import Malformed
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
    """Letter case, Unicode form and runs of spaces make no difference. A deal's link names that deal.

    Raises Malformed for another link or a mistyped code, which would deal cards that nobody meant.
    """
    name = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    if link := re.fullmatch(r"<?https?://[^\s?]*\??([^\s#]*)\S*", name):
        if not (linked := parse_qs(link[1]).get("deal")):
            raise Malformed(
                "That link names no deal. Copy a deal’s link or its code from the end of its game."
            )
        return deal_named(linked[0])
    if deal := _decoded(name):
        return deal
    if _resembles_a_code(name):
        raise Malformed(
            "That is no deal’s code. Check it: a code has four groups of five letters and digits."
        )
    return _shuffled(name)


def _resembles_a_code(name: str) -> bool:
    """Digits among letters, about as many as a code has, in groups of five but for one, or in no groups."""
    groups = re.findall(r"[^\W_]+", name)
    digits = "".join(groups)
    mixed = len(re.findall(r"\d+", digits)) > 1
    grouped = sum(len(group) != 5 for group in groups) <= 1
    return mixed and grouped and CODE_LENGTH - 5 <= len(digits) <= CODE_LENGTH + 2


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
