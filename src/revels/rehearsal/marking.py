"""Judging a learner's attempt. A table takes any five words, but here the whole line is wanted."""

from collections.abc import Iterator

from typing_extensions import TypedDict

from revels.play.index import word_index
from revels.referee import MAX_LENGTH, Match, Ruling, verdicts
from revels.referee.align import Path, allowance, explore
from revels.referee.cleanup import Said, interpretations
from revels.rehearsal.cards import Card, Recall

RUN_UP = 12
"""How many words of the cue a learner may say first."""


class Marking(TypedDict):
    ruling: Ruling
    match: Match | None


def marked(card: Card, text: str) -> Marking:
    """Spelling and slips are judged as at a table, but each word left unsaid is a slip too."""
    if len(text) > MAX_LENGTH:
        return {"ruling": verdicts.too_long("R1"), "match": None}
    ways = interpretations(text)
    if not ways:
        return {"ruling": verdicts.empty("R1"), "match": None}
    words, allowed = card.words, allowance(len(card.words), strict=False)
    tried = ((said, path) for said in ways for path in _paths(said, words, allowed + 3))
    said, path = min(tried, key=lambda pair: (pair[1].slips, -pair[1].right))
    steps = path.steps()
    right = sum(len(theirs) for mark, _, theirs in steps if mark == "right" and theirs.start >= words.start)
    if path.slips <= allowed:
        note = f", give or take {verdicts.slips_phrase(path.slips)}" if path.slips else ""
        ruling = verdicts.ruling("accepted", "R6", f"That is the line{note}.")
    elif right >= 2 and all(mark in {"right", "missing"} for mark, _, _ in steps):
        message = f"That is only part of the line: {right} of its {len(words)} words."
        ruling = verdicts.ruling("too_short", "R6", message)
    elif 2 * right >= len(words):
        ruling = verdicts.too_many_slips(path.slips, allowed, strict=False)
    else:
        return {"ruling": verdicts.ruling("not_next", "R1", "That is not this line."), "match": None}
    return {"ruling": ruling, "match": verdicts.match_of(said, path, allowed, "")}


def _paths(said: Said, words: range, most_slips: int) -> Iterator[Path]:
    """Ways to lay what was said along all of the words. Whatever is said after their end is ignored."""
    index = word_index()
    start = words.start
    yield _completed(Path(0, start, start), words)
    for first in range(max(0, start - RUN_UP), words.stop):
        # A late start has missed the words before it. It is tried only where the first word fits.
        if first == start or said.tokens[0].key == index.tokens[first].key:
            for reached in explore(said.tokens, [first], words.stop, most_slips):
                for path in reached:
                    if path.j > start and (path.i == len(said.tokens) or path.j == words.stop):
                        yield _completed(path, words)


def _completed(path: Path, words: range) -> Path:
    """The path, with the words that it lacks at either end marked as missing."""
    whole = Path(0, min(path.start, words.start), min(path.start, words.start))
    for mark, ours, theirs in path.steps():
        while whole.j < theirs.start:
            whole = whole.step(0, 1, "missing" if whole.j < path.start else None)
        whole = whole.step(ours.start - whole.i, 0, None).step(len(ours), len(theirs), mark)
    while whole.j < words.stop:
        whole = whole.step(0, 1, "missing")
    return whole


def recall_of(marking: Marking) -> Recall:
    if not marking["ruling"]["accepted"]:
        return "forgot"
    return "shaky" if marking["match"] and marking["match"]["slips"] else "knew"
