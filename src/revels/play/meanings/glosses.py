"""The hard words of a line: those glossed for that line, then those in the general glossary."""

import re
from dataclasses import dataclass
from functools import cache

from revels.play.meanings.notes import notes, rows_of
from revels.play.text import Direction, Line
from revels.play.words import WORD


@dataclass(frozen=True, slots=True)
class Gloss:
    words: str
    """As the line has them."""
    meaning: str
    start: int
    """Where they start in the line's text."""
    general: bool
    """Whether they are too common or too easy to point out, as "thee" and "hath" are."""

    @property
    def stop(self) -> int:
        return self.start + len(self.words)


@cache
def _entries(name: str) -> dict[str, str]:
    entries = (row.split(" = ", 1) for row in rows_of(name))
    return {word: meaning for words, meaning in entries for word in words.split(", ")}


@cache
def glossary() -> dict[str, str]:
    """By the word in lower case, without any apostrophe at its start or end."""
    return _entries("glossary") | _entries("hard-words")


def _general(word: str) -> str | None:
    if word in glossary():
        return glossary()[word]
    return f"{word[:-2]}ed" if word.endswith("'d") else None


@cache
def glosses_of(part: Line | Direction) -> tuple[Gloss, ...]:
    """In the order of the text, once for each time that the words occur. No two overlap."""
    found = [
        Gloss(words, meaning, match.start(), general=False)
        for words, meaning in notes().glosses.get(part.id, {}).items()
        for match in re.finditer(rf"(?<!\w)(?<!\w'){re.escape(words)}(?!'?\w)", part.text)
    ]
    for word in WORD.finditer(part.text):
        glossed = any(gloss.start < word.end() and word.start() < gloss.stop for gloss in found)
        if not glossed and (meaning := _general(word[0].lower())):
            general = word[0].lower() not in _entries("hard-words")
            found.append(Gloss(word[0], meaning, word.start(), general))
    return tuple(sorted(found, key=lambda gloss: gloss.start))
