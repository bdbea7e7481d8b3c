"""Lets connections in, and tells everyone who is there, on this server and on the others."""

import contextlib
import secrets
import time
from collections.abc import Iterator, Mapping

import orjson

from revels.store import Store
from revels.tables.capacity import Capacity
from revels.tables.errors import OverLimit
from revels.tables.room import PRESENCE_LEASE, Room, Watcher


class Usher:
    def __init__(self, store: Store, rooms: Mapping[str, Room], capacity: Capacity) -> None:
        self._store = store
        self._rooms = rooms
        self._capacity = capacity
        self._name = secrets.token_hex(4)
        self._connections = 0
        self._renewed = time.monotonic()

    @contextlib.contextmanager
    def watching(self, room: Room, watcher: Watcher) -> Iterator[None]:
        seated, capacity = room.admit(watcher.asker), self._capacity
        # Spectators get half the places, so that they can never keep a player out.
        places = capacity.connections_per_table // (1 if seated else 2)
        if self._connections >= capacity.connections or len(room.watchers) >= places:
            raise OverLimit("Too many connections are open. Close a tab, or try again later.")
        room.watchers.add(watcher)
        self._connections += 1
        try:
            self.announce(room)
            yield
        finally:
            room.watchers.discard(watcher)
            self._connections -= 1
            room.touched = time.monotonic()
            self.announce(room)

    def announce(self, room: Room) -> None:
        """Who is online or typing has changed."""
        room.stir()
        self._whisper(room)

    def renew(self) -> None:
        """Repeats who is here before the other servers stop believing it."""
        if time.monotonic() - self._renewed > PRESENCE_LEASE / 3:
            self._renewed = time.monotonic()
            for room in self._rooms.values():
                if room.watchers:
                    self._whisper(room)

    def overhear(self, table_id: str, payload: str) -> None:
        server, report = orjson.loads(payload)
        if room := self._rooms.get(table_id):
            # A server that has just been joined knows nothing yet of who is here.
            known = room.elsewhere.get(server)
            if room.watchers and (known is None or known["online"] != report["online"]):
                self._whisper(room)
            # Timed by this server's clock, which may not agree with that one's.
            room.elsewhere[server] = report | {"now": time.time()}
            room.stir()

    def _whisper(self, room: Room) -> None:
        if self._store.shared:
            self._store.whisper(room.table.id, orjson.dumps([self._name, room.here()]).decode())
