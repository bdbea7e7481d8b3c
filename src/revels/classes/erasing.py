"""Erasing a pupil, or a whole class.

A document goes with whichever of them its key names (`documents.py`). Whatever holds several pupils' data
needs a function in `PUPIL_ERASERS`. Either erasure may be cut short and asked for again.
"""

from collections.abc import Awaitable, Callable

from revels.classes import codes, reports
from revels.classes.classroom import Classroom
from revels.classes.lesson import LessonId
from revels.classes.results import RESULTS
from revels.classes.roster import ROSTER, Pupil, Roster
from revels.tables.runtime.ownership import PlayedGames
from revels.tables.runtime.service import TableService

PupilEraser = Callable[[TableService, Classroom, Pupil], Awaitable[None]]


async def _from_games(service: TableService, group: Classroom, pupil: Pupil) -> None:
    await PlayedGames(service).erase([pupil.player], from_classes=True)


async def _from_lessons(service: TableService, group: Classroom, pupil: Pupil) -> None:
    for number in range(1, group.register.lessons + 1):
        await RESULTS.update(
            service.store, LessonId(group.id, number).key, lambda old: old.without(pupil.player)
        )


async def _from_reports(service: TableService, group: Classroom, pupil: Pupil) -> None:
    await reports.forget(service.store, group.id, pupil.player)


PUPIL_ERASERS: list[PupilEraser] = [
    _from_lessons,
    _from_games,
    _from_reports,
]


async def erase_pupil(service: TableService, group: Classroom, pupil: Pupil) -> None:
    """Once they have been removed."""

    def without(roster: Roster) -> Roster:
        pupils = tuple(each for each in roster.pupils if each.id != pupil.id)
        muted = tuple(member for member in roster.muted if member != pupil.player)
        return roster.model_copy(update={"pupils": pupils, "muted": muted})

    for erase in PUPIL_ERASERS:
        await erase(service, group, pupil)
    await service.store.players.erase_family(pupil.player, codes.KIND)
    await ROSTER.update(service.store, group.id, without)
    await group.supervise_all()
    await service.store.scrub()


async def erase_class(service: TableService, group: Classroom) -> None:
    """The class's own document goes last, so that its teacher can ask again."""
    players = [pupil.player for pupil in (await ROSTER.read(service.store, group.id)).pupils]
    await service.delete(*await group.all_series(), rewrite=False)
    for player in players:
        # What is left is the games that they played outside the class.
        await PlayedGames(service).erase([player])
    await service.store.players.erase_family(group.id, codes.KIND)
    await service.store.players.stop_teaching(group.id)
