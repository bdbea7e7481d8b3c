"""Finding the lines of verse that speakers share. The source does not mark them, so syllables are counted."""

import re
from collections.abc import Iterator

from revels.play.text import Line, Scene, Speech
from revels.play.words import WORD

SHORT = 8
"""A line of blank verse has ten syllables, give or take. One with this many, or fewer, wants completing."""
WHOLE = range(9, 14)

_VOWELS = re.compile(r"[aeiouy]+")
_UNSOUNDED = re.compile(
    r"(?<=[^aeiouy])(?<![^aeiouylr]l)e(?=$|ly$|ful$|less$|ment$)|(?<=[^aeiouytd])e(?=d$)|"
    r"(?<=[^aeiouysxzcgh])(?<![^aeiouylr]l)e(?=s$)|(?<=[gq])ue(?=s?$)|"
    r"(?<=^som)e|(?<=^ther)e|(?<=^wher)e|(?<=^far)e"
)


def syllables(text: str) -> int:
    """An estimate, from the spelling."""
    words = (re.sub(r"'(?=[sdt]|l+d?$|re$|ve$).*|'", "", word) for word in WORD.findall(text.lower()))
    counts = (len(_VOWELS.findall(_UNSOUNDED.sub("", word))) for word in words if word not in {"t", "th"})
    return sum(max(1, count) for count in counts)


def _runs(scene: Scene) -> Iterator[list[Line]]:
    """Lines of verse with a change of speaker or a stage direction between each and the next."""
    run: list[Line] = []
    for speech in (part for part in scene.parts if isinstance(part, Speech)):
        for before, line in zip((None, *speech.parts), speech.parts, strict=False):
            if not isinstance(line, Line):
                continue
            if isinstance(before, Line) or line.kind != "verse":
                yield run
                run = []
            if line.kind == "verse":
                run.append(line)
    yield run


def _shared(run: list[Line]) -> list[list[Line]]:
    """The way of joining neighbours into whole lines that leaves fewest syllables astray."""
    counts = [syllables(line.text) for line in run]
    best: list[tuple[float, list[list[Line]]]] = [(0, [])]
    for stop in range(1, len(run) + 1):
        ways = [(best[-1][0] + (4 if counts[stop - 1] <= SHORT else 0), best[-1][1])]
        for start in range(stop - 1):
            pieces = counts[start:stop]
            if sum(pieces) in WHOLE and max(pieces) <= SHORT + (sum(pieces) <= 11):
                ways.append((best[start][0] + abs(sum(pieces) - 10.4), [*best[start][1], run[start:stop]]))
        best.append(min(ways, key=lambda way: way[0]))
    return best[-1][1]


def steps(scene: Scene) -> dict[str, int]:
    """For each line that carries on another's, by id: how many characters of their shared line precede it."""
    return {
        line.id: sum(len(earlier.text) + 1 for earlier in shared[:at])
        for run in _runs(scene)
        for shared in _shared(run)
        for at, line in enumerate(shared)
        if at
    }
