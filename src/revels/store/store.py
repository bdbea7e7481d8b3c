import asyncio
import secrets
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Executable, bindparam, delete, func, insert, select, update

from revels.store.address import parse
from revels.store.database import Database, execute_raw
from revels.store.errors import Conflict, StoreError
from revels.store.schema import bookmarks, documents, entries, holders, tables
from revels.store.sqlite import SQLite
from revels.store.thread import DatabaseThread

MAX_NOTICE_BYTES = 7999
IDS_PER_QUERY = 500


def locate(url: str) -> Database:
    """The database at a URL, not yet opened."""
    address = parse(url)
    if address.drivername == "sqlite":
        return SQLite(Path(address.database or ""))
    try:
        from revels.store.postgres import Postgres
    except ImportError:
        raise StoreError(
            'PostgreSQL needs an extra: use `scripts/run --with postgres`, or `pip install ".[postgres]"`.'
        ) from None
    return Postgres(address)


def _key(text: str) -> str:
    """Keys come from URLs, and a NUL, a lone surrogate or a great length would be refused by a database."""
    return text if text.isprintable() and len(text) <= 400 else sha256(ascii(text).encode()).hexdigest()


class Store:
    """Every method runs off the event loop, and raises `Unavailable` if the database fails.

    A write that has returned is on the disk. One that raised `Unavailable` is almost always not, but
    the answer to a commit can be lost on its way: `read` and `versions` then show it.
    """

    def __init__(self, url: str) -> None:
        """Connects and migrates, or raises `StoreError`."""
        self._database = database = locate(url)
        database.prepare()
        self.name = database.name
        self.shared = not isinstance(database, SQLite)
        self._server = secrets.token_hex(4)
        self._advance = database.compile(
            update(tables)
            .where(tables.c.id == bindparam("table_id"), tables.c.version == bindparam("previous"))
            .values(version=bindparam("version"), changed=bindparam("changed"))
        )
        later = (entries.c.table_id == tables.c.id) & (entries.c.version > bindparam("after"))
        self._read_after = database.compile(
            select(tables.c.version, entries.c.version, entries.c.body)
            .select_from(tables.outerjoin(entries, later))
            .where(tables.c.id == bindparam("table_id"))
        )
        self._insert_entry = database.compile(insert(entries))
        self._insert_holder = database.compile(database.insert_new(holders))

    async def start(self, on_change: Callable[[str], None], on_message: Callable[[str, str], None]) -> None:
        """Both are called on the event loop with a table's id, for what other servers do."""
        loop = asyncio.get_running_loop()

        def on_notice(notice: str) -> None:
            server, _, rest = notice.partition(" ")
            table_id, has_payload, payload = rest.partition(" ")
            with suppress(RuntimeError):  # The loop has closed.
                if server != self._server and has_payload:
                    loop.call_soon_threadsafe(on_message, table_id, payload)
                elif server != self._server:
                    loop.call_soon_threadsafe(on_change, table_id)

        self._writer = DatabaseThread(self._database, writes=True)
        self._reader = DatabaseThread(self._database, writes=False)
        self._stop_listening = await asyncio.to_thread(self._database.listen, on_notice)

    async def close(self) -> None:
        self._stop_listening()
        await self._reader.close()
        await self._writer.close()

    # Tables

    async def create(self, table_id: str, entry: str, devices: Iterable[str] = ()) -> None:
        """Starts a log at version 1. `Conflict` if the id is taken."""
        holding = tuple(devices)
        statement = self._database.insert_new(tables).returning(tables.c.id)

        def work(connection: Connection) -> None:
            if not connection.scalar(statement, {"id": table_id, "version": 1, "changed": time.time()}):
                raise Conflict
            execute_raw(connection, self._insert_entry, {"table_id": table_id, "version": 1, "body": entry})
            self._add_holders(connection, table_id, holding)

        await self._writer.run(work, table_id)

    async def append(
        self,
        table_id: str,
        version: int,
        entry: str,
        *,
        devices: Iterable[str] = (),
        erasures: Mapping[int, str] | None = None,
    ) -> None:
        """All or nothing. `Conflict` unless the table exists and its last version is the one before.

        `devices` now hold seats at the table. `erasures` replace older entries, by version.
        """
        holding = tuple(devices)

        def work(connection: Connection) -> None:
            values = {
                "table_id": table_id,
                "previous": version - 1,
                "version": version,
                "changed": time.time(),
                "body": entry,
            }
            if not execute_raw(connection, self._advance, values).rowcount:
                raise Conflict
            execute_raw(connection, self._insert_entry, values)
            self._add_holders(connection, table_id, holding)
            for erased, body in (erasures or {}).items():
                old = update(entries).where(entries.c.table_id == table_id, entries.c.version == erased)
                connection.execute(old.values(body=body))

        await self._writer.run(work, table_id, f"{self._server} {table_id}", bool(erasures))

    def _add_holders(self, connection: Connection, table_id: str, devices: tuple[str, ...]) -> None:
        for device in devices:
            execute_raw(connection, self._insert_holder, {"table_id": table_id, "device": _key(device)})

    async def read(self, table_id: str, after: int = 0) -> list[str] | None:
        """The entries with versions above `after`, in order; None if there is no such table.

        The first missing or corrupt entry reads as an empty string, so that it cannot be skipped unnoticed.
        """
        values = {"table_id": _key(table_id), "after": after}
        rows = await self._reader.run(
            lambda connection: execute_raw(connection, self._read_after, values).fetchall()
        )
        if not rows:
            return None
        bodies = {version: body for _, version, body in rows}
        last = min(rows[0][0], after + len(rows) + 1)
        return [bodies.get(version, "") for version in range(after + 1, last + 1)]

    async def versions(self, table_ids: Iterable[str]) -> dict[str, int]:
        """The last version of each of these tables that exists."""
        wanted = [_key(table_id) for table_id in table_ids]
        found: dict[str, int] = {}
        for start in range(0, len(wanted), IDS_PER_QUERY):
            some = tables.c.id.in_(wanted[start : start + IDS_PER_QUERY])
            rows = await self._select(select(tables.c.id, tables.c.version).where(some))
            found.update((table_id, version) for table_id, version in rows)
        return found

    async def delete(self, table_id: str) -> None:
        table_id = _key(table_id)
        await self._erase(
            delete(tables).where(tables.c.id == table_id), table_id, f"{self._server} {table_id}"
        )

    async def count(self) -> int:
        return int((await self._select(select(func.count()).select_from(tables)))[0][0])

    async def tables_of(self, device: str, limit: int = 50) -> list[str]:
        """Where a device has held a seat, the most lately changed first."""
        held = select(tables.c.id).join(holders).where(holders.c.device == _key(device))
        rows = await self._select(held.order_by(tables.c.changed.desc()).limit(limit))
        return [table_id for (table_id,) in rows]

    def publish(self, table_id: str, payload: str) -> None:
        """Tells the other servers something that is not stored. It may be lost, and is if over 7 kB."""
        notice = f"{self._server} {table_id} {payload}"
        if self.shared and len(notice.encode()) <= MAX_NOTICE_BYTES:
            sent = self._writer.run(lambda _: None, table_id, notice)
            sent.add_done_callback(lambda future: future.exception())

    # Bookmarks

    async def bookmark(self, table_id: str, device: str) -> int:
        """How many moves a device has read."""
        mark = (bookmarks.c.table_id == _key(table_id)) & (bookmarks.c.device == _key(device))
        rows = await self._select(select(bookmarks.c.moves).where(mark))
        return int(rows[0][0]) if rows else 0

    async def set_bookmark(self, table_id: str, device: str, moves: int) -> None:
        """Does nothing if the table is gone."""
        table_id, device, moves = _key(table_id), _key(device), max(0, min(moves, 2**31 - 1))
        mark = (bookmarks.c.table_id == table_id) & (bookmarks.c.device == device)

        def work(connection: Connection) -> None:
            if connection.scalar(select(tables.c.id).where(tables.c.id == table_id).with_for_update()):
                connection.execute(delete(bookmarks).where(mark))
                connection.execute(insert(bookmarks).values(table_id=table_id, device=device, moves=moves))

        await self._writer.run(work, table_id)

    # Documents

    async def get(self, kind: str, key: str) -> tuple[str, int] | None:
        """A document's body and revision."""
        named = (documents.c.kind == kind) & (documents.c.key == _key(key))
        rows = await self._select(select(documents.c.body, documents.c.revision).where(named))
        return (rows[0].body, rows[0].revision) if rows else None

    async def put(self, kind: str, key: str, body: str, revision: int) -> None:
        """`revision` is the one that was read, or 0 for a new document. `Conflict` if it has moved on."""
        key = _key(key)
        new = self._database.insert_new(documents).values(kind=kind, key=key, body=body, revision=1)
        changed = (
            update(documents)
            .where(documents.c.kind == kind, documents.c.key == key, documents.c.revision == revision)
            .values(body=body, revision=revision + 1)
        )
        statement = (changed if revision else new).returning(documents.c.revision)

        def work(connection: Connection) -> None:
            if not connection.scalar(statement):
                raise Conflict

        await self._writer.run(work, f"{kind} {key}")

    async def remove(self, kind: str, key: str) -> None:
        key = _key(key)
        await self._erase(
            delete(documents).where(documents.c.kind == kind, documents.c.key == key), f"{kind} {key}"
        )

    async def _select(self, statement: Executable) -> list[Any]:
        rows: list[Any] = await self._reader.run(lambda connection: connection.execute(statement).all())
        return rows

    async def _erase(self, statement: Executable, row: str, notice: str | None = None) -> None:
        await self._writer.run(lambda connection: connection.execute(statement).close(), row, notice, True)
