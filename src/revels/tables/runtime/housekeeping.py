"""What must happen to tables that nobody opens: scores are filled in, votes run out, and series expire."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, Executable, func, select, update

from revels.store import Unavailable, Writing
from revels.store.log_writer import Work
from revels.store.schema import results, summaries, tables
from revels.tables.errors import TableError
from revels.tables.model.summary import FORMAT
from revels.tables.model.table import Table
from revels.tables.runtime.cached_table import read_table
from revels.tables.runtime.changes import stored_summary
from revels.tables.runtime.service import TableService
from revels.tables.runtime.transaction import Transaction

log = logging.getLogger("revels.tables")
EVERY_SECONDS = 3600
AT_ONCE = 50

Backfill = Callable[[Table], Work | None]
"""Gives what writes the rows that a table would have, had this release stored all its entries."""


async def _ids(service: TableService, query: Executable) -> Sequence[str]:
    return await service.store.query(lambda db: db.scalars(query).all())


async def remake_summaries(service: TableService, backfills: Sequence[Backfill]) -> None:
    """Before the server takes requests, replays each table that a migration or an older format has marked."""

    def store(found: list[Table], writing: Writing) -> None:
        for table in found:
            unchanged = select(tables.c.id).filter_by(id=table.id, version=table.version)
            row = update(summaries).where(summaries.c.table_id.in_(unchanged))
            if writing.db.execute(row.values(stored_summary(table)._asdict())).rowcount:
                for work in filter(None, (backfill(table) for backfill in backfills)):
                    work(writing.db)

    old = await _ids(service, select(summaries.c.table_id).where(summaries.c.format != FORMAT))
    if len(old) > AT_ONCE:
        log.info("Reading %d games that an earlier release stored. This is done once.", len(old))
    for start in range(0, len(old), AT_ONCE):
        found = []
        for table_id in old[start : start + AT_ONCE]:
            with suppress(TableError):
                found.append((await read_table(service.store, table_id))[0])
        await service.store.write(partial(store, found))


def _untouched(db: Connection, cutoff: float) -> Sequence[str]:
    grouped = select(tables.c.series).group_by(tables.c.series)
    return db.scalars(grouped.having(func.max(tables.c.changed) <= cutoff).limit(AT_ONCE)).all()


def _expire(cutoff: float, tx: Transaction) -> int:
    tx.delete(expired := _untouched(tx.db, cutoff))
    return len(expired)


async def tidy(service: TableService, now: float) -> None:
    for table_id in await _ids(service, select(summaries.c.table_id).where(summaries.c.due <= now)):
        # Loading a table sets its timer.
        with suppress(TableError):
            await service.get(table_id)
    cutoff = service.expiry.cutoff(now)
    while cutoff is not None and (count := await service.transact(partial(_expire, cutoff))):
        log.info("Deleted %d series that nobody had touched for %s days.", count, service.expiry.days)


async def fill_in_scores(service: TableService) -> None:
    """For games that ended just before a server stopped, or on one without the bots' search."""
    unscored = select(results.c.table_id).where(results.c.scoring, results.c.table_id.is_not(None))
    for table_id in await _ids(service, unscored.distinct()):
        with suppress(TableError):
            await service.scores.of((await read_table(service.store, table_id))[0])


async def keep_tidy(service: TableService) -> None:
    while True:
        with suppress(Unavailable):
            await tidy(service, time.time())
            await fill_in_scores(service)
        await asyncio.sleep(EVERY_SECONDS)
