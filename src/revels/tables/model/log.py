"""The stored form of a table: each entry of its log is a few events, and folding them gives the table.

Logs outlive releases. Add events and optional fields; never change what a stored one means.
"""

from typing import Annotated

from pydantic import Field

from revels.games.contract import Model
from revels.tables.model.events import (
    AccessSet,
    Bounded,
    Closed,
    Configured,
    Dealt,
    Kept,
    LockTurned,
    Made,
    Moved,
    Paused,
    Proposed,
    Rematched,
    Said,
    Seated,
    Started,
    Supervised,
    Undone,
    Unseated,
    Voted,
)
from revels.tables.model.redactions import Forgotten, Renamed, TalkHidden, WordsHidden
from revels.tables.model.table import Moment, Table

Event = (
    Made
    | Configured
    | Seated
    | Unseated
    | Dealt
    | Started
    | Moved
    | Undone
    | Proposed
    | Voted
    | Closed
    | Said
    | Bounded
    | Paused
    | Supervised
    | LockTurned
    | AccessSet
    | Kept
    | Forgotten
    | TalkHidden
    | WordsHidden
    | Renamed
    | Rematched
)


class Entry(Model):
    at: float
    receipt: str | None = None
    """Names the request, so that sending it again does nothing. Nameless actions have none."""
    events: tuple[Annotated[Event, Field(discriminator="event")], ...]

    def stored(self) -> str:
        return self.model_dump_json(exclude_none=True)


def fold(table_id: str, table: Table | None, entry: Entry) -> Table:
    """The table one version on. With no table yet, the entry is the one that makes it."""
    events = entry.events
    if table is not None:
        table = table.but(now=Moment(table.version + 1, entry.at))
    elif events and isinstance(events[0], Made):
        table, events = events[0].table(table_id, Moment(1, entry.at)), events[1:]
    else:
        raise ValueError("the log does not start by making a table")
    for event in events:
        table = event.fold(table)
    return table
