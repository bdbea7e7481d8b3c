"""A table's record, and looking through any record."""

import time
from typing import Annotated

from fastapi import Request, Response
from pydantic import Field
from sqlalchemy import insert, select
from typing_extensions import TypedDict

from revels.games.errors import Malformed
from revels.records.jsonl import MOST_LINES, decode_record, record_lines
from revels.store.schema import continuations
from revels.tables.errors import Forbidden
from revels.tables.model import creation, views
from revels.tables.model.shapes import Position
from revels.tables.model.table import Table
from revels.tables.runtime.transaction import Transaction
from revels.web.asking import Asking
from revels.web.dependencies import (
    ServerConfig,
    VisibleTable,
    WhoAtSeat,
    Workers,
)
from revels.web.errors import Problem
from revels.web.long_replies import long_reply
from revels.web.progress import JSON_LINES
from revels.web.routes.tables import Created
from revels.web.routing import Router, accepts
from revels.web.uploads import OpenRecord, Records, SentRecord, time_limit

router = Router(prefix="/api", tags=["records"])
FILE = {
    "required": True,
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
}


class StepRequest(SentRecord):
    step: Annotated[int | None, Field(ge=0, description="How many moves to make; all if left out.")] = None
    seat: Annotated[str | None, Field(description="Whose view to give; a spectator's if left out.")] = None


class RecordStep(Position):
    game: str
    step: int
    steps: int
    seats: list[str]
    classwork: bool
    """A play that was written in a class cannot be taken up."""
    key: str
    """Stands for the record in later requests, for some minutes."""


class RecordText(TypedDict):
    record: str


def _step(opened: OpenRecord, asked: StepRequest) -> RecordStep:
    game, states, step = opened.record.game, opened.states, opened.at(asked.step)
    seats = list(game.seats(states[step]))
    if asked.seat is not None and asked.seat not in game.seats(states[-1]):
        raise Malformed(f"“{asked.seat[:40]}” is not a seat in this record.")
    seen = views.position(game, states[step], asked.seat if asked.seat in seats else None)
    return {
        **seen,
        "game": game.name,
        "step": step,
        "steps": opened.at(None),
        "seats": seats,
        "classwork": opened.record.classwork,
        "key": opened.key,
    }


@router.post("/records/view")
@accepts(upload=True)
async def view_record(records: Records, body: StepRequest) -> RecordStep:
    """One step of a record. Nothing is stored."""
    return _step(await records.open(body), body)


@router.post("/records/text", openapi_extra={"requestBody": FILE})
@accepts(upload=True)
async def record_text(request: Request, lanes: Workers) -> RecordText:
    """A file's bytes as text, for the routes that take a record."""
    file = await request.body()
    return {"record": await lanes.uploads.run(lambda: decode_record(file))}


def _require_public_record(table: Table) -> None:
    if not table.started:
        raise Forbidden("There is no record until play has started.")
    if table.game.secret and table.outcome is None:
        raise Forbidden("The record shows every hand, so it is kept back until the game is over.")
    table.require_open_deal(time.time(), "Its record")


@router.get(
    "/tables/{table_id}/record", response_class=Response, responses={200: {"content": {JSON_LINES: {}}}}
)
async def table_record(lanes: Workers, table: VisibleTable) -> Response:
    _require_public_record(table)
    saved_as = f'attachment; filename="{table.game.name}-{table.id[:6]}.jsonl"'
    return await long_reply(
        lanes.bulk,
        lambda: record_lines(table.record()),
        f"{JSON_LINES}; charset=utf-8",
        {"Content-Disposition": saved_as},
        key=("record", table.id, table.version),
    )


@router.post("/tables/{table_id}/take-up", status_code=201)
@accepts(makes_tables=True)
async def continue_table(
    who: WhoAtSeat, ask: Asking, lanes: Workers, config: ServerConfig, table: VisibleTable
) -> Created:
    """Makes a table like this one from its record, which may be too large to send.

    The players of a full table are all given the same one.
    """
    table.acting(who)
    _require_public_record(table)
    is_full = table.version >= config.limits.entries
    if len(table.moves) >= MOST_LINES:
        raise Problem(413, "too_large", f"A game of {MOST_LINES:,} moves is too long to take up.")
    _, aids, settings = table.arrangement
    draft = await lanes.uploads.run(
        lambda: creation.from_record(table.record(), aids, settings, time_limit(config.limits))
    )
    creation.copy_boundaries(draft, table)

    def make(tx: Transaction) -> str:
        tx.draft(table.id)
        made: str | None = tx.db.scalar(select(continuations.c.next_id).filter_by(table_id=table.id))
        if made is None:
            made = tx.create(draft)
            if is_full:
                tx.db.execute(insert(continuations).values(table_id=table.id, next_id=made))
        ask.about(series=made)
        return made

    return {"id": await ask.make(make)}
