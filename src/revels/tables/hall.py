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
from revels.tables import making, voting
from revels.tables.capacity import Capacity
from revels.tables.draft import Draft
from revels.tables.erasing import rewritten
from revels.tables.errors import Damaged, NoSuchTable, OverLimit, TableError
from revels.tables.events import Entry, Rematched, Said
from revels.tables.keys import Asker, is_table_id
from revels.tables.prompting import Prompter
from revels.tables.room import Room, replayed
from revels.tables.shapes import TalkLine
from revels.tables.table import Table
from revels.tables.thinkers import Thinkers
from revels.tables.usher import Usher

log = logging.getLogger("revels.tables")
T = TypeVar("T")
ROUNDS_EVERY = 3.0
"""Seconds between looks at the store, which heal a lost notification."""
LONG_LOG = 20_000
"""A log with more characters than this is folded off the event loop."""


class Hall:
    def __init__(self, store: Store, capacity: Capacity) -> None:
        self.store = store
        self.thinkers = Thinkers("coach", queue=32)
        self.awake = time.time()
        self.rooms: dict[str, Room] = {}
        self.usher = Usher(store, self.rooms, capacity)
        self._capacity = capacity
        self._prompter = Prompter(self, queue=2000)
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._tasks: set[asyncio.Task[None]] = set()

    async def open(self) -> None:
        await self.store.start(self._changed_elsewhere, self.usher.overhear)
        self.awake = time.time()
        self.spawn(self._do_rounds())

    async def close(self) -> None:
        for room in list(self.rooms.values()):
            self._forget(room)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._prompter.close()
        self.thinkers.close()
        await self.store.close()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    # Reading

    async def room(self, table_id: str, *, fresh: bool = False) -> Room:
        """With `fresh`, it holds every move that any server has acknowledged."""
        if (room := self.rooms.get(table_id)) is None:
            # After a restart a table's players all come back at once, and it need be read only once.
            async with self._loading.setdefault(table_id, asyncio.Lock()):
                if (room := self.rooms.get(table_id)) is None:
                    return await self._load(table_id)
        if fresh:
            # Before the wait too, or the room could be let go as idle meanwhile.
            room.touched = time.monotonic()
            # What was last stored can still be shown while the database is out of reach.
            with contextlib.suppress(Unavailable):
                await self._catch_up(room)
        room.touched = time.monotonic()
        return room

    async def table(self, table_id: str) -> Table:
        """With no check of who is asking."""
        return (await self.room(table_id, fresh=True)).table

    async def visit(self, table_id: str, asker: Asker) -> Table:
        room = await self.room(table_id, fresh=True)
        room.admit(asker)
        return room.table

    async def tables_of(self, device: str) -> list[Table]:
        tables = []
        for table_id in await self.store.tables_of(device):
            with contextlib.suppress(NoSuchTable, Damaged, Unavailable):
                if (table := await self.table(table_id)).held(Asker(device=device)):
                    tables.append(table)
        return sorted(tables, key=lambda table: table.now.at, reverse=True)

    async def talk(self, table_id: str, before: int | None, limit: int) -> list[TalkLine]:
        def earlier(log: list[str]) -> list[TalkLine]:
            events = (event for stored in log for event in Entry.model_validate_json(stored).events)
            said = [event for event in events if isinstance(event, Said)]
            return [event.line() for event in said if before is None or event.id < before][-limit:]

        stored = await self.store.read(table_id) or []
        return await self.thinkers.run(lambda: earlier(stored))

    async def _load(self, table_id: str) -> Room:
        stored = await self.store.read(table_id) if is_table_id(table_id) else None
        if stored is None:
            raise NoSuchTable
        try:
            if sum(map(len, stored)) > LONG_LOG:
                table, receipts = await asyncio.to_thread(replayed, table_id, None, stored)
            else:
                table, receipts = replayed(table_id, None, stored)
        except Damaged as error:
            log.error("Table %s…: %s (%s)", table_id[:4], error, type(error.__cause__).__name__)
            raise
        room = self.rooms[table_id] = Room(table, receipts)
        log.debug("Table %s… is loaded, at version %d", table_id[:4], table.version)
        self._prompter.attend(room)
        return room

    async def _catch_up(self, room: Room) -> bool:
        """Folds in what other servers have stored, and tells whether the table has moved on."""
        before = room.table
        stored = await self.store.read(before.id, before.version)
        if stored is None:
            self._forget(room)
            raise NoSuchTable
        if unseen := stored[room.table.version - before.version :]:
            self._advance(room, *replayed(before.id, room.table, unseen))
        return room.table is not before

    # Changing

    async def create(self, draft: Draft) -> str:
        """Stores the first entry of a table, from `making`."""
        if await self.store.count() >= self._capacity.tables:
            raise OverLimit(
                f"This server holds its limit of {self._capacity.tables:,} tables. Delete an old one."
            )
        await self.store.create(draft.table.id, draft.entry(), draft.devices)
        log.debug("Table %s… is made, for %s", draft.table.id[:4], draft.table.game.name)
        return draft.table.id

    async def change(self, room: Room, decide: Callable[[Draft], T], *, slow: bool = False) -> T:
        """Stores what `decide` adds to a draft. It is asked again if another server got there first.

        A `slow` one is asked off the event loop.
        """
        async with room.lock:
            while not room.closed:
                before = room.table
                draft = Draft(before, time.time(), room.receipts)
                try:
                    result = await asyncio.to_thread(decide, draft) if slow else decide(draft)
                    voting.settle(draft, self.awake)
                except (Refusal, TableError):
                    # What is wrong by this server's lights may be right by another's.
                    if await self._catch_up(room):
                        continue
                    raise
                try:
                    await self._commit(room, draft)
                except Conflict:
                    if await self._catch_up(room) or room.table is not before:
                        continue
                    raise Damaged(draft.table.version) from None
                except Unavailable:
                    self._doze()
                    raise
                return result
        raise NoSuchTable

    async def _commit(self, room: Room, draft: Draft) -> None:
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
            self._advance(room, table, {draft.receipt} if draft.receipt else set())

    def _advance(self, room: Room, table: Table, receipts: set[str]) -> None:
        # A reader may have folded this very entry from the store while its append was returning.
        if table.version > room.table.version and not room.closed:
            room.advance(table, receipts)
            self._prompter.attend(room)

    async def rematch(self, room: Room, asker: Asker) -> None:
        table = await self.table(room.table.id)
        table.acting(asker)
        if table.rematch:
            return
        made = await self.create(making.rematch(table))

        def link(draft: Draft) -> None:
            if draft.table.rematch is None:
                draft.add(Rematched(table=made))

        await self.change(room, link)
        if room.table.rematch != made:
            await self.delete(made)

    async def delete(self, table_id: str) -> None:
        await self.store.delete(table_id)
        log.debug("Table %s… is deleted", table_id[:4])
        if room := self.rooms.get(table_id):
            self._forget(room)

    def _forget(self, room: Room) -> None:
        if self.rooms.get(room.table.id) is room:
            del self.rooms[room.table.id]
        room.closed = True
        room.nudge()
        self._prompter.dismiss(room)

    def _doze(self) -> None:
        """The store is out of reach, which is downtime too."""
        self.awake = time.time()

    # Keeping up with other servers

    def _changed_elsewhere(self, table_id: str) -> None:
        if room := self.rooms.get(table_id):
            self.spawn(self._refresh(room))

    async def _refresh(self, room: Room) -> None:
        with contextlib.suppress(TableError, Unavailable):
            await self._catch_up(room)

    async def _do_rounds(self) -> None:
        while True:
            await asyncio.sleep(min(ROUNDS_EVERY, self._capacity.idle_seconds))
            now = time.monotonic()
            for room in list(self.rooms.values()):
                busy = room.watchers or room.bot or room.lock.locked()
                if not busy and now - room.touched > self._capacity.idle_seconds:
                    self._forget(room)
                    log.debug("Table %s… is idle, and has left memory", room.table.id[:4])
            rooms = list(self.rooms.values())
            self.usher.renew()
            try:
                versions = await self.store.versions([room.table.id for room in rooms])
            except Unavailable:
                self._doze()
                continue
            for room in rooms:
                if versions.get(room.table.id, room.table.version + 1) > room.table.version:
                    await self._refresh(room)
