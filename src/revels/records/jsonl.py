"""Game records: JSON Lines, a header and then one move a line."""

import codecs
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import accumulate, islice
from typing import Any, NoReturn

from revels.games.contract import Game, Json, read
from revels.games.errors import Malformed, Refusal
from revels.games.registry import game_named

FORMAT = 1
MOST_LINES = 50_000
"""Far more than a table can hold. Without a limit, one upload could keep a server busy."""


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
    moves: tuple[Any, ...] = ()

    @cached_property
    def state(self) -> Any:
        """After the last move."""
        return reduce(self.game.apply, self.moves, self.game.begin(self.header))

    def states(self) -> list[Any]:
        """Before the first move, and after each."""
        return list(accumulate(self.moves, self.game.apply, initial=self.game.begin(self.header)))


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return {b"{\0": "utf-16-le", b"\0{": "utf-16-be"}.get(data[:2], "utf-8")


def _decoded(data: bytes) -> str:
    encoding = _encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        # Older encodings cannot be told apart, and a guess could misspell somebody's name.
        line = data[: error.start].decode(encoding, errors="replace").count("\n") + 1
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
    except (ValueError, RecursionError):
        raise Malformed("This line holds a longer number or deeper nesting than any record has.") from None
    if not isinstance(value, dict):
        raise Malformed("Each line of a record is one JSON object, in braces.")
    return value


def _lines(source: bytes | str) -> Iterator[tuple[int, str]]:
    text = _decoded(source) if isinstance(source, bytes) else source
    # Not splitlines(), which would also break at separators inside a player's words.
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), start=1):
        line = line.strip().strip("\ufeff\x1a").strip()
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
    found = list(islice(_lines(source), MOST_LINES + 1))
    if len(found) > MOST_LINES:
        raise RecordError(found[-1][0], None, f"A record has at most {MOST_LINES:,} lines.")
    lines = iter(found)
    number, line = next(lines, (1, ""))
    if not line:
        raise RecordError(1, None, "The file is empty.")
    moves = []
    try:
        game, header = _header(_object(line))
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
    return Record(game, header, tuple(moves))


def write_record(record: Record) -> str:
    header = {"revels": FORMAT, "game": record.game.name, **record.header.as_json()}
    lines = [header, *(move.as_json() for move in record.moves)]
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    # Other programs may take these for line breaks.
    return text.translate({code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)})
