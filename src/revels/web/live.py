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
from revels.tables.room import Room, Watcher
from revels.web.context import asker
from revels.web.errors import KINDS

REFUSALS = (NoSuchTable, Locked, OverLimit, Damaged, Unavailable)
BETWEEN_MESSAGES = 0.02
"""Seconds. A client that chatters waits; nobody else does."""


class _Line:
    """One socket. It gets snapshots alone until it pings, so a simple program need expect nothing else."""

    def __init__(self, hall: Hall, room: Room, watcher: Watcher) -> None:
        self.hall, self.room, self.watcher = hall, room, watcher
        self.wants_presence = False
        self.owed_presence = False
        self.open = True

    async def listen(self, receive: Receive) -> None:
        try:
            while (message := await receive())["type"] == "websocket.receive":
                with contextlib.suppress(ValueError):
                    self._hear(orjson.loads(message.get("text") or ""))
                await asyncio.sleep(BETWEEN_MESSAGES)
        finally:
            self.open = False
            self.watcher.nudge()

    def _hear(self, said: object) -> None:
        if not isinstance(said, dict):
            return
        if said.get("ping"):
            self.wants_presence = self.owed_presence = True
        if "seat" in said and isinstance(said["seat"], str | None):
            self.watcher.asker = replace(self.watcher.asker, seat=said["seat"])
        if isinstance(said.get("typing"), bool) and said["typing"] != self.watcher.typing:
            self.watcher.typing = said["typing"]
            self.hall.usher.announce(self.room)
        self.watcher.nudge()

    async def push(self, send: Send) -> None:
        room, watcher, loop = self.room, self.watcher, asyncio.get_running_loop()
        shown, company, stirred = b"", None, -1
        while self.open:
            watcher.nudged = nudged = loop.create_future()
            if (latest := room.shown(watcher.asker, self.hall.awake)) != shown:
                shown = latest
                await send({"type": "websocket.send", "text": shown.decode()})
            if self.wants_presence and (self.owed_presence or stirred != room.stirred):
                presence, stirred = room.presence(), room.stirred
                if (now := presence | {"now": 0}) != company or self.owed_presence:
                    company, self.owed_presence = now, False
                    await send({"type": "websocket.send", "text": orjson.dumps(presence).decode()})
            await nudged


async def live(hall: Hall, table_id: str, scope: Scope, receive: Receive, send: Send) -> None:
    connection = HTTPConnection(scope)
    who = asker(connection, connection.query_params.get("seat"))
    # ASGI's word for a client that has gone is OSError.
    with contextlib.suppress(OSError):
        await receive()
        await send({"type": "websocket.accept"})
        try:
            room = await hall.room(table_id, fresh=True)
            with hall.usher.watching(room, who) as watcher:
                line = _Line(hall, room, watcher)
                listening = asyncio.create_task(line.listen(receive))
                try:
                    await line.push(send)
                finally:
                    listening.cancel()
        except REFUSALS as refusal:
            # A browser can read a close code, but not the status of a refused handshake.
            status, code = KINDS[type(refusal)]
            await send({"type": "websocket.close", "code": 4000 + status, "reason": code})
