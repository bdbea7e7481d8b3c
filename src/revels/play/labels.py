"""Whom the words of the play are about (R2), from the model-labelled ranges in about.txt."""

from bisect import bisect_right
from functools import cache
from importlib.resources import files

from revels.play.text import CHARACTERS, ROW, Character, position_of


def read_ranges(text: str) -> dict[Character, list[tuple[int, int]]]:
    """Each character's half-open ranges of positions, from rows like "ariel 470-471 899w5-900".

    A range includes the word that it ends on, or the whole row if it ends on a bare number.
    """
    ranges: dict[Character, list[tuple[int, int]]] = {name: [] for name in CHARACTERS}
    by_name = {str(name): found for name, found in ranges.items()}
    for row in text.splitlines():
        if row and not row.startswith("#"):
            name, *items = row.split()
            for item in items:
                first, _, last = item.partition("-")
                last = last or first
                end = position_of(last) + (1 if "w" in last else ROW)
                by_name[name].append((position_of(first), end))
    return {name: sorted(found) for name, found in ranges.items()}


@cache
def _edges() -> dict[Character, list[int]]:
    text = files("revels.play").joinpath("about.txt").read_text(encoding="utf-8")
    return {name: [e for pair in found for e in pair] for name, found in read_ranges(text).items()}


def mostly_about(character: Character, positions: tuple[int, ...] | list[int]) -> bool:
    """Whether more than half of these words are in sentences about the character."""
    edges = _edges()[character]
    return 2 * sum(bisect_right(edges, position) % 2 for position in positions) > len(positions)
