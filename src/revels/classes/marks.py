"""Marks as the teacher and the pupil are shown them."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import cache
from itertools import chain

from typing_extensions import TypedDict

from revels.classes.homework import Aim, Homework
from revels.classes.roster import Pupil
from revels.classes.work import (
    NOT_BEGUN,
    Counts,
    Miss,
    Standing,
    Status,
    Totals,
    Work,
    card_named,
    status_of,
)
from revels.play import play
from revels.play.index import word_index
from revels.play.meanings.explain import meaning_of
from revels.referee import Place
from revels.rehearsal.cards import CardKind
from revels.rehearsal.exercises import Quotation, place_of, quoted

COLUMNS = 3
"""How many pieces of homework the table of marks shows side by side."""


class HomeworkView(TypedDict):
    id: int
    title: str
    aim: Aim
    due: date
    questions: int
    selection: dict[str, str]


class HomeworkMark(TypedDict):
    done: int
    first_time: int
    """How many were right with no wrong answer before."""
    status: Status


class OwnHomework(HomeworkView, HomeworkMark):
    """With one pupil's standing in it."""


class SetHomework(HomeworkView):
    finished: int
    """How many pupils have finished it."""
    past: bool


class PupilRow(TypedDict):
    id: str
    name: str
    removed: bool
    counts: Counts
    finished: int
    """How many pieces of homework they have finished, of all that were set."""
    homework: list[HomeworkMark]
    """In the order of the table's `homework`."""


class MarksTable(TypedDict):
    homework: list[HomeworkView]
    homework_set: int
    pupils: list[PupilRow]


class GameMark(TypedDict):
    at: float
    game: str
    seat: str
    won: bool
    score: int | None


class MissedWords(TypedDict):
    kind: CardKind
    cue: Quotation | None
    """For a sequel: the line that it follows."""
    words: Quotation
    sense: str
    """Model-written."""
    place: Place


class Missed(MissedWords):
    times: int
    mended: bool
    """Whether it has also been answered rightly."""


def homework_view(homework: Homework) -> HomeworkView:
    return {
        "id": homework.id,
        "title": homework.title,
        "aim": homework.aim,
        "due": homework.due,
        "questions": homework.questions,
        "selection": homework.selection,
    }


def mark_of(homework: Homework, standing: Standing, now: float) -> HomeworkMark:
    return {"done": standing[0], "first_time": standing[1], "status": status_of(homework, standing, now)}


def own_homework(homework: Homework, standing: Standing, now: float) -> OwnHomework:
    return {**homework_view(homework), **mark_of(homework, standing, now)}


def standing_of(totals: Totals, homework: Homework) -> Standing:
    return totals["standings"].get(str(homework.id), NOT_BEGUN)


def finished_by(totals: Totals) -> set[str]:
    """The ids of the homework that is finished, including any that has since been deleted."""
    return {key for key, standing in totals["standings"].items() if standing[2] is not None}


def set_homework(homework: Sequence[Homework], pupils: Sequence[Totals], now: float) -> list[SetHomework]:
    finished = Counter(chain.from_iterable(map(finished_by, pupils)))
    return [
        {**homework_view(each), "finished": finished[str(each.id)], "past": each.ends < now}
        for each in homework
    ]


def current(homework: Sequence[Homework], now: float) -> Sequence[Homework]:
    """The few pieces nearest to today: the last that fell due, and those that are due next."""
    past = sum(each.ends < now for each in homework)
    start = max(0, min(past - 1, len(homework) - COLUMNS))
    return homework[start : start + COLUMNS]


def marks_table(
    pupils: Sequence[tuple[Pupil, Totals]],
    homework: Sequence[Homework],
    shown: Sequence[Homework],
    now: float,
) -> MarksTable:
    """A pupil who was removed comes last, and only if they have any marks."""
    ids = {str(each.id) for each in homework}
    rows: list[PupilRow] = [
        {
            "id": pupil.id,
            "name": pupil.name,
            "removed": pupil.removed,
            "counts": totals["counts"],
            "finished": len(finished_by(totals) & ids),
            "homework": [mark_of(each, standing_of(totals, each), now) for each in shown],
        }
        for pupil, totals in pupils
        if not pupil.removed or any(totals["counts"].values())
    ]
    return {
        "homework": [homework_view(each) for each in shown],
        "homework_set": len(homework),
        "pupils": sorted(rows, key=lambda row: row["removed"]),
    }


def games_of(work: Work, limit: int) -> list[GameMark]:
    """The finished ones, latest first."""
    games = sorted(
        (game for game in work["games"].values() if game.get("over", True)), key=lambda g: -g["at"]
    )
    return [
        {
            "at": game["at"],
            "game": game["game"],
            "seat": game["seat"],
            "won": game["won"],
            "score": game["score"],
        }
        for game in games[:limit]
    ]


@cache
def _missed_words(card_id: str) -> MissedWords:
    card, index = card_named(card_id), word_index()
    return {
        "kind": card.kind,
        "cue": quoted(index.words_in(card.cue.span)) if card.kind == "sequel" else None,
        "words": quoted(card.words),
        "sense": meaning_of(index.span(card.words))["sense"],
        "place": place_of(play().line(card.line)),
    }


def missed_view(miss: Miss) -> Missed:
    return {**_missed_words(miss.card), "times": miss.times, "mended": miss.mended}
