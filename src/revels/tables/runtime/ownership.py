"""A player's seats at every table, as `players.Belongings`."""

import asyncio
import json
import time
from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from revels.games.contract import Json
from revels.records.jsonl import write_record
from revels.tables.errors import Damaged, NoSuchTable
from revels.tables.model import ownership
from revels.tables.model.draft import Draft
from revels.tables.model.keys import Caller
from revels.tables.model.ownership import Traces
from revels.tables.model.table import Table
from revels.tables.runtime.cached_table import replay
from revels.tables.runtime.service import TableService


class PlayedGames:
    """A damaged table is left as it is, and keeps no other from being changed."""

    def __init__(self, service: TableService) -> None:
        self._service, self._store = service, service.store

    async def merge(self, old: str, new: str) -> None:
        await self.change_each(old, partial(ownership.merge, old=old, new=new))

    async def revoke(self, player: str, *, other_holders: bool) -> None:
        await self.change_each(player, partial(ownership.revoke, player=player, other_holders=other_holders))

    async def change_each(self, player: str, decide: Callable[[Draft], None]) -> None:
        for series in await self._store.series_of(player):
            await self._change(series, decide)

    async def _change(self, series: str, decide: Callable[[Draft], None]) -> None:
        with suppress(NoSuchTable, Damaged):
            await self._service.change_series(await self._store.latest(series) or series, decide)

    async def _series(self, ids: Sequence[str]) -> list[str]:
        return list(dict.fromkeys([series for each in ids for series in await self._store.series_of(each)]))

    async def _logs(self, series: str) -> dict[str, list[str]]:
        return {row.id: await self._store.read(row.id) or [] for row in await self._store.games_of(series)}

    async def files(self, ids: Sequence[str]) -> dict[str, str]:
        files: dict[str, str] = {}
        accounts = []
        for series in await self._series(ids):
            with suppress(Damaged, ValueError):
                account, records = await asyncio.to_thread(_account, await self._logs(series), ids)
                accounts += [account] if account["games"] or account["talk"] else []
                files |= records
        return {"games.json": json.dumps(accounts, indent=2, ensure_ascii=False), **files}

    async def erase(self, ids: Sequence[str], *, from_classes: bool = False) -> None:
        """Deletes the series that were theirs alone, and takes their name and talk out of the rest.

        A class's games keep those, unless its teacher asks for this.
        """
        players, alone = frozenset(ids), []
        for series in await self._series(ids):
            with suppress(NoSuchTable, Damaged, ValueError):
                if await self._leave(series, players, from_classes):
                    alone.append(series)
        if alone:
            await self._service.delete(*alone)

    async def _leave(self, series: str, players: Set[str], from_classes: bool) -> bool:
        """Tells whether the series is to be deleted instead."""
        logs = await self._logs(series)
        traces = await asyncio.to_thread(Traces.find, list(logs.values()), players)
        in_class = (await self._service.table(series)).in_class
        if traces.alone and not in_class:
            return True
        await self._change(series, partial(ownership.leave, players=players))
        if (in_class and not from_classes) or not traces.names:
            return False
        done: set[str] = set()
        # A rematch that begins meanwhile copies the latest talk, so look again until there is none.
        while games := [row.id for row in await self._store.games_of(series) if row.id not in done]:
            for table_id in games:
                await self._service.change(await self._service.get(table_id), traces.forget)
            done.update(games)
        return False


def _account(logs: dict[str, list[str]], ids: Sequence[str]) -> tuple[Json, dict[str, str]]:
    """One series as a download tells it, and the records that the player could download at its tables."""
    traces = Traces.find(list(logs.values()), set(ids))
    tables = [replay(table_id, None, log)[0] for table_id, log in logs.items()]
    seated = bool(tables) and bool(tables[-1].held(Caller(player=ids[0])))
    games: list[Json] = []
    records: dict[str, str] = {}
    for table in tables:
        if own := _own_seats(table, traces):
            date = datetime.fromtimestamp(table.now.at, UTC).date().isoformat()
            readable = seated and table.started and (table.outcome or not table.game.secret)
            readable = readable and time.time() >= table.dealing.secret_until
            path = f"games/{date} {table.game.name} {table.id}.jsonl" if readable else None
            records |= {path: write_record(table.record())} if path else {}
            winners = list(table.outcome.winners) if table.outcome else None
            games.append(
                {
                    "table": table.id,
                    "game": table.game.name,
                    "date": date,
                    "seats": own,
                    "winners": winners,
                    "record": path,
                }
            )
    return {"games": games, "talk": list(traces.talk)}, records


def _own_seats(table: Table, traces: Traces) -> dict[str, str | None]:
    """The name that the player had in each."""
    seats = {seat.id: seat.name for seat in table.seats if seat.name and seat.member in traces.members}
    return {**{each.seat: each.name for each in table.played if each.member in traces.members}, **seats}
