"""What must happen to tables that nobody opens: votes run out, and untouched series expire."""

import asyncio
import logging
import time
from contextlib import suppress

from revels.store import Unavailable
from revels.tables.errors import TableError
from revels.tables.runtime.service import TableService

log = logging.getLogger("revels.tables")
EVERY_SECONDS = 3600


async def tidy(service: TableService, now: float) -> None:
    for table_id in await service.store.due(now):
        # Loading a table sets its timer.
        with suppress(TableError):
            await service.get(table_id)
    cutoff = service.expiry.cutoff(now)
    while cutoff is not None and (expired := await service.store.unchanged_series(cutoff)):
        await service.delete(*expired, unchanged_since=cutoff)
        log.info("Deleted %d series that nobody had touched for %s days.", len(expired), service.expiry.days)


async def keep_tidy(service: TableService) -> None:
    while True:
        with suppress(Unavailable):
            await tidy(service, time.time())
        await asyncio.sleep(EVERY_SECONDS)
