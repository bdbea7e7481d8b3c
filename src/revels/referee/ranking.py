"""How well known each line is, from the model-labelled fame.txt."""

from bisect import bisect_left
from functools import cache
from importlib.resources import files
from typing import Literal

from revels.play.index import word_index
from revels.play.source import play
from revels.play.text import CHARACTERS, ROW, Character, Line

Familiarity = Literal["famous", "known", "obscure"]
# The ranks below which a line is famous, and known: about the top 5% and 20% of the play.
_FAMOUS, _KNOWN = 115, 460


@cache
def _labels() -> dict[str, list[str]]:
    rows: dict[str, list[str]] = {}
    for row in files("revels.referee").joinpath("fame.txt").read_text("utf-8").splitlines():
        if not row.startswith("#"):
            name, *items = row.split()
            rows.setdefault(name, []).extend(items)
    return rows


@cache
def _ranks() -> dict[str, int]:
    index, lines = word_index(), play().lines
    famous: list[Line] = []
    for item in _labels()["famous"]:
        first, _, last = item.partition("-")
        words = index.words_in((int(first) * ROW, (int(last or first) + 1) * ROW))
        famous += index.line[words.start : words.stop]
    famous += (play().line(line_id) for name in CHARACTERS for line_id in _labels()[name])
    rows = sorted(line.positions[0] // ROW for line in famous)
    openings = {speech.lines[0].id for speech in play().speeches}

    def obscurity(line: Line) -> float:
        # People remember what lies near a famous passage, what the four say, and how speeches open.
        row = line.positions[0] // ROW
        at = bisect_left(rows, row)
        away = min(abs(row - other) for other in rows[max(0, at - 1) : at + 1])
        part = 1 if line.by else 2 if line.about else 4
        return (away + 3) * part * (0.7 if line.id in openings else 1)

    ordered = dict.fromkeys(line.id for line in (*famous, *sorted(lines, key=obscurity)))
    return {line_id: rank for rank, line_id in enumerate(ordered)}


def fame(line_id: str) -> int:
    """A line's rank, from 0 for the best known. Raises KeyError for an unknown id."""
    return _ranks()[play().line(line_id).id]


@cache
def familiarity(line_id: str) -> Familiarity:
    """A line's rank as one of three bands, to show to a player."""
    rank = fame(line_id)
    return "famous" if rank < _FAMOUS else "known" if rank < _KNOWN else "obscure"


def first_to_learn(character: Character) -> list[str]:
    """The ids of a character's dozen best lines, best first."""
    return _labels()[character]
