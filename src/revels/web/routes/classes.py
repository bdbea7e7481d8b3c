"""The teacher's tools. A class's key follows the # in its link and is sent in a header: no log sees it."""

from typing import Annotated, Literal

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field
from typing_extensions import TypedDict

from revels.classes.classroom import Classroom, NumberedTable
from revels.classes.erasing import erase_class
from revels.classes.export import class_zip
from revels.classes.lesson import MOST_TABLES, Choices
from revels.classes.register import create_class
from revels.games.contract import Json, Model
from revels.tables.model.actions import Name, SeatId
from revels.tables.model.shapes import TableSummary
from revels.tables.runtime.service import TableService
from revels.web.addresses import QrCode, Reach, qr_code, reach
from revels.web.class_access import OwnClass
from revels.web.class_actions import PupilAction, carry_out
from revels.web.dependencies import (
    Database,
    Player,
    Players,
    Service,
    Workers,
)
from revels.web.page import page
from revels.web.routing import Router, accepts

router = Router(tags=["classes"])


class NewClass(Choices):
    title: Name = "My class"
    tables: Annotated[
        int | None, Field(ge=1, le=MOST_TABLES, description="Of its first lesson; null for none yet.")
    ] = 8


class LockTables(Model):
    do: Literal["lock"]
    table: Annotated[int | None, Field(description="A table's number; every table if left out.")] = None
    locked: bool


class Free(Model):
    do: Literal["free"]
    table: int
    seat: SeatId


class Dismiss(Model):
    """Puts a player out. Unlike a freed seat, theirs lets nobody in, and the table is locked."""

    do: Literal["dismiss"]
    table: int
    seat: SeatId


class Watch(Model):
    """Lets this device watch in spite of a lock."""

    do: Literal["watch"]
    table: Annotated[int | None, Field(description="A table's number; every table if left out.")] = None


class ChangeAids(Model):
    """Such as Gambit's `last_act`, the acts studied so far."""

    do: Literal["aids"]
    aids: Json


class AddTable(Model):
    do: Literal["add"]


class DeleteTable(Model):
    do: Literal["delete"]
    table: int


ClassAction = Annotated[
    LockTables | Free | Dismiss | Watch | ChangeAids | AddTable | DeleteTable | PupilAction,
    Field(discriminator="do"),
]


class ClassKey(TypedDict):
    id: str
    key: str


class ClassTable(TypedDict):
    number: int
    game: TableSummary | None
    """The latest game at this table; null if it is damaged."""
    games: int
    act: int | None
    online: list[str]
    paused: bool


class ClassView(TypedDict):
    title: str
    game: str
    options: Json
    aids: Json
    reach: Reach
    tables: list[ClassTable]
    """Those that have not been deleted."""


class ClassCode(TypedDict):
    number: int
    url: str
    qr: QrCode


def _progress(service: TableService, numbered: NumberedTable) -> ClassTable:
    latest = numbered.latest
    return {
        "number": numbered.number,
        "game": service.listed(latest, latest, []) if latest else None,
        "games": latest["number"] if latest else 0,
        "act": latest["details"]["act"] if latest and latest["details"] else None,
        "online": service.online(numbered.table_id),
        "paused": latest is not None and latest["paused"],
    }


async def _view(request: Request, service: TableService, group: Classroom) -> ClassView:
    plan = group.register.plan
    return {
        "title": group.register.title,
        "game": plan.game,
        "options": plan.options,
        "aids": plan.aids,
        "reach": reach(request)[0],
        "tables": [_progress(service, numbered) for numbered in await group.tables()],
    }


@router.post("/api/classes", status_code=201)
@accepts(makes_tables=True)
async def make_class(service: Service, body: NewClass) -> ClassKey:
    """Makes several tables at once. The key is given only now; the other routes take it as a bearer token."""
    class_id, key = await create_class(service, body.title, body.plan(), body.tables or 0, body.last_act or 5)
    return {"id": class_id, "key": key}


@router.get("/api/classes/{class_id}")
async def look_at_class(request: Request, service: Service, group: OwnClass) -> ClassView:
    """Each table's players and progress, and nobody's hand."""
    return await _view(request, service, group)


@router.post("/api/classes/{class_id}/actions")
async def oversee(
    request: Request,
    service: Service,
    players: Players,
    group: OwnClass,
    teacher: Player,
    action: ClassAction,
) -> ClassView:
    match action:
        case LockTables():
            await group.lock(action.table, locked=action.locked, teacher=teacher)
        case Free():
            await group.free_seat(action.table, action.seat)
        case Dismiss():
            await group.dismiss(action.table, action.seat, teacher)
        case Watch():
            await group.watch(action.table, teacher)
        case ChangeAids():
            await group.change_aids(action.aids)
        case AddTable():
            await group.add_table(teacher)
        case DeleteTable():
            await group.delete_table(action.table)
        case _:
            await carry_out(service, players, group, teacher, action)
    return await _view(request, service, group)


@router.delete("/api/classes/{class_id}", status_code=204)
async def delete_class(service: Service, group: OwnClass) -> None:
    """Erases the class, its pupils and every game played in it."""
    await erase_class(service, group)


@router.get("/api/classes/{class_id}/codes")
async def class_codes(request: Request, lanes: Workers, group: OwnClass) -> list[ClassCode]:
    """Each table's invitation, to print."""
    tables, base = await group.tables(), reach(request)[1]
    urls = {numbered.number: f"{base}/t/{numbered.table_id}" for numbered in tables if numbered.latest}

    def draw() -> list[ClassCode]:
        return [{"number": number, "url": url, "qr": qr_code(url)} for number, url in urls.items()]

    return await lanes.bulk.run(draw)


@router.get(
    "/api/classes/{class_id}/scripts",
    response_class=Response,
    responses={200: {"content": {"application/zip": {}}}},
)
async def class_scripts(store: Database, lanes: Workers, group: OwnClass) -> Response:
    """Every game's script and record, as one zip file."""
    archive = await class_zip(store, group.register.title, await group.lessons(), lanes.bulk.run)
    saved_as = {"Content-Disposition": 'attachment; filename="scripts.zip"'}
    return Response(archive, media_type="application/zip", headers=saved_as)


@router.get("/class", include_in_schema=False)
async def new_class_page(request: Request) -> HTMLResponse:
    description = "Make tables for a whole class at once, print their QR codes, and follow every game."
    return page(request, "class", title="For teachers", description=description)


@router.get("/class/{class_id}", include_in_schema=False)
async def class_page(request: Request, class_id: str) -> HTMLResponse:
    reply = page(request, "class", title="Your class", data={"id": class_id})
    reply.headers["X-Robots-Tag"] = "noindex"
    return reply
