"""A table while it is in memory: its latest version, and who is watching. All of it can be rebuilt."""

import asyncio
import time
from collections.abc import Iterable
from functools import partial
from typing import Protocol

from revels.store import Store
from revels.tables.errors import Damaged, Locked, NoSuchTable, PupilsOnly
from revels.tables.model.keys import Caller, is_table_id
from revels.tables.model.log import Entry, fold
from revels.tables.model.shapes import Presence
from revels.tables.model.table import Table
from revels.tables.model.views import Snapshots
from revels.tables.runtime.expiry import Expiry
from revels.tables.runtime.supervising import supervision_of

LONG_LOG = 20_000
"""A log with more characters than this is folded off the event loop."""
PRESENCE_LEASE = 25
"""Seconds for which another server's report of who is online stays valid."""


class Report(Presence):
    """What a server tells the others. No player is shown who is looking."""

    looking: list[str]


class Watcher(Protocol):
    """One connection."""

    caller: Caller
    typing: bool
    looking: bool | None
    """Whether someone is at the page. None until it says."""

    def notify(self) -> None:
        """Sends the latest snapshot, later if the client is behind. Never waits or raises."""


def replay(table_id: str, table: Table | None, log: Iterable[str]) -> tuple[Table, set[str]]:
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


async def read_table(store: Store, table_id: str) -> tuple[Table, set[str]]:
    """A table as it is stored, and its receipts. Raises NoSuchTable or Damaged."""
    stored = await store.read(table_id) if is_table_id(table_id) else None
    if stored is None:
        raise NoSuchTable
    if sum(map(len, stored)) > LONG_LOG:
        table, receipts = await asyncio.to_thread(replay, table_id, None, stored)
    else:
        table, receipts = replay(table_id, None, stored)
    if table.in_class:
        table = table.supervised(await store.query(partial(supervision_of, series_id=table.series)))
    return table, receipts


class CachedTable:
    def __init__(self, table: Table, receipts: set[str], expiry: Expiry, writer: str | None = None) -> None:
        self.table = table
        self.receipts = receipts
        self.latest: CachedTable | None = None
        """For an earlier game of a series, the latest one."""
        self.earlier: set[CachedTable] = set()
        """For the latest game of a series, those of its earlier games that are in memory."""
        self._expiry = expiry
        self._writer = writer
        self.changed = asyncio.Event()
        """Set whenever watchers are notified, for the bots' waits."""
        self.lock = asyncio.Lock()
        self.watchers: set[Watcher] = set()
        self.remote_presence: dict[str, Report] = {}
        """Who is connected to each other server."""
        self.presence_version = 0
        """Rises whenever presence may have changed, so that a move need not work it out again."""
        self._notify_pending = False
        self._local: tuple[int, Presence] | None = None
        self.last_used = time.monotonic()
        self.closed = False
        self.timer: asyncio.TimerHandle | None = None
        self.bot: asyncio.Task[None] | None = None
        self.hurried = asyncio.Event()
        """Set while the bots are to move without their pause, until they next wait for a person."""
        self._snapshots: Snapshots | None = None

    def notify(self) -> None:
        self.changed.set()
        for watcher in self.watchers:
            watcher.notify()

    def presence_changed(self) -> None:
        """Notifies watchers once for all the changes in one turn of the event loop."""
        self.presence_version += 1
        if not self._notify_pending:
            self._notify_pending = True
            asyncio.get_running_loop().call_soon(self._notify_presence)

    def _notify_presence(self) -> None:
        self._notify_pending = False
        self.notify()

    def advance(self, table: Table, receipts: Iterable[str]) -> None:
        if table.seats is not self.table.seats or table.paused != self.table.paused:
            self.presence_version += 1
        if table.in_class:
            table = table.supervised(max(table.supervision, self.table.supervision, key=lambda s: s.revision))
        self.table = table.but(latest=self.latest.table) if self.latest else table
        self.receipts.update(receipts)
        self.notify()
        for earlier in self.earlier:
            earlier.advance(earlier.table, ())

    def follow(self, latest: "CachedTable") -> None:
        """Makes this earlier game show the keys, talk and lock of its series' latest game from now on."""
        if self.latest is not latest:
            self.unfollow()
            self.latest = latest
            latest.earlier.add(self)
            self.presence_version += 1
            self.advance(self.table, ())

    def unfollow(self) -> None:
        if self.latest:
            self.latest.earlier.discard(self)

    def admit(self, caller: Caller) -> None:
        """Raises unless the caller may look."""
        if self.closed:
            raise NoSuchTable
        if not self.table.admits(caller):
            raise Locked if self.table.current.supervision.lets_in(caller) else PupilsOnly

    def snapshot(self, caller: Caller, up_since: float) -> bytes:
        """The caller's snapshot as JSON."""
        self.admit(caller)
        table, snapshots = self.table, self._snapshots
        if snapshots is None or snapshots.table is not table or snapshots.up_since != up_since:
            expires = self._expiry.date(table.current.now.at)
            snapshots = self._snapshots = Snapshots(table, up_since, expires, self._writer)
        return snapshots.to(caller)

    def local_presence(self) -> Presence:
        """Who is connected to this server."""
        if self._local is None or self._local[0] != self.presence_version:
            self._local = self.presence_version, self._count_presence()
        return {**self._local[1], "now": time.time()}

    def _count_presence(self) -> Presence:
        table = self.table
        held = [table.held(watcher.caller) for watcher in self.watchers]
        typing = {table.viewpoint(watcher.caller) for watcher in self.watchers if watcher.typing}
        return {
            "now": time.time(),
            "online": sorted({seat for seats in held for seat in seats}),
            "typing": sorted(seat for seat in typing if seat),
            "watchers": held.count([]),
        }

    def looking(self) -> list[str]:
        """The seats that are attended at this server. A socket that has not said counts, except by post."""
        unsaid = self.table.settings.meeting != "post"
        attended = (each for each in self.watchers if (unsaid if each.looking is None else each.looking))
        return sorted({seat for watcher in attended for seat in self.table.held(watcher.caller)})

    def presence(self) -> Presence:
        local = self.local_presence()
        reports = [
            local,
            *(p for p in self.remote_presence.values() if local["now"] - p["now"] < PRESENCE_LEASE),
        ]
        return {
            "now": local["now"],
            "online": sorted({seat for report in reports for seat in report["online"]}),
            # Hidden under the X-card, since it could reveal who raised or lowered it.
            "typing": []
            if self.table.paused
            else sorted({s for report in reports for s in report["typing"]}),
            "watchers": sum(report["watchers"] for report in reports),
        }
