"""A scene as the reader gets it: the text, its marks, and the model-written plain English."""

import gzip
from functools import cache
from itertools import groupby
from typing import Literal

import orjson
from typing_extensions import TypedDict

from revels.play import CHARACTERS, Character, Direction, Line, Scene, play, speaker_name
from revels.play.index import word_index
from revels.play.meanings import Sentence, glosses_of, passage_of, sentences_in, summary_of
from revels.play.metre import steps
from revels.play.naming import first_words, last_words, passage_words


class LabelledLine(TypedDict):
    kind: Literal["verse", "prose", "song"]
    id: str
    number: int
    text: str
    by: list[Character]
    about: list[Character]
    last: bool
    """Whether it ends the play, and so has no sequel."""


class SceneGloss(TypedDict):
    start: int
    """Where the words start in the text."""
    words: str
    meaning: str
    general: bool
    """Whether they mean this throughout the play, as "thee" does."""


class SceneLine(LabelledLine):
    glosses: list[SceneGloss]
    senses: list[str]
    """The ids of the sentences that it is part of."""
    passage: str
    first_words: str
    last_words: str
    """Enough of each end to find the line in any edition."""
    step: int
    """If it carries on a line of verse that is shared, how many characters of that come before it."""


class SceneDirection(TypedDict):
    kind: Literal["direction"]
    id: str
    text: str
    glosses: list[SceneGloss]


class SceneSpeech(TypedDict):
    kind: Literal["speech"]
    id: str
    speakers: list[str]
    speaker_name: str
    parts: list[SceneLine | SceneDirection]


class SceneSense(TypedDict):
    id: str
    sense: str
    after: str
    """The line under which it is best set."""


class ScenePassage(TypedDict):
    id: str
    first: str
    last: str
    words: str
    """Its first and last words."""
    context: str


class SceneHeading(TypedDict):
    """A scene in the table of contents."""

    id: str
    act: int
    title: str
    setting: str
    lines: int
    counts: dict[Character, int]
    """How many of its lines are by or about each character."""


class SceneText(SceneHeading):
    """Its summary, senses, passages and glosses are model-written."""

    summary: str
    parts: list[SceneSpeech | SceneDirection]
    senses: list[SceneSense]
    passages: list[ScenePassage]


def labelled_line(line: Line) -> LabelledLine:
    return {
        "kind": line.kind,
        "id": line.id,
        "number": line.number,
        "text": line.text,
        "by": [name for name in CHARACTERS if name in line.by],
        "about": [name for name in CHARACTERS if name in line.about],
        "last": line is play().lines[-1],
    }


def _glosses(part: Line | Direction) -> list[SceneGloss]:
    return [
        {"start": gloss.start, "words": gloss.words, "meaning": gloss.meaning, "general": gloss.general}
        for gloss in glosses_of(part)
    ]


def _scene_line(line: Line, step: int) -> SceneLine:
    senses = [sentence.id for sentence in sentences_in(line.span)]
    return {
        **labelled_line(line),
        "glosses": _glosses(line),
        "senses": senses,
        "passage": passage_of(line).id,
        "first_words": first_words(line),
        "last_words": last_words(line),
        "step": step,
    }


def _direction(direction: Direction) -> SceneDirection:
    return {"kind": "direction", "id": direction.id, "text": direction.text, "glosses": _glosses(direction)}


def _sense(sentence: Sentence) -> SceneSense:
    """It goes under its last line, unless it began above and has less than half of that line."""
    index = word_index()
    words = index.words_in(sentence.span)
    last = index.line_range[words[-1]]
    trails = words.start < last.start and 2 * (words.stop - last.start) < len(last)
    return {"id": sentence.id, "sense": sentence.sense, "after": index.line[last.start - trails].id}


def _passages(lines: list[Line]) -> list[ScenePassage]:
    runs = ((passage, list(own)) for passage, own in groupby(lines, passage_of))
    return [
        {
            "id": passage.id,
            "first": own[0].id,
            "last": own[-1].id,
            "words": passage_words(own[0], own[-1]),
            "context": passage.context,
        }
        for passage, own in runs
    ]


def _entry(scene: Scene) -> SceneHeading:
    lines = [line for line in play().lines if line.scene == scene.id]
    return {
        "id": scene.id,
        "act": scene.act,
        "title": scene.title,
        "setting": scene.setting,
        "lines": len(lines),
        "counts": {name: sum(name in line.by | line.about for line in lines) for name in CHARACTERS},
    }


@cache
def contents() -> dict[str, SceneHeading]:
    return {scene.id: _entry(scene) for scene in play().scenes}


def _scene(scene_id: str) -> SceneText:
    stepped = steps(play().scene(scene_id))
    parts: list[SceneSpeech | SceneDirection] = [
        _direction(part)
        if isinstance(part, Direction)
        else {
            "kind": "speech",
            "id": part.id,
            "speakers": list(part.speakers),
            "speaker_name": speaker_name(part.speakers),
            "parts": [
                _scene_line(own, stepped.get(own.id, 0)) if isinstance(own, Line) else _direction(own)
                for own in part.parts
            ],
        }
        for part in play().scene(scene_id).parts
    ]
    lines = [line for line in play().lines if line.scene == scene_id]
    return {
        **contents()[scene_id],
        "summary": summary_of(scene_id),
        "parts": parts,
        "senses": [_sense(one) for one in sentences_in((lines[0].span[0], lines[-1].span[1]))],
        "passages": _passages(lines),
    }


@cache
def scene_json(scene_id: str, *, zipped: bool) -> bytes:
    """A `SceneText`. The longest is five times smaller when zipped."""
    body = orjson.dumps(_scene(scene_id))
    return gzip.compress(body) if zipped else body
