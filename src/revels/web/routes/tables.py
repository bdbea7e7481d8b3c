"""Making, finding and looking at tables."""

from typing import Annotated

import orjson
from fastapi import Query, Response
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from revels.games.contract import Json, read
from revels.games.errors import Malformed
from revels.games.registry import GAMES, game_named
from revels.records.jsonl import read_record
from revels.tables.model import creation, lobby, summary
from revels.tables.model.dealing import DealText, preset_options, set_deal
from revels.tables.model.draft import Draft
from revels.tables.model.shapes import Snapshot, TableSummary, TalkLine
from revels.tables.runtime.workers import Lanes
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
from revels.web.picking import picked_deal
from revels.web.routing import JsonBytes, Router, accepts
from revels.web.uploads import time_limit

router = Router(prefix="/api", tags=["tables"])
TALK_PAGE = 100


class NewTable(BaseModel):
    game: Annotated[str | None, Field(examples=list(GAMES))] = None
    preset: Annotated[str | None, Field(description="Named options, which `options` change.")] = None
    options: Json | None = None
    deal: Annotated[DealText | None, Field(description="A deal's code, or any short text.")] = None
    pick: Annotated[str | None, Field(description="A character for whom to pick a deal worth playing.")] = (
        None
    )
    aids: Json | None = None
    settings: Json | None = None
    pace: Annotated[float | None, Field(description="Seconds that a bot takes over a move.")] = None
    bots: Annotated[int, Field(ge=0, le=5, description="How many seats bots take.")] = 0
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


async def _new_table(lanes: Lanes, body: NewTable, aids: Json, settings: Json) -> Draft:
    game = game_named(body.game)
    options = ({} if body.preset is None else preset_options(game, body.preset)) | (body.options or {})
    dealing = None
    if body.deal is not None:
        dealing = set_deal(game, body.deal)
    elif body.pick is not None:
        dealing = await picked_deal(lanes.deals, game, read(game.options, options, "options"), body.pick)
    return creation.new_table(game.name, options, aids, settings, dealing=dealing)


@router.post("/tables", status_code=201)
@accepts(upload=True, makes_tables=True)
async def make_table(service: Service, lanes: Workers, config: ServerConfig, body: NewTable) -> Created:
    aids, settings = (
        body.aids or {},
        (body.settings or {}) | ({} if body.pace is None else {"pace": body.pace}),
    )
    if sum(source is not None for source in (body.record, body.deal, body.pick)) > 1:
        raise Malformed("“record”, “deal” and “pick” each choose the cards, so give only one of them.")
    if (text := body.record) is not None:
        draft = await lanes.uploads.run(lambda: _taken_up(text, aids, settings, config.limits))
    elif body.game is not None:
        draft = await _new_table(lanes, body, aids, settings)
    else:
        raise Malformed(f"Say which game to play: “game” is {' or '.join(GAMES)}.")
    for _ in range(body.bots):
        lobby.add_bot(draft)
    return {"id": await service.create(draft)}


@router.get("/tables", response_model=list[TableSummary])
async def my_tables(
    who: Who,
    service: Service,
    latest: Annotated[bool, Query(description="Only the latest game of each series.")] = False,
) -> Response:
    """The tables at which this device holds a seat, the most lately changed first."""
    games = await service.listing.of_player(who.player, latest=latest) if who.player else []
    return JsonBytes(orjson.dumps([service.listed(*each) for each in games]))


@router.get("/tables/{table_id}/games")
async def series_games(who: Who, service: Service, table: VisibleTable) -> list[TableSummary]:
    """Every game of the table's series, the first first."""
    games = await service.listing.games_of(table.series)
    current = table.current
    latest, held = summary.summarise(current), current.held(who)
    return [service.listed(game, latest, held) for game in games]


@router.get("/tables/{table_id}", response_model=Snapshot)
async def look(who: WhoAtSeat, service: Service, table_id: str) -> Response:
    """The table as the caller alone may see it."""
    cached = await service.get(table_id, fresh=True)
    return JsonBytes(cached.snapshot(who, service.up_since))


@router.get("/tables/{table_id}/talk")
async def earlier_talk(
    service: Service, table: VisibleTable, before: Annotated[int | None, Query(ge=0)] = None
) -> list[TalkLine]:
    """A page of the talk of the table's whole series."""
    return await service.listing.talk(table.series, before, TALK_PAGE)


@router.get("/tables/{table_id}/bookmark")
async def bookmark(who: Who, store: Database, table: VisibleTable) -> Bookmark:
    """How many moves this device has seen."""
    reader = who.player or who.token
    return Bookmark(moves=await store.bookmark(table.id, reader) if reader else 0)


@router.put("/tables/{table_id}/bookmark")
async def set_bookmark(who: Who, store: Database, table: VisibleTable, body: Bookmark) -> Bookmark:
    table.acting(who)
    await store.set_bookmark(table.id, who.player or who.token or "", body.moves)
    return body
