"""The socket that pushes a table to everyone at it: `/api/tables/ID/live`."""

import asyncio
import contextlib
from dataclasses import replace

import orjson
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from revels.store import Unavailable
from revels.tables.errors import Damaged, Locked, NoSuchTable, OverLimit
from revels.tables.hall import Hall
from revels.tables.keys import Asker
from revels.tables.room import Room
from revels.web.context import asker
from revels.web.errors import KINDS
from revels.web.wire import SocketWire

REFUSALS = (NoSuchTable, Locked, OverLimit, Damaged, Unavailable)
BETWEEN_MESSAGES = 0.02
"""Seconds. A client that chatters waits; nobody else does."""


class _Line:
    """One socket. It gets snapshots alone until it pings, so a simple program need expect nothing else."""

    def __init__(self, hall: Hall, room: Room, who: Asker, wire: SocketWire) -> None:
        self.asker, self.typing = who, False
        self._hall, self._room, self._wire = hall, room, wire
        self._shown = b""
        self._pinged = False
        self._company: object = None
        self._stirred = -1
        self._ending: Exception | None = None
        self._listening: asyncio.Task[None] | None = None

    async def attend(self, receive: Receive) -> None:
        """Until the client goes. Raises why, if it must be sent away."""
        self._listening = asyncio.create_task(self._listen(receive))
        self._wire.on_ready = self.nudge
        try:
            self.nudge()
            await self._listening
        except asyncio.CancelledError:
            if self._ending is None:
                raise
            raise self._ending from None
        finally:
            self._wire.on_ready = None

    async def _listen(self, receive: Receive) -> None:
        while (message := await receive())["type"] == "websocket.receive":
            with contextlib.suppress(ValueError):
                self._hear(orjson.loads(message.get("text") or ""))
            await asyncio.sleep(BETWEEN_MESSAGES)

    def _hear(self, said: object) -> None:
        if not isinstance(said, dict):
            return
        if said.get("ping"):
            self._pinged, self._company, self._stirred = True, None, -1
        if "seat" in said and isinstance(said["seat"], str | None):
            self.asker = replace(self.asker, seat=said["seat"])
        if isinstance(said.get("typing"), bool) and said["typing"] != self.typing:
            self.typing = said["typing"]
            self._hall.usher.announce(self._room)
        self.nudge()

    def nudge(self) -> None:
        room, wire = self._room, self._wire
        if not wire.ready:
            return
        try:
            latest = room.shown(self.asker, self._hall.awake)
        except Exception as ending:
            # It is this socket's trouble, and not that of whoever changed the table.
            if self._listening and self._ending is None:
                self._ending = ending
                self._listening.cancel()
            return
        if latest != self._shown:
            self._shown = latest
            wire.write(latest)
        if self._pinged and self._stirred != room.stirred and wire.ready:
            presence, self._stirred = room.presence(), room.stirred
            if (company := presence | {"now": 0}) != self._company:
                self._company = company
                wire.write(orjson.dumps(presence))


async def live(hall: Hall, table_id: str, scope: Scope, receive: Receive, send: Send) -> None:
    connection = HTTPConnection(scope)
    who = asker(connection, connection.query_params.get("seat"))
    # ASGI's word for a client that has gone is OSError.
    with contextlib.suppress(OSError):
        await receive()
        await send({"type": "websocket.accept"})
        try:
            room = await hall.room(table_id, fresh=True)
            line = _Line(hall, room, who, scope["state"]["wire"])
            with hall.usher.watching(room, line):
                await line.attend(receive)
        except REFUSALS as refusal:
            # A browser can read a close code, but not the status of a refused handshake.
            status, code = KINDS[type(refusal)]
            await send({"type": "websocket.close", "code": 4000 + status, "reason": code})
