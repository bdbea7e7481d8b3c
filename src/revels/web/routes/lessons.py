"""A class's lessons, as its teacher runs them."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, Literal

from fastapi import Query
from pydantic import Field
from typing_extensions import TypedDict

from revels.classes import answers, grouping
from revels.classes.classroom import Classroom, NumberedTable
from revels.classes.lesson import (
    LEAST_LINES,
    MOST_TABLES,
    Choices,
    Lesson,
    LessonState,
)
from revels.classes.ready import READY
from revels.classes.roster import Pupil
from revels.classes.teaching import Teaching
from revels.games.contract import Model
from revels.games.errors import Malformed, Refusal
from revels.games.registry import game_named
from revels.tables.model.actions import Name
from revels.tables.model.draft import RANDOM
from revels.tables.runtime.service import TableService
from revels.tables.runtime.transaction import Transaction
from revels.web.class_access import OwnClass, TaughtClass
from revels.web.dependencies import Service
from revels.web.routing import Router, accepts

router = Router(tags=["classes"])
LESSONS_A_PAGE = 5
USUAL_TABLES = 8

PupilId = Annotated[str, Field(max_length=100)]


class NewLesson(Choices):
    """With none of `present`, `groups` and `tables`, the whole roster is seated, unless enrolment is open."""

    game: str = ""
    ready: Annotated[
        str | None, Field(description="A ready lesson, in place of the game and its options.")
    ] = None
    title: Name | None = None
    present: Annotated[list[PupilId] | None, Field(description="Pupils to seat at random.")] = None
    size: Annotated[int, Field(ge=1, le=6, description="How many to a table, at random.")] = (
        grouping.USUAL_SIZE
    )
    groups: Annotated[list[list[PupilId]] | None, Field(description="Each table's pupils, in order.")] = None
    tables: Annotated[
        int | None, Field(ge=1, le=MOST_TABLES, description="Open tables, with no seating.")
    ] = None


class ChangeLesson(Model):
    do: Literal["pause", "end", "start"]


class ResumeLesson(Model):
    do: Literal["resume"]
    lesson: Annotated[int | None, Field(description="An earlier lesson's number.")] = None
    present: list[PupilId] | None = None


class SeatPupil(Model):
    do: Literal["seat"]
    pupil: PupilId
    table: Annotated[int | None, Field(ge=1)] = None


LessonAction = Annotated[ChangeLesson | ResumeLesson | SeatPupil, Field(discriminator="do")]


class ListedLesson(TypedDict):
    number: int
    """0 until the class has had a lesson."""
    title: str | None
    game: str
    began: float | None
    state: LessonState


class LessonPupil(TypedDict):
    id: str
    name: str
    table: int | None
    away: bool
    desk: bool
    """Whether they enrolled by sitting down at a table."""
    met: int
    """Different lines, in its games and questions."""


class LessonView(ListedLesson):
    lessons: int
    same_deal: bool
    last_act: int
    least_lines: int
    pupils: list[LessonPupil]


class ReadyLessonView(TypedDict):
    id: str
    title: str
    summary: str
    game: str


def listed(lesson: Lesson) -> ListedLesson:
    return {
        "number": lesson.number,
        "title": lesson.title,
        "game": lesson.plan.game,
        "began": lesson.began,
        "state": lesson.state,
    }


async def _view(service: TableService, own: TaughtClass) -> LessonView:
    def read(room: Classroom) -> tuple[Lesson, int, list[NumberedTable], list[Pupil], list[answers.Answer]]:
        lesson, enrolled = room.lesson(), room.roster.enrolled
        given = answers.in_lesson(room.db, (pupil.player for pupil in enrolled), lesson.number)
        return lesson, room.lesson_count, room.tables(service.listing), enrolled, given

    lesson, count, tables, enrolled, given = await own.read(read)
    places: dict[str | None, tuple[int, bool]] = {}
    for each in tables:
        if each.latest:
            away = {seat["id"] for seat in each.latest["seats"] if seat["away"] or seat["name"] is None}
            places |= {member: (each.number, seat in away) for seat, member, _ in each.latest["holders"]}

    def shown(pupil: Pupil) -> LessonPupil:
        table, away = places.get(pupil.player, (None, False))
        met, desk = len(answers.lines_met(given, pupil.player)), pupil.enrolled_by is not None
        return {"id": pupil.id, "name": pupil.name, "table": table, "away": away, "desk": desk, "met": met}

    return {
        **listed(lesson),
        "lessons": count,
        "same_deal": lesson.plan.deal is not None,
        "last_act": lesson.last_act,
        "least_lines": LEAST_LINES,
        "pupils": await asyncio.to_thread(lambda: list(map(shown, enrolled))),
    }


def _named(enrolled: Sequence[Pupil], ids: Sequence[str]) -> list[Pupil]:
    by_id = {pupil.id: pupil for pupil in enrolled}
    for number, each in enumerate(ids):
        if each not in by_id:
            raise Refusal(None, f"“{each[:40]}” is not a pupil of this class. They may have been removed.")
        if each in ids[:number]:
            raise Refusal(None, f"{by_id[each].name} is named twice, and can sit at only one table.")
    return [by_id[each] for each in ids]


def _groups(body: NewLesson, game: str, room: Classroom) -> list[list[Pupil]]:
    enrolled = room.roster.enrolled
    if sum(way is not None for way in (body.present, body.groups, body.tables)) > 1:
        raise Malformed("“present”, “groups” and “tables” each choose the seating, so give only one of them.")
    named = body.present if body.groups is None else [each for ids in body.groups for each in ids]
    if named is None and (body.tables or room.row.enrolling or not enrolled):
        return [[] for _ in range(body.tables or len(room.series()) or USUAL_TABLES)]
    present = enrolled if named is None else _named(enrolled, named)
    if not present:
        raise Refusal(None, "Nobody is present, so there is nobody to seat.")
    if body.groups is not None:
        return [_named(enrolled, ids) for ids in body.groups if ids]
    return grouping.at_random(game_named(game), present, body.size, RANDOM)


def _chosen(body: NewLesson) -> tuple[str | None, Choices]:
    """The lesson's title, and what it plays."""
    if body.ready is None:
        if not body.game:
            raise Malformed("Say what the lesson plays: give “game” or “ready”.")
        return body.title, body
    if body.ready not in READY:
        raise Malformed(f"“{body.ready[:40]}” is not a ready lesson. They are: {', '.join(READY)}.")
    if given := sorted(body.model_fields_set & Choices.model_fields.keys() - {"last_act"}):
        raise Malformed(f"A ready lesson has its own “{given[0]}”, so leave that out.")
    return body.title or READY[body.ready].title, READY[body.ready].choices


