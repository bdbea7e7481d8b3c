"""Marks as the teacher and the pupil are shown them."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date
from functools import cache
from typing import Any

from typing_extensions import TypedDict

from revels.classes.answers import Answer, card_named
from revels.classes.gradebook import Marked
from revels.classes.homework import Aim, Homework
from revels.classes.roster import Pupil
from revels.classes.work import Counts, Miss, Status, Tally, Totals, half_up, standing_in, status_of
from revels.play import play
from revels.play.index import word_index
from revels.play.meanings.explain import meaning_of
from revels.referee import Place
from revels.referee.verdicts import sequel_words
from revels.rehearsal.cards import CardKind
from revels.rehearsal.exercises import Quotation, place_of, quoted
from revels.rehearsal.questions import answer_to, can_ask, words_asked

COLUMNS = 3
"""How many pieces of homework the table of marks shows side by side."""


class HomeworkView(TypedDict):
    id: int
    title: str
    aim: Aim
    due: date
    questions: int
    selection: dict[str, Any]


class HomeworkMark(TypedDict):
    done: int
    first_time: int
    """How many were right with no wrong answer before."""
    mark: int | None
    """`first_time` as a whole percentage of the questions. Null if it was not set for this pupil."""
    status: Status


class OwnHomework(HomeworkView, HomeworkMark):
    """With one pupil's standing in it."""


class SetHomework(HomeworkView):
    finished: int
    """How many pupils have finished it."""
    past: bool
    pupils: list[str] | None
    """The ids of those for whom it is set; null for the whole class."""
    link: str
    """Where a pupil of the class does it. It signs nobody in."""


class PupilRow(TypedDict):
    id: str
    name: str
    removed: bool
    counts: Counts
    finished: int
    """How many pieces of homework they have finished."""
    set: int
    """How many were set for them."""
    homework: list[HomeworkMark]
    """In the order of the table's `homework`."""


class MarksTable(TypedDict):
    homework: list[HomeworkView]
    homework_set: int
    pupils: list[PupilRow]


class AskedWords(TypedDict):
    words: str
    meaning: str


class MissedWords(TypedDict):
    kind: CardKind
    cue: Quotation | None
    """For a sequel: the line that it follows."""
    words: Quotation
    gloss: AskedWords | None
    """For a meaning: which of the words were asked, and the right choice."""
    sense: str
    """Model-written."""
    place: Place


class Missed(MissedWords):
    times: int
    mended: bool
    """Whether it has also been answered rightly."""


class MissedQuestion(MissedWords):
    missed: int
    """How many pupils did not have it right the first time."""
    asked: int


def homework_view(homework: Homework) -> HomeworkView:
    return {
        "id": homework.id,
        "title": homework.questions.title,
        "aim": homework.aim,
        "due": homework.due,
        "questions": len(homework.questions.cards),
        "selection": homework.selection,
    }


def mark_of(homework: Homework, tally: Tally, now: float) -> HomeworkMark:
    questions = len(homework.questions.cards) or 1
    # Rounding never makes full marks.
    mark = min(half_up(100 * tally.first_time, questions), 99 + (tally.first_time == questions))
    return {
        "done": tally.done,
        "first_time": tally.first_time,
        "mark": mark,
        "status": status_of(homework, tally, now),
    }


def own_homework(homework: Homework, tally: Tally, now: float, *, quoting: bool) -> OwnHomework:
    """Unless `quoting`, the title has none of the play's words."""
    title = homework.questions.title if quoting else homework.questions.heading
    return {**homework_view(homework), **mark_of(homework, tally, now), "title": title}


def _has_finished(homework: Homework, pupil: Pupil, totals: Totals) -> bool:
    return totals.tallies[homework.id].finished is not None and homework.is_for(pupil)


def set_homework(marked: Marked, now: float, link: Callable[[Homework], str]) -> list[SetHomework]:
    return [
        {
            **homework_view(each),
            "finished": sum(_has_finished(each, pupil, totals) for pupil, totals in marked.pupils),
            "past": each.ends < now,
            "link": link(each),
            "pupils": None
            if each.pupils is None
            else [pupil.id for pupil, _ in marked.pupils if each.is_for(pupil)],
        }
        for each in marked.homework
    ]


def current(homework: Sequence[Homework], now: float) -> Sequence[Homework]:
    """The few pieces nearest to today: the last that fell due, and those that are due next."""
    past = sum(each.ends < now for each in homework)
    start = max(0, min(past - 1, len(homework) - COLUMNS))
    return homework[start : start + COLUMNS]


def marks_table(marked: Marked, shown: Sequence[Homework], now: float) -> MarksTable:
    """A pupil who was removed comes last, and only if they have any marks."""
    excused: HomeworkMark = {"done": 0, "first_time": 0, "mark": None, "status": "excused"}
    rows: list[PupilRow] = [
        {
            "id": pupil.id,
            "name": pupil.name,
            "removed": pupil.removed,
            "counts": totals.counts,
            "finished": sum(_has_finished(each, pupil, totals) for each in marked.homework),
            "set": sum(each.is_for(pupil) for each in marked.homework),
            "homework": [
                mark_of(each, totals.tallies[each.id], now) if each.is_for(pupil) else excused
                for each in shown
            ],
        }
        for pupil, totals in marked.pupils
        if not pupil.removed or any(totals.counts.values())
    ]
    return {
        "homework": [homework_view(each) for each in shown],
        "homework_set": len(marked.homework),
        "pupils": sorted(rows, key=lambda row: row["removed"]),
    }


@cache
def _missed_words(card_id: str, recited: tuple[int, int] | None = None) -> MissedWords:
    """In a game, the sequel is that of what was `recited`, which may run on past its first line."""
    card, index = card_named(card_id), word_index()
    cue = index.words_in(recited or card.cue.span) if card.kind == "sequel" else None
    words = sequel_words(cue.stop) if cue else card.words
    explained = card.kind == "meaning" and can_ask(card)
    return {
        "kind": card.kind,
        "cue": quoted(cue) if cue else None,
        "words": quoted(words),
        "gloss": {"words": words_asked(card), "meaning": answer_to(card)} if explained else None,
        "sense": meaning_of(index.span(words))["sense"],
        "place": place_of(play().line(card.line)),
    }


def missed_view(miss: Miss) -> Missed:
    words = _missed_words(miss.answer.card.replace("next-", "line-"), miss.answer.span)
    return {**words, "times": miss.times, "mended": miss.mended}


def missed_questions(homework: Homework, answers: Sequence[Answer]) -> list[MissedQuestion]:
    """Those that most pupils missed come first, and then the play's order holds."""
    own = (
        standing_in(homework, (a for a in answers if a.pupil == pupil))
        for pupil in {a.pupil for a in answers}
    )
    tries = [(card, right) for standing in own for card, right in standing.first_tries.items()]
    asked, missed = Counter(card for card, _ in tries), Counter(card for card, right in tries if not right)
    worst = sorted(
        (card for card in homework.questions.cards if missed[card]), key=lambda card: -missed[card]
    )
    return [{**_missed_words(card), "missed": missed[card], "asked": asked[card]} for card in worst]
