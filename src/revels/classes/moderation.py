"""Pausing a class's room."""

from revels.classes.classroom import Classroom
from revels.classes.roster import ROSTER
from revels.tables.runtime.service import TableService


async def pause(service: TableService, group: Classroom, *, paused: bool) -> None:
    """Stops every move, bot, vote, clock and remark, until the teacher lets them go on."""
    await ROSTER.update(service.store, group.id, lambda roster: roster.model_copy(update={"paused": paused}))
    await group.supervise_all()
