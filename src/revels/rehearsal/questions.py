"""Questions with four choices: what comes next, and what it means. Pure: chance is handed in.

>>> question = question_of(Card(kind="meaning", line="2859"), random.Random(0))
>>> question["asked"][0]["text"], is_right(Card(kind="meaning", line="2859"), "Right now?")
('Presently?', True)
"""

import random
from collections.abc import Sequence
from functools import cache

from typing_extensions import TypedDict

from revels.play import Line, play, speaker_name
from revels.play.index import word_index
from revels.play.meanings import Sentence, sentences_in
from revels.play.meanings.explain import Meaning, meaning_of
from revels.play.sensitive import is_sensitive
from revels.referee import Place
from revels.rehearsal.cards import Card, ChoiceKind
from revels.rehearsal.exercises import Quotation, place_of, quoted

CHOICES = 4
NEIGHBOURS = 10
"""How many lines the wrong choices for what comes next are drawn from."""
LONGEST_CHOICE = 14
SHORTEST_CUE = 5


class Question(TypedDict):
    """It holds nothing that marks the right choice."""

    kind: ChoiceKind
    line: str
    tries: int
    asked: list[Quotation]
    """The words to explain, or the cue."""
    speaker_name: str
    """Who says the words to explain, or the next line."""
    choices: list[str]
    cue_meaning: Meaning | None
    """For what comes next: what can be told of the cue without giving the answer away."""


class Solution(TypedDict):
    answer: str
    meaning: Meaning
    place: Place


def can_ask(card: Card) -> bool:
    """A scene's first line has no cue, and a sentence that is already plain has no misreadings."""
    if card.kind == "next":
        return bool(_cue(play().line(card.line)))
    return card.kind == "meaning" and bool(_sentence(card).misreadings)


def shows_sensitive(card: Card) -> bool:
    """Whether its words, or the cue that it asks a learner to follow, are in a sensitive passage."""
    start, stop = word_index().span(card.words)
    cue = _cue(play().line(card.line)) if card.kind == "next" else ()
    return is_sensitive((cue[0].span[0] if cue else start, stop))


def question_of(card: Card, rng: random.Random) -> Question:
    """The question of a card for which `can_ask` holds."""
    line = play().line(card.line)
    cue_meaning = None
    if card.kind == "meaning":
        asked, wrong = [quoted(card.words)], list(_sentence(card).misreadings)
    else:
        cue = _cue(line)
        asked = [quoted(word_index().words_in(one.span)) for one in cue]
        wrong = rng.sample(_neighbours(line), CHOICES - 1)
        cue_meaning = meaning_of((cue[0].span[0], cue[-1].span[1]), spoil=False)
    return {
        "kind": "meaning" if card.kind == "meaning" else "next",
        "line": card.line,
        "tries": card.tries,
        "asked": asked,
        "speaker_name": speaker_name(line.speakers),
        "choices": rng.sample([answer_to(card), *wrong], CHOICES),
        "cue_meaning": cue_meaning,
    }


def answer_to(card: Card) -> str:
    return _sentence(card).sense if card.kind == "meaning" else _as_choice(play().line(card.line))


def is_right(card: Card, choice: str) -> bool:
    """A choice is judged by its words, so nothing need be kept between asking and judging."""
    return choice == answer_to(card)


def solution_of(card: Card) -> Solution:
    return {
        "answer": answer_to(card),
        "meaning": meaning_of(word_index().span(card.words)),
        "place": place_of(play().line(card.line)),
    }


def _sentence(card: Card) -> Sentence:
    return sentences_in(word_index().span(card.words))[0]


@cache
def _scene_lines(scene: str) -> list[Line]:
    return [line for line in play().lines if line.scene == scene]


def _cue(line: Line) -> Sequence[Line]:
    """The line before; or two or three, if it is as short as "Thou liest." and so could be anywhere."""
    index = word_index()
    cue: list[Line] = []
    start = index.word_at(line.span[0])
    while start and index.line[start - 1].scene == line.scene and len(cue) < 3:
        cue.insert(0, index.line[start - 1])
        start = index.line_range[start - 1].start
        if sum(len(one.positions) for one in cue) >= SHORTEST_CUE:
            break
    return cue


def _as_choice(line: Line) -> str:
    """A long sentence of prose is cut short, and none starts with a small letter to show that it runs on."""
    words = word_index().words_in(line.span)
    text = word_index().quote(words[:LONGEST_CHOICE])
    if len(words) > LONGEST_CHOICE:
        text = f"{text.rstrip(',;:—')}…"
    return text[0].upper() + text[1:]


def _neighbours(line: Line) -> list[str]:
    """The nearest other lines of the scene, the same speaker's first. Each is the right answer nearby."""
    cue = _cue(line)
    taken = {_letters(one) for one in (line, *cue)}
    others = sorted(
        _scene_lines(line.scene),
        key=lambda other: (other.speakers != line.speakers, abs(other.number - line.number)),
    )
    found: list[str] = []
    for other in others:
        if _letters(other) not in taken and not is_sensitive(other.span):
            taken.add(_letters(other))
            found.append(_as_choice(other))
            if len(found) == NEIGHBOURS:
                break
    return found


def _letters(line: Line) -> frozenset[str]:
    """So that "Hark, hark!" and "Hark!" count as the same choice."""
    index = word_index()
    return frozenset(index.tokens[word].key for word in index.words_in(line.span)[:LONGEST_CHOICE])
