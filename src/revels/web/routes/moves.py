"""Changing a table from a seat."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import Response
from pydantic import BaseModel, Field

from revels.games.contract import TABLE, Json
from revels.games.gambit.moves import Revise
from revels.results import collection
from revels.tables.model import action_handlers, lobby, move_handlers, series
from revels.tables.model.actions import SERIES_ACTIONS, Action, Ballot, Rematch
from revels.tables.model.draft import Draft
from revels.tables.model.keys import Caller
from revels.tables.model.shapes import Snapshot
from revels.tables.runtime.cached_table import CachedTable
from revels.tables.runtime.service import TableService
from revels.tables.runtime.workers import Lane
from revels.web.dependencies import (
    Service,
    WhoAtSeat,
    Workers,
)
from revels.web.picking import picked_deal
from revels.web.routing import JsonBytes, Router

router = Router(prefix="/api/tables/{table_id}", tags=["playing"])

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


async def store_move(service: TableService, cached: CachedTable, who: Caller, body: MoveRequest) -> str:
    """Stores a move, and gives the seat that made it. A player's first brings back lines that they missed."""
    table, missed = cached.table, tuple[str, ...]()
    if player := collection.newcomer(table, table.viewpoint(who)):
        missed = await service.store.query(partial(collection.to_return, table=table, player=player))

    def decide(draft: Draft) -> str:
        if missed and not draft.table.outcome:
            draft.move(Revise(seat=TABLE, lines=missed))
        return move_handlers.make_move(draft, who, body.id, body.move, body.version)

    return await service.change(cached, decide)


@router.post("/moves", response_model=Snapshot)
async def make_move(who: WhoAtSeat, service: Service, table_id: str, body: MoveRequest) -> Response:
    """Makes a move, and replies once it is stored."""
    cached = await service.get(table_id)
    mover = await store_move(service, cached, who, body)
    return JsonBytes(
        cached.snapshot(replace(who, seat=mover) if "seat" in body.move else who, service.up_since)
    )


@router.post(
    "/actions", response_model=Snapshot, responses={204: {"description": "The caller has left or deleted it"}}
)
async def act(
    who: WhoAtSeat, service: Service, lanes: Workers, table_id: str, body: ActionRequest
) -> Response:
    """Talks, votes, asks to undo, steps away, and all else that is not one of the game's moves."""
    cached = await service.get(table_id)
    action, table = body.action, cached.table
    online = set(cached.presence()["online"])
    own_vote = isinstance(action, Ballot) and table.rematch and any(v.id == action.vote for v in table.votes)
    if isinstance(action, SERIES_ACTIONS) and not own_vote:
        now = table.caller_in_latest(who)
        await service.change_series(
            table_id, lambda draft: action_handlers.act(draft, now, body.id, action, online)
        )
    else:
        deal = None
        if isinstance(action, Rematch) and table.held(who) and (seat := series.seat_to_pick_for(table)):
            # A browser gives up on a slow reply and asks again, so the pick must outlast its caller.
            lane, options = Lane(lanes.deals.pool), series.next_options(table, action.preset)
            deal = await picked_deal(lane, table.game, options, seat, key=(table_id, options))
            cached = await service.get(table_id)
        await service.change(
            cached, lambda draft: action_handlers.act(draft, who, body.id, action, online, deal)
        )
    if cached.table.rematch and not cached.closed:
        cached = await service.get(table_id)
    if cached.closed or not cached.table.admits(who):
        return Response(status_code=204)
    return JsonBytes(cached.snapshot(who, service.up_since))


@router.post("/hurry", status_code=204)
async def hurry(who: WhoAtSeat, service: Service, table_id: str) -> None:
    """Has the bots move without their pause until play next waits for a person. Nothing is stored."""
    cached = await service.get(table_id, fresh=True)
    cached.table.acting(who)
    if cached.bot:
        cached.hurried.set()


@router.post("/start", response_model=Snapshot)
async def start(who: WhoAtSeat, service: Service, table_id: str) -> Response:
    """Anyone seated may start play. Bots take Gambit's empty seats."""
    cached = await service.get(table_id)

    def decide(draft: Draft) -> None:
        draft.table.acting(who)
        lobby.start(draft)

    await service.change(cached, decide)
    return JsonBytes(cached.snapshot(who, service.up_since))
