"""A class's scripts and records, gathered into one zip file."""

import io
from collections.abc import Iterable
from zipfile import ZIP_DEFLATED, ZipFile

from revels.classes.classroom import NumberedTable
from revels.games.contract import ScriptedGame
from revels.records.jsonl import write_record
from revels.records.playscript import WRITERS
from revels.tables.model.table import Table


def _files(table: Table) -> dict[str, str]:
    """By extension."""
    record = table.record()
    files = {"jsonl": write_record(record)}
    if isinstance(table.game, ScriptedGame):
        players = {seat.id: seat.name for seat in table.seats if seat.name}
        play = table.game.playscript(table.state, players)
        return files | {format: write(play) for format, write in WRITERS.items()}
    return files | {"txt": "".join(f"{line}\n" for line in table.game.describe(record.header, record.moves))}


def _withheld(table: Table) -> str | None:
    if not table.started:
        return "Not begun."
    if table.game.secret and table.outcome is None:
        return "Unfinished. Its record shows every hand, so it is kept back until the game is over."
    return None


def _players(table: Table) -> str:
    cast = table.game.characters
    named = (f"{s.name} as {s.id.title()}" if cast else s.name for s in table.seats if s.name)
    return ", ".join(filter(None, named)) or "nobody"


def class_zip(title: str, tables: Iterable[NumberedTable]) -> bytes:
    """Files are named by number alone, so that nothing a pupil typed becomes a path."""
    contents, archive = [title], io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as files:
        for numbered in tables:
            for game, table in enumerate(numbered.games, 1):
                stem = f"table-{numbered.number:02}" + (f"-game-{game}" if len(numbered.games) > 1 else "")
                withheld = _withheld(table)
                state = withheld or (table.outcome.reason if table.outcome else "Unfinished.")
                contents += ["", f"{stem}: {table.game.title}", f"Players: {_players(table)}", state]
                for extension, text in {}.items() if withheld else _files(table).items():
                    files.writestr(f"{stem}.{extension}", text)
            if numbered.damaged:
                contents += [
                    "",
                    f"table-{numbered.number:02}: its latest game is damaged, and cannot be read.",
                ]
        files.writestr("contents.txt", "\n".join(contents) + "\n")
    return archive.getvalue()
