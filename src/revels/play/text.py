"""The parts of the play, and the positions and ids that name them.

A "line" is a line of verse or a sentence of prose; a "row" is a numbered row of the pinned source file.
A word's position is its row times 100, plus the number of words before it on that row. Ids and spans
are made of positions, so correcting one row moves nothing on any other.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

Character = Literal["prospero", "miranda", "ariel", "caliban"]
CHARACTERS: tuple[Character, ...] = get_args(Character)
Kind = Literal["verse", "prose", "song"]

ROW = 100
_ID = re.compile(r"([1-9][0-9]{0,3})(?:w([0-9]{1,2}))?")


def id_at(position: int) -> str:
    """The id of whatever starts at a position: "179", or "1829w5" part-way along a row."""
    row, word = divmod(position, ROW)
    return f"{row}w{word}" if word else str(row)


def position_of(line_id: str) -> int:
    """The position that an id names. Raises KeyError if it is not an id."""
    found = _ID.fullmatch(line_id)
    if not found:
        raise KeyError(line_id)
    return int(found[1]) * ROW + int(found[2] or 0)


def speaker_name(speakers: Iterable[str]) -> str:
    """Speakers as a reader sees them: "Ferdinand and Miranda"."""
    names = [speakers] if isinstance(speakers, str) else speakers
    return " and ".join(name.capitalize() for name in names)


@dataclass(frozen=True, slots=True)
class Line:
    """A line of verse or song, or a sentence of prose."""

    id: str
    text: str
    speakers: tuple[str, ...]
    by: frozenset[Character]
    """Who may claim to speak it, in this edition or another (R2)."""
    about: frozenset[Character]
    """Whom a reader would say that it is about, other than its speakers. Model-labelled."""
    scene: str
    act: int
    number: int
    kind: Kind
    positions: tuple[int, ...]

    @property
    def span(self) -> tuple[int, int]:
        return self.positions[0], self.positions[-1] + 1


@dataclass(frozen=True, slots=True)
class Direction:
    id: str
    text: str


@dataclass(frozen=True, slots=True)
class Speech:
    id: str
    speakers: tuple[str, ...]
    parts: tuple[Line | Direction, ...]

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(part for part in self.parts if isinstance(part, Line))


@dataclass(frozen=True, slots=True)
class Scene:
    id: str
    act: int
    title: str
    setting: str
    parts: tuple[Speech | Direction, ...]


@dataclass(frozen=True, repr=False)
class Play:
    scenes: tuple[Scene, ...]

    @cached_property
    def speeches(self) -> tuple[Speech, ...]:
        return tuple(p for scene in self.scenes for p in scene.parts if isinstance(p, Speech))

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for speech in self.speeches for line in speech.lines)

    @cached_property
    def _starts(self) -> list[int]:
        return [line.positions[0] for line in self.lines]

    def scene(self, scene_id: str) -> Scene:
        """The scene "1.2" or "epilogue". Raises KeyError for any other."""
        for scene in self.scenes:
            if scene.id == scene_id:
                return scene
        raise KeyError(scene_id)

    def line(self, line_id: str) -> Line:
        """The line with this id, or else the one that holds the word it names.

        So an id survives a correction that joins two lines. Raises KeyError if it names no spoken word.
        """
        position = position_of(line_id)
        line = self.lines[bisect_right(self._starts, position) - 1]
        if position not in line.positions:
            raise KeyError(line_id)
        return line

    def after(self, line: Line) -> Line | None:
        """The next line, whoever speaks it; None after the last."""
        index = bisect_right(self._starts, line.positions[0])
        return self.lines[index] if index < len(self.lines) else None
