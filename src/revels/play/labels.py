"""Whom a line is about (about.txt), and the wider stretches that a character may claim (claims.txt)."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files

from revels.play.text import CHARACTERS, ROW, Character, position_of


def rows_of(name: str) -> Iterator[tuple[str, list[str]]]:
    """The label and the items of each row of a file in this folder."""
    for row in files("revels.play").joinpath(name).read_text(encoding="utf-8").splitlines():
        if row and not row.startswith("#"):
            label, *items = row.split()
            yield label, items


def span_of(item: str) -> tuple[int, int]:
    """The half-open span of "470", "470-471" or "899w5-900w2". A bare number at the end takes in its row."""
    first, _, last = item.partition("-")
    last = last or first
    return position_of(first), position_of(last) + (1 if "w" in last else ROW)


@cache
def _items(name: str, character: Character) -> frozenset[str]:
    return frozenset(item for label, items in rows_of(name) if label == character for item in items)


def subjects_of(line_id: str) -> frozenset[Character]:
    """Whom a reader of that line, in its place, would say that it is about."""
    return frozenset(name for name in CHARACTERS if line_id in _items("about.txt", name))


@cache
def _edges(character: Character) -> list[int]:
    return [edge for span in sorted(map(span_of, _items("claims.txt", character))) for edge in span]


def may_claim(character: Character, positions: Sequence[int]) -> bool:
    """Whether more than half of these words are in sentences that speak to or of the character (R2)."""
    edges = _edges(character)
    return 2 * sum(bisect_right(edges, position) % 2 for position in positions) > len(positions)
