"""Keeps each pupil's work, and small totals beside it, so that a page of marks reads no game and no card."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

import orjson

from revels.classes.documents import ClassDocument
from revels.classes.homework import HomeworkList
from revels.classes.work import (
    FORMAT,
    PlayedGame,
    Totals,
    Work,
    no_work,
    read_work,
    totals_of,
    with_answer,
    with_game,
)
from revels.players import PlayerData, PlayerService
from revels.players.service import RACES
from revels.rehearsal.cards import Card
from revels.rehearsal.evidence import Verdict
from revels.store import Conflict, Store
from revels.tables.model.keys import class_of

HOMEWORK = ClassDocument("homework", HomeworkList)
WORK = PlayerData[Work](
    "classwork", no_work, read_work, lambda work: orjson.dumps(work).decode(), merge=lambda own, other: own
)
"""A pupil is never merged with another player."""
TOTALS = "classwork-totals"


class Gradebook:
    """A pupil is named by their player's id."""

    def __init__(self, store: Store, players: PlayerService) -> None:
        self._store, self._players = store, players

    async def homework(self, class_id: str) -> HomeworkList:
        return await HOMEWORK.read(self._store, class_id)

    async def change_homework(
        self, class_id: str, change: Callable[[HomeworkList], HomeworkList]
    ) -> HomeworkList:
        return await HOMEWORK.update(self._store, class_id, change)

    async def work(self, player: str) -> Work:
        return await self._players.read(player, WORK)

    async def record_game(self, class_id: str, player: str, game: PlayedGame) -> None:
        """It may be recorded again, as when it is finished or its score is ready."""
        await self._players.update(player, WORK, lambda work: with_game(work, game))
        await self._recount(class_id, player)

    async def record_answer(self, class_id: str, player: str, card: Card, right: bool) -> None:
        """Only for an answer that the referee judged, and that was given with no help."""
        await self._players.update(player, WORK, lambda work: with_answer(work, card.id, right, time.time()))
        await self._recount(class_id, player)

    async def record_rehearsed(self, player: str, verdict: Verdict) -> None:
        """Nothing is kept for a player who is not a pupil."""
        if class_id := class_of(player):
            await self.record_answer(class_id, player, verdict.card, verdict.right)

    async def totals(self, class_id: str, players: Sequence[str], homework: HomeworkList) -> list[Totals]:
        """Each player's. Any that were counted before the newest homework was set are counted again."""
        stored, blank = await self._store.get_many(TOTALS, players), totals_of(no_work(), homework)
        found: list[Totals] = []
        for player in players:
            totals: Totals = orjson.loads(stored[player]) if player in stored else blank
            current = totals["format"] == FORMAT and totals["last_homework"] >= homework.last_id
            found.append(totals if current else await self._recount(class_id, player))
        return found

    async def _recount(self, class_id: str, player: str) -> Totals:
        """The revision is read before the work, so the last to store has counted the latest work."""
        for _ in range(RACES):
            before, revision = await self._store.get(TOTALS, player) or (None, 0)
            totals = await asyncio.to_thread(
                totals_of, await self.work(player), await self.homework(class_id)
            )
            text = orjson.dumps(totals).decode()
            with suppress(Conflict):
                if before or await self._store.players.exists(player):
                    await self._store.put(TOTALS, player, text, revision)
                return totals
        raise Conflict
