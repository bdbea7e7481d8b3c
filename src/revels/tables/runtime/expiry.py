"""When a series that nobody touches is deleted, on a server whose host has asked for that."""

import math
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import delete, insert, select

from revels.store import Store, Unavailable, Writing
from revels.store.schema import settings

DAY = 24 * 3600
NOTICE = 30 * DAY
"""Nothing is deleted until players have had this long to see the date."""
SETTING = "expiry"


@dataclass(slots=True)
class Expiry:
    days: int | None = None
    """None keeps everything."""
    since: float = math.inf
    """When the host turned expiry on, or last shortened it."""

    async def load(self, store: Store, now: float) -> None:
        """Reads `since`, and notes in the store any change that the host has made."""
        before = (
            await store.query(lambda db: db.scalar(select(settings.c.value).filter_by(name=SETTING))) or {}
        )
        unshortened = self.days and before.get("days") and before["days"] <= self.days
        self.since = before["since"] if unshortened else now

        def note(writing: Writing) -> None:
            writing.db.execute(delete(settings).filter_by(name=SETTING))
            writing.db.execute(
                insert(settings).values(name=SETTING, value={"days": self.days, "since": self.since})
            )

        if before.get("days") != self.days:
            # On a full disk, the next start gives notice again.
            with suppress(Unavailable):
                await store.write(note)

    def date(self, changed: float) -> float | None:
        """The midnight, in UTC, after which a series that last changed then is deleted."""
        if self.days is None:
            return None
        return math.ceil(max(changed + self.days * DAY, self.since + NOTICE) / DAY) * DAY

    def cutoff(self, now: float) -> float | None:
        """A series that has not changed since this time has reached its date. None if none can have."""
        midnight = now // DAY * DAY
        return midnight - self.days * DAY if self.days and self.since + NOTICE <= midnight else None
