"""A table while it is in memory: its latest version, and who is watching. All of it can be rebuilt."""

import asyncio
import time
from collections.abc import Iterable
from typing import Protocol

from revels.tables.errors import Damaged, Locked, NoSuchTable
from revels.tables.model.events import Entry, fold
from revels.tables.model.keys import Caller
from revels.tables.model.shapes import Presence
from revels.tables.model.table import Table
from revels.tables.model.views import Snapshots

PRESENCE_LEASE = 25
"""Seconds for which another server's word on who is online holds."""


class Watcher(Protocol):
    """One connection."""

    caller: Caller
    typing: bool

    def nudge(self) -> None:
        """Sends the latest now or, if its client is behind, later. It never waits, and never raises."""


def replayed(table_id: str, table: Table | None, log: Iterable[str]) -> tuple[Table, set[str]]:
    """The table after more of its log, and the receipts in those entries."""
    receipts = set()
    for stored in log:
        try:
            entry = Entry.model_validate_json(stored)
            table = fold(table_id, table, entry)
        except Exception as error:
            raise Damaged(table.version + 1 if table else 1) from error
        if entry.receipt:
            receipts.add(entry.receipt)
    if table is None:
        raise Damaged(1)
    return table, receipts


class CachedTable:
    def __init__(self, table: Table, receipts: set[str]) -> None:
        self.table = table
        self.receipts = receipts
        self.lock = asyncio.Lock()
        self.watchers: set[Watcher] = set()
        self.elsewhere: dict[str, Presence] = {}
        """Who is connected to each other server."""
        self.stirred = 0
        """Rises whenever presence may have changed, so that a move need not work it out again."""
        self._stirring = False
        self._here: tuple[int, Presence] | None = None
        self.touched = time.monotonic()
        self.closed = False
        self.timer: asyncio.TimerHandle | None = None
        self.bot: asyncio.Task[None] | None = None
        self.line_at: int | None = None
        """How many moves had been made when a line was last awaited."""
        self._showing: Snapshots | None = None

    def nudge(self) -> None:
        for watcher in self.watchers:
            watcher.nudge()

    def stir(self) -> None:
        """Presence has changed. A crowd that arrives together is announced once."""
        self.stirred += 1
        if not self._stirring:
            self._stirring = True
            asyncio.get_running_loop().call_soon(self._settle)

    def _settle(self) -> None:
        self._stirring = False
        self.nudge()

    def advance(self, table: Table, receipts: Iterable[str]) -> None:
        if table.seats is not self.table.seats or table.paused != self.table.paused:
            self.stirred += 1
        self.table = table
        self.receipts.update(receipts)
        self.nudge()

    def admit(self, caller: Caller) -> list[str]:
        """The seats that the asker holds, if they may look at all."""
        if self.closed:
            raise NoSuchTable
        held = self.table.held(caller)
        if self.table.locked and not held:
            raise Locked
        return held

    def shown(self, caller: Caller, up_since: float) -> bytes:
        """The asker's snapshot as JSON."""
        table, showing = self.table, self._showing
        if showing is None or showing.table is not table or showing.up_since != up_since:
            showing = self._showing = Snapshots(table, up_since, showing)
        held = table.seat_index.by_token.get(caller.token) or table.seat_index.by_device.get(
            caller.device, ()
        )
        if len(held) == 1 and caller.seat in (None, held[0]) and not self.closed:
            return showing.to(held[0], held)
        return showing.to(table.viewpoint(caller), tuple(self.admit(caller)))

    def here(self) -> Presence:
        """Who is connected to this server."""
        if self._here is None or self._here[0] != self.stirred:
            self._here = self.stirred, self._count()
        return {**self._here[1], "now": time.time()}

    def _count(self) -> Presence:
        table = self.table
        held = [table.held(watcher.caller) for watcher in self.watchers]
        typing = {table.viewpoint(watcher.caller) for watcher in self.watchers if watcher.typing}
        return {
            "now": time.time(),
            "online": sorted({seat for seats in held for seat in seats}),
            "typing": sorted(seat for seat in typing if seat),
            "watchers": held.count([]),
        }

    def presence(self) -> Presence:
        here = self.here()
        reports = [here, *(p for p in self.elsewhere.values() if here["now"] - p["now"] < PRESENCE_LEASE)]
        return {
            "now": here["now"],
            "online": sorted({seat for report in reports for seat in report["online"]}),
            # Who was writing just as the X-card went up or came down is nobody's business.
            "typing": []
            if self.table.paused
            else sorted({s for report in reports for s in report["typing"]}),
            "watchers": sum(report["watchers"] for report in reports),
        }
