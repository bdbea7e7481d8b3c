"""What is said in a class: the teacher reads it, and a pupil reports it. Hiding is one of the actions."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cachetools import TTLCache
from fastapi import Request
from pydantic import BaseModel
from sqlalchemy import Row, select
from typing_extensions import TypedDict

from revels.classes import moderation
from revels.classes.classroom import Classroom
from revels.classes.remarks import Kind, Remark, remarks
from revels.classes.roster import Roster
from revels.store.schema import hidden_words, shares
from revels.tables.errors import Damaged, Forbidden, NoSuchTable, NotSeated
from revels.tables.model.keys import Caller
from revels.tables.model.seats import Seat
from revels.tables.model.table import Table
from revels.tables.runtime.service import TableService
from revels.tables.runtime.transaction import Transaction
from revels.web.addresses import reach
from revels.web.asking import Asking
from revels.web.class_access import OwnClass
from revels.web.dependencies import Service, VisibleTable, WhoAtSeat
from revels.web.routing import Router

router = Router(tags=["classes"])
LATEST_REMARKS = 30
"""Of each table, on the page that shows them all."""

_read: TTLCache[str, tuple[int, list[Remark]]] = TTLCache(maxsize=200, ttl=60)
"""By table, with its version: the teacher's page asks every few seconds, and most tables have not moved."""


class Author(TypedDict):
    id: str
    """What `mute` and `rename` take as `pupil`."""
    name: str
    pupil: bool
    """False for a teacher."""
    muted: bool
    removed: bool


class PlainRemark(TypedDict):
    id: str
    kind: Kind
    text: str
    role: str
    name: str | None


class SignedRemark(PlainRemark):
    author: Author | None
    """Null for a bot's words, and for lines and veils."""
    at: float | None


class GameWords(TypedDict):
    table: str
    number: int | None
    """The table's, if it is one of those on the class's page."""
    remarks: list[SignedRemark]
    earlier: int
    """How many more it has."""


class ClassWords(TypedDict):
    talk: bool
    writer: bool
    games: list[GameWords]


class ListedGame(TypedDict):
    table: str
    game: str
    names: list[str]
    updated: float
    shared: str | None
    """The link at which its playscript is shared."""


class ReportView(TypedDict):
    id: str
    table: str
    reporter: str
    at: float
    author: Author | None
    remark: PlainRemark | None
    """Null if the words have since been struck or taken back."""


class HiddenView(TypedDict):
    kind: Kind
    text: str
    name: str | None
    said: float | None
    hidden: float
    teacher: str | None


class RoomStatus(TypedDict):
    paused: bool
    reports: int


class ReportRequest(BaseModel):
    remark: str


async def _remarks_at(service: TableService, table: Table) -> list[Remark]:
    version, found = _read.get(table.id, (0, []))
    if version != table.version:
        found = await asyncio.to_thread(remarks, table, await service.store.read(table.id) or [])
        _read[table.id] = table.version, found
    return found


def _author(roster: Roster, member: str | None, name: str | None) -> Author | None:
    if member is None:
        return None
    if pupil := roster.of_player(member):
        return {
            "id": pupil.id,
            "name": pupil.name,
            "pupil": True,
            "muted": pupil.muted,
            "removed": pupil.removed,
        }
    return {"id": member, "name": name or "", "pupil": False, "muted": False, "removed": False}


def _plain(remark: Remark) -> PlainRemark:
    return {
        "id": remark.id,
        "kind": remark.kind,
        "text": remark.text,
        "role": remark.role,
        "name": remark.name,
    }


def _latest(every: list[Remark], count: int) -> list[Remark]:
    """Names, lines and veils are always among them."""
    standing = [remark for remark in every if remark.kind in ("name", "boundary")]
    return standing + every[len(standing) :][-count:]


def _game_words(roster: Roster, table: str, number: int | None, every: list[Remark], count: int) -> GameWords:
    shown = _latest(every, count)
    return {
        "table": table,
        "number": number,
        "remarks": [
            {**_plain(each), "author": _author(roster, each.member, each.name), "at": each.at}
            for each in shown
        ],
        "earlier": len(every) - len(shown),
    }


@router.get("/api/classes/{class_id}/room")
async def room_status(own: OwnClass) -> RoomStatus:
    """What the teacher should know whichever page they are on."""
    return await own.read(
        lambda room: {
            "paused": room.lesson().state == "paused",
            "reports": len(moderation.open_reports(room)),
        }
    )


