"""What Exiles adds to a table: pages of its script, oaths and cast, its playscript, and its library."""

from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import Depends, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel, Field

from revels.games.contract.playscript import Play
from revels.games.exiles import GAME, views
from revels.games.exiles.plots.catalog import LIBRARY
from revels.games.exiles.shapes import NpcView, OathView, ScriptPage
from revels.games.exiles.state import State
from revels.records.playscript import WRITERS, Format, file_name
from revels.records.playscript.page import as_article
from revels.tables.model.table import Table
from revels.web.dependencies import (
    VisibleTable,
    Workers,
)
from revels.web.errors import Problem
from revels.web.long_replies import long_reply
from revels.web.page import page, root
from revels.web.routing import Router, accepts
from revels.web.uploads import Records, SentRecord

router = Router(tags=["exiles"])
MEDIA_TYPES = {"html": "text/html", "md": "text/markdown", "fountain": "text/plain"}
DOWNLOAD: dict[int | str, dict[str, Any]] = {200: {"content": {kind: {} for kind in MEDIA_TYPES.values()}}}

BundledPlay = Literal["the-wreckers-daughter", "the-two-handled-cup", "three-castaways"]


class PageRequest(BaseModel):
    before: Annotated[int | None, Field(ge=0, description="A line's id, or an oath's or NPC's number.")] = (
        None
    )
    limit: Annotated[int, Field(ge=1, le=500)] = 100
    npc: Annotated[int | None, Field(ge=0, description="In the script, only what this NPC said.")] = None


class RecordAt(SentRecord):
    step: Annotated[int | None, Field(ge=0, description="How many moves to make; all if left out.")] = None


class RecordPageRequest(RecordAt, PageRequest):
    pass


class PlayscriptRequest(RecordAt):
    format: Format | Literal["article"] = "html"
    """"article" is the page's body alone, without its styles."""


async def get_started_table(table: VisibleTable) -> Table:
    if table.game is not GAME:
        raise Problem(404, "no_script", f"{table.game.title} has no script.")
    if table.header is None:
        raise Problem(403, "not_started", "There is no script until play has started.")
    return table


StartedTable = Annotated[Table, Depends(get_started_table)]


async def _state_at(records: Records, asked: RecordAt) -> State:
    opened = await records.open(asked)
    if (game := opened.record.game) is not GAME:
        raise Problem(422, "no_script", f"That is a record of {game.title}, which has no script.")
    state: State = opened.states[opened.at(asked.step)]
    return state


def _last(first: int, count: int, asked: PageRequest) -> range:
    """The numbers on one page of a list that is numbered from `first`."""
    stop = first + count if asked.before is None else min(asked.before, first + count)
    return range(max(first, stop - asked.limit), stop)


def _script(state: State, asked: PageRequest) -> ScriptPage:
    return views.script_page(state, limit=asked.limit, before=asked.before, npc=asked.npc)


def _oaths(state: State, asked: PageRequest) -> list[OathView]:
    return [views.oath_view(state, number) for number in _last(1, len(state.oaths), asked)]


def _cast(state: State, asked: PageRequest) -> list[NpcView]:
    return [views.npc_view(state, number) for number in _last(0, len(state.cast), asked)]


@router.get("/api/tables/{table_id}/script")
async def table_script(table: StartedTable, asked: Annotated[PageRequest, Query()]) -> ScriptPage:
    """The lines that come before those in the view."""
    return _script(table.state, asked)


@router.get("/api/tables/{table_id}/oaths")
async def table_oaths(table: StartedTable, asked: Annotated[PageRequest, Query()]) -> list[OathView]:
    return _oaths(table.state, asked)


@router.get("/api/tables/{table_id}/cast")
async def table_cast(table: StartedTable, asked: Annotated[PageRequest, Query()]) -> list[NpcView]:
    return _cast(table.state, asked)


@router.post("/api/records/script")
@accepts(upload=True)
async def record_script(records: Records, body: RecordPageRequest) -> ScriptPage:
    return _script(await _state_at(records, body), body)


@router.post("/api/records/oaths")
@accepts(upload=True)
async def record_oaths(records: Records, body: RecordPageRequest) -> list[OathView]:
    return _oaths(await _state_at(records, body), body)


@router.post("/api/records/cast")
@accepts(upload=True)
async def record_cast(records: Records, body: RecordPageRequest) -> list[NpcView]:
    return _cast(await _state_at(records, body), body)


async def table_play(lanes: Workers, table: StartedTable) -> Play:
    players = table.players
    return await lanes.bulk.run(lambda: GAME.playscript(table.state, players))


async def _download(lanes: Workers, play: Play, format: Format) -> Response:
    saved_as = f"attachment; filename=exiles.{format}; filename*=UTF-8''{quote(file_name(play, format))}"
    return await long_reply(
        lanes.bulk, lambda: WRITERS[format](play), MEDIA_TYPES[format], {"Content-Disposition": saved_as}
    )


@router.get("/api/tables/{table_id}/playscript", response_class=Response, responses=DOWNLOAD)
async def table_playscript(lanes: Workers, table: StartedTable, format: Format = "html") -> Response:
    """The play so far, as a file."""
    return await _download(lanes, await table_play(lanes, table), format)


@router.post("/api/records/playscript", response_class=Response, responses=DOWNLOAD)
@accepts(upload=True)
async def record_playscript(lanes: Workers, records: Records, body: PlayscriptRequest) -> Response:
    """The play in a record, as a file. Nothing is stored."""
    state = await _state_at(records, body)
    play = await lanes.bulk.run(lambda: GAME.playscript(state, {}))
    if body.format == "article":
        return await long_reply(lanes.bulk, lambda: as_article(play), "text/html")
    return await _download(lanes, play, body.format)


@router.get(
    "/api/exiles/plays/{name}",
    response_class=Response,
    responses={200: {"content": {"application/x-ndjson": {}}}},
)
async def bundled_play(name: BundledPlay) -> Response:
    """The record of a whole play to watch, or of three heroes who are ready to begin."""
    return Response(
        (LIBRARY / f"{name}.jsonl").read_bytes(), media_type="application/x-ndjson; charset=utf-8"
    )


@router.get("/exiles/watch", include_in_schema=False)
async def watch(request: Request, play: BundledPlay = "the-wreckers-daughter") -> RedirectResponse:
    return RedirectResponse(f"{root(request)}record?from=api/exiles/plays/{play}&play")


@router.get("/exiles/alone", include_in_schema=False)
async def try_alone(request: Request) -> HTMLResponse:
    return page(request, "alone", title="Try Exiles alone")
