"""A player's seats at every table: merging, revoking, downloading and erasing them."""

import json
import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, func, select, update

from revels.games.contract import Json
from revels.records.jsonl import write_record
from revels.store.schema import entries, holders, lesson_tables, round_tries, shares, tables
from revels.tables.errors import Damaged
from revels.tables.model import ownership
from revels.tables.model.keys import Caller
from revels.tables.model.ownership import Traces
from revels.tables.model.table import Table
from revels.tables.runtime.cached_table import replay
from revels.tables.runtime.listing import series_of
from revels.tables.runtime.transaction import Transaction

Logs = dict[str, list[str]]
"""Those of one series by table, in the order of play."""


def logs_of(db: Connection, player: str) -> dict[str, Logs]:
    """By series."""
    own = select(tables.c.series, tables.c.id, entries.c.body).join(entries)
    own = own.join(holders, holders.c.series == tables.c.series).where(holders.c.player == player)
    found: dict[str, Logs] = {}
    for series_id, table_id, body in db.execute(own.order_by(tables.c.number, entries.c.version)):
        found.setdefault(series_id, {}).setdefault(table_id, []).append(body)
    return found


def _replace_id(tx: Transaction, series_ids: Collection[str], old: str, new: str) -> None:
    games = select(tables.c.id).where(tables.c.series.in_(series_ids))
    holding = update(entries).where(entries.c.table_id.in_(games), entries.c.body.contains(old))
    tx.db.execute(holding.values(body=func.replace(entries.c.body, f'"{old}"', f'"{new}"')))


def merge(tx: Transaction, old: str, new: str) -> None:
    for draft in tx.latest_of(own := series_of(tx.db, old)):
        ownership.merge(draft, old, new)
    _replace_id(tx, own, old, new)


def revoke(tx: Transaction, player: str, *, loans: bool) -> None:
    for draft in tx.latest_of(series_of(tx.db, player)):
        ownership.revoke(draft, player, loans=loans)


def erase(tx: Transaction, player: str, *, words: bool, pupil_of: str | None = None) -> None:
    """Deletes the series that were theirs alone, and takes their name, talk and `words` out of the rest.

    A class's games keep all that, unless this is a pupil of that class. A damaged table is left as it is.
    """
    traces: dict[str, Traces] = {}
    for series_id, logs in logs_of(tx.db, player).items():
        with suppress(ValueError):
            traces[series_id] = Traces.find(logs.values(), player)
    in_classes = select(lesson_tables.c.series, lesson_tables.c.class_id).where(
        lesson_tables.c.series.in_(traces)
    )
    class_of = dict(tx.db.execute(in_classes).all())
    # A table that only this player's tries at its rounds were keeping goes too.
    tried = set(tx.db.scalars(select(round_tries.c.series).filter_by(player=player)))
    held = select(holders.c.series).where(holders.c.series.in_(tried))
    alone = {each for each, found in traces.items() if found.alone} | tried - set(tx.db.scalars(held))
    others = round_tries.c.series.in_(alone) & (round_tries.c.player != player)
    kept = {*class_of, *tx.db.scalars(select(round_tries.c.series).where(others))}
    tx.delete(alone - kept)
    for draft in tx.games_of(traces):
        series_id = draft.table.series
        if not draft.table.rematch:
            ownership.leave(draft, player)
        if traces[series_id].members and class_of.get(series_id, pupil_of) == pupil_of:
            traces[series_id].forget(draft, words=words)
            if pupil_of and series_id in class_of:
                tx.db.execute(delete(shares).where(shares.c.table_id == draft.table.id))


def files(series_logs: Mapping[str, Logs], player: str) -> dict[str, str]:
    """For a player's download, by path. It replays every game."""
    found: dict[str, str] = {}
    accounts = []
    for logs in series_logs.values():
        with suppress(Damaged, ValueError):
            played = [replay(table_id, None, log)[0] for table_id, log in logs.items()]
            account, records = _account(played, Traces.find(logs.values(), player))
            accounts += [account] if account["games"] or account["talk"] else []
            found |= records
    return {"games.json": json.dumps(accounts, indent=2, ensure_ascii=False), **found}


def _account(played: Sequence[Table], traces: Traces) -> tuple[Json, dict[str, str]]:
    """One series as a download tells it, and the records that the player could download at its tables."""
    seated = bool(played[-1].held(Caller(player=traces.player)))
    games: list[Json] = []
    records: dict[str, str] = {}
    for table in played:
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
