"""The progress file. The database keeps each card as the file has it, so there is one format."""

import codecs
import json
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from revels.games.errors import Malformed, fault_in_words
from revels.records.shape import has_more_values, pieces_have_more_values, pieces_of
from revels.rehearsal.cards import Card, Cards, merged

FORMAT = "revels_rehearsal"
VERSION = 2
MOST_CARDS = 10_000
"""More than there can be: under 2,500 lines make three cards each, and under 1,500 sentences one."""
MOST_VALUES = 33
"""In one card, counted as `Shape.marks` counts them."""
TOO_LONG = f"A rehearsal file has at most {MOST_CARDS:,} cards."
NOT_PROGRESS = "That is not a rehearsal file. Choose one that was saved from the Rehearse page."


def write_progress(cards: Cards) -> str:
    """A card to a line, so that people can read and compare their files."""
    rows = ",\n".join(card.model_dump_json(exclude_defaults=True) for card in cards.values())
    return f'{{"{FORMAT}": {VERSION}, "cards": [\n{rows}\n]}}\n'


def read_progress(file: bytes | str, between_cards: Callable[[], None] = lambda: None) -> Cards:
    """Reads UTF-8, UTF-16 or UTF-32, with or without a byte-order mark. Raises Malformed."""
    document = _parsed(file)
    if not isinstance(document, dict) or FORMAT not in document:
        raise Malformed(NOT_PROGRESS)
    version = document[FORMAT]
    if type(version) is not int or version < 1:
        raise Malformed(f"The file’s “{FORMAT}” should be its version, a whole number such as {VERSION}.")
    if version > VERSION:
        raise Malformed(
            f"This progress was saved by a newer Revels (format {version}; this server reads {VERSION}). "
            "Ask the host to upgrade."
        )
    if set(document) != {FORMAT, "cards"} or not isinstance(document["cards"], list):
        raise Malformed(f"A rehearsal file holds “{FORMAT}”, a list of “cards”, and nothing else.")
    cards = []
    for number, raw in enumerate(document["cards"], 1):
        cards.append(_card(number, raw))
        between_cards()
    return merged({}, cards)


def _parsed(file: bytes | str) -> object:
    try:
        # In pieces until it is known to be small, since decoding megabytes at once holds up every thread.
        pieces = list(
            pieces_of(file)
            if isinstance(file, str)
            else codecs.iterdecode(pieces_of(file), json.detect_encoding(file))
        )
        cards = sum(piece.count('"line"') for piece in pieces)
        if cards > MOST_CARDS or pieces_have_more_values(pieces, MOST_CARDS * MOST_VALUES):
            raise Malformed(TOO_LONG if any(FORMAT in piece for piece in pieces) else NOT_PROGRESS)
        text = "".join(pieces).replace("\u00a0", " ").strip("\ufeff \t\r\n")
        if not text:
            raise Malformed("The file is empty.")
        return json.loads(text, object_pairs_hook=_without_repeats)
    except Malformed:
        raise
    except json.JSONDecodeError as error:
        if FORMAT not in error.doc:
            raise Malformed(NOT_PROGRESS) from None
        raise Malformed(f"The file is damaged or cut short at line {error.lineno}.") from None
    except (ValueError, RecursionError):
        raise Malformed(NOT_PROGRESS) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise Malformed(f"The file gives “{name[:40]}” twice in one place.")
        found[name] = value
    return found


def _card(number: int, raw: object) -> Card:
    if has_more_values(json.dumps(raw), 4 * MOST_VALUES):
        raise Malformed(f"Card {number} holds far more than a card does.")
    try:
        return Card.model_validate(raw)
    except ValidationError as error:
        raise Malformed(f"Card {number}: {fault_in_words(error.errors()[0], 'card')}") from None
