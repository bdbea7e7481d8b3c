"""Reads the names out of a roster's text. Where it could mean two things, it says what to ask.

A *reading* says where the names are: `lines`, `cells`, `column 2`, or `column 2+1` to join two. With ` all`
after it, the rows that are in doubt are taken too. The work is linear in the text: patterns see only the
start of a cell, and columns are judged by their first rows.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from itertools import islice
from typing import Literal, NamedTuple

from revels.games.errors import Malformed

LONGEST_NAME = 60
LONGEST_CELL = 100
MOST_LINES = 2000
MOST_COLUMNS = 50
LONG = 250
"""With more rows than this, only the likeliest reading is worked out unasked."""
SAMPLE = 12
"""The rows in which a header is looked for, and by which a column is judged."""
TOO_MANY = f"That has over {MOST_LINES:,} lines, which is too many for one class."

HEADING = re.compile(
    r"(?:(?:pupil|student|learner|child|legal)s?)?(?:"
    r"(?P<whole>(?:full|display)?names?|nom|naam|nombre)|(?P<first>first|(?:first|fore|given)names?|prénom|vorname)"
    r"|(?P<last>last|(?:last|sur|family)names?|nomdefamille|nachname|apellidos?))|(?P<who>pupil|student|learner)s?"
)
"""Matched against a cell's letters and digits, so that “Pupil 1” is a name."""
NOBODY = re.compile(
    r"(?:year|grade|class|form|period|set|room|group|section|term|page|total|count)\W{0,3}\d"
    r"|(?:class list|roster|register|points possible)\b"
    r"|.*(?:['’]s class|:$|\d[-/.]\d\d?[-/.]\d)|```|[-=_:]{3}",
    re.IGNORECASE,
)
"""Titles, totals and rules that cannot be anybody's name."""
TOTALS = ("total", "average", "mean", "sum", "count")
LIST_MARK = re.compile(r"^(?:[(#]?\d{1,3} ?(?:[.):]|[-–—] )(?!\d)|[•·▪◦☐]|[-–*] ) ?")
ROW_NUMBER = re.compile(r"^\d{1,3} (?![-–—] )")
ADDRESS = re.compile(r"<[^<>@]*@[^<>]*>[ ;,]*")
NOT_A_NAME = re.compile(r"[\d@]|^(?:.[+*-]?|yes|no|true|false|male|female|n/a)$", re.IGNORECASE | re.ASCII)
UNSEEN = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)


class Entry(NamedTuple):
    name: str
    pupil: Literal["yes", "no", "maybe"]


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.strip()[:LONGEST_CELL].split()))


def _cell(row: Sequence[str], column: int) -> str:
    return _tidy(row[column]) if column < len(row) else ""


def _heading(cell: str) -> str | None:
    found = HEADING.fullmatch("".join(filter(str.isalnum, cell[:30].casefold())))
    return found and found.lastgroup


def _like_a_name(cell: str) -> bool:
    cell = LIST_MARK.sub("", cell)
    return any(map(str.isalpha, cell)) and (
        (not cell.isascii() and len(cell) == 1) or not NOT_A_NAME.search(cell)
    )


def _is_title(row: Sequence[str]) -> bool:
    return sum(map(bool, row)) == 1 and bool(NOBODY.match("".join(row)))


def _form(row: Sequence[str]) -> list[str]:
    """What each of its first cells holds."""
    cells = [_cell(row, column) for column in range(SAMPLE)]
    return [cell and ("figures" if re.search(r"[\d@]", cell) else "words") for cell in cells]


def _most(tests: Sequence[object]) -> bool:
    return 2 * sum(map(bool, tests)) > len(tests)


