"""A card whose words are to be said, as it is put to the learner."""

import re
from datetime import datetime

from typing_extensions import TypedDict

from revels.games.errors import Malformed
from revels.play import Character, Line, play, speaker_name
from revels.play.index import word_index
from revels.play.meanings.explain import Meaning, meaning_of
from revels.referee import Place, judge_recitation
from revels.rehearsal.cards import Card, SaidKind, Stage, claimants

WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")


class Quotation(TypedDict):
    text: str
    speaker_name: str


class Fragment(TypedDict):
    """Letters and marks that stay on the page, then the letters that have faded."""

    shown: str
    faded: str


class CardView(TypedDict):
    id: str
    kind: SaidKind
    parts: list[Character]
    cue: Quotation | None
    """The line before; null for the play's first."""
    words: Quotation
    """What is to be learnt."""
    place: Place
    stage: Stage
    by_heart: bool
    due_in: float
    """Seconds; 0 if it is due now."""


class Exercise(CardView):
    tries: int
    fragments: list[Fragment]
    meaning: Meaning
    """Of the words to be learnt, so it is for when they can be seen."""
    cue_meaning: Meaning | None
    """What can be told of the cue without giving those words away."""


def place_of(line: Line) -> Place:
    return {"line": line.id, "scene": line.scene, "title": play().scene(line.scene).title}


def quoted(words: range) -> Quotation:
    index = word_index()
    return {"text": index.quote(words), "speaker_name": speaker_name(index.line[words.start].speakers)}


def _cue_words(card: Card) -> range | None:
    index, start = word_index(), card.words.start
    if card.kind == "sequel":
        return index.words_in(card.cue.span)
    return index.line_range[start - 1] if start else None


def view_of(card: Card, now: datetime) -> CardView:
    cue = _cue_words(card)
    return {
        "id": card.id,
        "kind": "sequel" if card.kind == "sequel" else "line",
        "parts": list(card.parts),
        "cue": quoted(cue) if cue else None,
        "words": quoted(card.words),
        "place": place_of(play().line(card.line)),
        "stage": card.stage,
        "by_heart": card.by_heart,
        "due_in": max(0.0, (card.due - now).total_seconds()) if card.due else 0.0,
    }


def exercise_of(card: Card, now: datetime) -> Exercise:
    index, view, cue = word_index(), view_of(card, now), _cue_words(card)
    return {
        **view,
        "tries": card.tries,
        "fragments": faded(view["words"]["text"], card.stage, card.tries),
        "meaning": meaning_of(index.span(card.words)),
        "cue_meaning": meaning_of(index.span(cue), spoil=False) if cue else None,
    }


def faded(text: str, stage: Stage, tries: int) -> list[Fragment]:
    """The text in pieces that join up to the whole. The gaps fall on other words at each try."""
    fragments: list[Fragment] = []
    done = 0
    words = list(WORD.finditer(text))
    for number, word in enumerate(words):
        gap = len(words) == 1 or number % 2 == tries % 2
        kept = {"whole": len(word[0]), "gaps": 0 if gap else len(word[0]), "letters": 1, "cue": 0}[stage]
        fragments.append({"shown": text[done : word.start() + kept], "faded": word[0][kept:]})
        done = word.end()
    return [*fragments, {"shown": text[done:], "faded": ""}]


def card_for(kind: SaidKind, line: str, part: Character | None, recited: str | None = None) -> Card:
    """A new card. A recitation that runs past `line` is answered by what follows its last line."""
    if kind == "line":
        allowed = claimants(line)
        part = part if part in allowed else next(iter(allowed), None)
    elif recited and (secret := judge_recitation("prospero", recited)["secret"]):
        first, last = play().line(line).span
        for start, stop in secret["spans"]:
            if first <= start < last:
                line = next(one.id for one in reversed(play().lines[:-1]) if one.span[0] < stop)
    card = Card(kind=kind, line=line, parts=(part,) if part else ())
    if len(card.cue.text.split()) == 1 and kind == "sequel":
        raise Malformed("A speech of one word is too short to be recited.")
    return card
