"""All the tables of one server. A change is decided, then stored, and only then shown."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from revels.bots.writer import Writer
from revels.games.errors import Refusal
from revels.store import Conflict, Store, Unavailable
from revels.tables.errors import Damaged, NoSuchTable, OverLimit, TableError
from revels.tables.model import voting
from revels.tables.model.draft import Draft
from revels.tables.model.erasing import rewritten
from revels.tables.model.keys import Caller
from revels.tables.model.shapes import TableSummary
from revels.tables.model.summary import Summary, listed
from revels.tables.model.table import Table
from revels.tables.runtime.cached_table import CachedTable, read_table, replay
from revels.tables.runtime.capacity import Capacity
from revels.tables.runtime.changes import as_change, require_room
from revels.tables.runtime.expiry import Expiry
from revels.tables.runtime.listing import Listing
from revels.tables.runtime.presence import PresenceTracker
from revels.tables.runtime.scheduler import Scheduler
from revels.tables.runtime.scoring import Scorer, has_scores

log = logging.getLogger("revels.tables")
T = TypeVar("T")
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
        self.listing = Listing(store)
        self.scores = Scorer(store)
        self.on_game_over: list[Callable[[Table], Coroutine[Any, Any, None]]] = []
        """Each is run in the background, by the server that stores a game's last move."""
        self.expiry = Expiry(expire_days)
        self.up_since = time.time()
        self.cache: dict[str, CachedTable] = {}
        self.presence = PresenceTracker(store, self.cache, capacity)
        self._capacity = capacity
        self._scheduler = Scheduler(self, queue=2000, writer=writer)
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[None]] = set()

    async def open(self) -> None:
        if self.writer:
            await self.writer.open()
        await self.store.start(self._on_remote_change, self.presence.on_message)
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
            stored = await self.store.latest(cached.table.series)
            latest = await self._get_alone(
                stored if stored != latest.table.id and stored else following, fresh=True
            )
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

    async def reciting_tables(self, player: str) -> list[Table]:
        """The tables at which a player has a seat, and at which a line is awaited by heart."""
        tables = []
        for summary, _, _ in await self.listing.of_player(player, latest=True):
            with contextlib.suppress(NoSuchTable, Damaged, Unavailable):
                tables += [await self.table(summary["id"])] if summary["by_heart"] else []
        return tables

    async def _load(self, table_id: str) -> CachedTable:
        try:
            table, receipts = await read_table(self.store, table_id)
        except Damaged as error:
            self.listing.damaged.add(table_id)
            log.error("Table %s…: %s (%s)", table_id[:4], error, type(error.__cause__).__name__)
            raise
        cached = self.cache[table_id] = CachedTable(
            table, receipts, self.expiry, self.writer.host if self.writer else None
        )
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
        await self._require_room_for_table()
        await self.store.create(as_change(draft))
        log.debug("Table %s… is made, for %s", draft.table.id[:4], draft.table.game.name)
        return draft.table.id

    async def _require_room_for_table(self) -> None:
        if await self.store.count() >= self._capacity.tables:
            raise OverLimit(
                f"This server holds its limit of {self._capacity.tables:,} tables. Delete an old one."
            )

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
        table, was_over = draft.table, cached.table.outcome is not None
        if draft.deleted:
            await self.delete(table.series)
        elif draft.events:
            require_room(draft, self._capacity.entries)
            if draft.next_game:
                await self._require_room_for_table()
            erasures = {}
            if draft.erasures:
                stored = await self.store.read(table.id) or []
                erasures = await asyncio.to_thread(rewritten, stored, draft.erasures)
            elif draft.rewrite:
                erasures = await asyncio.to_thread(draft.rewrite, await self.store.read(table.id) or [])
            next_game = as_change(draft.next_game) if draft.next_game else None
            await self.store.append(as_change(draft, erasures), next_game)
            self._advance(cached, table, {draft.receipt} if draft.receipt else set())
            if not was_over and table.outcome:
                if has_scores(table.game):
                    self.spawn(self.scores.on_game_over(table))
                for listener in self.on_game_over:
                    self.spawn(listener(table))

    def _advance(self, cached: CachedTable, table: Table, receipts: set[str]) -> None:
        # A reader may have folded this very entry from the store while its append was returning.
        if table.version > cached.table.version and not cached.closed:
            cached.advance(table, receipts)
            self._scheduler.schedule(cached)
            if table.rematch and not cached.latest:
                for earlier in (cached, *cached.earlier):
                    self.spawn(self._refresh(earlier))

    async def delete(
        self,
        *series_ids: str,
        document: tuple[str, str] | None = None,
        unchanged_since: float | None = None,
        rewrite: bool = True,
    ) -> None:
        """As `Store.delete`."""
        deleted = await self.store.delete(
            *series_ids, document=document, unchanged_since=unchanged_since, rewrite=rewrite
        )
        for table_id in deleted:
            log.debug("Table %s… is deleted", table_id[:4])
            self.listing.damaged.discard(table_id)
            if cached := self.cache.get(table_id):
                self._evict(cached)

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

    # Keeping up with other servers

    def _on_remote_change(self, table_id: str) -> None:
        if cached := self.cache.get(table_id):
            self.spawn(self._refresh(cached))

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
                versions = await self.store.versions([cached.table.id for cached in cache])
            except Unavailable:
                self._note_outage()
                continue
            for cached in cache:
                unlinked = cached.table.current.rematch is not None
                if unlinked or versions.get(cached.table.id, cached.table.version + 1) > cached.table.version:
                    await self._refresh(cached)
