"""Fills in the scores of a finished game's results, off the event loop."""

import asyncio
import logging
import math
import time
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, select, update

from revels.bots import Bot, bot_for, improviser_for
from revels.bots.protocol import Scorecard
from revels.games.contract import Game
from revels.games.errors import Refusal
from revels.games.registry import BOT_PATHS
from revels.store import Store, Unavailable, Writing
from revels.store.schema import pupils, results
from revels.tables.errors import Forbidden, NoSearch, TableError
from revels.tables.model.keys import hashed
from revels.tables.model.table import Table
from revels.tables.runtime.workers import CORES, WorkerPool

log = logging.getLogger("revels.tables")


def has_scores(game: Game) -> bool:
    return game.name in BOT_PATHS and not improviser_for(game) and bot_for(game).gives_scores


async def search_ready(bot: Bot, seconds: float = math.inf, *, compiling: bool = True) -> bool:
    """Waits that long for a bot to reach full strength. False at once if it never will.

    Without `compiling` it waits only for a search that is being loaded.
    """
    awaited = ("loading", "compiling") if compiling else ("loading",)
    deadline = time.monotonic() + seconds
    while (readiness := bot.readiness()) in awaited and time.monotonic() < deadline:
        await asyncio.sleep(0.1)
    return readiness == "ready"


def _stored(table: Table, db: Connection) -> Scorecard | None:
    scored = select(results).filter_by(game=hashed(table.id), part=0).where(results.c.replays.is_not(None))
    if not (rows := db.execute(scored).all()):
        return None
    seats = list(table.game.seats(table.state))
    rows = sorted(rows, key=lambda row: seats.index(row.seat))
    return {
        "scores": {row.seat: row.score for row in rows},
        "replays": rows[0].replays,
        "field": {row.seat: {"wins": row.bot_wins, "beaten": row.beaten, "tied": row.tied} for row in rows},
    }


def _store(table: Table, card: Scorecard, writing: Writing) -> Scorecard:
    """Gives the scores that stand, since another server may have been first."""
    waiting = (results.c.game == hashed(table.id)) & results.c.scoring
    marked = pupils.c.player.in_(select(results.c.pupil).where(waiting))
    writing.db.execute(update(pupils).where(marked).values(work=pupils.c.work + 1))
    for seat, field in card["field"].items():
        scored = {"score": card["scores"][seat], "replays": card["replays"], "scoring": False}
        compared = {"bot_wins": field["wins"], "beaten": field["beaten"], "tied": field["tied"]}
        writing.db.execute(update(results).where(waiting, results.c.seat == seat).values(scored | compared))
    return _stored(table, writing.db) or card


class Scorer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._workers = WorkerPool("score", queue=2000, workers=max(1, CORES - 1))

    def close(self) -> None:
        self._workers.close()

    async def of(self, table: Table) -> Scorecard:
        """Waits for the worker, if it has not finished."""
        if not has_scores(table.game):
            raise Refusal(None, f"{table.game.title} has no scores.")
        if table.outcome is None:
            raise Forbidden("There are no scores until the game is over.")
        if card := await self._store.query(partial(_stored, table)):
            return card
        bot = bot_for(table.game)
        if not await search_ready(bot):
            raise NoSearch("scores")
        card = await self._workers.run(lambda: bot.scorecard(table.header, table.state), key=table.id)
        return await self._store.write(partial(_store, table, card))

    async def on_game_over(self, table: Table) -> None:
        """Housekeeping makes good whatever fails here."""
        try:
            with suppress(NoSearch):
                await self.of(table)
        except (TableError, Unavailable) as error:
            log.warning("Table %s… is not scored yet: %s", table.id[:4], error)
