"""Making, finding and looking at tables."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from revels.games.contract import Json
from revels.games.errors import Malformed
from revels.games.registry import GAMES
from revels.records.jsonl import read_record
from revels.tables.model import creation, views
from revels.tables.model.draft import Draft
from revels.tables.model.shapes import Snapshot, TableSummary, TalkLine
from revels.web.context import caller, config, service
from revels.web.errors import Problem
from revels.web.limits import Limits
from revels.web.replies import snapshot
from revels.web.uploads import patience

router = APIRouter(prefix="/api", tags=["tables"])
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
async def health(request: Request) -> Health:
    """Answers once the server is ready, and with 503 while it cannot read its database."""
    await service(request).store.read("")
    return {"ready": True}


def _taken_up(text: str, aids: Json, settings: Json, limits: Limits) -> Draft:
    if max(text.count("\n"), text.count("\r")) > (most := limits.entries):
        raise Problem(413, "too_large", f"That record is too long to take up: the most is {most:,} lines.")
    check = patience(limits)
    return creation.taken_up(read_record(text, check), aids, settings, check)


@router.post("/tables", status_code=201)
async def make_table(request: Request, body: NewTable) -> Created:
    aids, settings = (
        body.aids or {},
        (body.settings or {}) | ({} if body.pace is None else {"pace": body.pace}),
    )
    if (text := body.record) is not None:
        draft = await service(request).workers.run(
            lambda: _taken_up(text, aids, settings, config(request).limits)
        )
    elif body.game is not None:
        draft = creation.new_table(body.game, body.options or {}, aids, settings)
    else:
        raise Malformed(f"Say which game to play: “game” is {' or '.join(GAMES)}.")
    return {"id": await service(request).create(draft)}


@router.get("/tables")
async def my_tables(request: Request) -> list[TableSummary]:
    """The tables at which this device holds a seat, the latest first."""
    who = caller(request)
    tables = await service(request).tables_of(who.device) if who.device else []
    return [views.summary(table, who, service(request).up_since) for table in tables]


@router.get("/tables/{table_id}", response_model=Snapshot)
async def look(request: Request, table_id: str, seat: str | None = None) -> Response:
    """The table as the asker alone may see it."""
    return snapshot(request, await service(request).get(table_id, fresh=True), caller(request, seat))


@router.get("/tables/{table_id}/talk")
async def earlier_talk(
    request: Request, table_id: str, before: Annotated[int | None, Query(ge=0)] = None
) -> list[TalkLine]:
    await service(request).visit(table_id, caller(request))
    return await service(request).talk(table_id, before, TALK_PAGE)


@router.get("/tables/{table_id}/bookmark")
async def bookmark(request: Request, table_id: str) -> Bookmark:
    """How many moves this device has seen."""
    who = caller(request)
    table = await service(request).visit(table_id, who)
    reader = who.device or who.token
    return Bookmark(moves=await service(request).store.bookmark(table.id, reader) if reader else 0)


@router.put("/tables/{table_id}/bookmark")
async def set_bookmark(request: Request, table_id: str, body: Bookmark) -> Bookmark:
    who = caller(request)
    table = await service(request).visit(table_id, who)
    table.acting(who)
    await service(request).store.set_bookmark(table.id, who.device or who.token or "", body.moves)
    return body
