"""All that people have said or written at one of a class's games, with who and when."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal

from revels.games.contract.words import Words
from revels.tables.model.events import Said
from revels.tables.model.keys import hashed
from revels.tables.model.log import Entry
from revels.tables.model.table import Table

Kind = Literal["talk", "words", "name", "boundary"]


@dataclass(frozen=True, slots=True)
class Remark:
    id: str
    """Unique within its game."""
    kind: Kind
    text: str
    role: str = ""
    member: str | None = None
    """Who wrote it. None for a bot, and for a line or veil, whose author nothing keeps."""
    name: str | None = None
    at: float | None = None
    """None for what is carried over from the game before, and for a name, line or veil."""
    line: int = 0
    words: Words | None = None


def _words_id(table: Table, words: Words) -> str:
    """With the version, since after an undo another move has the same number."""
    return f"words-{table.made[words.line - 1].version}-{words.line}-{words.part or ''}"


def remarks(table: Table, log: Sequence[str]) -> list[Remark]:
    """Names, lines and veils, and then the rest in order of time. The table's own notices are left out."""
    said: list[Remark] = []
    for version, stored in enumerate(log[: table.version], start=1):
        entry = Entry.model_validate_json(stored) if '"event":"said"' in stored else None
        for event in entry.events if entry else ():
            if entry and isinstance(event, Said) and event.name is not None:
                at = None if version == 1 else entry.at
                said.append(
                    Remark(f"talk-{event.id}", "talk", event.text, "", event.by, event.name, at, event.id)
                )
    names = table.member_names
    for words in table.game.player_words(table.state, table.moves) if table.started else ():
        _, at, by = table.made[words.move - 1]
        said.append(
            Remark(
                _words_id(table, words),
                "words",
                words.text,
                words.role,
                by,
                names.get(by or ""),
                at,
                words=words,
            )
        )
    return [*_standing(table), *sorted(said, key=lambda remark: remark.at or 0)]


def _standing(table: Table) -> Iterator[Remark]:
    for member, name in table.member_names.items():
        yield Remark(f"name-{hashed(member)[:12]}", "name", name, member=member, name=name)
    for kind, text in table.boundaries:
        yield Remark(f"{kind}-{hashed(text)[:12]}", "boundary", text, f"A {kind}")


def as_first_seen(table: Table, words: Words, move: int) -> str | None:
    """What some words were after an earlier move, if their writer has since changed them."""
    if move >= words.move:
        return None
    moves, game = table.moves[:move], table.game
    then = game.player_words(reduce(game.apply, moves, game.begin(table.header)), moves)
    return next((each.text for each in then if (each.line, each.part) == (words.line, words.part)), None)
