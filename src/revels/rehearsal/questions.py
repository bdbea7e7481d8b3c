"""Questions with four choices: what comes next, and what it means. Pure: chance is handed in.

>>> question = question_of(Card(kind="meaning", line="2859"), random.Random(0))
>>> question["asked"][0]["text"], is_right(Card(kind="meaning", line="2859"), "Straight away")
('Presently?', True)
"""

import random
from collections.abc import Sequence

from typing_extensions import TypedDict

from revels.play import Line, play, speaker_name
from revels.play.index import word_index
from revels.play.meanings import Sentence, sentences_in
from revels.play.meanings.explain import Meaning, meaning_of
from revels.play.meanings.misreadings import has_readings, readings_of
from revels.play.sensitive import is_sensitive
from revels.referee import Place
from revels.rehearsal.cards import Card, ChoiceKind
from revels.rehearsal.excerpts import ExcerptSpeech, excerpt, lines_round
from revels.rehearsal.exercises import Quotation, place_of, quoted

CHOICES = 4
NEIGHBOURS = 10
"""How many lines the wrong choices for what comes next are drawn from."""
LONG_CHOICE = 14
SHORTEST_CUE = 5


class Question(TypedDict):
    """It holds nothing that marks the right choice."""

    kind: ChoiceKind
    line: str
    tries: int
    asked: list[Quotation]
    """The sentence whose meaning is asked, or the cue."""
    excerpt: list[ExcerptSpeech]
    """What to show: the lines round that sentence, with the words to explain picked out, or the cue."""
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
    return card.kind == "meaning" and has_readings(_sentence(card))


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
        readings = readings_of(_sentence(card))
        asked, wrong = [quoted(card.words)], list(readings.wrong)
        shown = excerpt(lines_round(card.words), readings.words)
    else:
        cue = _cue(line)
        asked = [quoted(word_index().words_in(one.span)) for one in cue]
        wrong = _wrong_lines(line, rng)
        shown = excerpt(word_index().words_in((cue[0].span[0], cue[-1].span[1])))
        cue_meaning = meaning_of((cue[0].span[0], cue[-1].span[1]), spoil=False)
    return {
        "kind": "meaning" if card.kind == "meaning" else "next",
        "line": card.line,
        "tries": card.tries,
        "asked": asked,
        "excerpt": shown,
        "speaker_name": speaker_name(line.speakers),
        "choices": rng.sample([answer_to(card), *wrong], CHOICES),
        "cue_meaning": cue_meaning,
    }


def answer_to(card: Card) -> str:
    if card.kind == "meaning":
        return readings_of(_sentence(card)).right
    return _as_choice(_choice_words(play().line(card.line)))


def words_asked(card: Card) -> str:
    """The words that a question of meaning picks out of its sentence."""
    return word_index().quote(readings_of(_sentence(card)).words).rstrip(",;:.!?—")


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


def _choice_words(line: Line) -> range:
    """A line, run on to a pause so as not to end in mid-phrase. Long prose stops at an earlier one."""
    index = word_index()
    words = index.words_in(line.span)
    ends = range(words.start + 1, index.speech_range[words.start].stop + 1)
    pauses = (end for end in ends if index.pause_after(end - 1) != "none")
    least = words.stop if len(words) <= LONG_CHOICE else words.start + LONG_CHOICE // 2
    return range(words.start, next(end for end in pauses if end >= least))


def _as_choice(words: range) -> str:
    """No mark at its end and no small letter at its start shows how it joins its neighbours."""
    text = word_index().quote(words).rstrip(",;:—.")
    return text[0].upper() + text[1:]


def _wrong_lines(line: Line, rng: random.Random) -> list[str]:
    """Drawn from the speaker's nearest other lines, so each is the right answer nearby.

    The speaker is named, so another's lines are used only where theirs run out.
    """
    index, cue, right = word_index(), _cue(line), _choice_words(line)
    taken = [*(index.words_in(one.span) for one in cue), right]
    others = sorted(
        play().lines, key=lambda other: (other.speakers != line.speakers, abs(other.span[0] - line.span[0]))
    )
    found: list[range] = []
    for other in others:
        if len(found) >= (NEIGHBOURS if other.speakers == line.speakers else CHOICES - 1):
            break
        words = _choice_words(other)
        if not is_sensitive(index.span(words)) and not any(_alike(words, one) for one in (*taken, *found)):
            found.append(words)
    return [_as_choice(words) for words in rng.sample(found, CHOICES - 1)]


def _alike(one: range, other: range) -> bool:
    """Whether they overlap, or differ no more than "Hark, hark!" and "Hark!" do."""
    first, second = ({word_index().tokens[word].key for word in words} for words in (one, other))
    return first == second or (one.start < other.stop and other.start < one.stop)
