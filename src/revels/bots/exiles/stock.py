"""The bots' stock of words, read from `words/`. Its README gives the format."""

import tomllib
from collections.abc import Iterator, Mapping
from importlib.resources import files
from string import Formatter
from typing import Any, Literal, NamedTuple
from zlib import crc32

from revels.games.exiles.options import Gift
from revels.games.exiles.plots import PLOTS
from revels.games.exiles.subjects import Subject, mentioned

Temperament = Literal["fiery", "sly", "grave", "gentle"]
Side = Literal["duke", "amanda"]
SIDES: tuple[Side, Side] = ("duke", "amanda")
"""In the order of their places in the cast."""
NO_PLOT = "none"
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


def _read(*path: str) -> dict[str, Any]:
    return tomllib.loads((_WORDS / f"{'/'.join(path)}.toml").read_text("utf-8"))


def _pools(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, tuple[Passage, ...]]]:
    for key, value in table.items():
        pool = prefix + key
        if isinstance(value, dict):
            yield from _pools(value, f"{pool}.")
        else:
            yield pool, tuple(_passage(pool, text) for text in ([value] if isinstance(value, str) else value))


def _passage(pool: str, text: str) -> Passage:
    slots = frozenset(slot for _, slot, _, _ in Formatter().parse(text) if slot)
    name = f"{pool}#{crc32(text.encode()) & 0xFFFFFF:x}"
    return Passage(name, text.replace(" / ", "\n"), slots, mentioned([text]))


def _persona(hero: dict[str, Any]) -> Persona:
    sheet = hero["sheet"]
    return Persona(hero["temperament"], sheet, tuple(hero["gifts"]), mentioned(sheet.values()))


_HEROES = _read("heroes")
PERSONAS = {key: _persona(hero) for key, hero in _HEROES.items()}
POOLS = dict(
    _pools(
        {
            **_read("talk"),
            "replies": _read("replies"),
            **_read("quarrels"),
            **_read("stage"),
            "hero": {key: hero["says"] for key, hero in _HEROES.items()},
            "plot": {key: _read("plots", key) for key in (*PLOTS, NO_PLOT)},
        }
    )
)
