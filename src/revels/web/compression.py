"""The socket's standard compression (RFC 7692), with each snapshot packed against the one before it.

uvicorn's own keeps a compressor for each socket, which takes too much memory for a thousand tables, and
looks back only 4 kB, which is less than a snapshot of Exiles. This keeps the last message and nothing else.
"""

import zlib
from collections.abc import Sequence
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.typing import ExtensionParameter

SHORT = 400
"""Receipts and presence are shorter. They go as they are, and so stay out of the client's window."""


class Deflate(Extension):
    name = PerMessageDeflate.name

    def __init__(self, agreed: PerMessageDeflate) -> None:
        self._bits = agreed.local_max_window_bits
        self._client_remembers = not agreed.local_no_context_takeover
        self._previous = b""
        self._reader = PerMessageDeflate(True, True, agreed.remote_max_window_bits, self._bits)

    def decode(self, frame: Frame, *, max_size: int | None = None) -> Frame:
        return self._reader.decode(frame, max_size=max_size)

    def encode(self, frame: Frame) -> Frame:
        # zlib cannot make a window of 8 bits.
        if frame.opcode is not Opcode.TEXT or not frame.fin or len(frame.data) < SHORT or self._bits < 9:
            return frame
        # A smaller window is quicker to set up.
        bits = min(self._bits, (len(self._previous) + len(frame.data)).bit_length())
        packer = zlib.compressobj(level=3, wbits=-bits, memLevel=5, zdict=self._previous)
        packed = packer.compress(frame.data) + packer.flush(zlib.Z_SYNC_FLUSH)
        if self._client_remembers:
            self._previous = bytes(frame.data)
        return Frame(frame.opcode, packed[:-4], rsv1=True)


class _Offer(ServerPerMessageDeflateFactory):
    def process_request_params(  # type: ignore[override]
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], Extension]:
        reply, agreed = super().process_request_params(params, accepted_extensions)
        return reply, Deflate(agreed)


class CompressingProtocol(WebSocketsSansIOProtocol):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.conn.available_extensions = [_Offer(client_no_context_takeover=True)]
