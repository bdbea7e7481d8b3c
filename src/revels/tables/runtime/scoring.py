"""Scores each game as it ends, off the event loop, and keeps the result.

A scorecard is a document beside the log and not an entry in it, so a finished game's version stays as it is.
"""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

import orjson

from revels.bots import Bot, bot_for, improviser_for
from revels.bots.protocol import Scorecard
from revels.games.contract import Game
from revels.games.errors import Refusal
from revels.games.registry import BOT_PATHS
from revels.store import Conflict, Store, Unavailable
from revels.store.store import SCORES
from revels.tables.errors import Forbidden, NoSearch, TableError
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


class Scorer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._workers = WorkerPool("score", queue=2000, workers=max(1, CORES - 1))
        self.listeners: list[Callable[[Table, Scorecard | None], Awaitable[None]]] = []
        """Told of each game that `settle` is given, so perhaps more than once."""

    def close(self) -> None:
        self._workers.close()

    async def stored(self, table_ids: Iterable[str]) -> dict[str, Scorecard]:
        """Those that have been worked out, by table. It loads no table."""
        found = await self._store.get_many(SCORES, table_ids)
        return {table_id: orjson.loads(body) for table_id, body in found.items()}

    async def of(self, table: Table) -> Scorecard:
        """Works it out if nobody has, and waits for that."""
        if not has_scores(table.game):
            raise Refusal(None, f"{table.game.title} has no scores.")
        if table.outcome is None:
            raise Forbidden("There are no scores until the game is over.")
        if card := (await self.stored([table.id])).get(table.id):
            return card
        bot = bot_for(table.game)
        if not await search_ready(bot):
            raise NoSearch("scores")
        card = await self._workers.run(lambda: bot.scorecard(table.header, table.state), key=table.id)
        await self._store.put_for_table(SCORES, table.id, orjson.dumps(card).decode())
        # Another server may have been first, or the table may have been deleted during the search.
        return (await self.stored([table.id])).get(table.id, card)

    async def settle(self, table: Table) -> Scorecard | None:
        """Scores a finished game, if this server can, and tells the listeners."""
        card = None
        with suppress(NoSearch):
            card = await self.of(table)
        for listener in self.listeners:
            await listener(table, card)
        return card

    async def on_game_over(self, table: Table) -> None:
        """Whatever fails here is made good when the scores are next asked for."""
        try:
            await self.settle(table)
        except (TableError, Unavailable, Conflict) as error:
            log.warning("Table %s… is not scored yet: %s", table.id[:4], error)
