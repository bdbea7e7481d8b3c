"""A class's lessons, as its teacher runs them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from fastapi import Depends, Query
from pydantic import Field
from typing_extensions import TypedDict

from revels.classes import grouping
from revels.classes.classroom import Classroom
from revels.classes.lesson import (
    LEAST_LINES,
    MOST_TABLES,
    Choices,
    LessonState,
    ShelvedLesson,
)
from revels.classes.ready import READY
from revels.classes.results import RESULTS
from revels.classes.roster import ROSTER, Pupil
from revels.classes.teaching import Teaching
from revels.games.contract import Model
from revels.games.errors import Malformed, Refusal
from revels.games.registry import game_named
from revels.store import Store
from revels.tables.model.actions import Name
from revels.tables.model.draft import RANDOM
from revels.web.class_access import OwnClass, Recording
from revels.web.dependencies import Database, Player, Service
from revels.web.routing import Router, accepts

router = Router(tags=["classes"])
LESSONS_A_PAGE = 5
USUAL_TABLES = 8

PupilId = Annotated[str, Field(max_length=100)]


class NewLesson(Choices):
    """With none of `present`, `groups` and `tables`, the whole roster is seated at random."""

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


class TakeUpLesson(Model):
    do: Literal["resume"]
    lesson: Annotated[int | None, Field(description="An earlier lesson's number.")] = None
    present: list[PupilId] | None = None


class SeatPupil(Model):
    do: Literal["seat"]
    pupil: PupilId
    table: Annotated[int | None, Field(ge=1)] = None


LessonAction = Annotated[ChangeLesson | TakeUpLesson | SeatPupil, Field(discriminator="do")]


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
    met: int
    """Different lines, in the games counted so far and in questions."""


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


async def get_teaching(service: Service, recorder: Recording, group: OwnClass, teacher: Player) -> Teaching:
    return Teaching(service, recorder, group, teacher)


Teacher = Annotated[Teaching, Depends(get_teaching)]


def listed(whole: ShelvedLesson) -> ListedLesson:
    lesson = whole.lesson
    return {
        "number": lesson.number,
        "title": lesson.title,
        "game": whole.plan.game,
        "began": lesson.began,
        "state": lesson.state,
    }


async def _view(store: Store, group: Classroom) -> LessonView:
    current, results = group.current, await RESULTS.read(store, group.lesson_id.key)
    places: dict[str, tuple[int, bool]] = {}
    for each in await group.tables():
        if each.latest:
            away = {seat["id"] for seat in each.latest["seats"] if seat["away"]}
            for seat, _, players in each.latest["holders"]:
                places |= dict.fromkeys(players, (each.number, seat in away))

    def shown(pupil: Pupil) -> LessonPupil:
        table, away = places.get(pupil.player, (None, False))
        met = len(results.met(pupil.player))
        return {"id": pupil.id, "name": pupil.name, "table": table, "away": away, "met": met}

    return {
        **listed(current),
        "lessons": group.register.lessons,
        "same_deal": current.plan.deal is not None,
        "last_act": current.last_act,
        "least_lines": LEAST_LINES,
        "pupils": [shown(pupil) for pupil in (await ROSTER.read(store, group.id)).enrolled],
    }


def _named(enrolled: Sequence[Pupil], ids: Sequence[str]) -> list[Pupil]:
    by_id = {pupil.id: pupil for pupil in enrolled}
    for number, each in enumerate(ids):
        if each not in by_id:
            raise Refusal(None, f"“{each[:40]}” is not a pupil of this class. They may have been removed.")
        if each in ids[:number]:
            raise Refusal(None, f"{by_id[each].name} is named twice, and can sit at only one table.")
    return [by_id[each] for each in ids]


def _groups(body: NewLesson, game: str, enrolled: Sequence[Pupil], tables_now: int) -> list[list[Pupil]]:
    if sum(way is not None for way in (body.present, body.groups, body.tables)) > 1:
        raise Malformed("“present”, “groups” and “tables” each choose the seating, so give only one of them.")
    named = body.present if body.groups is None else [each for ids in body.groups for each in ids]
    if named is None and (body.tables or not enrolled):
        return [[] for _ in range(body.tables or tables_now or USUAL_TABLES)]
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
async def begin_lesson(store: Database, group: OwnClass, teaching: Teacher, body: NewLesson) -> LessonView:
    """Makes the tables of a new lesson and seats its pupils. The lesson before is paused."""
    title, choices = _chosen(body)
    plan, enrolled = choices.plan(), (await ROSTER.read(store, group.id)).enrolled
    groups = _groups(body, plan.game, enrolled, len(group.register.tables))
    await teaching.begin(title, plan, groups, body.last_act)
    return await _view(store, group)


@router.get("/api/classes/{class_id}/lessons")
async def list_lessons(
    group: OwnClass, before: Annotated[int | None, Query(ge=1)] = None
) -> list[ListedLesson]:
    """Five at a time, the newest first."""
    newest = min(group.register.lessons, before - 1) if before else group.register.lessons
    return [listed(each) for each in await group.lessons(range(newest, 0, -1)[:LESSONS_A_PAGE])]


@router.get("/api/classes/{class_id}/lesson")
async def current_lesson(store: Database, group: OwnClass) -> LessonView:
    """The lesson that the class is on, with where each pupil sits and the lines that they have met."""
    await group.link_tables()
    return await _view(store, group)


@router.post("/api/classes/{class_id}/lesson/actions")
async def run_lesson(store: Database, group: OwnClass, teaching: Teacher, action: LessonAction) -> LessonView:
    roster = await ROSTER.read(store, group.id)
    match action:
        case ChangeLesson(do="start"):
            await teaching.start_tables()
        case ChangeLesson():
            await teaching.set_state("paused" if action.do == "pause" else "ended")
        case TakeUpLesson():
            _named(roster.enrolled, action.present or [])
            await teaching.take_up(action.lesson, roster.pupils, action.present)
        case SeatPupil():
            await teaching.seat(_named(roster.enrolled, [action.pupil]), action.table)
    return await _view(store, group)
