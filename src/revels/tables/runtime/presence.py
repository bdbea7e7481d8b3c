"""Admits connections, and shares who is online with watchers and with other servers."""

import contextlib
import secrets
import time
from collections.abc import Iterable, Iterator, Mapping

import orjson

from revels.store import Store
from revels.tables.errors import OverLimit
from revels.tables.runtime.cached_table import PRESENCE_LEASE, CachedTable, Report, Watcher
from revels.tables.runtime.capacity import Capacity


def _recent(reports: Iterable[Report]) -> list[Report]:
    return [report for report in reports if time.time() - report["now"] < PRESENCE_LEASE]


class PresenceTracker:
    def __init__(self, store: Store, cache: Mapping[str, CachedTable], capacity: Capacity) -> None:
        self._store = store
        self._cache = cache
        self._capacity = capacity
        self._name = secrets.token_hex(4)
        self._connections = 0
        self._uncached: dict[str, dict[str, Report]] = {}
        """Other servers' reports on tables that are not in memory here, by table and server."""
        self._renewed = time.monotonic()

    @contextlib.contextmanager
    def watching(self, cached: CachedTable, watcher: Watcher) -> Iterator[None]:
        cached.admit(watcher.caller)
        seated, capacity = cached.table.held(watcher.caller), self._capacity
        # Spectators get half the places, so that they can never keep a player out.
        places = capacity.connections_per_table // (1 if seated else 2)
        if self._connections >= capacity.connections or len(cached.watchers) >= places:
            raise OverLimit("Too many connections are open. Close a tab, or try again later.")
        cached.watchers.add(watcher)
        self._connections += 1
        try:
            self.announce(cached)
            yield
        finally:
            cached.watchers.discard(watcher)
            self._connections -= 1
            cached.last_used = time.monotonic()
            self.announce(cached)

    def announce(self, cached: CachedTable) -> None:
        """Who is online, typing or looking has changed."""
        cached.presence_changed()
        self._publish(cached)

    def renew(self) -> None:
        """Publishes this server's presence again before its lease runs out on the others."""
        if time.monotonic() - self._renewed > PRESENCE_LEASE / 3:
            self._renewed = time.monotonic()
            self._uncached = {id_: each for id_, each in self._uncached.items() if _recent(each.values())}
            for cached in self._cache.values():
                if cached.watchers:
                    self._publish(cached)

    def on_message(self, table_id: str, payload: str) -> None:
        server, report = orjson.loads(payload)
        if cached := self._cache.get(table_id):
            # A server that has just loaded this table has no report from us yet, so reply with one.
            known = cached.remote_presence.get(server)
            if cached.watchers and (known is None or known["online"] != report["online"]):
                self._publish(cached)
            # Stamped with our clock, because the two servers' clocks may differ.
            cached.remote_presence[server] = report | {"now": time.time()}
            cached.presence_changed()
        else:
            self._uncached.setdefault(table_id, {})[server] = report | {"now": time.time()}

    def online_elsewhere(self, table_id: str) -> list[str]:
        """Who is connected to other servers at a table that is not in memory here."""
        reports = _recent(self._uncached.get(table_id, {}).values())
        return sorted({seat for report in reports for seat in report["online"]})

    def looking(self, table_id: str) -> set[str]:
        """The seats whose players are at the page, on any server."""
        cached = self._cache.get(table_id)
        reports = self._uncached.get(table_id, {}) | (cached.remote_presence if cached else {})
        elsewhere = {seat for report in _recent(reports.values()) for seat in report["looking"]}
        return elsewhere.union(cached.looking() if cached else ())

    def _publish(self, cached: CachedTable) -> None:
        if self._store.shared:
            report = {**cached.local_presence(), "looking": cached.looking()}
            self._store.publish(cached.table.id, orjson.dumps([self._name, report]).decode())
