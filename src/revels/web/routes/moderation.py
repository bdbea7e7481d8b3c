"""What is said in a class: the teacher reads it, and a pupil reports it. Hiding is one of the actions."""

from contextlib import suppress

from pydantic import BaseModel
from typing_extensions import TypedDict

from revels.classes import moderation
from revels.classes.lesson import lesson_of
from revels.classes.moderation import Moderator, remarks_at
from revels.classes.remarks import Kind, Remark
from revels.classes.reports import HIDDEN, REPORTS
from revels.classes.roster import ROSTER, Roster
from revels.tables.errors import Damaged, Forbidden, NoSuchTable, NotSeated
from revels.tables.model.keys import Caller
from revels.tables.model.seats import Seat
from revels.tables.model.table import Table
from revels.web.class_access import OwnClass
from revels.web.dependencies import Database, Service, VisibleTable, WhoAtSeat
from revels.web.routing import Router

router = Router(tags=["classes"])
LATEST_REMARKS = 30
"""Of each table, on the page that shows them all."""


class Author(TypedDict):
    id: str
    """What `mute` and `rename` take as `pupil`."""
    name: str
    pupil: bool
    """Whether they are on the roster."""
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
    games: list[GameWords]


class ListedGame(TypedDict):
    table: str
    game: str
    names: list[str]
    updated: float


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


def _author(roster: Roster, member: str | None, name: str | None) -> Author | None:
    if member is None:
        return None
    muted = member in roster.muted
    if pupil := roster.of_player(member):
        return {"id": pupil.id, "name": pupil.name, "pupil": True, "muted": muted, "removed": pupil.removed}
    return {"id": member, "name": name or "", "pupil": False, "muted": muted, "removed": False}


def _plain(remark: Remark) -> PlainRemark:
    return {
        "id": remark.id,
        "kind": remark.kind,
        "text": remark.text,
        "role": remark.role,
        "name": remark.name,
    }


def _latest(remarks: list[Remark], count: int) -> list[Remark]:
    """Names, lines and veils are always among them."""
    standing = [remark for remark in remarks if remark.kind in ("name", "boundary")]
    return standing + remarks[len(standing) :][-count:]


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
async def room(store: Database, group: OwnClass) -> RoomStatus:
    """What the teacher should know whichever page they are on."""
    # So that a report finds its way here from a table that release 0.1 made.
    await group.link_tables()
    roster, reports = await ROSTER.read(store, group.id), await REPORTS.read(store, group.id)
    return {"paused": roster.paused, "reports": len(reports.all)}


@router.get("/api/classes/{class_id}/words")
async def latest_words(service: Service, group: OwnClass) -> ClassWords:
    """The latest talk and script of each table, locked or not."""
    roster, games = await ROSTER.read(service.store, group.id), []
    for numbered in await group.tables():
        with suppress(NoSuchTable, Damaged):
            every = await remarks_at(service, await service.table(numbered.table_id))
            games.append(_game_words(roster, numbered.table_id, numbered.number, every, LATEST_REMARKS))
    return {"talk": bool(group.register.plan.settings.get("talk", True)), "games": games}


@router.get("/api/classes/{class_id}/games")
async def games_played(service: Service, group: OwnClass) -> list[ListedGame]:
    """Every game of the class at which someone sat, the latest first."""
    found: list[ListedGame] = []
    for series in await group.all_series():
        for game in await service.listing.games_of(series):
            played = (seat["played_by"] or [seat["name"] or ""] for seat in game["seats"])
            if names := [name for each in played for name in each if name]:
                found.append(
                    {"table": game["id"], "game": game["game"], "names": names, "updated": game["updated"]}
                )
    return sorted(found, key=lambda game: -game["updated"])


@router.get("/api/classes/{class_id}/words/{table_id}")
async def words_of_game(service: Service, group: OwnClass, table_id: str) -> GameWords:
    """All the talk and script of one game."""
    every = await remarks_at(service, await Moderator(service, group).game(table_id))
    return _game_words(await ROSTER.read(service.store, group.id), table_id, None, every, len(every))


@router.get("/api/classes/{class_id}/reports")
async def reports(service: Service, group: OwnClass) -> list[ReportView]:
    roster, moderator = await ROSTER.read(service.store, group.id), Moderator(service, group)
    found: list[ReportView] = []
    for report in (await REPORTS.read(service.store, group.id)).all:
        remark, reporter = await moderator.reported(report), roster.of_player(report.reporter)
        found.append(
            {
                "id": report.id,
                "table": report.table,
                "reporter": reporter.name if reporter else report.reporter_name,
                "at": report.at,
                "author": _author(roster, report.member, remark.name if remark else report.name),
                "remark": _plain(remark) if remark else None,
            }
        )
    return found


@router.get("/api/classes/{class_id}/hidden")
async def hidden_words(store: Database, group: OwnClass) -> list[HiddenView]:
    """What the class's teachers have hidden, the latest first."""
    roster = await ROSTER.read(store, group.id)
    return [
        {
            "kind": each.kind,
            "text": each.text,
            "name": pupil.name if (pupil := roster.of_player(each.member)) else each.name,
            "said": each.said,
            "hidden": each.hidden,
            "teacher": each.teacher,
        }
        for each in reversed((await HIDDEN.read(store, group.id)).all)
    ]


def _reporter(table: Table, who: Caller) -> Seat:
    if not table.in_class:
        raise Forbidden("This table is in no class, so it has no teacher to tell.")
    if (seat := table.seat_in_latest(table.viewpoint(who))) is None:
        raise NotSeated
    return seat


@router.get("/api/tables/{table_id}/reportable")
async def reportable(service: Service, who: WhoAtSeat, table: VisibleTable) -> list[PlainRemark]:
    """Other people's words at the caller's table, the latest first."""
    own = _reporter(table, who).member
    others = [each for each in await remarks_at(service, table) if each.member != own]
    return [_plain(each) for each in reversed(_latest(others, 100))]


@router.post("/api/tables/{table_id}/reports", status_code=204)
async def report(service: Service, who: WhoAtSeat, table: VisibleTable, body: ReportRequest) -> None:
    """Only the class's teachers learn of it."""
    seat = _reporter(table, who)
    if (lesson := await lesson_of(service.store, table.series)) is None:
        raise Forbidden("This table’s teacher cannot be reached from here. Please speak to them.")
    await moderation.report(service, lesson.class_id, table, seat, body.remark)
