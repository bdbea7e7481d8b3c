"""Reads the scenes' files, whose format is given in README.md."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from revels.play.source import play
from revels.play.text import position_of


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence of the play, or a clause that can stand alone. It never leaves its speech."""

    id: str
    span: tuple[int, int]
    sense: str


@dataclass(frozen=True, slots=True)
class Passage:
    """A stretch of a scene in which the same people talk for the same reason."""

    id: str
    span: tuple[int, int]
    scene: str
    context: str


@dataclass(frozen=True, repr=False)
class Notes:
    summaries: dict[str, str]
    passages: tuple[Passage, ...]
    sentences: tuple[Sentence, ...]
    glosses: dict[str, dict[str, str]]
    """By the id of a line or direction, and then by the words glossed."""


def rows_of(name: str) -> Iterator[str]:
    """The rows of a file in this folder, without blank ones and comments."""
    text = files("revels.play.meanings").joinpath(f"{name}.txt").read_text(encoding="utf-8")
    return (row for row in text.splitlines() if row.strip() and not row.startswith("#"))


def _spans(ids: list[str]) -> list[tuple[int, int]]:
    """From each id up to the last word before the next."""
    words = [position for line in play().lines for position in line.positions]
    starts = [position_of(one) for one in ids]
    lasts = [words[bisect_left(words, start) - 1] for start in starts[1:]] + [words[-1]]
    return [(start, last + 1) for start, last in zip(starts, lasts, strict=True)]


@cache
def notes() -> Notes:
    summaries: dict[str, str] = {}
    contexts: dict[str, tuple[str, str]] = {}
    senses: dict[str, str] = {}
    glosses: dict[str, dict[str, str]] = {}
    for scene in play().scenes:
        for row in rows_of(scene.id):
            key, text = row.split(maxsplit=1)
            if row.startswith(" "):
                words, meaning = text.split(" = ", 1)
                glosses.setdefault(key, {})[words] = meaning
            elif key == "summary":
                summaries[scene.id] = text
            elif key == "passage":
                start, context = text.split(maxsplit=1)
                contexts[start] = scene.id, context
            else:
                senses[key] = text
    passages = (
        Passage(key, span, *contexts[key]) for key, span in zip(contexts, _spans([*contexts]), strict=True)
    )
    sentences = (
        Sentence(key, span, senses[key]) for key, span in zip(senses, _spans([*senses]), strict=True)
    )
    return Notes(summaries, tuple(passages), tuple(sentences), glosses)