@router.get("/api/classes/{class_id}/words")
async def latest_words(service: Service, own: OwnClass) -> ClassWords:
    """The latest talk and script of each table, locked or not."""
    row, roster, tables = await own.read(lambda room: (room.row, room.roster, room.tables(service.listing)))
    games = []
    for numbered in tables:
        with suppress(NoSuchTable, Damaged):
            every = await _remarks_at(service, await service.table(numbered.table_id))
            games.append(_game_words(roster, numbered.table_id, numbered.number, every, LATEST_REMARKS))
    return {"talk": row.talk, "writer": row.writer, "games": games}


@router.get("/api/classes/{class_id}/games")
async def games_played(request: Request, service: Service, own: OwnClass) -> list[ListedGame]:
    """Every game of the class at which someone sat, the latest first."""
    address = reach(request)[1]

    def read(room: Classroom) -> list[ListedGame]:
        games = sorted(
            service.listing.games_of(room.db, *room.all_series()), key=lambda game: -game["updated"]
        )
        shared = room.db.execute(select(shares).where(shares.c.table_id.in_([game["id"] for game in games])))
        links = {row.table_id: f"{address}/shared/{row.key}" for row in shared}
        return [
            {
                "table": game["id"],
                "game": game["game"],
                "names": names,
                "updated": game["updated"],
                "shared": links.get(game["id"]),
            }
            for game in games
            if (
                names := [
                    name
                    for seat in game["seats"]
                    for name in seat["played_by"] or [seat["name"] or ""]
                    if name
                ]
            )
        ]

    return await own.read(read)


@router.get("/api/classes/{class_id}/words/{table_id}")
async def words_of_game(service: Service, own: OwnClass, table_id: str) -> GameWords:
    """All the talk and script of one game."""
    if (table := await service.table(table_id)).supervision.class_id != own.id:
        raise NoSuchTable
    every = await _remarks_at(service, table)
    return _game_words(await own.read(lambda room: room.roster), table_id, None, every, len(every))


async def _reported(service: TableService, report: Row[Any]) -> Remark | None:
    with suppress(NoSuchTable, Damaged):
        table = await service.table(report.table_id)
        for remark in await _remarks_at(service, table):
            if remark.id == report.remark:
                return await asyncio.to_thread(moderation.as_reported, table, remark, report.move)
    return None


@router.get("/api/classes/{class_id}/reports")
async def reports(service: Service, own: OwnClass) -> list[ReportView]:
    roster, waiting = await own.read(lambda room: (room.roster, moderation.open_reports(room)))
    found: list[ReportView] = []
    for report in waiting:
        remark, reporter = await _reported(service, report), roster.of_player(report.reporter)
        found.append(
            {
                "id": report.id,
                "table": report.table_id,
                "reporter": reporter.name if reporter else "A teacher",
                "at": report.at,
                "author": _author(
                    roster,
                    report.author or (remark.member if remark else None),
                    remark.name if remark else None,
                ),
                "remark": _plain(remark) if remark else None,
            }
        )
    return found


@router.get("/api/classes/{class_id}/hidden")
async def hidden(own: OwnClass) -> list[HiddenView]:
    """What the class's teachers have hidden, the latest first."""

    def read(room: Classroom) -> tuple[Roster, Sequence[Row[Any]]]:
        kept = select(hidden_words).filter_by(class_id=room.id).order_by(hidden_words.c.number.desc())
        return room.roster, room.db.execute(kept).all()

    roster, rows = await own.read(read)
    return [
        {
            "kind": each.kind,
            "text": each.text,
            "name": pupil.name if (pupil := roster.of_player(each.author)) else each.name,
            "said": each.said,
            "hidden": each.hidden,
            "teacher": each.teacher,
        }
        for each in rows
    ]


def _reporter(table: Table, who: Caller) -> Seat:
    if not table.supervision.class_id:
        raise Forbidden("This table is in no class, so it has no teacher to tell.")
    if (seat := table.seat_in_latest(table.viewpoint(who))) is None:
        raise NotSeated
    return seat


@router.get("/api/tables/{table_id}/reportable")
async def reportable(service: Service, who: WhoAtSeat, table: VisibleTable) -> list[PlainRemark]:
    """Other people's words at the caller's table, the latest first."""
    own = _reporter(table, who).member
    others = [each for each in await _remarks_at(service, table) if each.member != own]
    return [_plain(each) for each in reversed(_latest(others, 100))]


@router.post("/api/tables/{table_id}/reports", status_code=204)
async def report(ask: Asking, who: WhoAtSeat, table: VisibleTable, body: ReportRequest) -> None:
    """Only the class's teachers learn of it."""
    seat = _reporter(table, who)

    def tell(tx: Transaction) -> None:
        now = tx.draft(table.id).table
        moderation.report(tx, Classroom(tx.db, now.supervision.class_id or ""), now, seat.member, body.remark)

    await ask.write(tell)
