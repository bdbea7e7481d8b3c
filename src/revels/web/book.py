"""Withholds the text of the play ("the book") from a table's players while one is reciting by heart."""

import time

from typing_extensions import TypedDict

from revels.tables.model.keys import Caller
from revels.tables.model.table import Table
from revels.web.dependencies import Service, Who
from revels.web.errors import Problem

ABANDONED_AFTER = 10 * 60
"""Seconds after which a recitation that is still awaited no longer shuts the book."""


class ShutBook(TypedDict):
    table: str
    message: str


def shut_by(table: Table, who: Caller, now: float) -> ShutBook | None:
    # Nobody can give the line at a table that the teacher has stopped, and homework needs the book.
    held = [] if table.supervision.paused else table.held(who)
    for wait in table.waits if held else ():
        if wait.by_heart and wait.seat not in table.bots and now - table.made[-1].at <= ABANDONED_AFTER:
            message = (
                "Your table is waiting for your line, by heart. Say it or give it up, and the book will open."
                if wait.seat in held
                else "Someone at your table is reciting by heart. The book will open when they have finished."
            )
            return {"table": table.id, "message": message}
    return None


async def shut_for(service: Service, who: Who) -> ShutBook | None:
    tables = await service.reciting_tables(who.player, time.time() - ABANDONED_AFTER) if who.player else []
    return next(filter(None, (shut_by(table, who, time.time()) for table in tables)), None)


async def open_book(service: Service, who: Who) -> None:
    """A dependency of every route that gives the play's words."""
    if shut := await shut_for(service, who):
        raise Problem(403, "book_shut", shut["message"])
