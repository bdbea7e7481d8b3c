"""The socket that pushes a table to everyone at it, and takes their moves: `/api/tables/ID/live`."""

import asyncio
import contextlib
from dataclasses import replace

import orjson
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from revels.games.contract import Json, read
from revels.store import Unavailable
from revels.tables.errors import Damaged, Locked, NoSuchTable, OverLimit
from revels.tables.model.keys import Caller
from revels.tables.runtime.cache import CachedTable
from revels.tables.runtime.service import TableService
from revels.web.context import caller
from revels.web.errors import KINDS, REFUSALS, Receipt, explained
from revels.web.routes.moves import MoveRequest, moved
from revels.web.wire import SocketWire

ENDINGS = (NoSuchTable, Locked, OverLimit, Damaged, Unavailable)
BETWEEN_MESSAGES = 0.02
"""Seconds. A client that chatters waits; nobody else does."""


class _Line:
    """One socket. A program that sends nothing gets snapshots alone."""

    def __init__(self, service: TableService, cached: CachedTable, who: Caller, wire: SocketWire) -> None:
        self.caller, self.typing = who, False
        self._service, self._cached, self._wire = service, cached, wire
        self._shown = b""
        self._pinged = False
        self._moving = False
        self._company: object = None
        self._stirred = -1
        self._ending: Exception | None = None
        self._listening: asyncio.Task[None] | None = None

    async def attend(self, receive: Receive) -> None:
        """Until the client goes. Raises why, if it must be sent away."""
        self._listening = asyncio.create_task(self._listen(receive))
        self._wire.on_ready = self.notify
        try:
            self.notify()
            await self._listening
        except asyncio.CancelledError:
            if self._ending is None:
                raise
            raise self._ending from None
        finally:
            self._wire.on_ready = None

    async def _listen(self, receive: Receive) -> None:
        while (message := await receive())["type"] == "websocket.receive":
            try:
                said = orjson.loads(message.get("text") or "")
            except ValueError:
                said = None
            if isinstance(said, dict):
                self._hear(said)
                if "move" not in said:
                    self.notify()
                elif await self._move(said):
                    continue
            await asyncio.sleep(BETWEEN_MESSAGES)

    def _hear(self, said: Json) -> None:
        if said.get("ping"):
            self._pinged, self._company, self._stirred = True, None, -1
        if "seat" in said and isinstance(said["seat"], str | None) and said["seat"] != self.caller.seat:
            self.caller = replace(self.caller, seat=said["seat"])
        if isinstance(said.get("typing"), bool) and said["typing"] != self.typing:
            self.typing = said["typing"]
            self._service.presence.announce(self._cached)

    async def _move(self, said: Json) -> bool:
        """Whether it was made. Its receipt follows the snapshot that shows it."""
        name = said.get("id")
        receipt: Receipt = {"id": name if isinstance(name, str) else None, "status": 200}
        self._moving = True
        try:
            await moved(self._service, self._cached, self.caller, read(MoveRequest, said, "request"))
        except REFUSALS as refusal:
            receipt["status"], receipt["error"] = explained(refusal)
        finally:
            self._moving = False
        # A receipt cannot be skipped as a snapshot can, so a client that is behind waits for it.
        if not self._wire.ready:
            await self._wire.writable.wait()
        if self._wire.ready:
            self._wire.write([*self._news(), orjson.dumps(receipt)])
        return "error" not in receipt

    def notify(self) -> None:
        if not self._moving and self._wire.ready and (news := self._news()):
            self._wire.write(news)

    def _news(self) -> list[bytes]:
        """What this client has yet to be sent."""
        cached, news = self._cached, []
        try:
            latest = cached.snapshot(self.caller, self._service.up_since)
        except Exception as ending:
            # It is this socket's trouble, and not that of whoever changed the table.
            if self._listening and self._ending is None:
                self._ending = ending
                self._listening.cancel()
            return []
        if latest != self._shown:
            self._shown = latest
            news.append(latest)
        if self._pinged and self._stirred != cached.presence_version:
            presence, self._stirred = cached.presence(), cached.presence_version
            if (company := presence | {"now": 0}) != self._company:
                self._company = company
                news.append(orjson.dumps(presence))
        return news


async def live(service: TableService, table_id: str, scope: Scope, receive: Receive, send: Send) -> None:
    connection = HTTPConnection(scope)
    who = caller(connection, connection.query_params.get("seat"))
    # ASGI's word for a client that has gone is OSError.
    with contextlib.suppress(OSError):
        await receive()
        await send({"type": "websocket.accept"})
        try:
            cached = await service.get(table_id, fresh=True)
            line = _Line(service, cached, who, scope["state"]["wire"])
            with service.presence.watching(cached, line):
                await line.attend(receive)
        except ENDINGS as refusal:
            # A browser can read a close code, but not the status of a refused handshake.
            status, code = KINDS[type(refusal)]
            await send({"type": "websocket.close", "code": 4000 + status, "reason": code})
