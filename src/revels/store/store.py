"""The open database: transactions, snapshots, and the quick paths that every move takes."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, bindparam, select

from revels.store.address import parse
from revels.store.database import Database, execute_raw
from revels.store.errors import StoreError, Unavailable
from revels.store.group_commit import DatabaseThread, Writing
from revels.store.log_writer import Change, LogWriter
from revels.store.schema import entries, storable, tables
from revels.store.sqlite import SQLite

T = TypeVar("T")
MAX_NOTICE_BYTES = 7999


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


class Store:
    """Every method runs off the event loop, and raises `Unavailable` if the database fails.

    A write that has returned is on the disk. One that raised `Unavailable` is whole or absent: almost
    always absent, but the answer to a commit can be lost on its way.
    """

    def __init__(self, url: str) -> None:
        """Connects and migrates, or raises `StoreError`."""
        self._database = database = locate(url)
        database.prepare()
        self.name = database.name
        self.shared = not isinstance(database, SQLite)
        self.logs = LogWriter(database)
        self.listeners: list[Callable[[str], Awaitable[None]]] = []
        """Given each of `Writing.notices` after its commit, on this server and on the others."""
        self._server = secrets.token_hex(4)
        self._telling: set[asyncio.Task[None]] = set()
        later = (entries.c.table_id == tables.c.id) & (entries.c.version > bindparam("after"))
        self._read_after = database.compile(
            select(tables.c.version, entries.c.version, entries.c.body)
            .select_from(tables.outerjoin(entries, later))
            .where(tables.c.id == bindparam("table_id"))
        )
        self.compile = database.compile

    async def start(self, on_message: Callable[[str, str], None] = lambda table_id, payload: None) -> None:
        """`on_message` is called on the event loop with what other servers `publish`."""
        loop = asyncio.get_running_loop()

        def on_notice(text: str) -> None:
            server, _, rest = text.partition(" ")
            notice, has_payload, payload = rest.partition(" ")
            with suppress(RuntimeError):  # The loop has closed.
                if server != self._server and has_payload:
                    loop.call_soon_threadsafe(on_message, notice, payload)
                elif server != self._server:
                    loop.call_soon_threadsafe(self._tell, [notice])

        self._writer = DatabaseThread(self._database, sender=self._server)
        self._reader, self._queries = DatabaseThread(self._database), DatabaseThread(self._database)
        self._stop_listening = await asyncio.to_thread(self._database.listen, on_notice)

    async def close(self) -> None:
        self._stop_listening()
        for thread in (self._queries, self._reader, self._writer):
            await thread.close()

    def _tell(self, notices: Iterable[str]) -> asyncio.Task[None]:
        async def tell() -> None:
            for notice in notices:
                for listener in self.listeners:
                    # Listeners also poll, so they catch up once the database answers.
                    with suppress(Unavailable):
                        await listener(notice)

        self._telling.add(task := asyncio.create_task(tell()))
        task.add_done_callback(self._telling.discard)
        return task

    async def query(self, work: Callable[[Connection], T]) -> T:
        """Runs `work` on the database as it stands at one moment. No move waits for it."""
        result: T = await self._queries.run(lambda reading: work(reading.db), alone=True)
        return result

    async def write(self, work: Callable[[Writing], T]) -> T:
        """Runs `work` as one transaction, while no server writes anything else. An exception undoes it.

        It may be run twice, so it must change nothing but the database. Every move waits for it.
        """
        result, notices = await self._writer.run(lambda each: (work(each), each.notices), alone=True)
        await asyncio.shield(self._tell(dict.fromkeys(notices)))
        return result  # type: ignore[no-any-return]

    async def look_up(self, sql: str, **values: object) -> list[Any]:
        """The rows of a quick statement from `compile`, ahead of any `query`."""
        rows: list[Any] = await self._reader.run(lambda each: execute_raw(each.db, sql, values).fetchall())
        return rows

    async def append(self, change: Change, next_game: Change | None = None) -> None:
        """As `LogWriter.append`. Servers do this side by side, and only the others are told."""

        def work(writing: Writing) -> None:
            self.logs.append(writing.db, change, next_game)
            writing.notices.append(change.table_id)
            writing.erases = bool(change.erasures)

        await self._writer.run(work, row=change.table_id)

    async def read(self, table_id: str, after: int = 0) -> list[str] | None:
        """As `log`."""
        found: list[str] | None = await self._reader.run(lambda each: self.log(each.db, table_id, after))
        return found

    def log(self, db: Connection, table_id: str, after: int = 0) -> list[str] | None:
        """The entries with versions above `after`, in order; None if there is no such table.

        The first missing or corrupt entry reads as an empty string, so that it cannot be skipped unnoticed.
        """
        rows = execute_raw(db, self._read_after, {"table_id": storable(table_id), "after": after}).fetchall()
        if not rows:
            return None
        bodies = {version: body for _, version, body in rows}
        last = min(rows[0][0], after + len(rows) + 1)
        return [bodies.get(version, "") for version in range(after + 1, last + 1)]

    def publish(self, table_id: str, payload: str) -> None:
        """Tells the other servers something that is not stored. It may be lost, and is if over 7 kB."""
        notice = f"{table_id} {payload}"
        if self.shared and len(f"{self._server} {notice}".encode()) <= MAX_NOTICE_BYTES:
            sent = self._writer.run(lambda writing: writing.notices.append(notice))
            sent.add_done_callback(lambda future: future.exception())
