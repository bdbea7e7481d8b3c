"""A table's playscript as a page, and the link that shares it without the table.

The page is always made from the table as it is now, so struck words leave it.
"""

from itertools import chain
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse
from sqlalchemy import delete, select
from typing_extensions import TypedDict

from revels.games.contract.playscript import Play
from revels.games.exiles import GAME
from revels.records.playscript.page import as_article
from revels.store import Writing, insert_new
from revels.store.schema import shares, tables
from revels.tables.errors import Forbidden
from revels.tables.model.keys import new_table_id
from revels.tables.model.table import Table
from revels.web.addresses import Reach, reach
from revels.web.dependencies import Database, Service, Who, Workers
from revels.web.errors import Problem
from revels.web.long_replies import long_reply
from revels.web.page import page
from revels.web.routes.exiles import StartedTable, table_play
from revels.web.routing import Router

router = Router(tags=["exiles"])
# A page that a browser kept would show struck words again on Back.
PRIVATE = {"Cache-Control": "no-store", "X-Robots-Tag": "noindex"}
PLACE = "<!-- the play -->"


class SharedPlay(TypedDict):
    url: str | None
    """Null while the play is not shared."""
    reach: Reach


async def get_own_table(table: StartedTable, who: Who) -> Table:
    if not table.supervision.taught_by(who):
        table.acting(who)
    return table


async def get_shared_table(key: str, store: Database, service: Service) -> Table:
    if table_id := await store.query(lambda db: db.scalar(select(shares.c.table_id).filter_by(key=key))):
        return await service.table(table_id)
    raise Problem(404, "not_shared", "This play is no longer shared.")


OwnTable = Annotated[Table, Depends(get_own_table)]
SharedTable = Annotated[Table, Depends(get_shared_table)]


async def _link(request: Request, store: Database, table: Table) -> SharedPlay:
    key = await store.query(lambda db: db.scalar(select(shares.c.key).filter_by(table_id=table.id)))
    who_can, address = reach(request)
    return {"url": f"{address}/shared/{key}" if key else None, "reach": who_can}


@router.get("/api/tables/{table_id}/share")
async def shared_link(request: Request, store: Database, table: OwnTable) -> SharedPlay:
    return await _link(request, store, table)


@router.post("/api/tables/{table_id}/share")
async def share(request: Request, who: Who, store: Database, table: OwnTable) -> SharedPlay:
    """A link to the playscript alone. Asking again gives the same link, until it is withdrawn."""
    if table.in_class and not table.supervision.taught_by(who):
        raise Forbidden("Only the teacher can share a class’s play.")

    def make(writing: Writing) -> None:
        if writing.db.scalar(select(tables.c.id).filter_by(id=table.id)):
            writing.db.execute(insert_new(writing.db, shares).values(table_id=table.id, key=new_table_id()))

    await store.write(make)
    return await _link(request, store, table)


@router.delete("/api/tables/{table_id}/share", status_code=204)
async def withdraw(store: Database, table: OwnTable) -> None:
    await store.write(lambda writing: writing.db.execute(delete(shares).filter_by(table_id=table.id)).close())


def _edition(table: Table) -> str:
    """Changes whenever the script does."""
    return f"{table.revision}-{len(table.moves)}"


async def _shared_play(lanes: Workers, table: Table) -> Play:
    """Pupils are never named outside their class."""
    if table.in_class:
        return await lanes.bulk.run(lambda: GAME.playscript(table.state, {}))
    return await table_play(lanes, table)


async def _page(request: Request, lanes: Workers, play: Play, source: str, edition: str) -> Response:
    frame = page(
        request, "playscript", title=play.title, body=PLACE, data={"source": source, "edition": edition}
    )
    top, _, foot = bytes(frame.body).decode().partition(PLACE)
    return await long_reply(lanes.bulk, lambda: chain([top], as_article(play), [foot]), "text/html", PRIVATE)


async def _article(lanes: Workers, play: Play, edition: str) -> Response:
    headers = {**PRIVATE, "X-Edition": edition}
    return await long_reply(lanes.bulk, lambda: as_article(play), "text/html", headers)


@router.get("/t/{table_id}/playscript", include_in_schema=False)
async def playscript_page(request: Request, lanes: Workers, table: StartedTable) -> Response:
    play = await table_play(lanes, table)
    return await _page(request, lanes, play, f"api/tables/{table.id}/article", _edition(table))


@router.get("/shared/{key}", include_in_schema=False)
async def shared_page(request: Request, lanes: Workers, table: SharedTable, key: str) -> Response:
    play = await _shared_play(lanes, table)
    return await _page(request, lanes, play, f"api/shared/{key}/article", _edition(table))


@router.get("/api/tables/{table_id}/article", include_in_schema=False)
async def table_article(lanes: Workers, table: StartedTable, edition: str = "") -> Response:
    """The page's body again, unless the caller has this edition."""
    if edition == _edition(table):
        return Response(status_code=204, headers=PRIVATE)
    return await _article(lanes, await table_play(lanes, table), _edition(table))


@router.get("/api/shared/{key}/article", include_in_schema=False)
async def shared_article(lanes: Workers, table: SharedTable, edition: str = "") -> Response:
    if edition == _edition(table):
        return Response(status_code=204, headers=PRIVATE)
    return await _article(lanes, await _shared_play(lanes, table), _edition(table))


@router.get("/playscript", include_in_schema=False)
async def record_playscript_page(request: Request) -> HTMLResponse:
    return page(request, "playscript", title="Playscript", data={"source": None, "edition": ""})
