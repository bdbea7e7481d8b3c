"""Runs bots that speak up without a turn. They wait for people, and drop a move that events overtake."""

import asyncio
import contextlib
import logging
import math
import time
from collections.abc import Awaitable, Callable
from random import Random

from revels.bots import Improviser, Intent, Situation
from revels.bots.writer import Writer
from revels.games.contract import Move
from revels.games.errors import Refusal
from revels.tables.errors import OverLimit
from revels.tables.model import move_handlers
from revels.tables.model.draft import Draft
from revels.tables.model.table import Table
from revels.tables.runtime.bot_moves import check, first_legal
from revels.tables.runtime.cached_table import CachedTable
from revels.tables.runtime.workers import WorkerPool

log = logging.getLogger("revels.tables")
RETRY_SECONDS = 1.0
YIELD_SECONDS = 1.0
"""Left to people at any pace, where they have the first claim, and after they stop typing."""
LONGEST_TYPING = 300
"""Seconds. A key that is stuck must not stop the play for other people."""

Change = Callable[[CachedTable, Callable[[Draft], None]], Awaitable[bool]]


def bots_may_move(table: Table) -> bool:
    undoing = any(vote.question.kind == "undo" for vote in table.votes)
    return table.started is not None and not (table.halted or table.deserted or table.rematch or undoing)


def situation_at(table: Table, rng: Random) -> Situation:
    return Situation(
        table.state,
        table.bots,
        rng,
        stand_ins=frozenset(seat.id for seat in table.seats if seat.id in table.bots and not seat.bot),
        voting=any(vote.question.kind == "game" for vote in table.votes),
        answered=table.answered_at == len(table.moves),
        alone=len(table.people) == 1,
        lines=tuple(text for kind, text in table.boundaries if kind == "line"),
        veils=tuple(text for kind, text in table.boundaries if kind == "veil"),
    )


def _position(table: Table) -> tuple[object, ...]:
    """All that an intent depends on. Talk is not part of it."""
    votes = [vote.id for vote in table.votes], table.answered_at
    return len(table.moves), table.revision, votes, table.bots, table.people, table.boundaries, table.settings


def _overtaken(planned: Table, now: Table) -> bool:
    return not bots_may_move(now) or _position(now) != _position(planned)


class Improvisation:
    """One table's bots, for as long as they have something to do."""

    def __init__(
        self,
        cached: CachedTable,
        bots: Improviser,
        workers: WorkerPool,
        writer: Writer | None,
        change: Change,
    ) -> None:
        self._cached = cached
        self._bots = bots
        self._workers = workers
        self._writer = writer
        self._change = change

    async def run(self) -> None:
        # Closing a table wakes and cancels this at once, and 3.11's `wait_for` then loses the cancellation.
        while not self._cached.closed and bots_may_move(table := self._cached.table):
            try:
                going_on = await self._step(table)
            except OverLimit:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            if not going_on and not _overtaken(table, self._cached.table):
                return

    async def _step(self, table: Table) -> bool:
        """False if there is nothing to do until the table changes."""
        began = time.monotonic()
        try:
            move, intent = await self._choose(table)
        except OverLimit:
            raise
        except Exception:
            log.exception("A bot failed to choose a move, so any that was owed is the first legal one")
            owed = next((wait.seat for wait in table.waits if wait.seat in table.bots), None)
            move, intent = first_legal(table, owed) if owed else None, Intent({}, 1, yields=True)
        if move is None or intent is None:
            return False
        until = began + intent.pause * table.settings.pace + intent.yields * YIELD_SECONDS
        if not await self._wait(table, until, intent):
            return True

        def decide(draft: Draft) -> None:
            # Another server's bots may have moved first.
            if not _overtaken(table, draft.table):
                move_handlers.submit(draft, move)

        try:
            return await self._change(self._cached, decide)
        except Refusal:
            return False

    async def _choose(self, table: Table) -> tuple[Move | None, Intent | None]:
        situation = situation_at(table, Random())
        intent = await self._workers.run(lambda: self._bots.intent(situation))
        if intent is None or (intent.impatient and (situation.alone or table.settings.meeting == "post")):
            return None, None
        chosen = intent.move
        if self._writer and table.uses_writer and await self._wait(table, 0, intent):
            chosen = await self._bots.worded(situation, intent, self._writer)
        move = table.game.read_move(chosen)
        check(table, move)
        return move, intent

    async def _wait(self, planned: Table, until: float, intent: Intent) -> bool:
        """Until that time has come and nobody is typing. False as soon as the plan is overtaken."""
        cached, alone = self._cached, len(planned.people) == 1
        limit = math.inf if alone else max(until, time.monotonic()) + LONGEST_TYPING
        while not cached.closed and not _overtaken(planned, cached.table):
            now = time.monotonic()
            typing = cached.presence()["typing"] and now < limit and not intent.unobtrusive
            if typing and not alone:
                until = max(until, now + 2 * YIELD_SECONDS)
            if now >= until and not typing:
                return True
            cached.changed.clear()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(
                    cached.changed.wait(), YIELD_SECONDS if typing else min(until - now, YIELD_SECONDS)
                )
        return False
