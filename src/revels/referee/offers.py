"""Lines worth knowing: how famous each is, which make good cues, and choices for prompted play."""

import random
import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from revels.play.index import word_index
from revels.play.source import play
from revels.play.text import CHARACTERS, ROW, Character, Line
from revels.referee.answer import judge_answer
from revels.referee.recitation import ENOUGH_WORDS
from revels.referee.verdicts import RecitationVerdict, sequel_words

_LONGEST_CUE = 16
_LONGEST_CHOICE = 12
_CHOICES = 4
_EDGE_MARKS = re.compile(r"^\W+|\W+$")
_QUOTE_MARKS = re.compile(r"(?<=[,.;:!?—])'|(?<=\s)'(?=[A-Z])")


@dataclass(frozen=True, slots=True)
class Cue:
    """A line to recite, with the line that answers it."""

    id: str
    text: str
    speaker: str
    scene: str
    act: int
    span: tuple[int, int]
    sequel: str
    sequel_id: str
    fame: int


@cache
def _judgement() -> dict[str, list[str]]:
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
    for item in _judgement()["famous"]:
        first, _, last = item.partition("-")
        words = index.words_in((int(first) * ROW, (int(last or first) + 1) * ROW))
        famous += index.line[words.start : words.stop]
    famous += (play().line(line_id) for name in CHARACTERS for line_id in _judgement()[name])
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
def cue_at(line_id: str) -> Cue | None:
    """Any line as a cue; None for the play's last. Raises KeyError for an unknown id."""
    index, line = word_index(), play().line(line_id)
    words = index.words_in(line.span)
    if len(words) == 1:
        # One word is never a recitation, so it takes the next line along where it can.
        speech = index.speech_range[words.start]
        while len(words) < ENOUGH_WORDS and words.stop < speech.stop:
            words = range(words.start, index.line_range[words.stop].stop)
    if words.stop == index.size:
        return None
    start, stop = index.span(words)
    return Cue(
        id=line.id,
        text=index.quote(words),
        speaker=line.speakers[0],
        scene=line.scene,
        act=line.act,
        span=(start, stop),
        sequel=index.quote(sequel_words(words.stop)),
        sequel_id=index.line[words.stop].id,
        fame=fame(line.id),
    )


def _makes_a_good_cue(line: Line) -> bool:
    """Long enough to know again, short enough to learn, and with just one fair sequel."""
    index = word_index()
    words = index.words_in(line.span)
    return (
        ENOUGH_WORDS <= len(words) <= _LONGEST_CUE
        and words.stop < index.size
        and index.line[words.stop].scene == line.scene
        and index.optional.isdisjoint((words.start, words.stop))
        and 2 <= len(sequel_words(words.stop)) <= _LONGEST_CUE
        and len(list(word_index().find(index.tokens[words.start : words.stop]))) == 1
    )


@cache
def cues(character: Character) -> tuple[Cue, ...]:
    """The good lines to recite for a character, best first. The first dozen are the ones to learn.

    Each is accepted under strict lines, and so is its sequel.
    """
    good = [
        line
        for line in play().lines
        if (character in line.by or character in line.about) and _makes_a_good_cue(line)
    ]
    # A line about the character is harder to recognise as theirs than one they speak.
    good.sort(key=lambda line: (fame(line.id) + 50) * (1 if character in line.speakers else 3))
    ids = dict.fromkeys((*_judgement()[character], *(line.id for line in good)))
    return tuple(cue for line_id in ids if (cue := cue_at(line_id)))


def offer_lines(
    character: Character,
    rng: random.Random,
    *,
    last_act: int = 5,
    spent: Iterable[Sequence[int]] = (),
    count: int = 3,
) -> list[Cue]:
    """Different lines to choose from, in acts 1 to `last_act`, leaning to the better known.

    None overlaps a `spent` span. There are fewer than `count` only when the lines run out.
    """
    used = list(spent)
    fresh = [
        cue
        for cue in cues(character)
        if cue.act <= last_act and not any(cue.span[0] < s[1] and s[0] < cue.span[1] for s in used)
    ]
    offered: list[Cue] = []
    while fresh and len(offered) < count:
        cue = rng.choices(fresh, [1 / (rank + 20) for rank in range(len(fresh))])[0]
        offered.append(cue)
        # One offered line must not be the answer to another.
        fresh = [c for c in fresh if cue.id not in (c.id, c.sequel_id) and c.id != cue.sequel_id]
    return offered


def _dressed(words: range) -> str:
    """Words with nothing at either end to show what came before or comes after."""
    quoted = word_index().quote(words[:_LONGEST_CHOICE])
    bare = _EDGE_MARKS.sub("", _QUOTE_MARKS.sub("", quoted))
    return bare[0].upper() + bare[1:]


def offer_sequels(recitation: RecitationVerdict, rng: random.Random, *, last_act: int = 5) -> list[str]:
    """Four shuffled answers to a recitation, just one of them right; none if it has no sequel.

    The decoys are like the true line in length and kind, and mostly have its speaker.
    """
    secret = recitation["secret"]
    if not secret or not secret["sequel"]:
        return []
    index = word_index()
    recited = index.words_in(secret["spans"][0])
    start = recited.stop
    line = index.line_range[start]
    if start > line.start and line.stop - start <= 2 and line.stop < index.size:
        start = line.stop
    true = range(start, index.line_range[start].stop)
    model = index.line[start]

    def unlikeness(other: Line) -> float:
        length = abs(min(len(other.positions), _LONGEST_CHOICE) - min(len(true), _LONGEST_CHOICE))
        voice = 3 * (other.speakers != model.speakers) + 3 * (other.kind != model.kind)
        # Otherwise the one familiar line of the four would be the answer.
        renown = abs(_ranks()[other.id] - _ranks()[model.id]) / 400
        return length + voice + renown + 3 * rng.random()

    choices = [_dressed(true)]
    for other in sorted((o for o in play().lines if o.act <= max(last_act, 1)), key=unlikeness):
        words = index.words_in(other.span)
        if recited.start - 1 <= words.stop and words.start <= true.stop:
            continue
        decoy = _dressed(words)
        if decoy not in choices and not judge_answer(recitation, decoy)["ruling"]["accepted"]:
            choices.append(decoy)
            if len(choices) == _CHOICES:
                break
    rng.shuffle(choices)
    return choices
