"""The socket that pushes a table to everyone at it, and takes their moves."""

import asyncio
import contextlib
from dataclasses import replace

import orjson
from fastapi import WebSocket, WebSocketDisconnect
from starlette.websockets import WebSocketState

from revels.games.contract import Json, read
from revels.store import Unavailable
from revels.tables.errors import Damaged, Locked, NoSuchTable, NotSeated, OverLimit
from revels.tables.model.keys import Caller
from revels.tables.runtime.cached_table import CachedTable
from revels.tables.runtime.service import TableService
from revels.web.callers import Credentials
from revels.web.dependencies import Devices, Service, WhoAtSeat
from revels.web.errors import REFUSALS, Receipt, explained
from revels.web.routes.moves import MoveRequest, store_move
from revels.web.routing import Router

router = Router()

CLOSING_ERRORS = (NotSeated, NoSuchTable, Locked, OverLimit, Damaged, Unavailable)
BETWEEN_MESSAGES = 0.02
"""Seconds that a client waits after any message but an accepted move, which limits its chatter."""


class Connection:
    """One socket. A program that sends nothing gets snapshots alone.

    Nothing is queued: a slow reader skips the versions that pass while its last one is being sent.
    """

    def __init__(self, socket: WebSocket, service: TableService, cached: CachedTable, who: Caller) -> None:
        self.caller, self.typing = who, False
        self.looking: bool | None = None
        self._socket, self._service, self._cached = socket, service, cached
        self._changed = asyncio.Event()
        self._sending = asyncio.Lock()
        self._moving = self._signed_out = False
        self._wants_presence = False
        self._sent_snapshot = b""
        self._sent_presence: object = None
        self._presence_version = -1

    def notify(self) -> None:
        # A move sends its own snapshot, just before its receipt.
        if not self._moving:
            self._changed.set()

    def sign_out(self) -> None:
        """The device is no longer the player that it was: the socket proves nothing more, and closes."""
        self.caller, self._signed_out = Caller(), True
        self._changed.set()

    async def serve(self) -> None:
        """Runs until the client goes, or raises the reason to close the socket."""
        self.notify()
        tasks = [asyncio.create_task(self._push()), asyncio.create_task(self._listen())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            # Unshielded, a second cancellation would come out as one of the tasks', and not the server's own.
            await asyncio.shield(asyncio.gather(*tasks, return_exceptions=True))

    async def _push(self) -> None:
        while True:
            await self._changed.wait()
            self._changed.clear()
            async with self._sending:
                await self._send_changes()

    async def _listen(self) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            try:
                frame = orjson.loads(message.get("text") or "")
            except ValueError:
                frame = None
            if isinstance(frame, dict):
                self._update_status(frame)
                if "move" not in frame:
                    self.notify()
                elif await self._move(frame):
                    continue
            await asyncio.sleep(BETWEEN_MESSAGES)

    def _update_status(self, frame: Json) -> None:
        if frame.get("ping"):
            self._wants_presence, self._sent_presence, self._presence_version = True, None, -1
        if "seat" in frame and isinstance(frame["seat"], str | None) and frame["seat"] != self.caller.seat:
            self.caller = replace(self.caller, seat=frame["seat"])
        if isinstance(frame.get("typing"), bool) and frame["typing"] != self.typing:
            self.typing = frame["typing"]
            self._service.presence.announce(self._cached)
        if isinstance(frame.get("looking"), bool) and frame["looking"] != self.looking:
            self.looking = frame["looking"]
            self._service.presence.announce(self._cached)

    async def _move(self, frame: Json) -> bool:
        """Tells whether the move was made. Its receipt follows the snapshot that shows it."""
        request_id = frame.get("id")
        receipt: Receipt = {"id": request_id if isinstance(request_id, str) else None, "status": 200}
        # With the lock held, `_push` cannot fail meanwhile and so cancel a move that is being stored.
        async with self._sending:
            self._moving = True
            try:
                await store_move(
                    self._service, self._cached, self.caller, read(MoveRequest, frame, "request")
                )
            except REFUSALS as refusal:
                receipt["status"], receipt["error"] = explained(refusal)
            finally:
                self._moving = False
            await self._send_changes()
            await self._send(orjson.dumps(receipt))
        return "error" not in receipt

    async def _send_changes(self) -> None:
        if self._signed_out:
            raise NotSeated
        cached = self._cached
        if (snapshot := cached.snapshot(self.caller, self._service.up_since)) != self._sent_snapshot:
            self._sent_snapshot = snapshot
            await self._send(snapshot)
        if self._wants_presence and self._presence_version != cached.presence_version:
            presence, self._presence_version = cached.presence(), cached.presence_version
            if (timeless := presence | {"now": 0}) != self._sent_presence:
                self._sent_presence = timeless
                await self._send(orjson.dumps(presence))

    async def _send(self, text: bytes) -> None:
        if self._socket.application_state is not WebSocketState.CONNECTED:
            raise WebSocketDisconnect
        await self._socket.send_text(text.decode())


@router.websocket("/api/tables/{table_id}/live")
async def live(socket: WebSocket, table_id: str, service: Service, devices: Devices, who: WhoAtSeat) -> None:
    # ASGI servers raise OSError for a client that has gone.
    with contextlib.suppress(WebSocketDisconnect, OSError):
        await socket.accept()
        try:
            cached = await service.get(table_id, fresh=True)
            connection = Connection(socket, service, cached, who)
            signed_in = devices.watching(Credentials.of(socket).device, who.player, connection.sign_out)
            with signed_in, service.presence.watching(cached, connection):
                await connection.serve()
        except CLOSING_ERRORS as refusal:
            # A browser can read a close code, but not the status of a refused handshake.
            status, detail = explained(refusal)
            await socket.close(4000 + status, detail["code"])
