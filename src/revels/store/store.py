"""Everything that is stored: tables' logs and summaries, bookmarks and documents, on either database."""

import asyncio
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Executable, bindparam, delete, func, insert, select, update

from revels.store.address import parse
from revels.store.database import Database, execute_raw
from revels.store.errors import Conflict, StoreError
from revels.store.group_commit import DatabaseThread
from revels.store.log_writer import Change, LogWriter, delete_series
from revels.store.players import PlayerStore
from revels.store.schema import bookmarks, documents, entries, holders, series, summaries, tables
from revels.store.sqlite import SQLite

MAX_NOTICE_BYTES = 7999
IDS_PER_QUERY = 500
PLAYERS = "players"
"""Stands in a notice in place of a table's id, when devices have changed hands."""
TABLE_BY_KEY, KEY_BY_TABLE = "share", "shared"
"""The two kinds of document that make a link to a table's playscript. They are deleted with the table."""
SCORES = "scores"
"""The kind of document that holds a finished game's scores, by table. It too is deleted with the table."""
TAKEN_UP = "taken-up"
"""The kind of document that names the table at which a full one goes on. It goes with either."""
LESSON_BY_SERIES = "lesson-of"
"""The kind of document that names a series' class and lesson. It goes with the series' first table."""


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


def _checked(change: Change) -> Change:
    return replace(change, holders=[_key(player) for player in change.holders]) if change.holders else change


