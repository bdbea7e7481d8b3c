"""The bots' stock of words, read from `words/`. Its README gives the format."""

import tomllib
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any, Literal, NamedTuple
from zlib import crc32

from revels.games.exiles.options import Gift
from revels.games.exiles.plots.reading import SLOT, read_plot
from revels.games.exiles.subjects import Subject, mentioned

Temperament = Literal["fiery", "sly", "grave", "gentle"]
_WORDS = files("revels.bots.exiles") / "words"


class Passage(NamedTuple):
    name: str
    """Its pool and a checksum, so that adding passages never renames one."""
    text: str
    slots: frozenset[str]
    subjects: frozenset[Subject]


class Persona(NamedTuple):
    """A hero whom a bot can make."""

    temperament: Temperament
    sheet: Mapping[str, str]
    gifts: tuple[Gift, ...]
    """The best first."""
    subjects: frozenset[Subject]


class Confidence(NamedTuple):
    """A reply to a question that one hero asks another."""

    text: str
    feeling: str


def _text(name: str) -> str:
    return (_WORDS / f"{name}.toml").read_text("utf-8")


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(_text(name))


def _pools(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, tuple[Passage, ...]]]:
    for key, value in table.items():
        pool = prefix + key
        if isinstance(value, dict):
            yield from _pools(value, f"{pool}.")
        else:
            yield pool, tuple(_passage(pool, text) for text in ([value] if isinstance(value, str) else value))


def _passage(pool: str, text: str) -> Passage:
    name = f"{pool}#{crc32(text.encode()) & 0xFFFFFF:x}"
    return Passage(name, text.replace(" / ", "\n"), frozenset(SLOT.findall(text)), mentioned([text]))


def _persona(hero: dict[str, Any]) -> Persona:
    sheet = hero["sheet"]
    return Persona(hero["temperament"], sheet, tuple(hero["gifts"]), mentioned(sheet.values()))


_HEROES, _QUESTIONS = _read("heroes"), _read("questions")
PERSONAS = {key: _persona(hero) for key, hero in _HEROES.items()}
NO_PLOT = read_plot(_text("no-plot"))
"""What the bots play where the table has no plot, or its plot no scenes. The game knows nothing of it."""
CONFIDENCES = {
    f"asks.{subject}.{feeling}": Confidence(reply["text"], feeling)
    for subject, question in _QUESTIONS.items()
    for feeling, reply in question["replies"].items()
}
"""By the reply's id, which is also the pool of answers to it."""
POOLS = dict(
    _pools(
        {
            **_read("talk"),
            "replies": _read("replies"),
            **_read("quarrels"),
            **_read("stage"),
            "hero": {key: hero["says"] for key, hero in _HEROES.items()},
            "asks": {
                subject: {
                    "says": each["says"],
                    **{f: reply["answer"] for f, reply in each["replies"].items()},
                }
                for subject, each in _QUESTIONS.items()
            },
        }
    )
)
