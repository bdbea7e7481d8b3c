"""Asks a game's bot for a move. A bot that fails or overruns never holds a table up."""

import asyncio
import logging
import time
from functools import reduce
from random import Random

from revels.bots import Turn, bot_for
from revels.games.contract import Move
from revels.tables.errors import OverLimit
from revels.tables.model.table import Table
from revels.tables.runtime.workers import WorkerPool

log = logging.getLogger("revels.tables")
DEADLINE_SECONDS = 60
EFFORT_AT_PACE_ZERO = 0.1


async def bot_move(table: Table, seat: str, workers: WorkerPool, dwell: float = 1) -> Move:
    """A legal move for a seat that play is waiting for. Raises OverLimit if every worker is busy.

    A move that the game gives less than the usual time, by `Game.dwell`, gets less thought too.
    """
    game, state, settings = table.game, table.state, table.settings
    turn = Turn(
        seat,
        game.view(state, seat, history=True),
        game.legal(state, seat),
        settings.level,
        Random(),
        effort=workers.effort * max(EFFORT_AT_PACE_ZERO, min(1, dwell) if settings.pace else 0),
        deadline=time.monotonic() + DEADLINE_SECONDS,
    )
    try:
        async with asyncio.timeout(DEADLINE_SECONDS):
            chosen = await bot_for(game).answer(turn, workers.run)
        move: Move = game.read_move({**chosen, "seat": seat})
        if game.is_slow(state):
            await workers.run(lambda: check(table, move))
        else:
            check(table, move)
    except OverLimit:
        raise
    except Exception:
        log.exception("A bot failed to choose a move in time, so the first legal one was made")
        move = first_legal(table, seat)
    return move


def first_legal(table: Table, seat: str) -> Move:
    entry = table.game.legal(table.state, seat)[0]
    first = {name: each[0] if isinstance(each, list) else each for name, each in entry.items()}
    move: Move = table.game.time_out(table.state, seat) or table.game.read_move(first)
    return move


def check(table: Table, move: Move) -> None:
    """Raises Refusal."""
    reduce(table.game.apply, table.game.submit(table.state, move, table.context).moves, table.state)
