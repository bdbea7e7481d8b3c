"""Counts a class's games as they end, into their lesson's results and each pupil's marks."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from revels.classes.gradebook import Gradebook
from revels.classes.lesson import LessonId, lesson_of
from revels.classes.results import RESULTS, GameResult, LineMet, Results, count_game
from revels.classes.roster import ROSTER
from revels.classes.work import PlayedGame
from revels.rehearsal.cards import Card
from revels.store import Conflict, Unavailable
from revels.tables.errors import Damaged, NoSearch, Stale, TableError
from revels.tables.model.table import Table
from revels.tables.runtime.scoring import has_scores
from revels.tables.runtime.service import TableService

log = logging.getLogger("revels.classes")


def _played(table: Table, game: GameResult, member: str) -> PlayedGame:
    part, outcome = game.parts[member], table.outcome
    return {
        "id": table.id,
        "at": table.made[-1].at,
        "game": table.game.name,
        "seat": part.seat,
        "over": game.over,
        "won": part.finished and outcome is not None and part.seat in outcome.winners,
        "score": game.score_of(member),
        "met": tuple(dict.fromkeys(each.line for each in part.lines)),
        "answered": tuple(each.line for each in part.lines if each.right),
        "missed": tuple(each.line for each in part.lines if each.right is False),
    }


class Recorder:
    """Counting a game again changes nothing, so whatever a crash cuts short is simply done again."""

    def __init__(self, service: TableService, gradebook: Gradebook) -> None:
        self._service, self._store, self._gradebook = service, service.store, gradebook

    async def on_game_over(self, table: Table) -> None:
        try:
            if table.in_class and (lesson := await lesson_of(self._store, table.series)):
                await self._count(lesson, table.id)
        except (TableError, Unavailable, Conflict) as error:
            log.warning("Table %s… is not counted yet: %s", table.id[:4], error)

    async def catch_up(
        self, lesson: LessonId, series_ids: Iterable[str], since: float, *, unfinished: bool
    ) -> Results:
        """Counts any game that its ending did not, and with `unfinished` the lines met so far in the rest."""
        counted = (await RESULTS.read(self._store, lesson.key)).games
        for series in series_ids:
            for game in await self._service.listing.games_of(series):
                result = counted.get(game["id"])
                wanted = game["updated"] >= since and (game["over"] or (unfinished and game["started"]))
                if wanted and not (result and result.over and (result.scores or not unfinished)):
                    with suppress(Damaged):
                        await self._count(lesson, game["id"])
        return await RESULTS.read(self._store, lesson.key)

    async def _count(self, lesson: LessonId, table_id: str) -> None:
        """The lines are kept at once, and the scores when they are ready."""
        if (entries := await self._store.read(table_id)) is None:
            return
        table, game = await asyncio.to_thread(count_game, table_id, entries)
        await self._keep(lesson, table, game)
        if game.over and has_scores(table.game):
            self._service.spawn(self._score(lesson, table, game))

    async def _score(self, lesson: LessonId, table: Table, game: GameResult) -> None:
        try:
            with suppress(NoSearch):
                card = await self._service.scores.of(table)
                await self._keep(lesson, table, game.model_copy(update={"scores": card["scores"]}))
        except (TableError, Unavailable, Conflict) as error:
            log.warning("Table %s… has no scores in its lesson yet: %s", table.id[:4], error)

    async def _keep(self, lesson: LessonId, table: Table, game: GameResult) -> None:
        """The lesson's results are written last, since they are the sign that a game has been counted."""
        if not await self._store.versions([table.id]):
            return
        enrolled = await self._enrolled(lesson)
        # A pupil who has been erased leaves nothing behind.
        parts = {m: part for m, part in game.parts.items() if m in enrolled or not lesson.names_pupil(m)}
        game = game.model_copy(update={"parts": parts})
        before = await RESULTS.read(self._store, lesson.key)
        latest = before.with_game(table.id, game).games[table.id]
        for member in enrolled & latest.parts.keys() if latest.version == game.version else ():
            await self._gradebook.record_game(lesson.class_id, member, _played(table, latest, member))
        await RESULTS.update(
            self._store, lesson.key, partial(Results.with_game, table_id=table.id, game=game)
        )

    async def answer(self, lesson: LessonId, member: str, card: Card, answer: LineMet) -> Results:
        """Raises Stale if they have met that line meanwhile, so that no question has a second try."""

        def add(results: Results) -> Results:
            if answer.line in results.met(member):
                raise Stale("That question has been answered already.")
            return results.with_answer(member, answer)

        results = await RESULTS.update(self._store, lesson.key, add)
        if member in await self._enrolled(lesson):
            await self._gradebook.record_answer(lesson.class_id, member, card, bool(answer.right))
        return results

    async def _enrolled(self, lesson: LessonId) -> set[str]:
        return {pupil.player for pupil in (await ROSTER.read(self._store, lesson.class_id)).pupils}
