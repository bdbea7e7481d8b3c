"""Copies a database as it stands at one moment, while servers go on using it."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Table, func, insert, select, tuple_

from revels.store import migrations
from revels.store.address import parse
from revels.store.database import Database, execute_raw, first_line
from revels.store.errors import StoreError
from revels.store.schema import metadata, tables
from revels.store.sqlite import SQLite, reading_engine
from revels.store.store import locate

PAGE = 2000


def back_up(source_url: str, target_url: str) -> int:
    """Copies into a new SQLite file or an empty PostgreSQL database, and gives the number of tables.

    The source is only read. A copy that fails, with `StoreError`, leaves nothing half-made.
    """
    source, target = locate(_standby_too(source_url)), locate(target_url)
    if isinstance(source, SQLite) and not source.path.is_file():
        raise StoreError(f"There is no database at {source.name}: name yours with --database.")
    if isinstance(target, SQLite) and target.path.exists():
        raise StoreError(f"{target.name} exists already: choose another name.")
    engine = reading_engine(source.path) if isinstance(source, SQLite) else source.engine
    errors: tuple[type[Exception], ...] = (*source.errors, *target.errors, OSError)
    try:
        with engine.connect() as connection:
            if migrations.revision(connection) is None:
                raise StoreError(f"{source.name} is not a Revels database: name yours with --database.")
            migrations.is_current(connection, source.name)
            if isinstance(target, SQLite):
                _write_file(source, connection, target.path)
            else:
                _copy_rows(source, connection, target)
        with target.engine.connect() as connection:
            return int(connection.scalar(select(func.count()).select_from(tables)) or 0)
    except errors as error:
        raise StoreError(f"{source.name} was not copied to {target.name}: {first_line(error)}.") from None


def _standby_too(url: str) -> str:
    """A server needs the PostgreSQL that takes writes, but a copy can be read from any."""
    if (address := parse(url)).drivername == "sqlite":
        return url
    return address.set(query={"target_session_attrs": "any", **address.query}).render_as_string(False)


def _write_file(source: Database, connection: Connection, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}-") as folder:
        draft = Path(folder) / "draft.db"
        draft.touch(0o600)
        if isinstance(source, SQLite):
            _copy_pages(connection, draft)
        else:
            _copy_rows(source, connection, SQLite(draft))
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.rename(path)


def _copy_pages(connection: Connection, path: Path) -> None:
    driver: Any = connection.connection.driver_connection
    with closing(sqlite3.connect(path, isolation_level=None)) as copy:
        driver.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        # Free pages can hold what was erased.
        copy.execute("VACUUM")
        if copy.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("the database is damaged")


def _copy_rows(source: Database, reading: Connection, target: Database) -> None:
    if not migrations.is_current(reading, source.name):
        raise StoreError(f"{source.name} is from an older Revels: serve it once with this one, then copy it.")
    target.prepare()
    execute_raw(reading, source.snapshot)
    with target.engine.connect() as writing:
        execute_raw(writing, "BEGIN")
        if any(writing.execute(select(table).limit(1)).first() for table in metadata.sorted_tables):
            raise StoreError(f"{target.name} holds games already: choose an empty database.")
        for table in metadata.sorted_tables:
            for rows in _pages(reading, table):
                writing.execute(insert(table), rows)
        execute_raw(writing, "COMMIT")


def _pages(connection: Connection, table: Table) -> Iterator[list[dict[str, Any]]]:
    key = list(table.primary_key)
    query = first = select(table).order_by(*key).limit(PAGE)
    while rows := [dict(row) for row in connection.execute(query).mappings()]:
        yield rows
        query = first.where(tuple_(*key) > tuple(rows[-1][column.name] for column in key))
