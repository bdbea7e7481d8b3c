"""The statements that write tables' logs. Each method runs on the database thread, inside a transaction."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from revels.store.database import Database, execute_raw
from revels.store.errors import Conflict
from revels.store.schema import entries, holders, series, summaries, tables


@dataclass(frozen=True, slots=True)
class Change:
    """One entry of a table's log, with what is written beside it."""

    table_id: str
    version: int
    entry: str
    holders: Sequence[str] = ()
    """They now hold seats at the table."""
    summary: str = ""
    due: float | None = None
    """When the table must next be looked at, even if nobody opens it."""
    erasures: Mapping[int, str] = field(default_factory=dict)
    """Replacements for older entries, by version."""
    more_to_erase: bool = False
    """Another erasure will follow, so the file need not be rewritten for this one."""


class LogWriter:
    def __init__(self, database: Database) -> None:
        self._advance = database.compile(
            update(tables)
            .where(tables.c.id == bindparam("table_id"), tables.c.version == bindparam("previous"))
            .values(version=bindparam("version"), changed=bindparam("changed"))
        )
        self._summarise = database.compile(
            update(summaries)
            .where(summaries.c.table_id == bindparam("table_id"))
            .values(body=bindparam("summary"), due=bindparam("due"))
        )
        self._insert_table = database.compile(database.insert_new(tables))
        self._insert_entry = database.compile(insert(entries))
        self._insert_holder = database.compile(database.insert_new(holders))

    def create(self, connection: Connection, first: Change) -> None:
        self._begin_log(connection, first, first.table_id, 1)
        connection.execute(insert(series).values(id=first.table_id, latest=first.table_id))

    def append(self, connection: Connection, change: Change) -> None:
        values = {
            "table_id": change.table_id,
            "previous": change.version - 1,
            "version": change.version,
            "changed": time.time(),
            "summary": change.summary,
            "due": change.due,
        }
        if not execute_raw(connection, self._advance, values).rowcount:
            raise Conflict
        execute_raw(connection, self._summarise, values)
        self._add_entry(connection, change)
        for erased, body in change.erasures.items():
            old = update(entries).where(entries.c.table_id == change.table_id, entries.c.version == erased)
            connection.execute(old.values(body=body))

    def continue_series(self, connection: Connection, last: Change, first: Change) -> None:
        # The series' row is locked first, as in `delete_series`, so that a deletion cannot miss the new game.
        own = select(series.c.id).where(series.c.latest == last.table_id).with_for_update()
        if (series_id := connection.scalar(own)) is None:
            raise Conflict
        self.append(connection, last)
        number = connection.execute(select(tables.c.number).where(tables.c.id == last.table_id)).scalar_one()
        self._begin_log(connection, first, series_id, number + 1)
        connection.execute(update(series).where(series.c.id == series_id).values(latest=first.table_id))

    def _begin_log(self, connection: Connection, first: Change, series_id: str, number: int) -> None:
        row = {"id": first.table_id, "version": 1, "changed": time.time(), "series": series_id}
        if not execute_raw(connection, self._insert_table, row | {"number": number}).rowcount:
            raise Conflict
        connection.execute(insert(summaries).values(table_id=first.table_id, body=first.summary))
        self._add_entry(connection, first)

    def _add_entry(self, connection: Connection, change: Change) -> None:
        row = {"table_id": change.table_id, "version": change.version, "body": change.entry}
        execute_raw(connection, self._insert_entry, row)
        for player in change.holders:
            execute_raw(connection, self._insert_holder, {"table_id": change.table_id, "device": player})


def delete_series(connection: Connection, ids: Sequence[str], unchanged_since: float | None) -> list[str]:
    """Gives the ids of the tables that went."""
    if unchanged_since is not None:
        # Holding these rows keeps a move out between the check and the deletion.
        connection.execute(select(tables.c.id).where(tables.c.series.in_(ids)).with_for_update()).all()
        changed = exists().where(tables.c.series == series.c.id, tables.c.changed > unchanged_since)
        ids = connection.scalars(select(series.c.id).where(series.c.id.in_(ids), ~changed)).all()
    connection.execute(delete(series).where(series.c.id.in_(ids)))
    games = list(connection.scalars(select(tables.c.id).where(tables.c.series.in_(ids))))
    connection.execute(delete(tables).where(tables.c.series.in_(ids)))
    return games
