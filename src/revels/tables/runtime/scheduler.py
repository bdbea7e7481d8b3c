"""Keeps play moving when no person is: bots' turns, clocks and votes' deadlines."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Protocol

from revels.bots import Improviser, improviser_for
from revels.bots.writer import Writer
from revels.games.errors import Refusal
from revels.store import Unavailable
from revels.tables.errors import OverLimit, TableError
from revels.tables.model import move_handlers
from revels.tables.model.clocks import next_deadline
from revels.tables.model.draft import Draft
from revels.tables.model.table import Table
from revels.tables.runtime.bot_moves import bot_move
from revels.tables.runtime.cached_table import CachedTable
from revels.tables.runtime.improvising import RETRY_SECONDS, Improvisation, bots_may_move
from revels.tables.runtime.workers import WorkerPool


def bot_to_move(table: Table) -> str | None:
    bots = table.bots if bots_may_move(table) else None
    return next((wait.seat for wait in table.waits if wait.seat in bots), None) if bots else None


class Tables(Protocol):
    """What the scheduler needs of the table service."""

    up_since: float

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]: ...

    async def change(self, cached: CachedTable, decide: Callable[[Draft], None]) -> None: ...


class Scheduler:
    """Runs on every server that has a table cached. The store lets only one of them append."""

    def __init__(self, service: Tables, queue: int, writer: Writer | None) -> None:
        self._writer = writer
        self._service = service
        self._workers = WorkerPool("bot", queue)

    def schedule(self, cached: CachedTable) -> None:
        """Sets the next timer and starts the bots. Called whenever the table has changed."""
        if cached.timer:
            cached.timer.cancel()
            cached.timer = None
        if deadline := next_deadline(cached.table, self._service.up_since):
            delay = max(0, deadline - time.time()) + 0.01
            cached.timer = asyncio.get_running_loop().call_later(
                delay, lambda: self._service.spawn(self._on_deadline(cached))
            )
        if not cached.table.bots:
            return
        if improviser := improviser_for(cached.table.game):
            if cached.bot is None and bots_may_move(cached.table):
                cached.bot = self._service.spawn(self._improvise(cached, improviser))
            return
        if cached.bot is None and bot_to_move(cached.table):
            cached.bot = self._service.spawn(self._play_bots(cached))

    def cancel(self, cached: CachedTable) -> None:
        for pending in (cached.timer, cached.bot):
            if pending:
                pending.cancel()

    def close(self) -> None:
        self._workers.close()

    async def _change(self, cached: CachedTable, decide: Callable[[Draft], None]) -> bool:
        """False if it is no use trying again."""
        try:
            await self._service.change(cached, decide)
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
        except TableError:
            return False
        return not cached.closed

    async def _on_deadline(self, cached: CachedTable) -> None:
        if await self._change(cached, lambda draft: move_handlers.run_clocks(draft, self._service.up_since)):
            self.schedule(cached)

    async def _improvise(self, cached: CachedTable, bots: Improviser) -> None:
        try:
            await Improvisation(cached, bots, self._workers, self._writer, self._change).run()
        finally:
            cached.bot = None

    async def _play_bots(self, cached: CachedTable) -> None:
        try:
            while (seat := bot_to_move(cached.table)) and await self._take_turn(cached, seat):
                pass
        finally:
            cached.bot = None
            cached.hurried.clear()

    async def _take_turn(self, cached: CachedTable, seat: str) -> bool:
        table, began = cached.table, time.monotonic()
        dwell = table.game.dwell(table.state, table.context)
        try:
            move = await bot_move(table, seat, self._workers, dwell)
        except OverLimit:
            await asyncio.sleep(RETRY_SECONDS)
            return True
        pause = table.settings.pace * dwell - (time.monotonic() - began)
        with suppress(TimeoutError):
            await asyncio.wait_for(cached.hurried.wait(), pause)

        def decide(draft: Draft) -> None:
            now = draft.table
            if bot_to_move(now) == seat and not move_handlers.is_stale(now, move, table.version):
                move_handlers.submit(draft, move)

        try:
            return await self._change(cached, decide)
        except Refusal:
            # Someone else's move has made this one illegal, so choose again.
            return cached.table.state is not table.state
