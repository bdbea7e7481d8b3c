"""Homework: the teacher sets it, and a pupil is asked its questions."""

import time
from datetime import date, datetime
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, Query, Request
from fastapi.responses import HTMLResponse
from pydantic import Field, StrictInt
from typing_extensions import TypedDict

from revels.classes import answers, homework, marks
from revels.classes.classroom import Classroom
from revels.classes.gradebook import Gradebook
from revels.classes.homework import Aim, Homework, NoSuchHomework, end_of
from revels.classes.marks import MissedQuestion, OwnHomework, SetHomework
from revels.classes.roster import MOST_PUPILS, Pupil
from revels.classes.work import standing_in, tally_of
from revels.games.contract import Model
from revels.games.errors import Refusal
from revels.rehearsal.cards import Cards
from revels.rehearsal.deck import named
from revels.rehearsal.evidence import to_prove
from revels.rehearsal.passages import WINDOW, Selection
from revels.tables.runtime.transaction import Transaction
from revels.web.addresses import reach
from revels.web.book import open_book
from revels.web.class_access import CallingPupil, Marks, OwnClass, TaughtClass
from revels.web.dependencies import Workers
from revels.web.errors import Problem
from revels.web.own_deck import OwnDeck
from revels.web.page import page
from revels.web.routes.questions import Asked, asked
from revels.web.routing import Router

router = Router(tags=["classes"])
LinkedClass = Annotated[
    str | None, Query(alias="class", description="From a link: each class numbers its own homework.")
]


class DueDay(Model):
    due: Annotated[date, Field(ge=date(2000, 1, 1), lt=date(3000, 1, 1))]
    utc_offset: Annotated[StrictInt, Field(ge=-12 * 60, le=14 * 60)] = 0
    """Minutes east of Greenwich on that day, which says when it ends."""


class NewHomework(Selection, DueDay):
    aim: Aim
    pupils: Annotated[
        list[str] | None,
        Field(min_length=1, max_length=MOST_PUPILS, description="Ids; the whole class if left out."),
    ] = None


class ClassHomework(TypedDict):
    pupils: int
    homework: list[SetHomework]
    """In the order in which it is due."""


class HomeworkQuestion(Asked):
    homework: OwnHomework
    wait: float
    """Seconds until there is a question, if all that are left have only just been shown."""


async def _listed(request: Request, own: TaughtClass, gradebook: Gradebook) -> ClassHomework:
    site, query = reach(request)[1], urlencode({"class": request.path_params["class_id"]})
    marked = await gradebook.marked(lambda db: (room := own.open(db), room.roster.enrolled))
    pieces = marks.set_homework(marked, time.time(), lambda piece: f"{site}/homework/{piece.id}?{query}")
    return {"pupils": len(marked.pupils), "homework": pieces}


@router.get("/api/classes/{class_id}/homework")
async def list_homework(request: Request, own: OwnClass, gradebook: Marks) -> ClassHomework:
    return await _listed(request, own, gradebook)


@router.post("/api/classes/{class_id}/homework", status_code=201)
async def set_homework(
    request: Request, own: OwnClass, gradebook: Marks, lanes: Workers, body: NewHomework
) -> ClassHomework:
    """Sets the lines that meet every limit given. Only answers from now on count towards it."""
    if (ends := end_of(body.due, body.utc_offset)) < time.time():
        raise Refusal(None, f"The day that it is due, {body.due}, has passed.")
    fields = body.model_dump(include=set(Selection.model_fields), exclude_defaults=True)
    await lanes.quick.run(lambda: homework.require_questions(Selection(**fields), body.aim))

    def add(tx: Transaction, room: Classroom) -> None:
        pupils = None if body.pupils is None else set(map(room.roster.pupil, body.pupils))
        homework.add(room, Homework(0, body.aim, fields, body.due, ends, tx.now), pupils)

    await own.change(add)
    return await _listed(request, own, gradebook)


@router.patch("/api/classes/{class_id}/homework/{homework_id}")
async def move_homework(
    request: Request, own: OwnClass, gradebook: Marks, homework_id: int, body: DueDay
) -> ClassHomework:
    """Changes the day that it is due, and so whose was late."""
    await own.change(lambda tx, room: homework.move(room, homework_id, body.due, body.utc_offset))
    return await _listed(request, own, gradebook)


@router.delete("/api/classes/{class_id}/homework/{homework_id}", status_code=204)
async def delete_homework(own: OwnClass, homework_id: int) -> None:
    """The pupils' answers stay, and still count among their lines and meanings."""
    await own.change(lambda tx, room: homework.remove(room, homework_id))


@router.get("/api/classes/{class_id}/homework/{homework_id}/missed")
async def missed_questions(own: OwnClass, lanes: Workers, homework_id: int) -> list[MissedQuestion]:
    """The questions that anyone did not have right the first time, the most missed first."""
    piece, enrolled = await own.read(lambda room: (homework.find(room, homework_id), room.roster.enrolled))
    players = [pupil.player for pupil in enrolled if piece.is_for(pupil)]
    cards = await lanes.quick.run(lambda: piece.questions.cards)
    given = await own.read(lambda room: answers.to_cards(room.db, players, cards))
    return await lanes.quick.run(lambda: marks.missed_questions(piece, given))


@router.get("/api/pupil/homework/{homework_id}/question", dependencies=[Depends(open_book)])
async def homework_question(
    caller: CallingPupil, deck: OwnDeck, lanes: Workers, homework_id: int, class_id: LinkedClass = None
) -> HomeworkQuestion:
    """What to ask now. It is answered as in rehearsal, and comes back until the answer has counted."""

    def find(room: Classroom, pupil: Pupil) -> Homework:
        if class_id not in (None, room.id):
            raise Problem(404, "no_such_homework", "That link is to another class’s homework.")
        if not (found := homework.find(room, homework_id)).is_for(pupil):
            raise NoSuchHomework
        return found

    piece = await caller.read(find)
    cards = await lanes.quick.run(lambda: piece.questions.cards)
    given = await caller.store.query(lambda db: answers.to_cards(db, [caller.player or ""], cards))
    standing = standing_in(piece, given)
    unproved = [card for card in cards if card not in standing.proved][:WINDOW]

    def pick(held: Cards, now: datetime) -> HomeworkQuestion:
        waiting = [held.get(card, cards[card]) for card in unproved]
        card, wait = to_prove(waiting, held, now) if waiting else (None, 0.0)
        shown = marks.own_homework(piece, tally_of(standing), time.time(), quoting=False)
        return {**asked(None if wait else card, now), "homework": shown, "wait": wait}

    return await deck.read(pick, named(unproved))


@router.get("/homework/{homework_id}", include_in_schema=False)
async def homework_page(request: Request, homework_id: str) -> HTMLResponse:
    return page(request, "homework", title="Homework", data={"id": homework_id})
