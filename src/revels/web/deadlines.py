"""Closes a connection that is slow to send a request's headers, for which uvicorn has no setting.

uvicorn's `http` setting takes any `asyncio.Protocol`. This one passes everything on to uvicorn's own, and
learns from `report_requests` when the app has a request. `routing.py` times the body.
"""

import asyncio
import socket
from contextlib import suppress
from typing import Any

from starlette.types import ASGIApp, Receive, Scope, Send

# Not the faster httptools, which has no limit on headers, and drops the body after `Upgrade: h2c`.
from uvicorn.protocols.http.h11_impl import H11Protocol

KEY = "revels.deadline"


class Deadline:
    """Runs from a connection's start, or the first byte after a reply, until the app has a request."""

    def __init__(self, seconds: float) -> None:
        self.transport: asyncio.BaseTransport | None = None
        self.requests = 0
        self._seconds = seconds
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        if self.transport and not self.requests and self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(self._seconds, self.transport.close)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None


def with_deadlines(seconds: float) -> type[asyncio.Protocol]:
    class TimedProtocol(asyncio.Protocol):
        def __init__(self, *, app_state: dict[str, Any], **settings: Any) -> None:
            self._deadline = Deadline(seconds)
            self._http = H11Protocol(app_state={**app_state, KEY: self._deadline}, **settings)

        def connection_made(self, transport: Any) -> None:
            # uvloop does this itself. asyncio does not for a socket that was made with no protocol number.
            with suppress(OSError):
                transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._deadline.transport = transport
            self._deadline.start()
            self._http.connection_made(transport)

        def data_received(self, data: bytes) -> None:
            self._deadline.start()
            self._http.data_received(data)

        def connection_lost(self, error: Exception | None) -> None:
            self._deadline.stop()
            self._http.connection_lost(error)

        def pause_writing(self) -> None:
            self._http.pause_writing()

        def resume_writing(self) -> None:
            self._http.resume_writing()

    return TimedProtocol


def report_requests(app: ASGIApp) -> ASGIApp:
    async def reporting(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await app(scope, receive, send)
        deadline: Deadline = scope["state"][KEY]
        deadline.stop()
        deadline.requests += 1
        try:
            return await app(scope, receive, send)
        finally:
            deadline.requests -= 1

    return reporting
