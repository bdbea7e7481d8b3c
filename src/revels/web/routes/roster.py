"""Reading a roster, before anyone is added."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, get_args

from fastapi import Request
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from revels.classes.roster import namesake_key
from revels.classes.roster_file import LONGEST_NAME, Entry, RosterText
from revels.classes.roster_upload import Encoding, read_upload
from revels.games.errors import Malformed
from revels.web.class_access import OwnClass
from revels.web.dependencies import Workers
from revels.web.errors import Problem
from revels.web.routes.records import FILE
from revels.web.routing import Router, accepts

router = Router(prefix="/api/classes/{class_id}/roster", tags=["classes"])
NOTES = {"maybe": "Is this a pupil?", "no": "Not a name"}


class RosterFile(TypedDict):
    roster: str
    sheets: list[str]
    """A workbook's."""
    sheet: str | None


class RosterToCheck(BaseModel):
    roster: str
    reading: Annotated[str | None, Field(description="The way to read it for `rows`.")] = None


class RosterReading(TypedDict):
    id: str
    names: list[str]


class RosterRow(TypedDict):
    name: str
    take: bool
    note: str | None
    """Why it is not taken."""


class RosterColumn(TypedDict):
    number: int
    label: str


class RosterCheck(TypedDict):
    readings: list[RosterReading]
    question: str | None
    """Null if the first reading can be taken unasked."""
    columns: list[RosterColumn]
    reading: str | None
    """The one that was asked for, or else the first if it is plain where the names are."""
    rows: list[RosterRow]
    """What `reading` makes of each row."""


def _taken(entries: list[Entry]) -> list[str]:
    return [entry.name for entry in entries if entry.pupil == "yes"]


def _readings(text: RosterText, wanted: str | None) -> tuple[dict[str, list[Entry]], str | None]:
    """The entries of each way to read it, the likeliest first, and the question that the first raises."""
    found = {reading: text.entries(reading) for reading in text.readings}
    first, entries = next(iter(found.items()))
    if any(entry.pupil == "maybe" for entry in entries):
        found[f"{first} all"] = text.entries(f"{first} all")
    if not any(map(_taken, found.values())):
        raise Malformed("There are no names in that. Put one pupil on each line.")
    if wanted and wanted not in found:
        try:
            found[wanted] = text.entries(wanted)
        except ValueError:
            raise _ambiguous("That is not a way to read this roster.", found) from None
    return found, text.question(entries)


def _ambiguous(question: str, found: dict[str, list[Entry]]) -> Problem:
    starts = {
        reading: names[0][:LONGEST_NAME] for reading, entries in found.items() if (names := _taken(entries))
    }
    ways = "; ".join(f"“{reading}”, which starts with {name}" for reading, name in starts.items())
    return Problem(422, "ambiguous", f"{question} Give “reading” as one of: {ways}.")


def names_in(roster: str, reading: str | None) -> list[str]:
    """The pupils in a roster's text, or a refusal that asks what it must. Run it in a lane."""
    found, question = _readings(RosterText(roster), reading)
    if question and not reading:
        raise _ambiguous(question, found)
    names = _taken(found[reading or next(iter(found))])
    for name in names:
        if len(name) > LONGEST_NAME:
            raise Malformed(f"“{name[:40]}…” is too long for a name: the most is {LONGEST_NAME} letters.")
    return names


def _rows(entries: list[Entry], enrolled: list[str]) -> Iterator[RosterRow]:
    # Of two Sams, one may be in the class and the other new.
    unmatched = Counter(map(namesake_key, enrolled))
    for name, pupil in entries:
        note = NOTES.get(pupil)
        if not note and unmatched and unmatched[key := namesake_key(name)]:
            unmatched[key] -= 1
            note = "In the class already"
        yield {"name": name, "take": note is None, "note": note}


def _check(asked: RosterToCheck, enrolled: list[str]) -> RosterCheck:
    found, question = _readings(text := RosterText(asked.roster), asked.reading)
    shown = asked.reading or (text.readings[0] if text.certain else None)
    return {
        "readings": [{"id": reading, "names": _taken(entries)} for reading, entries in found.items()],
        "question": question,
        "columns": [{"number": number, "label": label} for number, label in text.columns.items()],
        "reading": shown,
        "rows": list(_rows(found[shown], enrolled)) if shown else [],
    }


@router.post("/text", openapi_extra={"requestBody": FILE})
@accepts(upload=True)
async def roster_text(
    request: Request,
    lanes: Workers,
    own: OwnClass,
    encoding: Encoding | None = None,
    sheet: str | None = None,
) -> RosterFile:
    """A text file or an .xlsx workbook as text, for the routes that take a roster."""
    file = await request.body()
    try:
        upload = await lanes.uploads.run(lambda: read_upload(file, encoding, sheet))
    except UnicodeDecodeError as error:
        others = ", ".join(name for name in get_args(Encoding)[1:] if name != encoding)
        message = f"That file is not in {encoding or error.encoding}. Give “encoding” as one of: {others}."
        raise Problem(422, "ambiguous", message) from None
    return {"roster": upload.text, "sheets": upload.sheets, "sheet": upload.sheet}


@router.post("/check")
async def check_roster(lanes: Workers, own: OwnClass, body: RosterToCheck) -> RosterCheck:
    """The ways to read a roster, the likeliest first. Nothing is kept."""
    enrolled = await own.read(lambda room: room.roster.names())
    return await lanes.uploads.run(lambda: _check(body, enrolled))
