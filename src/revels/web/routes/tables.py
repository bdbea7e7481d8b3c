"""Making, finding and looking at tables."""

from typing import Annotated

from fastapi import Query, Response
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from revels.games.contract import Json
from revels.games.errors import Malformed
from revels.games.registry import GAMES
from revels.records.jsonl import read_record
from revels.tables.model import creation, views
from revels.tables.model.draft import Draft
from revels.tables.model.shapes import Snapshot, TableSummary, TalkLine
from revels.web.dependencies import (
    Database,
    ServerConfig,
    Service,
    VisibleTable,
    Who,
    WhoAtSeat,
    Workers,
)
from revels.web.limits import Limits
from revels.web.routing import JsonBytes, Router, accepts
from revels.web.uploads import time_limit

router = Router(prefix="/api", tags=["tables"])
TALK_PAGE = 100


class NewTable(BaseModel):
    game: Annotated[str | None, Field(examples=list(GAMES))] = None
    options: Json | None = None
    aids: Json | None = None
    settings: Json | None = None
    pace: Annotated[float | None, Field(description="Seconds that a bot takes over a move.")] = None
    record: Annotated[str | None, Field(description="An unfinished game to take up, in place of `game`.")] = (
        None
    )


class Created(TypedDict):
    id: str


class Health(TypedDict):
    ready: bool


class Bookmark(BaseModel):
    moves: Annotated[int, Field(ge=0, le=1_000_000)]


@router.get("/health")
async def health(store: Database) -> Health:
    """Answers once the server is ready, and with 503 while it cannot read its database."""
    await store.read("")
    return {"ready": True}


def _taken_up(text: str, aids: Json, settings: Json, limits: Limits) -> Draft:
    check = time_limit(limits)
    return creation.taken_up(read_record(text, check), aids, settings, check)


@router.post("/tables", status_code=201)
@accepts(upload=True, makes_tables=True)
async def make_table(service: Service, lanes: Workers, config: ServerConfig, body: NewTable) -> Created:
    aids, settings = (
        body.aids or {},
        (body.settings or {}) | ({} if body.pace is None else {"pace": body.pace}),
    )
    if (text := body.record) is not None:
        draft = await lanes.uploads.run(lambda: _taken_up(text, aids, settings, config.limits))
    elif body.game is not None:
        draft = creation.new_table(body.game, body.options or {}, aids, settings)
    else:
        raise Malformed(f"Say which game to play: “game” is {' or '.join(GAMES)}.")
    return {"id": await service.create(draft)}


@router.get("/tables")
async def my_tables(who: Who, service: Service) -> list[TableSummary]:
    """The tables at which this device holds a seat, the latest first."""
    tables = await service.tables_of(who.device) if who.device else []
    return [views.summary(table, who, service.up_since) for table in tables]


@router.get("/tables/{table_id}", response_model=Snapshot)
async def look(who: WhoAtSeat, service: Service, table_id: str) -> Response:
    """The table as the asker alone may see it."""
    cached = await service.get(table_id, fresh=True)
    return JsonBytes(cached.snapshot(who, service.up_since))


@router.get("/tables/{table_id}/talk")
async def earlier_talk(
    who: Who, service: Service, table_id: str, before: Annotated[int | None, Query(ge=0)] = None
) -> list[TalkLine]:
    await service.visit(table_id, who)
    return await service.talk(table_id, before, TALK_PAGE)


@router.get("/tables/{table_id}/bookmark")
async def bookmark(who: Who, store: Database, table: VisibleTable) -> Bookmark:
    """How many moves this device has seen."""
    reader = who.device or who.token
    return Bookmark(moves=await store.bookmark(table.id, reader) if reader else 0)


@router.put("/tables/{table_id}/bookmark")
async def set_bookmark(who: Who, store: Database, table: VisibleTable, body: Bookmark) -> Bookmark:
    table.acting(who)
    await store.set_bookmark(table.id, who.device or who.token or "", body.moves)
    return body
