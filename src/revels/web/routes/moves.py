"""Changing a table from a seat."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from revels.games.contract import Json
from revels.tables import conduct, playing, seating
from revels.tables.actions import Action, Rematch
from revels.tables.draft import Draft
from revels.tables.hall import Hall
from revels.tables.keys import Asker
from revels.tables.room import Room
from revels.tables.shapes import Snapshot
from revels.web.context import asker, hall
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


async def moved(hall: Hall, room: Room, who: Asker, body: MoveRequest) -> str:
    """Stores a move, and gives the seat that made it."""
    # The referee can take a tenth of a second over a long line.
    judged = "text" in body.move and any(wait.kind == "line" for wait in room.table.waits)
    return await hall.change(
        room, lambda d: playing.make_move(d, who, body.id, body.move, body.version), slow=judged
    )


async def moved_and_shown(hall: Hall, table_id: str, who: Asker, body: MoveRequest) -> bytes:
    room = await hall.room(table_id)
    mover = await moved(hall, room, who, body)
    return room.shown(replace(who, seat=mover) if "seat" in body.move else who, hall.awake)


@router.post("/moves", response_model=Snapshot)
async def make_move(request: Request, table_id: str, body: MoveRequest, seat: str | None = None) -> Response:
    """Makes a move, and replies once it is stored."""
    shown = await moved_and_shown(hall(request), table_id, asker(request, seat), body)
    return Response(shown, media_type="application/json")


@router.post(
    "/actions", response_model=Snapshot, responses={204: {"description": "The asker has left or deleted it"}}
)
async def act(request: Request, table_id: str, body: ActionRequest, seat: str | None = None) -> Response:
    """Talks, votes, asks to undo, steps away, and all else that is not one of the game's moves."""
    room, who = await hall(request).room(table_id), asker(request, seat)
    if isinstance(body.action, Rematch):
        await hall(request).rematch(room, who)
    else:
        online = set(room.presence()["online"])
        await hall(request).change(room, lambda draft: conduct.act(draft, who, body.id, body.action, online))
    if room.closed or (room.table.locked and not room.table.held(who)):
        return Response(status_code=204)
    return snapshot(request, room, who)


@router.post("/start", response_model=Snapshot)
async def start(request: Request, table_id: str, seat: str | None = None) -> Response:
    """Starts play, at the word of anyone seated. Bots take Gambit's empty seats."""
    room, who = await hall(request).room(table_id), asker(request, seat)

    def decide(draft: Draft) -> None:
        draft.table.acting(who)
        seating.start(draft)

    await hall(request).change(room, decide)
    return snapshot(request, room, who)
