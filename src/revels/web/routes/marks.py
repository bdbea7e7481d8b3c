"""Marks: the whole class's for the teacher, and a pupil's own for that pupil."""

import time
from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import Depends, Query, Response
from sqlalchemy import Connection
from typing_extensions import TypedDict

from revels.classes import marks
from revels.classes.classroom import Classroom
from revels.classes.gradebook import Gradebook, work_of
from revels.classes.marks import MarksTable, Missed, OwnHomework
from revels.classes.roster import Pupil
from revels.classes.spreadsheet import marks_csv
from revels.classes.work import Counts, GameMark, Work, misses_of
from revels.web.book import open_book, shut_for
from revels.web.class_access import CallingPupil, Marks, OwnClass, TaughtClass
from revels.web.dependencies import Service, Who, Workers
from revels.web.routing import Router

router = Router(tags=["classes"])
Limit = Annotated[int, Query(ge=1, le=10_000, description="The most games, and the most misses, to list.")]
DELIMITERS = {"comma": ",", "semicolon": ";"}


class PupilMarks(TypedDict):
    counts: Counts
    homework: list[OwnHomework]
    """In the order in which it is due."""


class PupilDetail(TypedDict):
    games: list[GameMark]
    missed: list[Missed]
    more: bool
    """Whether the limit left any out."""


async def _table(own: TaughtClass, gradebook: Gradebook, *, whole: bool) -> MarksTable:
    marked, now = await gradebook.marked(lambda db: (room := own.open(db), room.roster.pupils)), time.time()
    return marks.marks_table(marked, marked.homework if whole else marks.current(marked.homework, now), now)


async def _marks_of(
    gradebook: Gradebook, find: Callable[[Connection], tuple[Classroom, Pupil]], *, quoting: bool = True
) -> PupilMarks:
    homework, [(pupil, totals)] = await gradebook.marked(lambda db: ((found := find(db))[0], found[1:]))
    own = [
        marks.own_homework(each, totals.tallies[each.id], time.time(), quoting=quoting)
        for each in homework
        if each.is_for(pupil)
    ]
    return {"counts": totals.counts, "homework": own}


def _detail_of(work: Work, limit: int) -> PupilDetail:
    misses = misses_of(work.answers)
    return {
        "games": list(work.games[:limit]),
        "missed": [marks.missed_view(miss) for miss in misses[:limit]],
        "more": max(len(work.games), len(misses)) > limit,
    }


@router.get(
    "/api/classes/{class_id}/marks", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
async def download_marks(
    own: OwnClass, gradebook: Marks, delimiter: Literal["comma", "semicolon"] = "comma"
) -> Response:
    """A row for each pupil, with every piece of homework."""
    file = marks_csv(await _table(own, gradebook, whole=True), DELIMITERS[delimiter])
    headers = {"Content-Disposition": 'attachment; filename="marks.csv"'}
    return Response(file, media_type="text/csv; charset=utf-8", headers=headers)


@router.get("/api/classes/{class_id}/marks/table")
async def class_marks(own: OwnClass, gradebook: Marks, whole: bool = False) -> MarksTable:
    """With the three pieces of homework that are due nearest to today, or with `whole` all of them."""
    return await _table(own, gradebook, whole=whole)


@router.get("/api/classes/{class_id}/marks/pupils/{pupil_id}")
async def pupil_marks(own: OwnClass, gradebook: Marks, pupil_id: str) -> PupilMarks:
    return await _marks_of(gradebook, lambda db: (room := own.open(db), room.roster.pupil(pupil_id)))


@router.get("/api/classes/{class_id}/marks/pupils/{pupil_id}/detail")
async def pupil_detail(own: OwnClass, lanes: Workers, pupil_id: str, limit: Limit = 10) -> PupilDetail:
    """Their latest games, and what they missed."""
    work = await own.read(lambda room: work_of(room.db, room.roster.pupil(pupil_id).player))
    return await lanes.quick.run(lambda: _detail_of(work, limit))


@router.get("/api/pupil/marks")
async def own_marks(caller: CallingPupil, gradebook: Marks, service: Service, who: Who) -> PupilMarks:
    """While the book is shut, titles have none of the play's words."""
    return await _marks_of(gradebook, caller.open, quoting=not await shut_for(service, who))


@router.get("/api/pupil/marks/detail", dependencies=[Depends(open_book)])
async def own_detail(caller: CallingPupil, lanes: Workers, limit: Limit = 10) -> PupilDetail:
    """The caller's latest games, and what they missed."""
    work = await caller.read(lambda room, pupil: work_of(room.db, pupil.player))
    return await lanes.quick.run(lambda: _detail_of(work, limit))