@router.get("/api/lessons/ready")
async def ready_lessons() -> list[ReadyLessonView]:
    return [
        {"id": key, "title": ready.title, "summary": ready.summary, "game": ready.choices.game}
        for key, ready in READY.items()
    ]


@router.post("/api/classes/{class_id}/lessons", status_code=201)
@accepts(makes_tables=True)
async def begin_lesson(service: Service, own: OwnClass, body: NewLesson) -> LessonView:
    """Makes the tables of a new lesson and seats its pupils. The lesson before is paused."""
    title, choices = _chosen(body)
    plan = choices.plan()

    def begin(tx: Transaction, room: Classroom) -> None:
        groups = _groups(body, plan.game, room)
        Teaching(tx, room).begin(title, plan, groups, body.last_act or room.lesson().last_act)

    await own.change(begin)
    return await _view(service, own)


@router.get("/api/classes/{class_id}/lessons")
async def list_lessons(
    own: OwnClass, before: Annotated[int | None, Query(ge=1, lt=2**31)] = None
) -> list[ListedLesson]:
    """Five at a time, the newest first."""
    return list(map(listed, await own.read(lambda room: room.lessons(before, LESSONS_A_PAGE))))


@router.get("/api/classes/{class_id}/lesson")
async def current_lesson(service: Service, own: OwnClass) -> LessonView:
    """The lesson that the class is on, with where each pupil sits and the lines that they have met."""
    return await _view(service, own)


@router.post("/api/classes/{class_id}/lesson/actions")
async def run_lesson(service: Service, own: OwnClass, action: LessonAction) -> LessonView:
    def act(tx: Transaction, room: Classroom) -> None:
        teaching, enrolled = Teaching(tx, room), room.roster.enrolled
        match action:
            case ChangeLesson(do="start"):
                teaching.start_tables()
            case ChangeLesson():
                teaching.set_state("paused" if action.do == "pause" else "ended")
            case ResumeLesson():
                teaching.resume(
                    action.lesson, None if action.present is None else _named(enrolled, action.present)
                )
            case SeatPupil():
                teaching.seat(_named(enrolled, [action.pupil])[0], action.table)

    await own.change(act)
    return await _view(service, own)
