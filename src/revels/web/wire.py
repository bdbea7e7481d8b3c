"""uvicorn's two protocols, fitted for a crowd. They use its insides, so its version is capped."""

import asyncio
import math
from collections.abc import Callable, Iterable

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from revels.web.guard import DATA_HEADERS, JSON

LONGEST_HEAD = 64 * 1024
OK = (
    b"HTTP/1.1 200 OK\r\ndate: %b\r\ncontent-length: %d\r\n"
    + b"".join(b"%b: %b\r\n" % header for header in (JSON, *DATA_HEADERS))
    + b"\r\n%b"
)

_unsent: list[tuple["RequestWire | SocketWire", bytes]] = []


def _send_soon(wire: "RequestWire | SocketWire", data: bytes) -> None:
    """Writing all at once as the loop turns, and not between tables' moves, saves a tenth of a move."""
    if not _unsent:
        wire.loop.call_soon(_flush)
    _unsent.append((wire, data))


def _flush() -> None:
    unsent = _unsent.copy()
    _unsent.clear()
    for wire, data in unsent:
        if wire.open:
            wire.transport.write(data)


class RequestWire(HttpToolsProtocol):
    """uvicorn alone would wait for ever for a request, and keep however many headers came.

    The app finds it in `scope["state"]["wire"]`.
    """

    patience: float
    _head: int | None = None
    """Bytes read while headers are still coming."""
    _due = math.inf
    """When to hang up. One slow timer looks at it, since setting a timer for each request is dear."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self.app_state = {**self.app_state, "wire": self}
        super().connection_made(transport)
        self._due = self.loop.time() + self.patience
        self._watch()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._timer.cancel()
        super().handle_websocket_upgrade()

    def _watch(self) -> None:
        left = self._due - self.loop.time()
        if left <= 0:
            self.transport.close()
        else:
            self._timer: asyncio.TimerHandle = self.loop.call_later(min(left, self.patience), self._watch)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head is not None:
            self._head += len(data)
            if self._head > LONGEST_HEAD:
                self.send_400_response("The request's headers are too long.")

    def on_message_begin(self) -> None:
        self._head, self._due = 0, self.loop.time() + self.patience
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        # A request that was refused before it had all arrived leaves the connection idle, not busy.
        idle = self.cycle is not None and self.cycle.response_complete
        self._due = self.loop.time() + self.timeout_keep_alive if idle else math.inf
        super().on_message_complete()

    @property
    def open(self) -> bool:
        return not self.transport.is_closing()

    def reply(self, scope: object, body: bytes) -> bool:
        """Sends 200 and JSON in one write, where ASGI takes two; or, if that is unsafe, gives false."""
        cycle = self.cycle
        held = self.flow.write_paused or self.flow.read_paused
        if cycle.scope is not scope or not cycle.keep_alive or cycle.disconnected or held:
            return False
        cycle.response_started = cycle.response_complete = True
        _send_soon(self, OK % (self.server_state.default_headers[0][1], len(body), body))
        self._due = min(self._due, self.loop.time() + self.timeout_keep_alive)
        return True


class SocketWire(WebSocketsSansIOProtocol):
    """Lets a table write to its sockets as it changes. Waking a task for each would cost a sixth of a move.

    The app finds it in `scope["state"]["wire"]`.
    """

    on_ready: Callable[[], None] | None = None
    """Called when a client that had fallen behind has caught up."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.app_state = {**self.app_state, "wire": self}
        super().connection_made(transport)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self.on_ready:
            self.loop.call_soon(self.on_ready)

    @property
    def open(self) -> bool:
        return not self.close_sent and not self.transport.is_closing()

    @property
    def ready(self) -> bool:
        return self.writable.is_set() and self.open

    def write(self, texts: Iterable[bytes]) -> None:
        """A text frame for each, of UTF-8 (RFC 6455, 5.2), in one write. Compression must be off."""
        frames = b""
        for text in texts:
            if (size := len(text)) < 126:
                head = b"\x81" + size.to_bytes(1)
            else:
                head = b"\x81\x7e" + size.to_bytes(2) if size < 65536 else b"\x81\x7f" + size.to_bytes(8)
            frames += head + text
        _send_soon(self, frames)
