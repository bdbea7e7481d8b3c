"""Keeps play moving when no person is: bots' turns, clocks and votes' deadlines."""

import asyncio
import logging
import time
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from revels.bots import BOTS
from revels.games.contract import Move
from revels.store import Unavailable
from revels.tables import playing
from revels.tables.clocks import next_deadline
from revels.tables.draft import Draft
from revels.tables.errors import OverLimit, TableError
from revels.tables.room import Room
from revels.tables.table import Table
from revels.tables.thinkers import Thinkers

if TYPE_CHECKING:
    from revels.tables.hall import Hall

log = logging.getLogger("revels.tables")
RETRY = 1.0
HURRIED = 0.1
"""A bot's effort at pace 0."""
LINGERING = 2.5
"""Times its pace that a bot takes over a line, and over the move after one, so that people can read it."""


def bot_to_move(table: Table) -> str | None:
    if table.paused or any(vote.question.kind == "undo" for vote in table.votes):
        return None
    bots = table.bots
    return next((wait.seat for wait in table.waits if wait.seat in bots), None) if bots else None


class Prompter:
    """Every server that holds a table prompts it; the store lets only one of them append."""

    def __init__(self, hall: "Hall", queue: int) -> None:
        self._hall = hall
        self._thinkers = Thinkers("bot", queue)

    def attend(self, room: Room) -> None:
        """Called whenever the table has changed."""
        if room.timer:
            room.timer.cancel()
            room.timer = None
        if deadline := next_deadline(room.table, self._hall.awake):
            delay = max(0, deadline - time.time()) + 0.01
            room.timer = asyncio.get_running_loop().call_later(
                delay, lambda: self._hall.spawn(self._ring(room))
            )
        if not room.table.bots:
            return
        if any(wait.kind == "line" for wait in room.table.waits):
            room.line_at = len(room.table.moves)
        if room.bot is None and bot_to_move(room.table):
            room.bot = self._hall.spawn(self._play_bots(room))

    def dismiss(self, room: Room) -> None:
        for pending in (room.timer, room.bot):
            if pending:
                pending.cancel()

    def close(self) -> None:
        self._thinkers.close()

    async def _change(self, room: Room, decide: Callable[[Draft], None]) -> bool:
        """False if it is no use trying again."""
        try:
            await self._hall.change(room, decide)
        except Unavailable:
            await asyncio.sleep(RETRY)
        except TableError:
            return False
        return not room.closed

    async def _ring(self, room: Room) -> None:
        if await self._change(room, lambda draft: playing.run_clocks(draft, self._hall.awake)):
            self.attend(room)

    async def _play_bots(self, room: Room) -> None:
        try:
            while (seat := bot_to_move(room.table)) and await self._take_turn(room, seat):
                pass
        finally:
            room.bot = None

    async def _take_turn(self, room: Room, seat: str) -> bool:
        table, began = room.table, time.monotonic()
        try:
            move = await self._thinkers.run(lambda: self._think(table, seat))
        except OverLimit:
            await asyncio.sleep(RETRY)
            return True
        lingers = room.line_at in (len(table.moves), len(table.moves) - 1)
        await asyncio.sleep(table.settings.pace * (LINGERING if lingers else 1) - (time.monotonic() - began))

        def decide(draft: Draft) -> None:
            now = draft.table
            if now.state is table.state and bot_to_move(now) == seat:
                playing.submit(draft, move)

        return await self._change(room, decide)

    def _think(self, table: Table, seat: str) -> Move:
        game, state, settings = table.game, table.state, table.settings
        effort = self._thinkers.effort * (1 if settings.pace else HURRIED)
        try:
            view, legal = game.view(state, seat, history=True), game.legal(state, seat)
            chosen = BOTS[game.name](view, legal, level=settings.level, rng=Random(), effort=effort)
            move = game.read_move({**chosen, "seat": seat})
            game.submit(state, move, table.company)
        except Exception:
            # A fault in a bot must not leave people waiting for ever.
            log.exception("A bot failed to choose a move, and made the plainest one")
            choices = game.legal(state, seat)[0].items()
            first = {name: value[0] if isinstance(value, list) else value for name, value in choices}
            return game.time_out(state, seat) or game.read_move(first)
        return move
