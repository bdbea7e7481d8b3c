"""Game records: JSON Lines, a header and then one move a line."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import accumulate
from typing import Any, NoReturn

from revels.games.contract import Game, Json, Move, read
from revels.games.errors import Malformed, Refusal
from revels.games.registry import game_named
from revels.records.shape import has_more_values, pieces_of

FORMAT = 1
MOST_LINES = 50_000
"""Far more than a table can hold. Without a limit, one upload could keep a server busy."""
MOST_VALUES = 500
"""On one line. A header, which has the most, has about a hundred."""
NOT_BLANK = re.compile(r"\S")
TOO_MANY_LINES = re.compile(rf"(?:\s*+.++\n){{{MOST_LINES}}}+\s*+\S")


class RecordError(ValueError):
    """A record that cannot be replayed. `line` counts the file's lines from 1."""

    def __init__(self, line: int, rule: str | None, message: str) -> None:
        super().__init__(line, rule, message)
        self.line = line
        self.rule = rule
        self.message = message

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}" + (f" ({self.rule})" if self.rule else "")


@dataclass(frozen=True)
class Record:
    """A game, whole or part-played."""

    game: Game
    header: Any
    moves: tuple[Move, ...] = ()
    classwork: bool = False
    """Pupils wrote it, so no table is made of it: their teacher could not hide or erase that copy."""

    @cached_property
    def state(self) -> Any:
        """After the last move."""
        return reduce(self.game.apply, self.moves, self.game.begin(self.header))

    def states(self) -> list[Any]:
        """Before the first move, and after each."""
        return list(accumulate(self.moves, self.game.apply, initial=self.game.begin(self.header)))


def decode_record(data: bytes) -> str:
    """A record's file as text. Raises RecordError."""
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        # Older encodings cannot be told apart, and a guess could misspell somebody's name.
        line = error.object[: error.start].decode(encoding, errors="replace").count("\n") + 1
        raise RecordError(
            line, None, "This is not UTF-8 text. Save the file as UTF-8 and try again."
        ) from None


def _once_each(pairs: list[tuple[str, object]]) -> Json:
    fields: Json = {}
    for name, value in pairs:
        if name in fields:
            raise Malformed(f"“{name[:40]}” is given twice.")
        fields[name] = value
    return fields


def _not_a_number(word: str) -> NoReturn:
    raise Malformed(f"{word} is not a value that JSON has.")


def _number(text: str) -> int | float:
    # Some programs write every number with a point.
    return int(value) if (value := float(text)).is_integer() else value


def _advice(line: str, at: int) -> str:
    if line.startswith(("#", "//")):
        return "A record has no comments."
    if line[at : at + 1] in tuple("“”‘’'"):
        return "Use straight quotes."
    if re.search(r",\s*([]}]|$)", line[max(0, at - 2) : at + 1]):
        return "Take out the last comma."
    return "A record has one whole JSON object on each line, with no list round them."


def _object(line: str) -> Json:
    if has_more_values(line, MOST_VALUES):
        raise Malformed(
            "This line holds more values or deeper nesting than any record has. "
            "A record has one whole JSON object on each line, with no list round them."
        )
    try:
        value = json.loads(
            line, object_pairs_hook=_once_each, parse_constant=_not_a_number, parse_float=_number
        )
        json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise Malformed(f"This is not JSON at column {error.colno}. {_advice(line, error.pos)}") from None
    except Malformed:
        raise
    except UnicodeError:
        raise Malformed("This line holds half of a character.") from None
    except ValueError:
        raise Malformed("This line holds a longer number than any record has.") from None
    if not isinstance(value, dict):
        raise Malformed("Each line of a record is one JSON object, in braces.")
    return value


def _lines(source: bytes | str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    text = decode_record(source) if isinstance(source, bytes) else source
    # Not splitlines(), which would also break at separators inside a player's words.
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    breaks = sum(piece.count("\n") for piece in pieces_of(text) if "\n" in piece)
    if breaks >= MOST_LINES and (found := TOO_MANY_LINES.match(text)):
        number = text.count("\n", 0, found.end()) + 1
        raise RecordError(number, None, f"A record has at most {MOST_LINES:,} lines.")
    number, end = 1, 0
    while found := NOT_BLANK.search(text, end):
        number += text.count("\n", end, found.start())
        if (end := text.find("\n", found.start())) < 0:
            end = len(text)
        line = text[found.start() : end].strip().strip("\ufeff\x1a").strip()
        # A record copied out of a chat comes in a code fence.
        if line and not re.fullmatch(r"```\w*", line):
            yield number, line


def _header(fields: Json) -> tuple[Game, Any]:
    if "revels" not in fields:
        raise Malformed('A record starts with a header, like {"revels": 1, "game": "gambit", …}.')
    version = fields.pop("revels")
    if type(version) is not int or version < 1:
        raise Malformed("“revels” in the header is the format’s version: write the number 1, with no quotes.")
    if version > FORMAT:
        raise Malformed(
            f"This record has format {version}, and this Revels reads up to {FORMAT}. Upgrade Revels."
        )
    if "game" not in fields:
        raise Malformed("The header needs “game”.")
    game = game_named(fields.pop("game"))
    return game, read(game.header, fields, "header")


def read_record(source: bytes | str, between_moves: Callable[[], None] = lambda: None) -> Record:
    """Reads a record and checks every move against the rules. Raises RecordError."""
    lines = _lines(source)
    number, line = next(lines, (1, ""))
    if not line:
        raise RecordError(1, None, "The file is empty.")
    moves = []
    try:
        fields = _object(line)
        if not isinstance(classwork := fields.pop("classwork", False), bool):
            raise Malformed("“classwork” in the header is true or false, with no quotes.")
        game, header = _header(fields)
        state = game.begin(header)
        for number, line in lines:  # noqa: B007 - the error names the line
            move = game.read_move(_object(line))
            if game.recorded(move) != move:
                raise Malformed(f"This “{move.move}” holds what only a live table keeps, not a record.")
            state = game.apply(state, move)
            moves.append(move)
            between_moves()
    except Malformed as error:
        raise RecordError(number, None, str(error)) from None
    except Refusal as refusal:
        raise RecordError(number, refusal.rule, refusal.message) from None
    return Record(game, header, tuple(moves), classwork)


def _written(fields: Json) -> str:
    line = json.dumps(fields, ensure_ascii=False)
    # Other programs may take these for line breaks.
    return line.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029") + "\n"


def record_lines(record: Record) -> Iterator[str]:
    mark = {"classwork": True} if record.classwork else {}
    yield _written({"revels": FORMAT, "game": record.game.name, **mark, **record.header.as_json()})
    for move in record.moves:
        yield _written(move.as_json())


def write_record(record: Record) -> str:
    return "".join(record_lines(record))
