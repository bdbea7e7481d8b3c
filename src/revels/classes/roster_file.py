"""Reads the names out of a roster as teachers have it: typed, pasted, or saved from a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from revels.classes.roster_words import (
    HEADINGS,
    LIST_MARK,
    ROW_NUMBER,
    SUFFIX,
    TOTAL,
    WRAPPING,
    could_be_name,
    heading_kind,
    is_title,
)
from revels.games.errors import Malformed

LONGEST_NAME = 60
MOST_LINES = 2000
MOST_COLUMNS = 50
MOST_TITLES = 12
MOST_COLUMNS_OFFERED = 6


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)


@dataclass(frozen=True)
class Reading:
    """One way to read a roster."""

    id: str
    label: str
    names: list[str]
    left_out: list[str]
    """The rows that gave no name, such as a title or a header."""


@dataclass(frozen=True)
class Readings:
    all: list[Reading]
    """The likeliest first."""
    question: str | None = None
    """What to ask, where none is likely enough to take unasked."""


def read_roster(text: str) -> Readings:
    """Raises `Malformed` if it holds no names."""
    if "\0" in text or "\ufffd" in text:
        raise Malformed("Some of that is not readable text. Save the roster as CSV, or paste the names.")
    lines = text.replace("\ufeff", "").replace("\x1a", "").splitlines()
    if len(lines) > MOST_LINES and sum(bool(line.strip(" \t,;")) for line in lines) > MOST_LINES:
        raise Malformed(f"That has over {MOST_LINES:,} lines, which is too many for one class.")
    lines = ["" if WRAPPING.fullmatch(line.strip()) else line for line in lines]
    rows = _rows(lines, _delimiter(lines))
    found = _table(rows) if _has_columns(rows) else _list(_whole_lines(lines, rows))
    readings = list({tuple(each.names): each for each in reversed(found.all) if each.names}.values())
    readings.sort(key=found.all.index)
    if not readings or not found.all[0].names:
        raise Malformed("There are no names in that. Put one pupil on each line.")
    return Readings(readings, found.question if len(readings) > 1 else None)


def checked(names: list[str]) -> list[str]:
    for name in names:
        if len(name) > LONGEST_NAME:
            raise Malformed(f"“{name[:40]}…” is too long for a name: the most is {LONGEST_NAME} letters.")
    return names


# From text to rows


def _tidy(cell: str) -> str:
    spaced = "".join(
        " " if unicodedata.category(c) in ("Cc", "Cs") else c for c in cell.replace("\u200b", "")
    )
    return unicodedata.normalize("NFC", " ".join(spaced.split()))


def _delimiter(lines: Sequence[str]) -> str:
    """The one that is on most lines. A tie goes to the one that is least likely to be part of a name."""
    unquoted = [re.sub(r'"[^"]*"', "q", line) for line in lines]
    return max("\t;|,", key=lambda mark: sum(mark in line.rstrip(" \t") for line in unquoted))


def _rows(lines: Sequence[str], delimiter: str) -> list[Row]:
    text = "\n".join(lines)
    try:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        rows = [Row(reader.line_num, cells) for cells in reader]
    except csv.Error:
        # A quotation mark that is part of a name, as in: "Red" Jones.
        rows = [Row(number, line.split(delimiter)) for number, line in enumerate(lines, 1)]
    # One line may list a whole class.
    width = MOST_COLUMNS if sum(bool(row.cells) for row in rows) > 1 else MOST_LINES
    tidied = (Row(row.line, [_tidy(cell) for cell in row.cells[:width]]) for row in rows)
    return [row for row in tidied if row.filled and not re.fullmatch(r"[-=_:,\s]{3,}", row.text)]


def _has_columns(rows: Sequence[Row]) -> bool:
    wide = [row for row in rows if len(row.filled) > 1 and not SUFFIX.fullmatch(row.filled[-1])]
    if any(_is_header(row) for row in wide):
        return True
    lines = {row.line for row in wide}
    untitled = [row for row in rows if row.line in lines or not (is_title(row.text) or _is_header(row))]
    return 2 * len(wide) > len(untitled)


def _whole_lines(lines: Sequence[str], rows: Sequence[Row]) -> list[Row]:
    """In a list of one column, a comma is part of a name. An address or a number beside it is not."""

    def whole(row: Row) -> str:
        named = [cell for cell in row.filled if could_be_name(cell) or SUFFIX.fullmatch(cell)]
        if len(row.filled) == 1 or (len(named) == 1 and not is_title(row.text)):
            return (named or row.filled)[0]
        return _tidy(lines[row.line - 1]).strip(",;| ")

    return [Row(row.line, [whole(row)]) for row in rows]


def _is_header(row: Row) -> bool:
    return any(heading_kind(cell) for cell in row.cells)


def _unnumbered(names: Sequence[str]) -> list[str]:
    """A number with no mark after it is taken off only where most names have one, unlike in "50 Cent"."""
    counted = len(names) > 1 and 2 * sum(bool(ROW_NUMBER.match(name)) for name in names) > len(names)
    mark = ROW_NUMBER if counted else LIST_MARK
    return [rest for name in names if (rest := LIST_MARK.sub("", mark.sub("", name, 1), 1))]


def _reading(id_: str, label: str, names: Iterable[str], left_out: Iterable[Row]) -> Reading:
    return Reading(id_, label, _unnumbered([name for name in names if name]), [row.text for row in left_out])


def _split_at_header(rows: Sequence[Row]) -> tuple[Row | None, list[Row]]:
    """The header, and the rows below it, without its repeats on later pages."""
    width = Counter(len(row.filled) for row in rows).most_common(1)[0][0] if rows else 0
    for place, row in enumerate(rows[:12]):
        # A pupil may be called Name, so a header has nothing above it but titles.
        above = rows[:place]
        titled = all(is_title(each.text) or len(each.filled) < width for each in above)
        spaced = 0 < place <= 3 and row.line > above[-1].line + 1
        if _is_header(row) and (titled or spaced or place == 1 or len(row.filled) > 1):
            if len(row.filled) < width and any(_is_header(later) for later in rows[place + 1 : place + 4]):
                continue
            return row, [each for each in rows[place + 1 :] if each.cells != row.cells]
    return None, list(rows)


def _without_total(rows: list[Row]) -> list[Row]:
    while rows and TOTAL.match(rows[-1].text):
        rows = rows[:-1]
    return rows


# One column


def _list(rows: list[Row]) -> Readings:
    header, body = _split_at_header(rows)
    body = _without_total(body)
    numbered = [place for place, row in enumerate(body) if ROW_NUMBER.match(row.text)]
    if not header and 2 * len(numbered) > len(body) and re.match(r"0*1\D", body[numbered[0]].text):
        body = body[numbered[0] :]
    while not header and len(body) > 1 and is_title(body[0].text):
        body = body[1:]

    def of(id_: str, label: str, kept: list[Row]) -> Reading:
        return _reading(id_, label, (row.text for row in kept), (row for row in rows if row not in kept))

    names, every = of("names", "One name on each line", body), of("lines", "Every line is a pupil", rows)
    gaps = [place for place in range(1, len(body)) if body[place].line > body[place - 1].line + 1]
    if header or len(gaps) != 1 or gaps[0] > 3 or len(body) < 2 * gaps[0] + 1:
        return Readings([names, every])
    top = body[: gaps[0]]
    below = of("below", f"“{top[0].text[:40]}” is a title", body[gaps[0] :])
    doubtful = any(not could_be_name(row.text) or len(row.text.split()) > 3 for row in top)
    return Readings(
        [names, below, every], f"Is “{top[0].text[:40]}” a pupil or a title?" if doubtful else None
    )


# Several columns


def _table(rows: list[Row]) -> Readings:
    header, body = _split_at_header(rows)
    body = _without_total(body)
    if header:
        return _by_header(header, body, rows)
    if len(rows) == 1:
        return _one_line(rows[0])
    while len(body) > 1 and len(rows) - len(body) < MOST_TITLES and _is_above_table(body[0], body[1:]):
        body = body[1:]
    return _by_content(body, rows)


def _joined(id_: str, label: str, columns: Sequence[int], body: list[Row], rows: list[Row]) -> Reading:
    named = {row.line: " ".join(filter(None, (row.cell(column) for column in columns))) for row in body}
    return _reading(id_, label, named.values(), (row for row in rows if not named.get(row.line)))


def _across(columns: Sequence[int], body: list[Row], rows: list[Row]) -> Reading:
    names = (row.cell(column) for row in body for column in columns)
    return _reading("cells", "Each is a different pupil", names, (row for row in rows if row not in body))


def _by_header(header: Row, body: list[Row], rows: list[Row]) -> Readings:
    columns: dict[str | None, list[int]] = {kind: [] for kind in (*HEADINGS, None)}
    for column, cell in enumerate(header.cells):
        if any(row.cell(column) for row in body):
            columns[heading_kind(cell)].append(column)
    first, last, whole = columns["first"] or columns["preferred"], columns["last"], columns["whole"]
    # Beside a surname, "Name" is the first name. Beside a first name, as in French, it is the surname.
    if whole and bool(first) != bool(last) and _single_words(body, whole[0]):
        first, last = first or whole, last or whole
    if first and last:
        return Readings([_joined("joined", "First name and surname", [first[0], last[0]], body, rows)])
    named = [c for c in whole if _mostly(could_be_name, body, c)] or whole or first or last
    each = [_joined(f"column {c + 1}", f"The column “{header.cells[c]}”", [c], body, rows) for c in named]
    if len(named) > 1 and len({header.cells[column] for column in named}) == 1:
        return Readings([_across(named, body, rows), *each])
    return Readings(each, "Which column holds the pupils’ names?")


def _one_line(row: Row) -> Readings:
    columns = [column for column, cell in enumerate(row.cells) if could_be_name(cell)]
    across = _across(columns, [row], [row])
    if len(columns) > 2:
        return Readings([across])
    joined = _joined("joined", "It is one pupil’s name", columns, [row], [row])
    return Readings([joined, across], f"Is “{row.text[:60]}” one pupil or two?")


def _mostly(test: Callable[[str], object], body: Sequence[Row], column: int) -> bool:
    cells = [cell for row in body if (cell := row.cell(column))]
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _single_words(body: Sequence[Row], column: int) -> bool:
    return _mostly(lambda cell: " " not in LIST_MARK.sub("", cell, 1), body, column)


def _name_columns(body: Sequence[Row]) -> list[int]:
    """Those that are mostly filled, and mostly with what could be names."""
    width = max((len(row.cells) for row in body), default=0)
    columns = [
        column
        for column in range(min(width, MOST_COLUMNS))
        if _mostly(lambda cell: could_be_name(LIST_MARK.sub("", cell, 1)), body, column)
        and 2 * sum(bool(row.cell(column)) for row in body) >= len(body)
    ]
    varied = [column for column in columns if len(body) < 4 or len({r.cell(column) for r in body}) > 1]
    return varied or columns


def _is_above_table(row: Row, rest: Sequence[Row]) -> bool:
    """A title, or a header in words that we do not know: it has words where the rest have numbers."""
    if len(row.filled) == 1:
        set_apart = rest[0].line > row.line + 1 and len(row.text.split()) > 2
        return set_apart or is_title(row.text) or not could_be_name(row.text) or not _holds_name(row, rest)
    if is_title(row.filled[0]) and 0 in _name_columns(rest):
        return True
    others = [column for column in range(len(row.cells)) if all(_has_figure(r.cell(column)) for r in rest)]
    return bool(others) and all(could_be_name(row.cells[column]) for column in others)


def _has_figure(cell: str) -> bool:
    return re.search(r"[\d@]", cell) is not None


def _holds_name(row: Row, rest: Sequence[Row]) -> bool:
    return any(row.cell(column) for column in _name_columns(rest))


def _by_content(body: list[Row], rows: list[Row]) -> Readings:
    columns = _name_columns(body)[:MOST_COLUMNS_OFFERED]
    each = [_joined(f"column {c + 1}", f"Column {c + 1} alone", [c], body, rows) for c in columns]
    if len(columns) < 2:
        return Readings(each)
    pair, across = columns[:2], _across(columns, body, rows)
    halves = [
        _joined("joined", "First name, then surname", pair, body, rows),
        _joined("reversed", "Surname, then first name", pair[::-1], body, rows),
    ]
    # A house or a group repeats, as surnames seldom do.
    varied = all(2 * len({row.cell(column) for row in body}) > len(body) for column in pair)
    if len(columns) == 2 and varied and all(_single_words(body, column) for column in pair):
        return Readings([*halves, across, *each])
    return Readings([*each, *halves, across], "Which columns hold the pupils’ names?")