class Listed(NamedTuple):
    """A table as a list needs it."""

    id: str
    series: str
    latest: str
    summary: str
    """Empty if none has been written yet."""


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
        self.on_players_changed: Callable[[], None] = lambda: None
        """Called on the event loop when another server has signed a device in or out."""
        self._logs = LogWriter(database)
        later = (entries.c.table_id == tables.c.id) & (entries.c.version > bindparam("after"))
        self._read_after = database.compile(
            select(tables.c.version, entries.c.version, entries.c.body)
            .select_from(tables.outerjoin(entries, later))
            .where(tables.c.id == bindparam("table_id"))
        )

    async def start(self, on_change: Callable[[str], None], on_message: Callable[[str, str], None]) -> None:
        """Both are called on the event loop with a table's id, for what other servers do."""
        loop = asyncio.get_running_loop()

        def on_notice(notice: str) -> None:
            server, _, rest = notice.partition(" ")
            table_id, has_payload, payload = rest.partition(" ")
            with suppress(RuntimeError):  # The loop has closed.
                if server != self._server and has_payload:
                    loop.call_soon_threadsafe(on_message, table_id, payload)
                elif server != self._server and table_id == PLAYERS:
                    loop.call_soon_threadsafe(self.on_players_changed)
                elif server != self._server:
                    loop.call_soon_threadsafe(on_change, table_id)

        self._writer = DatabaseThread(self._database, writes=True)
        self._reader = DatabaseThread(self._database, writes=False)
        self.players = PlayerStore(self._database, self._reader, self._writer, f"{self._server} {PLAYERS}")
        self._stop_listening = await asyncio.to_thread(self._database.listen, on_notice)

    async def close(self) -> None:
        self._stop_listening()
        await self._reader.close()
        await self._writer.close()

    # Tables

    async def create(self, first: Change) -> None:
        """Starts a series, with its first game's log at version 1. `Conflict` if the id is taken."""
        await self._writer.run(lambda c: self._logs.create(c, _checked(first)), first.table_id)

    async def append(self, change: Change, next_game: Change | None = None) -> None:
        """All or nothing. `Conflict` unless the table exists and its last version is the one before.

        `next_game` starts the log of a new table, which becomes the latest of this one's series.
        """

        def work(connection: Connection) -> None:
            if next_game:
                self._logs.continue_series(connection, _checked(change), _checked(next_game))
            else:
                self._logs.append(connection, _checked(change))

        notice = f"{self._server} {change.table_id}"
        await self._writer.run(
            work, change.table_id, notice, bool(change.erasures) and not change.more_to_erase
        )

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

    async def count(self) -> int:
        return int((await self._select(select(func.count()).select_from(tables)))[0][0])

    def publish(self, table_id: str, payload: str) -> None:
        """Tells the other servers something that is not stored. It may be lost, and is if over 7 kB."""
        notice = f"{self._server} {table_id} {payload}"
        if self.shared and len(notice.encode()) <= MAX_NOTICE_BYTES:
            sent = self._writer.run(lambda _: None, table_id, notice)
            sent.add_done_callback(lambda future: future.exception())

    # Series

    async def latest(self, series_id: str) -> str | None:
        """The id of a series' latest game."""
        rows = await self._select(select(series.c.latest).where(series.c.id == _key(series_id)))
        return rows[0].latest if rows else None

    async def games_of(self, series_id: str) -> list[Listed]:
        """The first game first."""
        return await self._listed(tables.c.series == _key(series_id), tables.c.number)

    async def latest_games(self, series_ids: Iterable[str]) -> list[Listed]:
        wanted = series.c.id.in_([_key(series_id) for series_id in series_ids])
        return await self._listed(wanted & (tables.c.id == series.c.latest))

    async def tables_of(self, player: str, limit: int = 50, *, latest: bool = False) -> list[Listed]:
        """The games, or the `latest` games, of each series in whose latest game a player has held a seat.

        The most lately changed come first.
        """
        held = select(holders.c.table_id).where(holders.c.device == _key(player))
        order = (tables.c.changed.desc(), tables.c.number.desc())
        in_series = tables.c.id == series.c.latest if latest else tables.c.series == series.c.id
        ids = select(tables.c.id).join(series, in_series).where(series.c.latest.in_(held))
        return await self._listed(tables.c.id.in_(ids.order_by(*order).limit(limit).correlate(None)), *order)

    async def series_of(self, player: str) -> list[str]:
        """Every series in any game of which a player has held a seat."""
        held = select(tables.c.series).join(holders).where(holders.c.device == _key(player))
        return [row.series for row in await self._select(held.distinct())]

    async def _listed(self, which: ColumnElement[bool], *order: ColumnElement[Any]) -> list[Listed]:
        columns = select(tables.c.id, tables.c.series, series.c.latest, summaries.c.body)
        joined = tables.join(series, tables.c.series == series.c.id).join(summaries)
        rows = await self._select(columns.select_from(joined).where(which).order_by(*order))
        return [Listed(*row) for row in rows]

    async def set_summary(self, table_id: str, version: int, summary: str, due: float | None) -> None:
        """Does nothing unless the table is still at that version."""
        unchanged = select(tables.c.id).where(tables.c.id == table_id, tables.c.version == version)

        def work(connection: Connection) -> None:
            if connection.scalar(unchanged.with_for_update()):
                row = update(summaries).where(summaries.c.table_id == table_id)
                connection.execute(row.values(body=summary, due=due))

        await self._writer.run(work, table_id)

    async def due(self, now: float) -> list[str]:
        """The tables whose `Change.due` has passed."""
        rows = await self._select(select(summaries.c.table_id).where(summaries.c.due <= now))
        return [row.table_id for row in rows]

    async def unchanged_series(self, since: float) -> list[str]:
        """Some of the series in which no game has changed since then."""
        grouped = select(tables.c.series).group_by(tables.c.series)
        rows = await self._select(grouped.having(func.max(tables.c.changed) <= since).limit(IDS_PER_QUERY))
        return [row.series for row in rows]

    async def delete(
        self,
        *series_ids: str,
        document: tuple[str, str] | None = None,
        unchanged_since: float | None = None,
        rewrite: bool = True,
    ) -> list[str]:
        """Erases whole series, and a document with them, rewriting the file at most once.

        Gives the ids of their tables. With `unchanged_since`, a series that has changed since is spared.
        A caller that goes on to erase something else turns `rewrite` off, and that erasure does it.
        """
        ids, deleted = sorted(_key(series_id) for series_id in series_ids), list[str]()

        def work(connection: Connection) -> None:
            deleted[:] = delete_series(connection, ids, unchanged_since)
            by_key = ((kind, documents.c.key) for kind in (KEY_BY_TABLE, SCORES, LESSON_BY_SERIES, TAKEN_UP))
            by_body = ((kind, documents.c.body) for kind in (TABLE_BY_KEY, TAKEN_UP))
            for link, table_id in (*by_key, *by_body):
                connection.execute(delete(documents).where(documents.c.kind == link, table_id.in_(deleted)))
            if document:
                kind, key = document
                connection.execute(delete(documents).filter_by(kind=kind, key=_key(key)))
            self._database.notify(connection, [f"{self._server} {table_id}" for table_id in deleted])

        await self._writer.run(work, min(ids, default=""), erases=rewrite)
        return deleted

    # Bookmarks

    async def bookmark(self, table_id: str, player: str) -> int:
        """How many moves a player has read."""
        mark = (bookmarks.c.table_id == _key(table_id)) & (bookmarks.c.device == _key(player))
        rows = await self._select(select(bookmarks.c.moves).where(mark))
        return int(rows[0][0]) if rows else 0

    async def set_bookmark(self, table_id: str, player: str, moves: int) -> None:
        """Does nothing if the table is gone."""
        table_id, player, moves = _key(table_id), _key(player), max(0, min(moves, 2**31 - 1))
        mark = (bookmarks.c.table_id == table_id) & (bookmarks.c.device == player)

        def work(connection: Connection) -> None:
            if connection.scalar(select(tables.c.id).where(tables.c.id == table_id).with_for_update()):
                connection.execute(delete(bookmarks).where(mark))
                connection.execute(insert(bookmarks).values(table_id=table_id, device=player, moves=moves))

        await self._writer.run(work, table_id)

    # Documents

    async def get(self, kind: str, key: str) -> tuple[str, int] | None:
        """A document's body and revision."""
        named = (documents.c.kind == kind) & (documents.c.key == _key(key))
        rows = await self._select(select(documents.c.body, documents.c.revision).where(named))
        return (rows[0].body, rows[0].revision) if rows else None

    async def get_many(self, kind: str, keys: Iterable[str]) -> dict[str, str]:
        """The bodies of those that exist, by key."""
        wanted = [_key(key) for key in keys]
        found: dict[str, str] = {}
        for start in range(0, len(wanted), IDS_PER_QUERY):
            some = (documents.c.kind == kind) & documents.c.key.in_(wanted[start : start + IDS_PER_QUERY])
            rows = await self._select(select(documents.c.key, documents.c.body).where(some))
            found.update((key, body) for key, body in rows)
        return found

    async def put_for_table(self, kind: str, table_id: str, body: str) -> None:
        """Makes a document that is deleted with a table. Does nothing if it exists, or the table does not."""
        row = {"kind": kind, "key": table_id, "revision": 1, "body": body}

        def work(connection: Connection) -> None:
            if connection.scalar(select(tables.c.id).where(tables.c.id == table_id).with_for_update()):
                connection.execute(self._database.insert_new(documents).values(row))

        await self._writer.run(work, table_id)

    async def put(self, kind: str, key: str, body: str, revision: int) -> None:
        """`revision` is the one that was read, or 0 for a new document. `Conflict` if it has moved on."""
        key = _key(key)
        new = self._database.insert_new(documents).values(kind=kind, key=key, body=body, revision=1)
        changed = (
            update(documents)
            .where(documents.c.kind == kind, documents.c.key == key, documents.c.revision == revision)
            .values(body=body, revision=revision + 1)
        )
        # Not RETURNING, which the SQLite of RHEL 9 lacks.
        statement = (changed if revision else new).execution_options(preserve_rowcount=True)

        def work(connection: Connection) -> None:
            if not connection.execute(statement).rowcount:
                raise Conflict

        await self._writer.run(work, f"{kind} {key}")

    async def remove(self, kind: str, key: str) -> None:
        key = _key(key)
        await self._erase(
            delete(documents).where(documents.c.kind == kind, documents.c.key == key), f"{kind} {key}"
        )

    async def scrub(self) -> None:
        """Leaves no trace in the file of what documents held before they were last changed."""
        await self._writer.run(lambda _: None, "", None, True)

    async def _select(self, statement: Executable) -> list[Any]:
        rows: list[Any] = await self._reader.run(lambda connection: connection.execute(statement).all())
        return rows

    async def _erase(self, statement: Executable, row: str, notice: str | None = None) -> None:
        await self._writer.run(lambda connection: connection.execute(statement).close(), row, notice, True)
