"""Some words of the play among the lines round them, with who speaks each."""

from itertools import groupby

from typing_extensions import TypedDict

from revels.play import speaker_name
from revels.play.index import word_index
from revels.play.sensitive import is_sensitive

BEFORE, AFTER = 10, 4
"""Whole lines are added to a sentence until there are this many words on each side."""
MOST = 30
"""A long sentence of prose is not added if it would take one side past this many."""


class ExcerptLine(TypedDict):
    """The three parts join up to the line. `asked` is empty where the line holds none of the words."""

    before: str
    asked: str
    after: str


class ExcerptSpeech(TypedDict):
    speaker_name: str
    prose: bool
    lines: list[ExcerptLine]


def lines_round(sentence: range) -> range:
    """It keeps to their scene, and stops short of a sensitive passage unless they are in one."""
    before, after = _reach(sentence, sentence.start, -1, BEFORE), _reach(sentence, sentence[-1], 1, AFTER)
    return range(before, after + 1)


def _reach(sentence: range, edge: int, step: int, enough: int) -> int:
    """The farthest word to show on one side."""
    index = word_index()
    scene, sensitive = index.line[edge].scene, is_sensitive(index.span(sentence))
    word = edge
    while 0 <= (beyond := word + step) < index.size and index.line[beyond].scene == scene:
        line = index.line_range[beyond]
        far_end = line[-1] if step > 0 else line.start
        if word not in line and (abs(word - edge) >= enough or abs(far_end - edge) > MOST):
            break
        if not sensitive and is_sensitive(index.span(range(beyond, beyond + 1))):
            break
        word = beyond
    return word


def excerpt(shown: range, asked: range = range(0)) -> list[ExcerptSpeech]:
    index = word_index()
    lines = [list(words) for _, words in groupby(shown, key=index.line_range.__getitem__)]
    speeches = groupby(lines, key=lambda words: index.speech_range[words[0]])
    return [_speech(list(speech), asked) for _, speech in speeches]


def _speech(lines: list[list[int]], asked: range) -> ExcerptSpeech:
    first = word_index().line[lines[0][0]]
    return {
        "speaker_name": speaker_name(first.speakers),
        "prose": first.kind == "prose",
        "lines": [_line(range(words[0], words[-1] + 1), asked) for words in lines],
    }


def _line(words: range, asked: range) -> ExcerptLine:
    index = word_index()
    text, own = index.quote(words), [word for word in asked if word in words]
    if not own:
        return {"before": text, "asked": "", "after": ""}
    # The quotation may start within its line, or at a mark before its first word.
    left = index.columns[words.start] - text.index(index.printed[words.start])
    start, stop = index.columns[own[0]] - left, index.columns[own[-1]] + len(index.printed[own[-1]]) - left
    return {"before": text[:start], "asked": text[start:stop], "after": text[stop:]}
