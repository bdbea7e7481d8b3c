"""A lesson as a pupil meets it: the way to their table, and the questions after the game."""

import time
from random import Random
from typing import Annotated, NamedTuple

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from revels.classes.classroom import Classroom
from revels.classes.lesson import LEAST_LINES, LessonId, ShelvedLesson, lesson_of
from revels.classes.questions import judged, next_card
from revels.classes.results import RESULTS, Results
from revels.classes.teaching import table_of
from revels.rehearsal.cards import Card, ChoiceKind
from revels.rehearsal.questions import Question, question_of, solution_of
from revels.tables.errors import Forbidden, Stale
from revels.web.book import shut_by
from revels.web.class_access import CallingPupil, Recording
from revels.web.dependencies import Service, VisibleTable, WhoAtSeat, Workers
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


class RoundAnswer(BaseModel):
    kind: ChoiceKind
    line: Annotated[str, Field(max_length=20)]
    choice: Annotated[str, Field(max_length=2000)]


class Round(NamedTuple):
    id: LessonId
    whole: ShelvedLesson
    current: bool
    member: str
    results: Results
    card: Card | None


@router.get("/api/pupil/lesson")
async def own_lesson(service: Service, calling: CallingPupil) -> PupilLesson:
    """The class's lesson, and the pupil's table in it."""
    group, pupil = calling.group, calling.pupil
    own, current = table_of(await group.tables(), pupil), group.current
    if own is None or (latest := own.latest) is None:
        return {**listed(current), "table": None, "questions": 0}
    asked = latest["over"] or latest["number"] > 1 or current.lesson.state == "ended"
    results = await RESULTS.read(service.store, group.lesson_id.key)
    names = [seat["name"] for seat in latest["seats"] if seat["name"]]
    return {
        **listed(current),
        "table": {"id": latest["id"], "number": own.number, "names": names},
        "questions": results.owed(pupil.player) if asked else 0,
    }


async def get_round(
    service: Service, lanes: Workers, recorder: Recording, who: WhoAtSeat, table: VisibleTable
) -> Round:
    latest = table.current
    seat = latest.acting(table.caller_in_latest(who))
    lesson_id = await lesson_of(service.store, table.series)
    if lesson_id is None or seat.member is None:
        raise Forbidden("This table is not part of a lesson, so it has no questions.")
    group = await Classroom.load(service, lesson_id.class_id)
    whole = await group.lesson(lesson_id.number)
    results = await recorder.catch_up(lesson_id, [table.series], whole.lesson.began or 0, unfinished=False)
    ended, card = whole.lesson.state == "ended", None
    if (ended or latest.outcome or latest.earlier_games) and results.owed(seat.member):
        if not ended and (shut := shut_by(latest, who, time.time())):
            raise Problem(403, "book_shut", shut["message"])
        met = results.met(seat.member)
        card = await lanes.quick.run(lambda: next_card(lesson_id.key, whole.last_act, met))
    return Round(lesson_id, whole, lesson_id == group.lesson_id, seat.member, results, card)


OwnRound = Annotated[Round, Depends(get_round)]


@router.get("/api/tables/{table_id}/questions")
async def next_question(lanes: Workers, own: OwnRound) -> QuestionRound:
    """For a player at a lesson's table who has met too few lines. Asking again gives the same choices."""
    card, question = own.card, None
    if card:
        question = await lanes.quick.run(lambda: question_of(card, Random(f"{own.member} {card.id}")))
    return {
        "met": len(own.results.met(own.member)),
        "least": LEAST_LINES,
        "left": own.results.owed(own.member) if card else 0,
        "question": question,
        "lesson": listed(own.whole),
        "current": own.current,
        "on_roster": own.id.names_pupil(own.member),
    }


@router.post("/api/tables/{table_id}/questions")
async def answer_question(recorder: Recording, own: OwnRound, body: RoundAnswer) -> ChoiceResult:
    """Each question has one try."""
    card = own.card
    if card is None or (card.kind, card.line) != (body.kind, body.line):
        raise Stale("That is not the question that is waiting. Look again.")
    answer = judged(card, body.choice)
    await recorder.answer(own.id, own.member, card, answer)
    return {**solution_of(card), "right": bool(answer.right)}


@router.get("/t/{table_id}/questions", include_in_schema=False)
async def questions_page(request: Request, table_id: str) -> HTMLResponse:
    reply = page(request, "questions", title="A few questions", data={"id": table_id})
    reply.headers["X-Robots-Tag"] = "noindex"
    return reply
