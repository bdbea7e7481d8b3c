"""The socket that pushes a table to everyone at it."""

import asyncio
import contextlib
from dataclasses import replace

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic_core import from_json, to_json

from revels.store import Unavailable
from revels.tables.errors import Damaged, Locked, NoSuchTable, OverLimit
from revels.tables.hall import Hall
from revels.tables.room import Room, Watcher
from revels.web.context import asker, hall
from revels.web.errors import KINDS

router = APIRouter()
REFUSALS = (NoSuchTable, Locked, OverLimit, Damaged, Unavailable)
BETWEEN_MESSAGES = 0.02
"""Seconds. A client that chatters waits; nobody else does."""


class _Line:
    """One socket. It gets snapshots alone until it pings, so a simple program need expect nothing else."""

    def __init__(self, socket: WebSocket, hall: Hall, room: Room, watcher: Watcher) -> None:
        self.socket, self.hall, self.room, self.watcher = socket, hall, room, watcher
        self.wants_presence = False
        self.owed_presence = False
        self.open = True

    async def listen(self) -> None:
        try:
            while (message := await self.socket.receive())["type"] == "websocket.receive":
                with contextlib.suppress(ValueError):
                    self._hear(from_json(message.get("text") or ""))
                await asyncio.sleep(BETWEEN_MESSAGES)
        finally:
            self.open = False
            self.watcher.nudge.set()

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
        self.watcher.nudge.set()

    async def push(self) -> None:
        shown, company = "", None
        while self.open:
            self.watcher.nudge.clear()
            if (latest := self.room.shown(self.watcher.asker, self.hall.awake)) != shown:
                shown = latest
                await self.socket.send_text(shown)
            if self.wants_presence:
                presence = self.room.presence()
                if (now := presence | {"now": 0}) != company or self.owed_presence:
                    company, self.owed_presence = now, False
                    await self.socket.send_text(to_json(presence).decode())
            await self.watcher.nudge.wait()


@router.websocket("/api/tables/{table_id}/live")
async def live(socket: WebSocket, table_id: str, seat: str | None = None) -> None:
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            room = await hall(socket).room(table_id, fresh=True)
            with hall(socket).usher.watching(room, asker(socket, seat)) as watcher:
                line = _Line(socket, hall(socket), room, watcher)
                listening = asyncio.create_task(line.listen())
                try:
                    await line.push()
                finally:
                    listening.cancel()
        except REFUSALS as refusal:
            # A browser can read a close code, but not the status of a refused handshake.
            status, code = KINDS[type(refusal)]
            await socket.close(4000 + status, code)
