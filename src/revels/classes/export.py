"""A class's scripts and records, gathered into one zip file."""

import io
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

from revels.classes.lesson import ShelvedLesson
from revels.classes.movers import with_movers
from revels.games.contract import ScriptedGame
from revels.records.jsonl import write_record
from revels.records.playscript import WRITERS, written
from revels.store import Store
from revels.tables.errors import Damaged
from revels.tables.model.table import Table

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


def _replayed(table_id: str, log: list[str]) -> tuple[Table, list[str]]:
    """The table, and who made each move of its record: whoever was then in the seat, by their latest name."""
    table, movers = deque(with_movers(table_id, log), maxlen=1).pop()
    names = {played.member: played.name for played in table.played if played.member}
    return table, [
        names.get(member or "", "a bot")
        for member, move in zip(movers, table.moves, strict=True)
        if table.game.recorded(move) is not None
    ]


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
        table, authors = _replayed(table_id, log)
    except Damaged:
        return ["", f"{stem}: this game is damaged, and cannot be read."]
    withheld = _withheld(table)
    for extension, text in {}.items() if withheld else _files(table, authors).items():
        files.writestr(f"{stem}.{extension}", text)
    state = withheld or (table.outcome.reason if table.outcome else "Unfinished.")
    return ["", f"{stem}: {table.game.title}", f"Players: {_players(table)}", state]


async def class_zip(store: Store, title: str, lessons: Sequence[ShelvedLesson], offload: Offload) -> bytes:
    """Files are named by number alone, so that nothing a pupil typed becomes a path.

    Games are read one at a time, past the cache, so memory does not grow with the class's history.
    """
    contents, archive = [title], io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as files:
        for whole in lessons:
            lesson, folder = whole.lesson, ""
            if len(lessons) > 1:
                folder = f"lesson-{lesson.number:02}/"
                contents += ["", f"Lesson {lesson.number}" + (f": {lesson.title}" if lesson.title else "")]
            for table, series in enumerate(whole.tables, 1):
                games = await store.games_of(series)
                for number, game in enumerate(games, 1):
                    stem = f"{folder}table-{table:02}" + (f"-game-{number}" if len(games) > 1 else "")
                    if (log := await store.read(game.id)) is not None:
                        contents += await offload(partial(_add_game, files, stem, game.id, log))
        files.writestr("contents.txt", "\n".join(contents) + "\n")
    return archive.getvalue()
