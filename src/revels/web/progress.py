"""A slow reply that reports its progress: lines of JSON, the last of which is the result or a refusal."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any

import orjson
from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from starlette.requests import ClientDisconnect

from revels.tables.runtime.workers import Progress
from revels.web.errors import REFUSALS, explained
from revels.web.routing import JsonBytes

JSON_LINES = "application/x-ndjson"
SECONDS_BETWEEN = 0.5


async def reply_with_progress(
    request: Request,
    result: Callable[[], Coroutine[Any, Any, bytes]],
    progress: Callable[[], Progress | None],
) -> Response:
    """`result` gives JSON. A client that does not accept JSON Lines just waits for it."""
    if JSON_LINES not in request.headers.get("accept", ""):
        return JsonBytes(await result())

    async def lines() -> AsyncIterator[bytes]:
        waiting = asyncio.create_task(result())
        try:
            while not (await asyncio.wait([waiting], timeout=SECONDS_BETWEEN))[0]:
                yield orjson.dumps({"progress": progress()}) + b"\n"
            yield orjson.dumps({"result": orjson.Fragment(waiting.result())}) + b"\n"
        except REFUSALS as refusal:
            status, detail = explained(refusal)
            yield orjson.dumps({"status": status, "error": detail}) + b"\n"
        except ClientDisconnect:
            pass
        finally:
            waiting.cancel()

    # Or nginx would hold the lines back until its buffer filled.
    return StreamingResponse(lines(), media_type=JSON_LINES, headers={"X-Accel-Buffering": "no"})
