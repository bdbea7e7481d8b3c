"""All the tables of one server. A change is decided, then stored, and only then shown."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Connection, bindparam, select

from revels.bots.writer import Writer
from revels.games.errors import Refusal
from revels.store import Conflict, Store, Unavailable, Writing
from revels.store.schema import classes, series, tables
from revels.tables.errors import Damaged, NoSuchTable, TableError
from revels.tables.model import move_handlers, voting
from revels.tables.model.draft import Draft
from revels.tables.model.keys import Caller
from revels.tables.model.shapes import TableSummary
from revels.tables.model.summary import Summary, listed
from revels.tables.model.table import Table
from revels.tables.runtime.cached_table import CachedTable, read_table, replay
from revels.tables.runtime.capacity import Capacity
from revels.tables.runtime.changes import (
    Recorder,
    as_change,
    erasures_in,
    require_room,
    require_room_for_table,
)
from revels.tables.runtime.expiry import Expiry
from revels.tables.runtime.listing import Listing
from revels.tables.runtime.presence import PresenceTracker
from revels.tables.runtime.scheduler import Scheduler
from revels.tables.runtime.scoring import Scorer, has_scores
from revels.tables.runtime.supervising import class_notice, supervision_of
from revels.tables.runtime.transaction import NotLoaded, Transaction

log = logging.getLogger("revels.tables")
T = TypeVar("T")
IDS_PER_QUERY = 500
SWEEP_SECONDS = 3.0
"""How often idle tables are evicted and the store is polled, in case a notification was lost."""


class Superseded(Exception):
    """A rematch began while a change to the series was waiting its turn."""


class TableService:
    def __init__(
        self, store: Store, capacity: Capacity, expire_days: int | None = None, writer: Writer | None = None
    ) -> None:
        self.writer = writer
        self.store = store
        self.listing = Listing()
        self.scores = Scorer(store)
        self.recorders: list[Recorder] = []
        self.expiry = Expiry(expire_days)
        self.up_since = time.time()
        self.cache: dict[str, CachedTable] = {}
        self.presence = PresenceTracker(store, self.cache, capacity)
        self._capacity = capacity
        self._scheduler = Scheduler(self, queue=2000, writer=writer)
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[None]] = set()
        self._class_revision = store.compile(
            select(classes.c.revision).where(classes.c.id == bindparam("id"))
        )
        self._latest_game = store.compile(select(series.c.latest).where(series.c.id == bindparam("id")))
        store.listeners.append(self._on_notice)

    async def open(self) -> None:
        if self.writer:
            await self.writer.open()
        await self.store.start(self.presence.on_message)
        self.up_since = time.time()
        await self.expiry.load(self.store, self.up_since)
        self.spawn(self._sweep())

    async def close(self) -> None:
        for cached in list(self.cache.values()):
            self._evict(cached)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._scheduler.close()
        if self.writer:
            await self.writer.close()
        self.scores.close()
        await self.store.close()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    # Reading

    async def get(self, table_id: str, *, fresh: bool = False) -> CachedTable:
        """With `fresh`, it holds every move that any server has acknowledged."""
        cached = await self._get_alone(table_id, fresh=fresh)
        if cached.table.rematch:
            await self._link(cached)
        return cached

    async def latest(self, table_id: str) -> CachedTable:
        """The latest game of the series that a table belongs to."""
        cached = await self.get(table_id)
        return cached.latest or cached

    async def _link(self, cached: CachedTable) -> None:
        """Attaches an earlier game to the latest of its series, as that now stands."""
        latest = cached.latest or cached
        if latest is not cached:
            latest = await self._get_alone(latest.table.id, fresh=True)
        while following := latest.table.rematch:
            rows = await self.store.look_up(self._latest_game, id=cached.table.series)
            stored = rows[0][0] if rows else following
            latest = await self._get_alone(stored if stored != latest.table.id else following, fresh=True)
        if not cached.closed:
            cached.follow(latest)

    async def _get_alone(self, table_id: str, *, fresh: bool = False) -> CachedTable:
        if (cached := self.cache.get(table_id)) is None:
            # After a restart a table's players all come back at once, and it need be read only once.
            async with self._loading.setdefault(table_id, asyncio.Lock()):
                if (cached := self.cache.get(table_id)) is None:
                    return await self._load(table_id)
        if fresh:
            # Before the wait too, or the table could be evicted as idle meanwhile.
            cached.last_used = time.monotonic()
            # What was last stored can still be shown while the database is out of reach.
            with contextlib.suppress(Unavailable):
                await self._catch_up(cached)
        cached.last_used = time.monotonic()
        return cached

    async def table(self, table_id: str) -> Table:
        """With no check of who is asking."""
        return (await self.get(table_id, fresh=True)).table

    async def visit(self, table_id: str, caller: Caller) -> Table:
        cached = await self.get(table_id, fresh=True)
        cached.admit(caller)
        return cached.table

    def listed(self, game: Summary, latest: Summary, held_now: list[str]) -> TableSummary:
        return listed(game, latest, held_now, self.up_since, self.expiry.date(latest["updated"]))

    def online(self, table_id: str) -> list[str]:
        """The seats that are connected to any server, without loading the table."""
        cached = self.cache.get(table_id)
        return cached.presence()["online"] if cached else self.presence.online_elsewhere(table_id)

    async def reciting_tables(self, player: str, since: float) -> list[Table]:
        """Those of a player's tables that have changed since then, and await a line by heart."""
        found = []
        own = await self.store.query(lambda db: self.listing.of_player(db, player, latest=True, since=since))
        for summary, _, _ in own:
            with contextlib.suppress(NoSuchTable, Damaged, Unavailable):
                found += [await self.table(summary["id"])] if summary["by_heart"] else []
        return found

    async def _load(self, table_id: str) -> CachedTable:
        try:
            table, receipts = await read_table(self.store, table_id)
        except Damaged as error:
            self.listing.damaged.add(table_id)
            log.error("Table %s…: %s (%s)", table_id[:4], error, type(error.__cause__).__name__)
            raise
        self.listing.damaged.discard(table_id)
        cached = self.cache[table_id] = CachedTable(
            table, receipts, self.expiry, self.writer.host if self.writer else None
        )
        log.debug("Table %s… is loaded, at version %d", table_id[:4], table.version)
        self._scheduler.schedule(cached)
        return cached

    async def _catch_up(self, cached: CachedTable) -> bool:
        """Takes in what transactions and other servers have stored, and tells whether it was anything."""
        before = cached.table
        stored = await self.store.read(before.id, before.version)
        if stored is None:
            log.debug("Table %s… is deleted", before.id[:4])
            self._evict(cached)
            raise NoSuchTable
        if class_id := before.supervision.class_id:
            revisions = await self.store.look_up(self._class_revision, id=class_id)
            if revisions != [(cached.table.supervision.revision,)]:
                supervision = await self.store.query(partial(supervision_of, series_id=before.series))
                cached.advance(cached.table.supervised(supervision), ())
                if not cached.closed:
                    self._scheduler.schedule(cached)
        if unseen := stored[cached.table.version - before.version :]:
            self._advance(cached, *replay(before.id, cached.table, unseen))
        return cached.table is not before

    # Changing

    async def transact(self, work: Callable[[Transaction], T]) -> T:
        """As `Store.write`, for work that may also change tables. They show it once it returns."""
        loaded: dict[str, Table | Damaged] = {}

        def find(table_id: str) -> Table | Damaged | None:
            return cached.table if (cached := self.cache.get(table_id)) else loaded.get(table_id)

        def whole(writing: Writing) -> T:
            tx = Transaction(writing, self.store, self._capacity, self.recorders, find, time.time())
            result = work(tx)
            tx.finish(self.up_since)
            return result

        while True:
            try:
                return await self.store.write(whole)
            except NotLoaded as wanted:
                for table_id in wanted.table_ids:
                    try:
                        with contextlib.suppress(NoSuchTable):
                            loaded[table_id] = (await self._get_alone(table_id)).table
                    except Damaged as error:
                        loaded[table_id] = error

    async def change_series(self, table_id: str, decide: Callable[[Draft], T]) -> T:
        """As `change`, at the latest game of the series that a table belongs to."""

        def if_still_latest(draft: Draft) -> T:
            if draft.table.rematch:
                raise Superseded
            return decide(draft)

        while True:
            with contextlib.suppress(Superseded):
                return await self.change(await self.latest(table_id), if_still_latest)

    async def change(self, cached: CachedTable, decide: Callable[[Draft], T]) -> T:
        """Stores what `decide` adds to a draft. It is asked again if another server got there first.

        It is asked off the event loop while the game says that deciding is slow.
        """

        def decide_and_settle(draft: Draft) -> T:
            result = decide(draft)
            voting.settle(draft, self.up_since)
            move_handlers.play_forced(draft)
            return result

        async with cached.lock:
            while not cached.closed:
                before = cached.table
                draft = Draft(before, time.time(), cached.receipts)
                try:
                    if before.started and before.game.is_slow(before.state):
                        result = await asyncio.to_thread(decide_and_settle, draft)
                    else:
                        result = decide_and_settle(draft)
                except (Refusal, TableError):
                    # Our copy may be stale, so catch up before refusing.
                    if await self._catch_up(cached):
                        continue
                    raise
                try:
                    await self._commit(cached, draft)
                except Conflict:
                    if await self._catch_up(cached) or cached.table is not before:
                        continue
                    raise Damaged(draft.table.version) from None
                except Unavailable:
                    self._note_outage()
                    raise
                return result
        raise NoSuchTable

    async def _commit(self, cached: CachedTable, draft: Draft) -> None:
        table = draft.table
        if draft.deleted:
            await self.transact(lambda tx: tx.delete([table.series]))
        elif draft.events:
            require_room(draft, self._capacity.entries)
            if draft.next_game:
                await self.store.query(partial(require_room_for_table, limit=self._capacity.tables))
            erasures = {}
            if draft.erasures or draft.rewrites:
                erasures = await asyncio.to_thread(erasures_in, await self.store.read(table.id) or [], draft)
            next_game = as_change(draft.next_game, None, self.recorders) if draft.next_game else None
            await self.store.append(as_change(draft, erasures, self.recorders), next_game)
            self._advance(cached, table, {draft.receipt} if draft.receipt else set())
            if table.outcome and not draft.before.outcome and has_scores(table.game):
                self.spawn(self.scores.on_game_over(table))

    def _advance(self, cached: CachedTable, table: Table, receipts: set[str]) -> None:
        # A reader may have folded this very entry from the store while its append was returning.
        if table.version > cached.table.version and not cached.closed:
            cached.advance(table, receipts)
            self._scheduler.schedule(cached)
            if table.rematch and not cached.latest:
                for earlier in (cached, *cached.earlier):
                    self.spawn(self._refresh(earlier))

    def _evict(self, cached: CachedTable) -> None:
        if self.cache.get(cached.table.id) is cached:
            del self.cache[cached.table.id]
        cached.closed = True
        cached.notify()
        cached.unfollow()
        self._scheduler.cancel(cached)
        for earlier in list(cached.earlier):
            self._evict(earlier)

    def _note_outage(self) -> None:
        """Time without the store counts as downtime, so clocks start again."""
        self.up_since = time.time()

    # Keeping up with transactions and other servers

    async def _on_notice(self, notice: str) -> None:
        if cached := self.cache.get(notice):
            await self._refresh(cached)
        elif notice.startswith(class_notice("")):
            own = [
                c for c in self.cache.values() if class_notice(c.table.supervision.class_id or "") == notice
            ]
            await asyncio.gather(*map(self._refresh, own))

    async def _refresh(self, cached: CachedTable) -> None:
        with contextlib.suppress(TableError, Unavailable):
            await self._catch_up(cached)
            if cached.table.rematch:
                await self._link(cached)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(min(SWEEP_SECONDS, self._capacity.idle_seconds))
            now = time.monotonic()
            for cached in list(self.cache.values()):
                busy = cached.watchers or cached.earlier or cached.bot or cached.lock.locked()
                if not busy and now - cached.last_used > self._capacity.idle_seconds:
                    self._evict(cached)
                    log.debug("Table %s… is idle, and has left memory", cached.table.id[:4])
            cache = list(self.cache.values())
            self.presence.renew()
            try:
                behind = await self.store.query(partial(_behind, [cached.table for cached in cache]))
            except Unavailable:
                self._note_outage()
                continue
            for cached in cache:
                if cached.table.current.rematch is not None or cached.table.id in behind:
                    await self._refresh(cached)


def _behind(cached: list[Table], db: Connection) -> set[str]:
    """The ids of those that have changed in the database, or whose class has."""
    behind = set()
    for start in range(0, len(cached), IDS_PER_QUERY):
        some = cached[start : start + IDS_PER_QUERY]
        versions = select(tables.c.id, tables.c.version).where(tables.c.id.in_([table.id for table in some]))
        class_ids = {table.supervision.class_id for table in some}
        revisions = select(classes.c.id, classes.c.revision).where(classes.c.id.in_(class_ids - {None}))
        stored = {None: 0, **dict(db.execute(versions.union_all(revisions)).all())}
        for table in some:
            supervision = table.supervision
            if (stored.get(table.id), stored.get(supervision.class_id)) != (
                table.version,
                supervision.revision,
            ):
                behind.add(table.id)
    return behind
