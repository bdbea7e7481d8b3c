"""Replies that may run to megabytes. Joining, encoding or writing one whole would hold up every table."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable, Iterable, Mapping

from fastapi import Response
from fastapi.responses import StreamingResponse

from revels.tables.runtime.workers import Lane, checkpoint

CHUNK = 64 * 1024


def _chunks(pieces: Iterable[str]) -> list[bytearray]:
    chunks = [bytearray()]
    for piece in pieces:
        if len(chunks[-1]) >= CHUNK:
            checkpoint()
            chunks.append(bytearray())
        chunks[-1] += piece.encode()
    return chunks


async def long_reply(
    lane: Lane,
    pieces: Callable[[], Iterable[str]],
    media_type: str,
    headers: Mapping[str, str] | None = None,
    *,
    key: Hashable = None,
) -> Response:
    """Writes the text in a lane, and then sends it a chunk at a time."""
    chunks = await lane.run(lambda: _chunks(pieces()), key=key)

    async def sent() -> AsyncIterator[bytes]:
        for chunk in chunks:
            yield bytes(chunk)
            await asyncio.sleep(0)

    length = {"Content-Length": str(sum(map(len, chunks)))}
    return StreamingResponse(sent(), media_type=media_type, headers={**(headers or {}), **length})