def _split(text: str) -> tuple[list[list[str]], str]:
    """The rows, blank ones included, and their delimiter: the one that is on most lines."""
    # Spreadsheets save rows of nothing after the last.
    lines = text.rstrip(" \t\r\n,;").splitlines()
    if len(lines) > 2 * MOST_LINES:
        raise Malformed(TOO_MANY)
    if lines and re.fullmatch(r'"?sep=.?"?', lines[0]):
        del lines[0]
    if (
        lines
        and "\t" not in text
        and text.rstrip(" ;,\r\n").endswith(">")
        and not any(map(_heading, lines[0].split(",")[:9]))
    ):
        # Copied from the "To" line of an email.
        parts = re.split(r"[;\n]+", ADDRESS.sub("\n", text), maxsplit=2 * MOST_LINES)
        return [[name] for part in parts if (name := part.strip(' "\r'))], ""
    bare = [re.sub(r'"[^"]*"', "", line.rstrip(" \t")) for line in lines[: 3 * SAMPLE]]
    mark = max("\t;|,", key=lambda mark: sum(mark in line for line in bare))
    try:
        rows = list(
            csv.reader(io.StringIO("\n".join(lines)), delimiter=mark, skipinitialspace=True, strict=True)
        )
    except csv.Error:
        # A quotation mark that is part of a name, as in: "Red" Jones.
        rows = [line.split(mark) for line in lines]
    return rows, ", " if mark == "," and _most([", " in line for line in bare if line]) else mark


