"""A class's scripts and records, gathered into one zip file."""

import io
from collections.abc import Awaitable, Callable
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

from sqlalchemy import select

from revels.classes.classroom import Classroom
from revels.classes.lesson import Lesson
from revels.games.contract import ScriptedGame
from revels.records.jsonl import write_record
from revels.records.playscript import WRITERS, written
from revels.store import Store
from revels.store.schema import tables
from revels.tables.errors import Damaged
from revels.tables.model.table import Table
from revels.tables.runtime.cached_table import replay

Offload = Callable[[Callable[[], list[str]]], Awaitable[list[str]]]
"""Runs a function on a worker thread."""


def _files(table: Table, authors: list[str]) -> dict[str, str]:
    """By extension."""
    record = table.record()
    files = {"jsonl": write_record(record)}
    if isinstance(table.game, ScriptedGame):
        play = table.game.playscript(table.state, table.players)
        return files | {format: written(play, format) for format in WRITERS}
    rows = table.game.transcript(record.header, record.moves, authors)
    return files | {"txt": "".join(f"{row}\n" for row in rows)}


def _authors(table: Table) -> list[str]:
    """Who made each move of its record: whoever was then in the seat, by their latest name."""
    names, recorded = table.member_names, table.game.recorded
    moves = zip(table.made, table.moves, strict=True)
    return [names.get(made.by or "", "a bot") for made, move in moves if recorded(move) is not None]


def _withheld(table: Table) -> str | None:
    if not table.started:
        return "Not begun."
    if table.game.secret and table.outcome is None:
        return "Unfinished. Its record shows every hand, so it is kept back until the game is over."
    return None


def _players(table: Table) -> str:
    """Who played or, before play starts, who is waiting to."""
    players = table.players if table.started else {seat.id: seat.name for seat in table.seats if seat.name}
    named = (f"{name} as {seat.title()}" if table.game.characters else name for seat, name in players.items())
    return ", ".join(named) or "nobody"


def _add_game(files: ZipFile, stem: str, table_id: str, log: list[str]) -> list[str]:
    """Writes one game's files, and gives its lines in the table of contents."""
    try:
        table, _ = replay(table_id, None, log)
    except Damaged:
        return ["", f"{stem}: this game is damaged, and cannot be read."]
    withheld = _withheld(table)
    for extension, text in {}.items() if withheld else _files(table, _authors(table)).items():
        files.writestr(f"{stem}.{extension}", text)
    state = withheld or (table.outcome.reason if table.outcome else "Unfinished.")
    return ["", f"{stem}: {table.game.title}", f"Players: {_players(table)}", state]


Contents = list[tuple[Lesson, dict[int, list[str]]]]
"""Each lesson, with the ids of the games at each of its tables."""


def contents_of(room: Classroom) -> Contents:
    def games(series_id: str) -> list[str]:
        return list(
            room.db.scalars(select(tables.c.id).filter_by(series=series_id).order_by(tables.c.number))
        )

    return [
        (lesson, {number: games(each) for number, each in room.series(lesson.number).items()})
        for lesson in reversed(room.lessons())
    ]


async def class_zip(store: Store, title: str, lessons: Contents, offload: Offload) -> bytes:
    """Files are named by number alone, so that nothing a pupil typed becomes a path.

    Games are read one at a time, past the cache, so memory does not grow with the class's history.
    """
    contents, archive = [title], io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as files:
        for lesson, numbered in lessons:
            folder = ""
            if len(lessons) > 1:
                folder = f"lesson-{lesson.number:02}/"
                contents += ["", f"Lesson {lesson.number}" + (f": {lesson.title}" if lesson.title else "")]
            for table, games in numbered.items():
                for number, game in enumerate(games, 1):
                    stem = f"{folder}table-{table:02}" + (f"-game-{number}" if len(games) > 1 else "")
                    if (log := await store.read(game)) is not None:
                        contents += await offload(partial(_add_game, files, stem, game, log))
        files.writestr("contents.txt", "\n".join(contents) + "\n")
    return archive.getvalue()
