"""The coach's review of a game of Gambit. It takes seconds, and a whole class may ask at once."""

import asyncio
import time

import orjson
from cachetools import TTLCache
from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse

from revels.bots.gambit.review_shapes import GameReview
from revels.games.gambit import GAME
from revels.records.jsonl import Record, write_record
from revels.tables.runtime.workers import Lanes, checkpoint
from revels.web.dependencies import VisibleTable, Workers
from revels.web.errors import Problem
from revels.web.page import page
from revels.web.progress import reply_with_progress
from revels.web.routing import Router, accepts
from revels.web.uploads import Records, SentRecord

router = Router(tags=["coach"])

LONGEST_REVIEW = 1_000
"""Moves. With the usual limit on Act III no game has more than 220."""
WAIT_FOR_KERNEL = 25
"""Seconds, which is less than a proxy will wait."""

_recent: TTLCache[tuple[str, str], bytes] = TTLCache(maxsize=32_000_000, ttl=3600, getsizeof=len)


async def compiled_search() -> None:
    """Waits for the search to be compiled, which takes a while on a server's first run."""
    from revels.bots.gambit.loader import NO_NUMBA, has_numba, kernel_failed, kernel_if_ready

    if not has_numba():
        raise Problem(503, "unavailable", NO_NUMBA)
    deadline = time.monotonic() + WAIT_FOR_KERNEL
    while not kernel_if_ready():
        if kernel_failed():
            raise Problem(503, "unavailable", "The coach cannot run on this server. Its log has the cause.")
        if time.monotonic() > deadline:
            raise Problem(429, "warming_up", "The coach is still getting ready. Try again in a moment.")
        await asyncio.sleep(0.1)


async def _take_turn(request: Request) -> None:
    await request.app.state.rates.reviews.wait()


def _reviewed(record: Record) -> bytes:
    from revels.bots.gambit.review import review

    return orjson.dumps(review(record.states(), [move.as_json() for move in record.moves], checkpoint))


async def _review(request: Request, lanes: Lanes, record: Record) -> Response:
    if record.game is not GAME:
        raise Problem(422, "no_review", "The coach reviews only Miranda’s Gambit.")
    if len(record.moves) > LONGEST_REVIEW:
        raise Problem(422, "no_review", f"The coach reviews games of up to {LONGEST_REVIEW:,} moves.")
    # By its text, so that a table's review and that of its downloaded record are one.
    key = ("review", await lanes.bulk.run(lambda: write_record(record)))

    async def result() -> bytes:
        await compiled_search()
        return await lanes.analysis.run(lambda: _reviewed(record), key=key, cache=_recent)

    return await reply_with_progress(request, result, lambda: lanes.analysis.pool.progress(key))


@router.get("/api/tables/{table_id}/review", response_model=GameReview, dependencies=[Depends(_take_turn)])
async def table_review(request: Request, lanes: Workers, table: VisibleTable) -> Response:
    """Every step with the hands open, each seat's chances, and the choices that mattered most."""
    if table.game is GAME and table.outcome is None:
        raise Problem(
            403, "forbidden", "The review shows every hand, so it is kept back until the game is over."
        )
    return await _review(request, lanes, table.record())


@router.post("/api/records/review", response_model=GameReview, dependencies=[Depends(_take_turn)])
@accepts(upload=True)
async def record_review(request: Request, lanes: Workers, records: Records, body: SentRecord) -> Response:
    """The same for any record of Gambit, finished or not. Nothing is stored."""
    return await _review(request, lanes, (await records.open(body)).record)


@router.get("/t/{table_id}/review", include_in_schema=False)
async def table_review_page(request: Request, table_id: str) -> HTMLResponse:
    return page(request, "review", title="The review", data={"table": table_id})


@router.get("/review", include_in_schema=False)
async def review_page(request: Request) -> HTMLResponse:
    return page(request, "review", title="Review a game", data={"table": None})