class RosterText:
    """Raises `Malformed` if it is not text, or is far too long."""

    def __init__(self, text: str) -> None:
        if "\0" in text or "\ufffd" in text:
            raise Malformed("Some of that is not readable text. Choose the file itself, or paste the names.")
        rows, self._mark = _split(UNSEEN.sub("", text))
        filled = [at for at, row in enumerate(rows) if "".join(row).strip()]
        if len(filled) > MOST_LINES:
            raise Malformed(TOO_MANY)
        self._rows = [rows[at] for at in filled]
        gaps = [n for n in range(1, len(filled)) if filled[n] > filled[n - 1] + 1]
        self._set_apart = gaps[0] if len(gaps) == 1 and gaps[0] <= min(3, (len(filled) - 1) // 2) else 0
        """How many rows at the top stand above the only blank line."""
        top = [[_tidy(cell) for cell in row[:MOST_COLUMNS]] for row in self._rows[: 2 * SAMPLE]]
        self._start, self._header = self._find_header(top)
        self._sample = [row for row in top[self._start :] if not _is_title(row)][:SAMPLE]
        self.readings, self._question = self._find_readings()
        """The likeliest first."""
        if len(filled) > LONG:
            del self.readings[1:]

    @staticmethod
    def _find_header(top: list[list[str]]) -> tuple[int, list[str]]:
        """A pupil may be called Name, so a heading that stands alone has only titles above it."""
        found: tuple[int, list[str]] = (0, [])
        titles = True
        for at, row in enumerate(top[:SAMPLE]):
            wide = sum(map(bool, row)) > 1
            if (wide or titles) and any(map(_heading, row)):
                found = at + 1, row
                if wide:
                    break
            titles = titles and bool(NOBODY.match("".join(row)))
        return found

    def _column(self, column: int) -> list[str]:
        return [row[column] if column < len(row) else "" for row in self._sample]

    @property
    def columns(self) -> dict[int, str]:
        """Those that hold something, by their numbers from 1, each with its heading or its first cell."""
        width = max(map(len, self._sample), default=0)
        firsts = {at: next(filter(None, self._column(at)), "") for at in range(width)}
        return {at + 1: _cell(self._header, at) or first for at, first in firsts.items() if first}

    def _find_readings(self) -> tuple[list[str], str | None]:
        """The ways to read it, and a question if the first is not certain."""
        which = "Which columns hold the pupils’ names?"
        columns = list(self.columns)
        named = [n for n in columns if _most([_like_a_name(cell) for cell in self._column(n - 1)])]
        one_word = {n for n in named if _most([" " not in LIST_MARK.sub("", c) for c in self._column(n - 1)])}
        kinds = {n: _heading(_cell(self._header, n - 1)) for n in columns}
        first, last, whole = (
            [n for n in columns if kinds[n] in kind] for kind in (["first"], ["last"], ["whole", "who"])
        )
        whole = [n for n in whole if n in named] or whole
        if len(whole) == 1 and whole[0] in one_word and bool(first) != bool(last):
            # Beside a surname, "Name" is the first name. Beside a first name, it is the surname.
            first, last = first or whole, last or whole
        if first and last:
            return [f"column {first[0]}+{last[0]}"], None
        wide = _most([sum(map(bool, row)) > 1 for row in self._sample])
        if (headed := whole or first or last) and sum(map(bool, self._header)) > 1:
            return [f"column {n}" for n in headed[:3]], which if len(headed) > 1 else None
        if not wide:
            return ["lines"], None if named or not self._header else which
        if len(self._sample) == 1 and len(named) > 1:
            return ["cells", "lines"], "Is that one pupil or two?" if len(named) == 2 else None
        if len(named) < 2:
            return [f"column {n}" for n in named or columns[:3]], None if named else which
        a, b = named[:2]
        others = [f"column {a}", f"column {b}", "cells"]
        # A house or a group repeats, as surnames seldom do.
        halves = len(named) == 2 and all(2 * len(set(self._column(n - 1))) > len(self._sample) for n in named)
        if len(columns) == 2 and self._mark == ", ":
            return ["lines", f"column {b}+{a}", *others[::2]], None if halves and a in one_word else which
        if halves and {a, b} <= one_word:
            return [f"column {a}+{b}", f"column {b}+{a}", "cells"], None
        return [others[0], f"column {a}+{b}", *others[1:]], which

    def _line(self, row: Sequence[str]) -> str:
        """In a list, a comma is part of a name. An address or a number beside it is not."""
        cells = [cell for cell in map(_tidy, islice(filter(None, row), 4)) if cell]
        if (
            len(cells) > 1
            and not NOBODY.match(cells[0])
            and len(named := list(filter(_like_a_name, cells))) == 1
        ):
            return named[0]
        return (", " if "," in self._mark else " ").join(cells)

    def entries(self, reading: str) -> list[Entry]:
        """What each row gives, in order. Raises ValueError if that is no reading."""
        rows, way = self._rows, reading.removesuffix(" all")
        if way == "lines":
            found = [(at, self._line(row)) for at, row in enumerate(rows)]
        elif way == "cells":
            cells = islice(((at, cell) for at, row in enumerate(rows) for cell in row if cell), MOST_LINES)
            found = [(at, name) for at, cell in cells if _like_a_name(name := _tidy(cell))]
        elif chosen := re.fullmatch(r"column ([1-9]\d?)(?:\+([1-9]\d?))?", way):
            columns = [int(number) - 1 for number in chosen.groups() if number]
            found = [
                (at, " ".join(filter(None, [_cell(row, n) for n in columns]))) for at, row in enumerate(rows)
            ]
        else:
            raise ValueError(reading)
        # A number with no mark after it is taken off only where most names have one, unlike in "50 Cent".
        counted = len(found) > 1 and _most([ROW_NUMBER.match(name) for _, name in found[:SAMPLE]])
        doubts, header = self._doubts(), rows[self._start - 1] if self._start else None
        entries = []
        for at, written in found:
            name = LIST_MARK.sub("", ROW_NUMBER.sub("", written) if counted else written)
            total = at >= len(rows) - 3 and way != "lines" and name.casefold().rstrip("s") in TOTALS
            if not name or total or at < self._start or rows[at] == header or NOBODY.match(name):
                entries.append(Entry(name or self._line(rows[at]), "no"))
            else:
                doubted = (at in doubts or "@" in name[1:]) and way == reading
                entries.append(Entry(name, "maybe" if doubted else "yes"))
        return entries

    def _doubts(self) -> set[int]:
        """Rows at either end that are unlike the rest: a title, a footnote, or a header in unknown words."""
        body = range(self._start, len(self._rows))
        doubts = set() if self._header else set(range(self._set_apart))
        if len(body) < 3:
            return doubts
        inner = [_form(self._rows[at]) for at in body[1:-1][:SAMPLE]]
        for at in (body[0], body[-1]):
            own = _form(self._rows[at])
            odd = [
                {mine, usual}
                for mine, usual, *rest in zip(own, *inner, strict=True)
                if mine != usual and set(rest) <= {usual}
            ]
            heading = at == 0 and {"words", "figures"} in odd
            remark = own.count("") == SAMPLE - 1 and len(inner) > 1 and any("" in pair for pair in odd)
            if heading or remark:
                doubts.add(at)
        return doubts

    def question(self, entries: Sequence[Entry]) -> str | None:
        """What to ask before taking the first reading, whose entries these are."""
        doubted = next((entry.name for entry in entries if entry.pupil == "maybe"), None)
        return self._question or (doubted and f"Is “{doubted[:LONGEST_NAME]}” a pupil?")

    @property
    def certain(self) -> bool:
        """Whether it is plain where the names are."""
        return self._question is None
