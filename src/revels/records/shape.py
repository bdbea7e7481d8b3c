"""Measures JSON without parsing it.

Parsing a million values holds up every thread, and validating them can build a million errors, so text
from outside is measured first.
"""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import AnyStr

CHUNK = 16 * 1024
"""Bytes measured in one step, between which other threads can run."""
NOT_MARKS = bytes(set(range(256)) - set(b'[]{},"'))
STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1}


class Shape:
    """The size of JSON so far. Nothing inside a string counts. Text that is not JSON gives some answer."""

    def __init__(self, most: int) -> None:
        self.marks = 0
        """Brackets and commas: about one for each value, and two more for each list or object."""
        self.depth = 0
        """The deepest nesting."""
        self._most = most
        self._level = 0
        self._in_string = False
        self._escape = b""

    @property
    def is_full(self) -> bool:
        """Whether it has more than `most` marks, after which nothing more should be fed."""
        return self.marks > self._most

    def feed(self, chunk: bytes) -> None:
        """Takes the next bytes of UTF-8."""
        if b"\\" in (chunk := self._escape + chunk):
            chunk = chunk.replace(b"\\\\", b"").replace(b'\\"', b"")
        self._escape = b"\\" if chunk.endswith(b"\\") else b""
        if self._in_string and b'"' not in chunk:
            return
        pieces = chunk.translate(None, NOT_MARKS).replace(b'""', b"").split(b'"')
        outside = b"".join(pieces[self._in_string :: 2])
        self._in_string ^= len(pieces) % 2 == 0
        self.marks += len(outside)
        brackets = outside.translate(None, b",")[: self._most + 1]
        levels = list(accumulate(map(STEPS.__getitem__, brackets), initial=self._level))
        self._level, self.depth = levels[-1], max(self.depth, max(levels))


def pieces_of(whole: AnyStr) -> Iterator[AnyStr]:
    return (whole[start : start + CHUNK] for start in range(0, len(whole), CHUNK))


def pieces_have_more_values(pieces: Iterable[str], most: int) -> bool:
    shape = Shape(most)
    for piece in pieces:
        shape.feed(piece.encode(errors="replace"))
        if shape.is_full:
            return True
    return False


def has_more_values(text: str, most: int) -> bool:
    return len(text) > most and pieces_have_more_values(pieces_of(text), most)
