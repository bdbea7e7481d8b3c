"""A lesson as a pupil meets it: the way to their table, and the questions after the game."""

import time
from random import Random
from typing import Annotated, NamedTuple, cast

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field
from sqlalchemy import Connection
from typing_extensions import TypedDict

from revels.classes import answers
from revels.classes.classroom import Classroom, NumberedTable
from revels.classes.lesson import LEAST_LINES, Lesson
from revels.classes.questions import judged, next_card
from revels.classes.roster import Pupil
from revels.rehearsal.cards import Card, ChoiceKind
from revels.rehearsal.questions import Question, question_of, solution_of
from revels.tables.errors import Forbidden, Stale
from revels.tables.runtime.transaction import Transaction
from revels.web.asking import Asking
from revels.web.book import shut_by
from revels.web.class_access import CallingPupil
from revels.web.dependencies import Database, Service, VisibleTable, WhoAtSeat, Workers
from revels.web.errors import Problem
from revels.web.page import page
from revels.web.routes.lessons import ListedLesson, listed
from revels.web.routes.questions import ChoiceResult
from revels.web.routing import Router

router = Router(tags=["classes"])


class OwnTable(TypedDict):
    id: str
    number: int
    names: list[str]
    """Of everyone who sits there."""


class PupilLesson(ListedLesson):
    table: OwnTable | None
    questions: int
    """How many are waiting for them."""


class QuestionRound(TypedDict):
    met: int
    least: int
    left: int
    """How many questions are waiting: none until a game is over, or the lesson has ended."""
    question: Question | None
    lesson: ListedLesson
    current: bool
    """Whether the class is still on this lesson."""
    on_roster: bool
    """Whether the caller is signed in as the pupil, and so has a page of their own."""


class RoundAnswer(BaseModel):
    kind: ChoiceKind
    line: Annotated[str, Field(max_length=20)]
    choice: Annotated[str, Field(max_length=2000)]


class Round(NamedTuple):
    lesson: Lesson
    current: bool
    pupil: str
    given: list[answers.Answer]
    met: int
    card: Card | None


@router.get("/api/pupil/lesson")
async def own_lesson(service: Service, lanes: Workers, calling: CallingPupil) -> PupilLesson:
    """The class's lesson, and the pupil's table in it."""

    def read(room: Classroom, pupil: Pupil) -> tuple[Lesson, list[NumberedTable], list[answers.Answer]]:
        return (
            room.lesson(),
            room.tables(service.listing),
            answers.in_lesson(room.db, [pupil.player], room.row.lesson),
        )

    lesson, tables, given = await calling.read(read)
    for table in tables:
        if (latest := table.latest) and any(member == calling.player for _, member, _ in latest["holders"]):
            asked = latest["over"] or latest["number"] > 1 or lesson.state == "ended"
            met = await lanes.quick.run(lambda: len(answers.lines_met(given, calling.player)))
            names = [seat["name"] for seat in latest["seats"] if seat["name"]]
            return {
                **listed(lesson),
                "table": {"id": latest["id"], "number": table.number, "names": names},
                "questions": max(0, LEAST_LINES - met) if asked else 0,
            }
    return {**listed(lesson), "table": None, "questions": 0}


async def get_round(store: Database, lanes: Workers, who: WhoAtSeat, table: VisibleTable) -> Round:
    latest, class_id, number = table.current, table.supervision.class_id, table.supervision.lesson
    seat = latest.acting(table.caller_in_latest(who))
    if class_id is None:
        raise Forbidden("This table is not part of a lesson, so it has no questions.")
    pupil = seat.member or ""

    def read(db: Connection) -> tuple[Lesson, bool, list[answers.Answer]]:
        room = Classroom(db, class_id)
        return room.lesson(number), room.row.lesson == number, answers.in_lesson(db, [pupil], number)

    lesson, current, given = await store.query(read)
    met, ended, card = (
        await lanes.quick.run(lambda: answers.lines_met(given, pupil)),
        lesson.state == "ended",
        None,
    )
    if seat.pupil and (ended or latest.outcome or latest.earlier_games) and len(met) < LEAST_LINES:
        if not ended and (shut := shut_by(latest, who, time.time())):
            raise Problem(403, "book_shut", shut["message"])
        card = await lanes.quick.run(lambda: next_card(f"{class_id}.lesson-{number}", lesson.last_act, met))
    return Round(lesson, current, pupil, given, len(met), card)


OwnRound = Annotated[Round, Depends(get_round)]


@router.get("/api/tables/{table_id}/questions")
async def next_question(lanes: Workers, who: WhoAtSeat, own: OwnRound) -> QuestionRound:
    """For a player at a lesson's table who has met too few lines. Asking again gives the same choices."""
    card, question = own.card, None
    if card:
        question = await lanes.quick.run(lambda: question_of(card, Random(f"{own.pupil} {card.id}")))
    return {
        "met": own.met,
        "least": LEAST_LINES,
        "left": LEAST_LINES - own.met if card else 0,
        "question": question,
        "lesson": listed(own.lesson),
        "current": own.current,
        "on_roster": who.player == own.pupil,
    }


@router.post("/api/tables/{table_id}/questions")
async def answer_question(ask: Asking, own: OwnRound, body: RoundAnswer) -> ChoiceResult:
    """Each question has one try."""
    card = own.card
    if card is None or (card.kind, card.line) != (body.kind, body.line):
        if before := await ask.made_before():
            return cast(ChoiceResult, before)
        raise Stale("That is not the question that is waiting. Look again.")
    answer = judged(card, body.choice, own.pupil, own.lesson.number, time.time())
    result: ChoiceResult = {**solution_of(card), "right": bool(answer.correct)}

    def record(tx: Transaction) -> ChoiceResult:
        if answers.in_lesson(tx.db, [own.pupil], own.lesson.number) != own.given:
            raise Stale("That question has been answered already.")
        answers.record(tx.db, answer)
        ask.about(player=own.pupil)
        return result

    return await ask.make(record)


@router.get("/t/{table_id}/questions", include_in_schema=False)
async def questions_page(request: Request, table_id: str) -> HTMLResponse:
    return page(request, "questions", title="A few questions", data={"id": table_id}, private=True)
