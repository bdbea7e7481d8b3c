"""The stored form of a table: each entry of its log is a few events, and folding them gives the table.

Logs outlive releases. Add events and optional fields; any other change needs a migration that rewrites them.
"""

from collections.abc import Callable, Sequence
from typing import Annotated

from pydantic import Field

from revels.games.contract import Model
from revels.tables.model.events import (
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
    RoundSet,
    Said,
    Seated,
    Started,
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
    | LockTurned
    | Kept
    | RoundSet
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


Rewrite = Callable[[Sequence[str]], dict[int, str]]
"""Given a stored log, gives the entries to replace, by version."""
NAMING = ('"event":"seated"', '"event":"said"', '"event":"proposed"', '"event":"renamed"')


def may_name_people(stored: str) -> bool:
    """Spares the parsing of the many entries that hold only moves."""
    return any(mark in stored for mark in NAMING)


def rewriting(change: Callable[[Event], Event]) -> Rewrite:
    """For a change to names or talk."""

    def rewritten(log: Sequence[str]) -> dict[int, str]:
        changed = {}
        for version, stored in enumerate(log, start=1):
            entry = Entry.model_validate_json(stored) if may_name_people(stored) else None
            if entry and (events := tuple(map(change, entry.events))) != entry.events:
                changed[version] = entry.model_copy(update={"events": events}).stored()
        return changed

    return rewritten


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
