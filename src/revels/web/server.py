"""Runs the app in uvicorn, set up for thousands of connections from anyone."""

import asyncio
import gc
import signal
import socket
import sys
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from revels.web.limits import Limits

LONGEST_HEAD = 64 * 1024
LONGEST_MESSAGE = 4096


def _protocol(seconds: int) -> type[HttpToolsProtocol]:
    class Protocol(HttpToolsProtocol):
        """uvicorn would wait for ever for a request's headers, and keep however many came."""

        head: int | None = 0
        """Bytes of an unfinished head that have been read."""
        impatience: asyncio.TimerHandle | None = None

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self.impatience = self.loop.call_later(seconds, transport.close)

        def connection_lost(self, exc: Exception | None) -> None:
            self._rest()
            super().connection_lost(exc)

        def data_received(self, data: bytes) -> None:
            super().data_received(data)
            if self.head is not None:
                self.head += len(data)
                if self.head > LONGEST_HEAD:
                    self.send_400_response("The request's headers are too long.")
                self.impatience = self.impatience or self.loop.call_later(seconds, self.transport.close)

        def on_message_begin(self) -> None:
            self.head = 0
            super().on_message_begin()

        def on_headers_complete(self) -> None:
            self._rest()
            super().on_headers_complete()

        def _rest(self) -> None:
            if self.impatience:
                self.impatience.cancel()
            self.head = self.impatience = None

    return Protocol


def _allow_files(count: int) -> None:
    """Each connection is an open file, and a process often starts with leave for only 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
        with suppress(ValueError, OSError):
            if 0 <= soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def run(app: ASGIApp, listener: socket.socket, limits: Limits) -> None:
    """Serves until Ctrl+C or SIGTERM, and then finishes what is under way."""
    settings = uvicorn.Config(
        app,
        http=_protocol(limits.body_seconds),
        log_config=None,
        # An access log would hold invitations, and say who raised an X-card.
        access_log=False,
        server_header=False,
        ws_max_size=LONGEST_MESSAGE,
        ws_per_message_deflate=False,
        timeout_keep_alive=65,
        timeout_graceful_shutdown=5,
    )
    _allow_files(3 * limits.connections + 1024)
    # Every full collection stops all tables. What is loaded by now need never be looked at again.
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(settings).run([listener])
