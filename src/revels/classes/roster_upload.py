"""A roster's file as text: a workbook's sheet, or text in a named encoding."""

import csv
import io
import json
import warnings
import zipfile
from typing import Literal, NamedTuple

from revels.classes.roster_file import LONGEST_CELL, MOST_COLUMNS, MOST_LINES
from revels.games.errors import Malformed

Encoding = Literal[
    "utf-8",
    "windows-1252",
    "macintosh",
    "windows-1250",
    "windows-1251",
    "windows-1253",
    "windows-1254",
    "windows-1255",
    "windows-1256",
    "windows-1257",
    "gbk",
    "big5",
    "shift_jis",
    "euc-kr",
]
"""By names that Python and browsers both know."""
MOST_UNPACKED = 8 * 1024 * 1024
MOST_PACKING = 25
"""A real workbook unpacks to about ten times its size."""
TOO_LARGE = "That workbook is too large to read. Copy the names and paste them."
UNREADABLE = "That file is neither text nor an .xlsx workbook. Save it as one of those, or paste the names."


class Upload(NamedTuple):
    text: str
    sheets: list[str]
    sheet: str | None


class _ReadFewTimes(io.BytesIO):
    """A workbook can list one large part as thousands of sheets, and each would be read."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._left = 5 * len(data)

    def read(self, size: int | None = -1, /) -> bytes:
        self._left -= len(data := super().read(size))
        if self._left < 0:
            raise Malformed(TOO_LARGE)
        return data


def _read_workbook(file: bytes, sheet: str | None) -> Upload:
    # It takes a fifth of a second to import, and most servers never need it.
    from openpyxl import load_workbook

    with zipfile.ZipFile(io.BytesIO(file)) as archive:
        if sum(part.file_size for part in archive.infolist()) > min(MOST_UNPACKED, MOST_PACKING * len(file)):
            raise Malformed(TOO_LARGE)
    workbook = load_workbook(_ReadFewTimes(file), read_only=True, data_only=True, keep_links=False)
    sheets = {each.title: each for each in workbook.worksheets if each.sheet_state == "visible"}
    if sheet is None:
        active = workbook.active
        sheet = active.title if active and active.title in sheets else next(iter(sheets))
    elif sheet not in sheets:
        raise Malformed(f"That workbook has no sheet called “{sheet[:40]}”.")
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in sheets[sheet].iter_rows(max_row=2 * MOST_LINES, max_col=MOST_COLUMNS, values_only=True):
        cells = ["" if cell is None else str(cell)[:LONGEST_CELL] for cell in row] if any(row) else []
        while cells and not cells[-1]:
            cells.pop()
        writer.writerow(cells)
        if text.tell() > MOST_PACKING * len(file):
            raise Malformed(TOO_LARGE)
    return Upload(text.getvalue().rstrip("\n"), list(sheets), sheet)


def read_upload(file: bytes, encoding: Encoding | None = None, sheet: str | None = None) -> Upload:
    """A workbook gives the sheet that was open when it was saved. Raises UnicodeDecodeError or Malformed."""
    if file.startswith(b"PK\x03\x04"):
        try:
            return _read_workbook(file, sheet)
        except Malformed:
            raise
        except Exception:  # openpyxl has no error of its own for a damaged file.
            raise Malformed(UNREADABLE) from None
    unicode = json.detect_encoding(file)
    if (b"\0" in file and unicode.startswith("utf-8")) or file.startswith(b"%PDF"):
        raise Malformed(UNREADABLE)
    return Upload(file.decode(encoding or unicode), [], None)


warnings.filterwarnings("ignore", module="openpyxl")
