"""All the tables of one server. A change is decided, then stored, and only then shown."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from revels.games.errors import Refusal
from revels.store import Conflict, Store, Unavailable
from revels.tables.errors import Damaged, NoSuchTable, OverLimit, TableError
from revels.tables.model import creation, voting
from revels.tables.model.draft import Draft
from revels.tables.model.erasing import rewritten
from revels.tables.model.events import Entry, Rematched, Said
from revels.tables.model.keys import Caller, is_table_id
from revels.tables.model.shapes import TalkLine
from revels.tables.model.table import Table
from revels.tables.runtime.cache import CachedTable, replay
from revels.tables.runtime.capacity import Capacity
from revels.tables.runtime.presence import PresenceTracker
from revels.tables.runtime.scheduler import Scheduler
from revels.tables.runtime.workers import WorkerPool

log = logging.getLogger("revels.tables")
T = TypeVar("T")
SWEEP_SECONDS = 3.0
"""How often idle tables are evicted and the store is polled, in case a notification was lost."""
LONG_LOG = 20_000
"""A log with more characters than this is folded off the event loop."""


class TableService:
    def __init__(self, store: Store, capacity: Capacity) -> None:
        self.store = store
        self.workers = WorkerPool("coach", queue=32)
        self.up_since = time.time()
        self.cache: dict[str, CachedTable] = {}
        self.presence = PresenceTracker(store, self.cache, capacity)
        self._capacity = capacity
        self._scheduler = Scheduler(self, queue=2000)
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[None]] = set()

    async def open(self) -> None:
        await self.store.start(self._on_remote_change, self.presence.on_message)
        self.up_since = time.time()
        self.spawn(self._sweep())

    async def close(self) -> None:
        for cached in list(self.cache.values()):
            self._evict(cached)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._scheduler.close()
        self.workers.close()
        await self.store.close()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    # Reading

    async def get(self, table_id: str, *, fresh: bool = False) -> CachedTable:
        """With `fresh`, it holds every move that any server has acknowledged."""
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

    async def tables_of(self, device: str) -> list[Table]:
        tables = []
        for table_id in await self.store.tables_of(device):
            with contextlib.suppress(NoSuchTable, Damaged, Unavailable):
                if (table := await self.table(table_id)).held(Caller(device=device)):
                    tables.append(table)
        return sorted(tables, key=lambda table: table.now.at, reverse=True)

    async def talk(self, table_id: str, before: int | None, limit: int) -> list[TalkLine]:
        def earlier(log: list[str]) -> list[TalkLine]:
            events = (event for stored in log for event in Entry.model_validate_json(stored).events)
            said = [event for event in events if isinstance(event, Said)]
            return [event.line() for event in said if before is None or event.id < before][-limit:]

        stored = await self.store.read(table_id) or []
        return await self.workers.run(lambda: earlier(stored))

    async def _load(self, table_id: str) -> CachedTable:
        stored = await self.store.read(table_id) if is_table_id(table_id) else None
        if stored is None:
            raise NoSuchTable
        try:
            if sum(map(len, stored)) > LONG_LOG:
                table, receipts = await asyncio.to_thread(replay, table_id, None, stored)
            else:
                table, receipts = replay(table_id, None, stored)
        except Damaged as error:
            log.error("Table %s…: %s (%s)", table_id[:4], error, type(error.__cause__).__name__)
            raise
        cached = self.cache[table_id] = CachedTable(table, receipts)
        log.debug("Table %s… is loaded, at version %d", table_id[:4], table.version)
        self._scheduler.schedule(cached)
        return cached

    async def _catch_up(self, cached: CachedTable) -> bool:
        """Folds in what other servers have stored, and tells whether the table has moved on."""
        before = cached.table
        stored = await self.store.read(before.id, before.version)
        if stored is None:
            self._evict(cached)
            raise NoSuchTable
        if unseen := stored[cached.table.version - before.version :]:
            self._advance(cached, *replay(before.id, cached.table, unseen))
        return cached.table is not before

    # Changing

    async def create(self, draft: Draft) -> str:
        """Stores the first entry of a table, from `creation`."""
        if await self.store.count() >= self._capacity.tables:
            raise OverLimit(
                f"This server holds its limit of {self._capacity.tables:,} tables. Delete an old one."
            )
        await self.store.create(draft.table.id, draft.entry(), draft.devices)
        log.debug("Table %s… is made, for %s", draft.table.id[:4], draft.table.game.name)
        return draft.table.id

    async def change(self, cached: CachedTable, decide: Callable[[Draft], T], *, slow: bool = False) -> T:
        """Stores what `decide` adds to a draft. It is asked again if another server got there first.

        A `slow` one is asked off the event loop.
        """
        async with cached.lock:
            while not cached.closed:
                before = cached.table
                draft = Draft(before, time.time(), cached.receipts)
                try:
                    result = await asyncio.to_thread(decide, draft) if slow else decide(draft)
                    voting.settle(draft, self.up_since)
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
            await self.delete(table.id)
        elif draft.events:
            deleting = any(vote.question.kind == "delete" for vote in table.votes)
            if table.version > self._capacity.entries and not deleting:
                raise OverLimit(
                    f"This table has reached its limit of {self._capacity.entries:,} moves and remarks. "
                    "Its record can be taken up at a new table."
                )
            erasures = {}
            if draft.erasures:
                stored = await self.store.read(table.id) or []
                erasures = await asyncio.to_thread(rewritten, stored, draft.erasures)
            await self.store.append(
                table.id, table.version, draft.entry(), devices=draft.devices, erasures=erasures
            )
            self._advance(cached, table, {draft.receipt} if draft.receipt else set())

    def _advance(self, cached: CachedTable, table: Table, receipts: set[str]) -> None:
        # A reader may have folded this very entry from the store while its append was returning.
        if table.version > cached.table.version and not cached.closed:
            cached.advance(table, receipts)
            self._scheduler.schedule(cached)

    async def rematch(self, cached: CachedTable, caller: Caller) -> None:
        table = await self.table(cached.table.id)
        table.acting(caller)
        if table.rematch:
            return
        made = await self.create(creation.rematch(table))

        def link(draft: Draft) -> None:
            if draft.table.rematch is None:
                draft.add(Rematched(table=made))

        await self.change(cached, link)
        if cached.table.rematch != made:
            await self.delete(made)

    async def delete(self, table_id: str) -> None:
        await self.store.delete(table_id)
        log.debug("Table %s… is deleted", table_id[:4])
        if cached := self.cache.get(table_id):
            self._evict(cached)

    def _evict(self, cached: CachedTable) -> None:
        if self.cache.get(cached.table.id) is cached:
            del self.cache[cached.table.id]
        cached.closed = True
        cached.notify()
        self._scheduler.cancel(cached)

    def _note_outage(self) -> None:
        """Time without the store counts as downtime, so clocks start again."""
        self.up_since = time.time()

    # Keeping up with other servers

    def _on_remote_change(self, table_id: str) -> None:
        if cached := self.cache.get(table_id):
            self.spawn(self._refresh(cached))

    async def _refresh(self, cached: CachedTable) -> None:
        with contextlib.suppress(TableError, Unavailable):
            await self._catch_up(cached)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(min(SWEEP_SECONDS, self._capacity.idle_seconds))
            now = time.monotonic()
            for cached in list(self.cache.values()):
                busy = cached.watchers or cached.bot or cached.lock.locked()
                if not busy and now - cached.last_used > self._capacity.idle_seconds:
                    self._evict(cached)
                    log.debug("Table %s… is idle, and has left memory", cached.table.id[:4])
            cache = list(self.cache.values())
            self.presence.renew()
            try:
                versions = await self.store.versions([cached.table.id for cached in cache])
            except Unavailable:
                self._note_outage()
                continue
            for cached in cache:
                if versions.get(cached.table.id, cached.table.version + 1) > cached.table.version:
                    await self._refresh(cached)
