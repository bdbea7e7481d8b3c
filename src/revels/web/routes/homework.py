"""Homework: the teacher sets it, and a pupil is asked its questions."""

import time
from datetime import date, datetime
from typing import Annotated

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse
from pydantic import Field, StrictInt
from typing_extensions import TypedDict

from revels.classes import marks
from revels.classes.homework import Aim, end_of
from revels.classes.marks import OwnHomework, SetHomework
from revels.classes.roster import ROSTER
from revels.classes.work import is_proved, standing_in
from revels.games.contract import Model
from revels.games.errors import Refusal
from revels.rehearsal.cards import Cards
from revels.rehearsal.evidence import to_prove
from revels.rehearsal.passages import Selection
from revels.web.book import open_book
from revels.web.class_access import CallingPupil, Marks, OwnClass
from revels.web.dependencies import Database
from revels.web.page import page
from revels.web.routes.questions import Asked, asked
from revels.web.routes.rehearsal import OwnDeck
from revels.web.routing import Router

router = Router(tags=["classes"])


class DueDay(Model):
    due: Annotated[date, Field(ge=date(2000, 1, 1), lt=date(3000, 1, 1))]
    utc_offset: Annotated[StrictInt, Field(ge=-12 * 60, le=14 * 60)] = 0
    """Minutes east of Greenwich on that day, which says when it ends."""


class NewHomework(Selection, DueDay):
    aim: Aim


class ClassHomework(TypedDict):
    pupils: int
    homework: list[SetHomework]
    """In the order in which it is due."""


class HomeworkQuestion(Asked):
    homework: OwnHomework
    wait: float
    """Seconds until there is a question, if all that are left have only just been shown."""


@router.get("/api/classes/{class_id}/homework")
async def list_homework(group: OwnClass, store: Database, book: Marks) -> ClassHomework:
    homework, pupils = await book.homework(group.id), (await ROSTER.read(store, group.id)).enrolled
    totals = await book.totals(group.id, [pupil.player for pupil in pupils], homework)
    return {"pupils": len(pupils), "homework": marks.set_homework(homework.items, totals, time.time())}


@router.post("/api/classes/{class_id}/homework", status_code=201)
async def set_homework(group: OwnClass, store: Database, book: Marks, body: NewHomework) -> ClassHomework:
    """Sets the lines that meet every limit given."""
    if end_of(body.due, body.utc_offset) < time.time():
        raise Refusal(None, f"The day that it is due, {body.due}, has passed.")
    selection = Selection(**body.model_dump(include=set(Selection.model_fields)))
    await book.change_homework(
        group.id, lambda set_: set_.added(selection, body.aim, body.due, body.utc_offset)
    )
    return await list_homework(group, store, book)


@router.patch("/api/classes/{class_id}/homework/{homework_id}")
async def move_homework(
    group: OwnClass, store: Database, book: Marks, homework_id: int, body: DueDay
) -> ClassHomework:
    """Changes the day that it is due, and so whose was late."""
    await book.change_homework(group.id, lambda set_: set_.moved(homework_id, body.due, body.utc_offset))
    return await list_homework(group, store, book)


@router.delete("/api/classes/{class_id}/homework/{homework_id}", status_code=204)
async def delete_homework(group: OwnClass, book: Marks, homework_id: int) -> None:
    """The pupils' answers stay, and still count among their lines and meanings."""
    await book.change_homework(group.id, lambda set_: set_.without(homework_id))


@router.get("/api/pupil/homework/{homework_id}/question", dependencies=[Depends(open_book)])
async def homework_question(
    caller: CallingPupil, book: Marks, deck: OwnDeck, homework_id: int
) -> HomeworkQuestion:
    """What to ask now. It is answered as in rehearsal, and comes back until the answer has counted."""
    homework = (await book.homework(caller.class_id)).get(homework_id)
    work = await book.work(caller.pupil.player)

    def pick(held: Cards, now: datetime) -> HomeworkQuestion:
        cards = homework.cards(held)
        unproved = [card for card in cards if not is_proved(work, card.id)]
        card, wait = to_prove(unproved, held, now) if unproved else (None, 0.0)
        return {
            **asked(None if wait else card, now),
            "homework": marks.own_homework(homework, standing_in(work, cards), time.time()),
            "wait": wait,
        }

    return await deck.update(pick)


@router.get("/homework/{homework_id}", include_in_schema=False)
async def homework_page(request: Request, homework_id: str) -> HTMLResponse:
    return page(request, "homework", title="Homework", data={"id": homework_id})
