"""Making, finding and looking at tables."""

import asyncio
from typing import Annotated

import orjson
from fastapi import Query, Response
from pydantic import BaseModel, Field
from sqlalchemy import delete, insert, select
from typing_extensions import TypedDict

from revels.games.contract import Json, read
from revels.games.errors import Malformed
from revels.games.registry import GAMES, game_named
from revels.records.jsonl import read_record
from revels.store import Writing
from revels.store.schema import bookmarks, holders
from revels.tables.model import creation, lobby, summary
from revels.tables.model.dealing import DealText, preset_options, set_deal
from revels.tables.model.draft import Draft
from revels.tables.model.keys import Caller
from revels.tables.model.shapes import Snapshot, TableSummary, TalkLine
from revels.tables.model.table import Table
from revels.tables.runtime.listing import talk_before, talk_entries
from revels.tables.runtime.workers import Lanes
from revels.web.asking import Asking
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
    record: Annotated[str | None, Field(description="An unfinished game to import, in place of `game`.")] = (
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


def _imported(text: str, aids: Json, settings: Json, limits: Limits) -> Draft:
    check = time_limit(limits)
    return creation.from_record(read_record(text, check), aids, settings, check)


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
async def make_table(ask: Asking, lanes: Workers, config: ServerConfig, body: NewTable) -> Created:
    aids, settings = (
        body.aids or {},
        (body.settings or {}) | ({} if body.pace is None else {"pace": body.pace}),
    )
    if sum(source is not None for source in (body.record, body.deal, body.pick)) > 1:
        raise Malformed("“record”, “deal” and “pick” each choose the cards, so give only one of them.")
    if (text := body.record) is not None:
        draft = await lanes.uploads.run(lambda: _imported(text, aids, settings, config.limits))
    elif body.game is not None:
        draft = await _new_table(lanes, body, aids, settings)
    else:
        raise Malformed(f"Say which game to play: “game” is {' or '.join(GAMES)}.")
    for _ in range(body.bots):
        lobby.add_bot(draft)
    ask.about(series=draft.table.id)
    return {"id": await ask.make(lambda tx: tx.create(draft))}


@router.get("/tables", response_model=list[TableSummary])
async def my_tables(
    who: Who,
    service: Service,
    latest: Annotated[bool, Query(description="Only the latest game of each series.")] = False,
) -> Response:
    """This player's unfinished games and their last fifty finished ones, the most lately changed first."""
    games = await service.store.query(
        lambda db: service.listing.of_player(db, who.player or "", latest=latest)
    )
    return JsonBytes(orjson.dumps([service.listed(*each) for each in games]))


@router.get("/tables/{table_id}/games")
async def series_games(who: Who, service: Service, table: VisibleTable) -> list[TableSummary]:
    """Every game of the table's series, the first first."""
    games = await service.store.query(lambda db: service.listing.games_of(db, table.series))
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
    stored = await service.store.query(lambda db: talk_entries(db, table.series))
    return await asyncio.to_thread(talk_before, stored, before, TALK_PAGE)


def _reader(table: Table, who: Caller) -> str | None:
    """A seat's token reads as the seat's owner."""
    seat = table.seat_in_latest(table.viewpoint(who))
    return who.player or (seat.owner if seat else None)


@router.get("/tables/{table_id}/bookmark")
async def bookmark(who: Who, store: Database, table: VisibleTable) -> Bookmark:
    """How many moves this player has seen."""
    own = select(bookmarks.c.moves).filter_by(table_id=table.id, player=_reader(table, who))
    return Bookmark(moves=await store.query(lambda db: db.scalar(own)) or 0)


@router.put("/tables/{table_id}/bookmark")
async def set_bookmark(who: Who, store: Database, table: VisibleTable, body: Bookmark) -> Bookmark:
    table.acting(who)
    own = {"table_id": table.id, "player": _reader(table, who)}

    def mark(writing: Writing) -> None:
        writing.db.execute(delete(bookmarks).filter_by(**own))
        if writing.db.scalar(select(holders.c.player).filter_by(series=table.series, player=own["player"])):
            writing.db.execute(insert(bookmarks).values(**own, moves=body.moves))

    await store.write(mark)
    return body
