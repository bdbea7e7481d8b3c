"""Lists of tables, and the talk of a whole series, read from the store without loading any table."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import orjson

from revels.store import Listed, Store, Unavailable
from revels.tables.errors import Damaged, NoSuchTable
from revels.tables.model.events import Said
from revels.tables.model.log import Entry
from revels.tables.model.shapes import TalkLine
from revels.tables.model.summary import Summary, held_by, held_in, is_current
from revels.tables.runtime.cached_table import read_table
from revels.tables.runtime.changes import stored_summary


def _said(log: list[str]) -> list[Said]:
    entries = (Entry.model_validate_json(stored) for stored in log if '"event":"said"' in stored)
    return [event for entry in entries for event in entry.events if isinstance(event, Said)]


class Listing:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.damaged: set[str] = set()
        """Tables whose logs failed to load. A list reads those again, and does not trust their summaries."""

    async def _summary(self, row: Listed) -> Summary | None:
        """None for a table that is damaged or has just gone. One that is missing or old is made again."""
        with suppress(ValueError, KeyError):
            stored: Summary = orjson.loads(row.summary)
            if is_current(stored) and row.id not in self.damaged:
                return stored
        try:
            table, _ = await read_table(self._store, row.id)
        except (NoSuchTable, Damaged):
            return None
        self.damaged.discard(row.id)
        text, due = stored_summary(table)
        with suppress(Unavailable):
            await self._store.set_summary(table.id, table.version, text, due)
        remade: Summary = orjson.loads(text)
        return remade

    async def latest_games(self, series_ids: Iterable[str]) -> dict[str, Summary | None]:
        """For each of these series that exists, its latest game; None if that is damaged."""
        return {row.series: await self._summary(row) for row in await self._store.latest_games(series_ids)}

    async def games_of(self, series_id: str) -> list[Summary]:
        """The first game first, leaving out any that is damaged."""
        summaries = [await self._summary(row) for row in await self._store.games_of(series_id)]
        return [summary for summary in summaries if summary]

    async def of_player(
        self, player: str, *, latest: bool = False
    ) -> list[tuple[Summary, Summary, list[str]]]:
        """A player's games, newest first, each with the latest of its series and the player's seats there."""
        rows = await self._store.tables_of(player, latest=latest)
        summaries = {row.id: await self._summary(row) for row in rows}
        if missing := {row.series for row in rows if row.latest not in summaries}:
            summaries |= {s["id"]: s for s in (await self.latest_games(missing)).values() if s}
        pairs = ((summaries[row.id], summaries.get(row.latest)) for row in rows)
        games = ((game, last, held_by(last, player)) for game, last in pairs if game and last)
        return [each for each in games if held_in(*each)]

    async def talk(self, series_id: str, before: int | None, limit: int) -> list[TalkLine]:
        """The last lines before one, from whichever games of a series they were said in."""
        lines: dict[int, TalkLine] = {}
        for row in reversed(await self._store.games_of(series_id)):
            said = await asyncio.to_thread(_said, await self._store.read(row.id) or [])
            lines = {each.id: each.line() for each in said if before is None or each.id < before} | lines
            if len(lines) >= limit or 1 in lines:
                break
        return [lines[number] for number in sorted(lines)[-limit:]]
