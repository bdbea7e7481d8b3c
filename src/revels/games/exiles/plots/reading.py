"""Reads a plot's file, and refuses one that the game could not play. Records hold such files too."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from pydantic import ValidationError

from revels.games.errors import fault_in_words
from revels.games.exiles.plots import model as m

LONGEST = 150_000
SLOT = re.compile(r"\{(\w*)\}")
_MOST_DOTS = 50
"""On one line. The TOML reader's work grows with the square of a key's parts."""
_HEADER = re.compile(r"\s*(\[\[?)\s*([\w.]+)\s*\]")
_KEY = re.compile(r"\s*([\w.]+)\s*=")
_WORDS = ("says", "answer", "found", "plea", "welcome", "retort", "won", "speech", "text", "reply", "where")

Finding = tuple[m.Path, str]


class Fault(NamedTuple):
    line: int
    message: str


class PlotError(ValueError):
    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(set(faults))
        super().__init__(f"line {self.faults[0].line} of the plot: {self.faults[0].message}")


def located(source: str, findings: Iterable[Finding]) -> list[Fault]:
    """Gives each the line of its key, or else of the nearest table round it."""
    lines: dict[m.Path, int] = {(): 1}
    counts: Counter[m.Path] = Counter()
    table: m.Path = ()
    for number, line in enumerate(source.split("\n"), 1):
        if header := _HEADER.match(line):
            table, names = (), header[2].split(".")
            for place, name in enumerate(names, 1):
                table = (*table, name)
                counts[table] += header[1] == "[[" and place == len(names)
                table = (*table, counts[table] - 1) if counts[table] else table
            lines.setdefault(table, number)
        elif key := _KEY.match(line):
            lines.setdefault((*table, *key[1].split(".")), number)
    return [
        Fault(next(lines[path[:end]] for end in range(len(path), -1, -1) if path[:end] in lines), message)
        for path, message in findings
    ]


def _slots(part: m.Conditional, field: str, known: set[str]) -> set[str]:
    if isinstance(part, m.Chorus | m.Ending | m.Coda):
        return known
    if isinstance(part, m.Question):
        return {"hero"}
    return set() if field in ("won", "text", "reply", "where") else {"you"}


def _unknown_names(plot: m.Plot) -> Iterator[Finding]:
    speakers = {*m.SIDES, m.HERO, *plot.islanders}
    secrets = {name for name, fact in plot.facts.items() if fact.secret}
    known = {*plot.facts, *plot.named}
    for name, fact in plot.facts.items():
        for field in ("knows", "ask_of"):
            for who in set(getattr(fact, field)) - speakers:
                yield ("facts", name, field), f"“{who}” is not one of the plot’s characters."
    taken = set(plot.facts)
    for path, part, _ in plot.parts():
        if own := getattr(part, "id", None):
            if own in taken:
                yield (*path, "id"), f"Something else is called “{own}” already."
            taken.add(own)
        sets: dict[str, tuple[str, ...]] = {f: (v,) for f, v in getattr(part, "sets", {}).items()}
        for field, facts in (("when", part.when), ("sets", sets)):
            for name, values in facts.items():
                if name not in plot.facts:
                    yield (*path, field), f"There is no fact “{name}”."
                elif wrong := [value for value in values if value not in plot.facts[name].values]:
                    yield (*path, field), f"The fact “{name}” has no value “{wrong[0]}”."
        marks = "no reply, speech, stake or secret"
        for field, allowed, what in (
            ("after", secrets | plot.named.keys(), marks),
            ("unless", secrets | plot.named.keys(), marks),
            ("tells", secrets, "no secret"),
            ("who", speakers, "no character"),
            ("about", plot.facts.keys(), "no fact"),
            ("quarrel", plot.facts.keys(), "no fact"),
        ):
            given = getattr(part, field, None) or ()
            for name in {given} - allowed if isinstance(given, str) else set(given) - allowed:
                yield (*path, field), f"There is {what} “{name}”."
        for field in _WORDS:
            for slot in set(SLOT.findall(getattr(part, field, None) or "")) - _slots(part, field, known):
                yield (*path, field), f"{{{slot}}} cannot be filled in here."


def _table(source: str) -> dict[str, object]:
    if len(source) > LONGEST:
        raise PlotError([Fault(1, f"A plot has at most {LONGEST:,} characters.")])
    for number, line in enumerate(source.split("\n"), 1):
        if line.count(".") > _MOST_DOTS:
            raise PlotError([Fault(number, f"This line has over {_MOST_DOTS} full stops. Break it up.")])
    try:
        return tomllib.loads(source)
    except RecursionError:
        raise PlotError([Fault(1, "Its brackets are nested too deeply.")]) from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        number = int(place[1]) if place else source.count("\n") + 1
        raise PlotError([Fault(number, f"This is not TOML: {error}.")]) from None


@lru_cache(maxsize=32)
def read_plot(source: str) -> m.Plot:
    """Raises PlotError. Tables that play the same file share the result."""
    table = _table(source)
    try:
        plot = m.Plot.model_validate(table)
    except ValidationError as error:
        wrong = [(each["loc"], fault_in_words(each, "plot")) for each in error.errors(include_url=False)]
        raise PlotError(located(source, wrong)) from None
    if findings := list(_unknown_names(plot)):
        raise PlotError(located(source, findings))
    return plot
