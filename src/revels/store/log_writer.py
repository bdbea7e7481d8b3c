"""The statements that write tables' logs. Each runs on the database thread, inside a transaction."""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, literal, select, update

from revels.store.database import Database, execute_raw, insert_new
from revels.store.errors import Conflict
from revels.store.schema import classes, entries, holders, players, results, series, summaries, tables

Work = Callable[[Connection], object]


class StoredSummary(NamedTuple):
    body: str = ""
    due: float | None = None
    """When the table must next be looked at, even if nobody opens it."""
    format: int = 0
    finished: bool = False


@dataclass(frozen=True, slots=True)
class Change:
    """One entry of a table's log, with what is written beside it."""

    table_id: str
    version: int
    entry: str
    holders: Collection[str] = ()
    """Players under whom its series is to be listed."""
    summary: StoredSummary = field(default_factory=StoredSummary)
    erasures: Mapping[int, str] = field(default_factory=dict)
    """Replacements for older entries, by version."""
    class_revision: tuple[str, int] | None = None
    """The table's class, and what its revision was when the entry was decided."""
    beside: Sequence[Work] = ()
    """Writes the rows that follow from the entry."""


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
            .values({name: bindparam(name) for name in StoredSummary._fields})
        )
        self._revision = database.compile(select(classes.c.revision).where(classes.c.id == bindparam("id")))
        self._insert_entry = database.compile(insert(entries))

    def create(self, db: Connection, first: Change) -> None:
        """Starts a series. `Conflict` if the id is taken."""
        self._begin_log(db, first, first.table_id, 1)
        db.execute(insert(series).values(id=first.table_id, latest=first.table_id))
        self._add_entry(db, first)

    def append(self, db: Connection, change: Change, next_game: Change | None = None) -> None:
        """`Conflict`, with nothing written, if the table or its class has changed since it was read.

        `next_game` starts the log of a new table, which becomes the latest of this one's series.
        """
        if change.class_revision:
            class_id, revision = change.class_revision
            if execute_raw(db, self._revision, {"id": class_id}).fetchall() != [(revision,)]:
                raise Conflict
        values = {
            "table_id": change.table_id,
            "previous": change.version - 1,
            "version": change.version,
            "changed": time.time(),
            **change.summary._asdict(),
        }
        if not execute_raw(db, self._advance, values).rowcount:
            raise Conflict
        execute_raw(db, self._summarise, values)
        self._add_entry(db, change)
        for erased, body in change.erasures.items():
            old = update(entries).where(entries.c.table_id == change.table_id, entries.c.version == erased)
            db.execute(old.values(body=body))
        if next_game:
            last = db.execute(select(tables).where(tables.c.id == change.table_id)).one()
            self._begin_log(db, next_game, last.series, last.number + 1)
            db.execute(update(series).where(series.c.id == last.series).values(latest=next_game.table_id))
            self._add_entry(db, next_game)

    def _begin_log(self, db: Connection, first: Change, series_id: str, number: int) -> None:
        row = {"id": first.table_id, "version": 1, "changed": time.time(), "series": series_id}
        inserting = insert_new(db, tables).execution_options(preserve_rowcount=True)
        if not db.execute(inserting, row | {"number": number}).rowcount:
            raise Conflict
        db.execute(insert(summaries), {"table_id": first.table_id, **first.summary._asdict()})

    def _add_entry(self, db: Connection, change: Change) -> None:
        row = {"table_id": change.table_id, "version": change.version, "body": change.entry}
        execute_raw(db, self._insert_entry, row)
        if change.holders:
            pairs = select(tables.c.series, players.c.id).select_from(tables.join(players, literal(True)))
            pairs = pairs.where(tables.c.id == change.table_id, players.c.id.in_(change.holders))
            db.execute(insert_new(db, holders).from_select(["series", "player"], pairs))
        for work in change.beside:
            work(db)


NOBODYS_RESULT = results.c.player.is_(None) & results.c.pupil.is_(None) & ~results.c.compared
"""Such a row is kept only while its table is."""


def delete_series(db: Connection, ids: Collection[str]) -> list[str]:
    """Gives the ids of the tables that went."""
    games = select(tables.c.id).where(tables.c.series.in_(ids))
    deleted = list(db.scalars(games))
    db.execute(delete(results).where(results.c.table_id.in_(games), NOBODYS_RESULT))
    db.execute(delete(series).where(series.c.id.in_(ids)))
    db.execute(delete(tables).where(tables.c.series.in_(ids)))
    return deleted
