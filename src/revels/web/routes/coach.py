"""The coach: a hint during a game of Gambit, a review after it, and the odds before it."""

import asyncio
import json
import time
from functools import lru_cache

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from revels.bots.gambit.hints import Hint, hint
from revels.bots.gambit.review_shapes import GameReview
from revels.games.gambit import GAME
from revels.lab.presets import PresetOdds, odds
from revels.records.jsonl import Record, read_record
from revels.web.dependencies import (
    ServerConfig,
    VisibleTable,
    WhoAtSeat,
    Workers,
)
from revels.web.errors import Problem
from revels.web.page import page
from revels.web.routing import Router, accepts
from revels.web.uploads import patience

router = Router(tags=["coach"])

LONGEST_REVIEW = 1_000
"""Moves. With the usual limit on Act III no game has more than 220."""
WAIT_FOR_KERNEL = 25
"""Seconds, which is less than a proxy will wait."""


class ReviewRequest(BaseModel):
    record: str


@router.get("/api/gambit/odds")
async def preset_odds() -> list[PresetOdds]:
    """How each preset's games end, as the lab measured them."""
    return odds()


@router.get("/api/tables/{table_id}/hint")
async def table_hint(who: WhoAtSeat, lanes: Workers, table: VisibleTable) -> Hint:
    """A move and its reason, from the asker's own view, when they are to play a card or may trade."""
    own = table.acting(who).id
    if not table.settings.hints:
        raise Problem(403, "hints_off", "This table plays without hints.")
    choosing = table.game is GAME and table.started and table.state.phase in ("play", "trade")
    if not choosing or table.state.turn != own:
        raise Problem(409, "no_choice", "The coach gives hints when it is your turn to play a card or trade.")
    view, legal = GAME.view(table.state, own, history=True), GAME.legal(table.state, own)
    return await lanes.quick.run(lambda: hint(view, legal, lanes.quick.effort))


@router.get("/api/tables/{table_id}/review", response_model=GameReview)
async def table_review(lanes: Workers, table: VisibleTable) -> Response:
    """Every step with the hands open, each seat's chances, and the choices that mattered most."""
    if table.game is GAME and table.outcome is None:
        raise Problem(
            403, "forbidden", "The review shows every hand, so it is kept back until the game is over."
        )
    return await _review(lanes, table.record())


@router.post("/api/records/review", response_model=GameReview)
@accepts(upload=True)
async def record_review(lanes: Workers, config: ServerConfig, body: ReviewRequest) -> Response:
    """The same for any record of Gambit, finished or not. Nothing is stored."""
    limits = config.limits
    record = await lanes.bulk.run(lambda: read_record(body.record, patience(limits)))
    return await _review(lanes, record)


async def _review(lanes: Workers, record: Record) -> Response:
    from revels.bots.compiling import kernel_failed, kernel_if_ready

    if record.game is not GAME:
        raise Problem(422, "no_review", "The coach reviews only Miranda’s Gambit.")
    if len(record.moves) > LONGEST_REVIEW:
        raise Problem(422, "no_review", f"The coach reviews games of up to {LONGEST_REVIEW:,} moves.")
    deadline = time.monotonic() + WAIT_FOR_KERNEL
    while not kernel_if_ready():
        if kernel_failed():
            raise Problem(503, "unavailable", "The coach cannot run on this server. Its log has the cause.")
        if time.monotonic() > deadline:
            raise Problem(429, "warming_up", "The coach is still getting ready. Try again in a moment.")
        await asyncio.sleep(0.1)
    return Response(await lanes.analysis.run(lambda: _reviewed(record)), media_type="application/json")


# Everyone at a table asks for the same one.
@lru_cache(maxsize=8)
def _reviewed(record: Record) -> bytes:
    from revels.bots.gambit.review import review

    found = review(record.states(), [move.as_json() for move in record.moves])
    return json.dumps(found, separators=(",", ":")).encode()


@router.get("/t/{table_id}/review", include_in_schema=False)
async def table_review_page(request: Request, table_id: str) -> HTMLResponse:
    return page(request, "review", title="The review", data={"table": table_id})


@router.get("/review", include_in_schema=False)
async def review_page(request: Request) -> HTMLResponse:
    return page(request, "review", title="Review a game", data={"table": None})
