"""Keeps play moving when no person is: bots' turns, clocks and votes' deadlines."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from random import Random
from typing import Any, Protocol

from revels.bots import BOTS
from revels.games.contract import Move
from revels.store import Unavailable
from revels.tables.errors import OverLimit, TableError
from revels.tables.model import playing
from revels.tables.model.clocks import next_deadline
from revels.tables.model.draft import Draft
from revels.tables.model.table import Table
from revels.tables.runtime.cache import CachedTable
from revels.tables.runtime.workers import WorkerPool

log = logging.getLogger("revels.tables")
RETRY_SECONDS = 1.0
EFFORT_AT_PACE_ZERO = 0.1
LINE_DELAY = 2.5
"""Multiplies a bot's pace for a line and the move after it, so that people have time to read."""


def bot_to_move(table: Table) -> str | None:
    if table.paused or any(vote.question.kind == "undo" for vote in table.votes):
        return None
    bots = table.bots
    return next((wait.seat for wait in table.waits if wait.seat in bots), None) if bots else None


class Tables(Protocol):
    """What the scheduler needs of the table service."""

    up_since: float

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]: ...

    async def change(self, cached: CachedTable, decide: Callable[[Draft], None]) -> None: ...


class Scheduler:
    """Runs on every server that has a table cached. The store lets only one of them append."""

    def __init__(self, service: Tables, queue: int) -> None:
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
        if any(wait.kind == "line" for wait in cached.table.waits):
            cached.line_at = len(cached.table.moves)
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
        if await self._change(cached, lambda draft: playing.run_clocks(draft, self._service.up_since)):
            self.schedule(cached)

    async def _play_bots(self, cached: CachedTable) -> None:
        try:
            while (seat := bot_to_move(cached.table)) and await self._take_turn(cached, seat):
                pass
        finally:
            cached.bot = None

    async def _take_turn(self, cached: CachedTable, seat: str) -> bool:
        table, began = cached.table, time.monotonic()
        try:
            move = await self._workers.run(lambda: self._choose_move(table, seat))
        except OverLimit:
            await asyncio.sleep(RETRY_SECONDS)
            return True
        near_line = cached.line_at in (len(table.moves), len(table.moves) - 1)
        await asyncio.sleep(
            table.settings.pace * (LINE_DELAY if near_line else 1) - (time.monotonic() - began)
        )

        def decide(draft: Draft) -> None:
            now = draft.table
            if now.state is table.state and bot_to_move(now) == seat:
                playing.submit(draft, move)

        return await self._change(cached, decide)

    def _choose_move(self, table: Table, seat: str) -> Move:
        game, state, settings = table.game, table.state, table.settings
        effort = self._workers.effort * (1 if settings.pace else EFFORT_AT_PACE_ZERO)
        try:
            view, legal = game.view(state, seat, history=True), game.legal(state, seat)
            chosen = BOTS[game.name](view, legal, level=settings.level, rng=Random(), effort=effort)
            move = game.read_move({**chosen, "seat": seat})
            game.submit(state, move, table.context)
        except Exception:
            # A fault in a bot must not leave people waiting for ever.
            log.exception("A bot failed to choose a move, and made the first legal one")
            choices = game.legal(state, seat)[0].items()
            first = {name: value[0] if isinstance(value, list) else value for name, value in choices}
            return game.time_out(state, seat) or game.read_move(first)
        return move
