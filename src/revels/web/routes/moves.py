"""Changing a table from a seat."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from revels.games.contract import Json
from revels.tables.model import handlers, playing, seating
from revels.tables.model.actions import Action, Rematch
from revels.tables.model.draft import Draft
from revels.tables.model.keys import Caller
from revels.tables.model.shapes import Snapshot
from revels.tables.runtime.cache import CachedTable
from revels.tables.runtime.service import TableService
from revels.web.context import caller, service
from revels.web.replies import snapshot

router = APIRouter(prefix="/api/tables/{table_id}", tags=["playing"])

RequestId = Annotated[
    str,
    Field(
        min_length=1, max_length=100, description="Unique within the seat. A request sent again does nothing."
    ),
]


class MoveRequest(BaseModel):
    id: RequestId
    move: Annotated[Json, Field(description="A GambitMove or an ExilesMove; it needs no `seat`.")]
    version: Annotated[int | None, Field(description="The version that the player was looking at.")] = None


class ActionRequest(BaseModel):
    id: RequestId
    action: Action


async def moved(service: TableService, cached: CachedTable, who: Caller, body: MoveRequest) -> str:
    """Stores a move, and gives the seat that made it."""
    # The referee can take a tenth of a second over a long line.
    judged = "text" in body.move and any(wait.kind == "line" for wait in cached.table.waits)
    return await service.change(
        cached, lambda d: playing.make_move(d, who, body.id, body.move, body.version), slow=judged
    )


async def moved_and_shown(service: TableService, table_id: str, who: Caller, body: MoveRequest) -> bytes:
    cached = await service.get(table_id)
    mover = await moved(service, cached, who, body)
    return cached.snapshot(replace(who, seat=mover) if "seat" in body.move else who, service.up_since)


@router.post("/moves", response_model=Snapshot)
async def make_move(request: Request, table_id: str, body: MoveRequest, seat: str | None = None) -> Response:
    """Makes a move, and replies once it is stored."""
    shown = await moved_and_shown(service(request), table_id, caller(request, seat), body)
    return Response(shown, media_type="application/json")


@router.post(
    "/actions", response_model=Snapshot, responses={204: {"description": "The asker has left or deleted it"}}
)
async def act(request: Request, table_id: str, body: ActionRequest, seat: str | None = None) -> Response:
    """Talks, votes, asks to undo, steps away, and all else that is not one of the game's moves."""
    cached, who = await service(request).get(table_id), caller(request, seat)
    if isinstance(body.action, Rematch):
        await service(request).rematch(cached, who)
    else:
        online = set(cached.presence()["online"])
        await service(request).change(
            cached, lambda draft: handlers.act(draft, who, body.id, body.action, online)
        )
    if cached.closed or (cached.table.locked and not cached.table.held(who)):
        return Response(status_code=204)
    return snapshot(request, cached, who)


@router.post("/start", response_model=Snapshot)
async def start(request: Request, table_id: str, seat: str | None = None) -> Response:
    """Starts play, at the word of anyone seated. Bots take Gambit's empty seats."""
    cached, who = await service(request).get(table_id), caller(request, seat)

    def decide(draft: Draft) -> None:
        draft.table.acting(who)
        seating.start(draft)

    await service(request).change(cached, decide)
    return snapshot(request, cached, who)
