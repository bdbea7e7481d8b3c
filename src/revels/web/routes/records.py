"""A table's record, and looking through any record."""

from functools import lru_cache
from typing import Annotated, Any

from fastapi import Response
from pydantic import BaseModel, Field

from revels.games.errors import Malformed
from revels.records.jsonl import Record, read_record, write_record
from revels.tables.errors import Forbidden
from revels.tables.model import views
from revels.tables.model.shapes import Position
from revels.web.dependencies import (
    ServerConfig,
    VisibleTable,
    Workers,
)
from revels.web.limits import Limits
from revels.web.routing import Router, accepts
from revels.web.uploads import patience

router = Router(prefix="/api", tags=["records"])
JSON_LINES = "application/x-ndjson"
SHORT_RECORD = 100_000


class StepRequest(BaseModel):
    record: str
    step: Annotated[int | None, Field(ge=0, description="How many moves to make; all if left out.")] = None
    seat: Annotated[str | None, Field(description="Whose view to give; a spectator's if left out.")] = None


class RecordStep(Position):
    game: str
    step: int
    steps: int
    seats: list[str]


def _opened(text: str, limits: Limits) -> tuple[Record, list[Any]]:
    """The states are as a table would have them, so that each line has the referee's passage."""
    check = patience(limits)
    record = read_record(text, check)
    game, states = record.game, [record.game.begin(record.header)]
    for move in record.moves:
        states.append(game.apply(states[-1], game.judged(states[-1], move)))
        check()
    return record, states


# Someone stepping through a record sends the same one again and again.
_opened_lately = lru_cache(maxsize=8)(_opened)


def _step(asked: StepRequest, limits: Limits) -> RecordStep:
    record, states = (_opened_lately if len(asked.record) < SHORT_RECORD else _opened)(asked.record, limits)
    game, steps = record.game, len(record.moves)
    step = steps if asked.step is None else min(asked.step, steps)
    seats = list(game.seats(states[step]))
    if asked.seat is not None and asked.seat not in game.seats(states[-1]):
        raise Malformed(f"“{asked.seat[:40]}” is not a seat in this record.")
    seen = views.position(game, states[step], asked.seat if asked.seat in seats else None)
    return {**seen, "game": game.name, "step": step, "steps": steps, "seats": seats}


@router.post("/records/view")
@accepts(upload=True)
async def view_record(lanes: Workers, config: ServerConfig, body: StepRequest) -> RecordStep:
    """One step of a record. Nothing is stored."""
    return await lanes.bulk.run(lambda: _step(body, config.limits))


@router.get(
    "/tables/{table_id}/record", response_class=Response, responses={200: {"content": {JSON_LINES: {}}}}
)
async def table_record(lanes: Workers, table: VisibleTable) -> Response:
    if not table.started:
        raise Forbidden("There is no record until play has started.")
    if table.game.secret and table.outcome is None:
        raise Forbidden("The record shows every hand, so it is kept back until the game is over.")
    text = await lanes.bulk.run(lambda: write_record(table.record()))
    saved_as = f'attachment; filename="{table.game.name}-{table.id[:6]}.jsonl"'
    return Response(
        text, media_type=f"{JSON_LINES}; charset=utf-8", headers={"Content-Disposition": saved_as}
    )
