"""The teacher's tools. A class's key follows the # in its link and is sent in a header: no log sees it."""

from typing import Annotated, Literal

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field
from typing_extensions import TypedDict

from revels.classes import enrolment, teachers
from revels.classes.classroom import Classroom, NumberedTable
from revels.classes.export import class_zip, contents_of
from revels.classes.lesson import MOST_TABLES, Choices
from revels.classes.teaching import Teaching
from revels.games.contract import Json, Model
from revels.players.rows import name_of
from revels.tables.model import seating, series
from revels.tables.model.actions import Name, SeatId
from revels.tables.model.shapes import TableSummary
from revels.tables.runtime.service import TableService
from revels.tables.runtime.transaction import Transaction
from revels.web.addresses import QrCode, Reach, qr_code, reach
from revels.web.asking import Asking
from revels.web.class_access import OwnClass, TaughtClass
from revels.web.class_actions import PupilAction, carry_out
from revels.web.dependencies import Database, Service, Workers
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
    """Removes the pupil in a seat from the class, closes the seat and locks the table."""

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
    enrolling: bool
    """Whether whoever sits down at one of its tables becomes a pupil."""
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


async def _view(request: Request, service: TableService, own: TaughtClass) -> ClassView:
    row, lesson, tables = await own.read(lambda room: (room.row, room.lesson(), room.tables(service.listing)))
    return {
        "title": row.title,
        "game": lesson.plan.game,
        "options": lesson.plan.options,
        "aids": lesson.plan.aids,
        "reach": reach(request)[0],
        "enrolling": row.enrolling,
        "tables": [_progress(service, numbered) for numbered in tables],
    }


@router.post("/api/classes", status_code=201)
@accepts(makes_tables=True)
async def make_class(ask: Asking, body: NewClass) -> ClassKey:
    """Makes several tables at once. The key is given only now; the other routes take it as a bearer token."""
    plan = body.plan()

    def make(tx: Transaction) -> str:
        room = teachers.create_class(tx, body.title, ask.secret("key"))
        Teaching(tx, room).begin(None, plan, [[]] * (body.tables or 0), body.last_act or 5)
        ask.about(class_id=room.id)
        return room.id

    return {"id": await ask.make(make), "key": ask.secret("key")}


@router.get("/api/classes/{class_id}")
async def look_at_class(request: Request, service: Service, own: OwnClass) -> ClassView:
    """Each table's players and progress, and nobody's hand."""
    return await _view(request, service, own)


def _dismiss(tx: Transaction, room: Classroom, action: Dismiss) -> None:
    draft = Teaching(tx, room).draft(action.table)
    seat = seating.existing(draft.table, action.seat)
    if pupil := room.roster.of_player(seat.member):
        enrolment.remove(tx, room, pupil)
    if left := draft.table.seat(seat.id):
        seating.clear(draft, left)
    series.lock(draft, locked=True)


@router.post("/api/classes/{class_id}/actions")
async def oversee(request: Request, service: Service, own: OwnClass, action: ClassAction) -> ClassView:
    def act(tx: Transaction, room: Classroom) -> None:
        teaching = Teaching(tx, room)
        if isinstance(action, LockTables | Dismiss | Watch):
            teachers.let_watch(tx, room.id, own.ask.player(tx))
        match action:
            case LockTables():
                teaching.lock(action.table, locked=action.locked)
            case Free():
                draft = teaching.draft(action.table)
                seating.free(draft, seating.existing(draft.table, action.seat))
            case Dismiss():
                _dismiss(tx, room, action)
            case Watch():
                pass
            case ChangeAids():
                teaching.change_aids(action.aids)
            case AddTable():
                teaching.add_table()
            case DeleteTable():
                teaching.delete_table(action.table)
            case _:
                carry_out(tx, room, name_of(tx.db, own.ask.known_player(tx.db)), action)

    await own.change(act)
    return await _view(request, service, own)


@router.delete("/api/classes/{class_id}", status_code=204)
async def delete_class(own: OwnClass) -> None:
    """Erases the class, its pupils and every game played in it."""
    await own.ask.write(lambda tx: teachers.erase_class(tx, own.open(tx.db)))


@router.get("/api/classes/{class_id}/codes")
async def class_codes(request: Request, service: Service, lanes: Workers, own: OwnClass) -> list[ClassCode]:
    """Each table's invitation, to print."""
    tables, base = await own.read(lambda room: room.tables(service.listing)), reach(request)[1]
    urls = {numbered.number: f"{base}/t/{numbered.table_id}" for numbered in tables if numbered.latest}

    def draw() -> list[ClassCode]:
        return [{"number": number, "url": url, "qr": qr_code(url)} for number, url in urls.items()]

    return await lanes.bulk.run(draw)


@router.get(
    "/api/classes/{class_id}/scripts",
    response_class=Response,
    responses={200: {"content": {"application/zip": {}}}},
)
async def class_scripts(store: Database, lanes: Workers, own: OwnClass) -> Response:
    """Every game's script and record, as one zip file."""
    title, contents = await own.read(lambda room: (room.row.title, contents_of(room)))
    archive = await class_zip(store, title, contents, lanes.bulk.run)
    saved_as = {"Content-Disposition": 'attachment; filename="scripts.zip"'}
    return Response(archive, media_type="application/zip", headers=saved_as)


@router.get("/class", include_in_schema=False)
async def new_class_page(request: Request) -> HTMLResponse:
    description = "Make tables for a whole class at once, print their QR codes, and follow every game."
    return page(request, "class", title="For teachers", description=description)


@router.get("/class/{class_id}", include_in_schema=False)
async def class_page(request: Request, class_id: str) -> HTMLResponse:
    return page(request, "class", title="Your class", data={"id": class_id}, private=True)
