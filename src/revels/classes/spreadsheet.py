"""The table of marks as a CSV file for Excel and its kin."""

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from revels.classes.marks import HomeworkView, MarksTable
from revels.classes.work import Counts

COUNTS = tuple(Counts.__annotations__)
FORMULA_STARTS = ("=", "+", "-", "@")
STATUSES = {"waiting": "not begun", "excused": "not set"}


def as_text(cell: str) -> str:
    """An apostrophe goes before whatever a spreadsheet could take for a formula, in any width of type."""
    visible = (c for c in unicodedata.normalize("NFKC", cell) if unicodedata.category(c)[0] not in "CZ")
    return f"'{cell}" if next(visible, "") in FORMULA_STARTS else cell


def _headings(homework: Iterable[HomeworkView]) -> Iterator[str]:
    """Pieces that are alike are numbered, so that no two columns have one name."""
    seen: Counter[str] = Counter()
    for piece in homework:
        name = f"{piece['aim']} {piece['title']} (due {piece['due']})"
        seen[name] += 1
        number = f" ({seen[name]})" if seen[name] > 1 else ""
        for column in (f"done of {piece['questions']}", "right first time", "status", "mark"):
            yield f"{name}{number}: {column}"


def marks_csv(table: MarksTable, delimiter: str = ",") -> bytes:
    """A count has a cell to itself, since Excel reads "3/12" as a date.

    Excel takes a file for UTF-8 only if it has a byte-order mark. Names are always quoted, so that one
    holding a semicolon stays one cell in a country where Excel splits at those.
    """
    text = io.StringIO()
    headings = ["name", "homework_set", "homework_finished", *COUNTS, "removed"]
    headings += _headings(table["homework"])
    csv.writer(text, delimiter=delimiter).writerow(headings)
    rows = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    for pupil in table["pupils"]:
        row = [as_text(pupil["name"]), pupil["set"], pupil["finished"]]
        row += [*(pupil["counts"].get(name) for name in COUNTS), "yes" if pupil["removed"] else ""]
        for mark in pupil["homework"]:
            row += [
                mark["done"],
                mark["first_time"],
                STATUSES.get(mark["status"], mark["status"]),
                mark["mark"],
            ]
        rows.writerow(row)
    return text.getvalue().encode("utf-8-sig")
