"""A card as it is put to the learner, and the referee's opinion of their attempt."""

import re
from datetime import datetime
from functools import cache
from itertools import pairwise

from typing_extensions import TypedDict

from revels.games.errors import Malformed
from revels.play import CHARACTERS, Character, Line, play, speaker_name
from revels.referee import Match, Place, Ruling, judge_answer, judge_recitation
from revels.rehearsal.cards import Card, CardKind, Recall, Stage, claimants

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
    kind: CardKind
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


class Marking(TypedDict):
    ruling: Ruling
    match: Match | None


def place_of(line: Line) -> Place:
    return {"line": line.id, "scene": line.scene, "title": play().scene(line.scene).title}


def _quoted(line: Line, text: str | None = None) -> Quotation:
    return {"text": text or line.text, "speaker_name": speaker_name(line.speakers)}


@cache
def _befores() -> dict[str, Line]:
    return {line.id: earlier for earlier, line in pairwise(play().lines)}


def view_of(card: Card, now: datetime) -> CardView:
    cue, line = card.cue, play().line(card.line)
    before: Quotation | None
    if card.kind == "sequel":
        before, words = _quoted(line, cue.text), _quoted(play().line(cue.sequel_id), cue.sequel)
    else:
        earlier = _befores().get(line.id)
        before, words = _quoted(earlier) if earlier else None, _quoted(line, cue.text)
    return {
        "id": card.id,
        "kind": card.kind,
        "parts": list(card.parts),
        "cue": before,
        "words": words,
        "place": place_of(line),
        "stage": card.stage,
        "by_heart": card.by_heart,
        "due_in": max(0.0, (card.due - now).total_seconds()) if card.due else 0.0,
    }


def exercise_of(card: Card, now: datetime) -> Exercise:
    view = view_of(card, now)
    return {**view, "tries": card.tries, "fragments": faded(view["words"]["text"], card.stage, card.tries)}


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


def card_for(kind: CardKind, line: str, part: Character | None, recited: str | None = None) -> Card:
    """A new card. A recitation that runs past `line` is answered by what follows its last line."""
    if kind == "line":
        allowed = claimants(line)
        if not allowed:
            raise Malformed("That line is neither by nor about any of the four, so it cannot be recited.")
        part = part if part in allowed else allowed[0]
    elif recited and (secret := judge_recitation("prospero", recited)["secret"]):
        first, last = play().line(line).span
        for start, stop in secret["spans"]:
            if first <= start < last:
                line = next(one.id for one in reversed(play().lines[:-1]) if one.span[0] < stop)
    card = Card(kind=kind, line=line, parts=(part,) if part else ())
    if not marked(card, card.cue.text if kind == "line" else card.cue.sequel)["ruling"]["accepted"]:
        raise Malformed("A speech of one word is too short to be recited.")
    return card


def marked(card: Card, text: str) -> Marking:
    """The referee's verdict as at a table, except that a line must be this card's line."""
    cue = card.cue
    character = (claimants(card.line) or CHARACTERS)[0]
    if card.kind == "sequel":
        answer = judge_answer(judge_recitation(character, cue.text), text)
        return {"ruling": answer["ruling"], "match": answer["match"]}
    verdict = judge_recitation(character, text)
    ruling, secret = verdict["ruling"], verdict["secret"]
    if secret and not any(start < cue.span[1] and cue.span[0] < stop for start, stop in secret["spans"]):
        message = "That is in the play, but it is not this line."
        return {
            "ruling": {
                "accepted": False,
                "reason": "not_next",
                "rule": "R1",
                "message": message,
                "retry": False,
            },
            "match": None,
        }
    return {"ruling": ruling, "match": verdict["match"]}


def recall_of(marking: Marking) -> Recall:
    if not marking["ruling"]["accepted"]:
        return "forgot"
    return "shaky" if marking["match"] and marking["match"]["slips"] else "knew"
