"""Marks: the whole class's for the teacher, and a pupil's own for that pupil."""

import time
from typing import Annotated, Literal

from fastapi import Depends, Query, Response
from typing_extensions import TypedDict

from revels.classes import marks
from revels.classes.gradebook import Gradebook
from revels.classes.marks import GameMark, MarksTable, Missed, OwnHomework
from revels.classes.roster import ROSTER
from revels.classes.spreadsheet import marks_csv
from revels.classes.work import Counts, misses_of
from revels.store import Store
from revels.web.book import open_book
from revels.web.class_access import CallingPupil, Marks, OwnClass
from revels.web.dependencies import Database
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


async def _table(store: Store, book: Gradebook, class_id: str, *, whole: bool) -> MarksTable:
    homework, pupils = await book.homework(class_id), (await ROSTER.read(store, class_id)).pupils
    totals, now = await book.totals(class_id, [pupil.player for pupil in pupils], homework), time.time()
    shown = homework.items if whole else marks.current(homework.items, now)
    return marks.marks_table(list(zip(pupils, totals, strict=True)), homework.items, shown, now)


async def _marks_of(book: Gradebook, class_id: str, player: str) -> PupilMarks:
    homework, now = await book.homework(class_id), time.time()
    [totals] = await book.totals(class_id, [player], homework)
    own = [marks.own_homework(each, marks.standing_of(totals, each), now) for each in homework.items]
    return {"counts": totals["counts"], "homework": own}


async def _detail_of(book: Gradebook, player: str, limit: int) -> PupilDetail:
    work = await book.work(player)
    games, misses = marks.games_of(work, limit + 1), misses_of(work)
    return {
        "games": games[:limit],
        "missed": [marks.missed_view(miss) for miss in misses[:limit]],
        "more": max(len(games), len(misses)) > limit,
    }


async def get_pupils_player(group: OwnClass, store: Database, pupil_id: str) -> str:
    return (await ROSTER.read(store, group.id)).pupil(pupil_id).player


PupilsPlayer = Annotated[str, Depends(get_pupils_player)]


@router.get(
    "/api/classes/{class_id}/marks", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
async def download_marks(
    group: OwnClass, store: Database, book: Marks, delimiter: Literal["comma", "semicolon"] = "comma"
) -> Response:
    """A row for each pupil, with every piece of homework."""
    file = marks_csv(await _table(store, book, group.id, whole=True), DELIMITERS[delimiter])
    headers = {"Content-Disposition": 'attachment; filename="marks.csv"'}
    return Response(file, media_type="text/csv; charset=utf-8", headers=headers)


@router.get("/api/classes/{class_id}/marks/table")
async def class_marks(group: OwnClass, store: Database, book: Marks, whole: bool = False) -> MarksTable:
    """With the three pieces of homework that are due nearest to today, or with `whole` all of them."""
    return await _table(store, book, group.id, whole=whole)


@router.get("/api/classes/{class_id}/marks/pupils/{pupil_id}")
async def pupil_marks(group: OwnClass, book: Marks, player: PupilsPlayer) -> PupilMarks:
    return await _marks_of(book, group.id, player)


@router.get("/api/classes/{class_id}/marks/pupils/{pupil_id}/detail")
async def pupil_detail(book: Marks, player: PupilsPlayer, limit: Limit = 10) -> PupilDetail:
    """Their latest games, and what they missed."""
    return await _detail_of(book, player, limit)


@router.get("/api/pupil/marks")
async def own_marks(caller: CallingPupil, book: Marks) -> PupilMarks:
    return await _marks_of(book, caller.class_id, caller.pupil.player)


@router.get("/api/pupil/marks/detail", dependencies=[Depends(open_book)])
async def own_detail(caller: CallingPupil, book: Marks, limit: Limit = 10) -> PupilDetail:
    """The caller's latest games, and what they missed."""
    return await _detail_of(book, caller.pupil.player, limit)
