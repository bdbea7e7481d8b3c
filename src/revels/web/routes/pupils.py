"""A class's roster: reading a list of names, adding the pupils, and printing their slips."""

from typing import Annotated, Self

from charset_normalizer import from_bytes
from fastapi import Request
from pydantic import BaseModel, Field, model_validator
from typing_extensions import TypedDict

from revels.classes import enrolment
from revels.classes.enrolment import newcomers
from revels.classes.roster import MOST_PUPILS
from revels.classes.roster_file import Readings, checked, read_roster
from revels.games.errors import Malformed
from revels.tables.model.actions import Name
from revels.web.addresses import QrCode, qr_code, reach
from revels.web.class_access import OwnClass
from revels.web.dependencies import Workers
from revels.web.errors import Problem
from revels.web.routes.records import FILE
from revels.web.routing import Router

router = Router(prefix="/api/classes/{class_id}", tags=["classes"])
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""Those in which Excel and Notepad save. A list of names is too short to tell more of them apart."""


class RosterText(BaseModel):
    roster: str


class NewPupils(BaseModel):
    roster: Annotated[str | None, Field(description="Names that are in the class already are skipped.")] = (
        None
    )
    reading: Annotated[str | None, Field(description="The id of the way to read `roster`.")] = None
    names: Annotated[
        list[Name] | None, Field(min_length=1, max_length=MOST_PUPILS, description="Added just as they are.")
    ] = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.roster is None) == (self.names is None):
            raise ValueError("give either “roster” or “names”")
        return self


class RosterReading(TypedDict):
    id: str
    label: str
    names: list[str]
    """Those that are new to the class."""
    known: list[str]
    left_out: list[str]


class RosterCheck(TypedDict):
    readings: list[RosterReading]
    question: str | None
    """Null if the first reading can be taken unasked."""


class AddedPupil(TypedDict):
    id: str
    name: str
    code: str | None


class AddedPupils(TypedDict):
    pupils: list[AddedPupil]


class ListedPupil(AddedPupil):
    removed: bool
    muted: bool
    desk: bool
    """Whether they enrolled by sitting down at a table."""


class PupilList(TypedDict):
    pupils: list[ListedPupil]


class Slip(TypedDict):
    id: str
    name: str
    code: str
    qr: QrCode


class Slips(TypedDict):
    url: str
    """Where a code is typed."""
    slips: list[Slip]


@router.post("/roster/text", openapi_extra={"requestBody": FILE})
async def roster_text(request: Request, lanes: Workers, own: OwnClass) -> RosterText:
    """A file's bytes as text, for the routes that take a roster."""
    file = await request.body()
    text = await lanes.uploads.run(lambda: from_bytes(file, cp_isolation=ENCODINGS, threshold=1).best())
    if text is None or "\0" in str(text):
        raise Malformed("That file is not plain text. Save it as CSV, or copy the names and paste them.")
    return RosterText(roster=str(text))


@router.post("/roster/check")
async def check_roster(lanes: Workers, own: OwnClass, body: RosterText) -> RosterCheck:
    """The ways to read a roster, the likeliest first. Nothing is kept."""
    roster = await own.read(lambda room: room.roster)
    found = await lanes.uploads.run(lambda: read_roster(body.roster))
    readings: list[RosterReading] = []
    for each in found.all:
        names, known = newcomers(roster, each.names)
        readings.append(
            {"id": each.id, "label": each.label, "names": names, "known": known, "left_out": each.left_out}
        )
    return {"readings": readings, "question": found.question}


def _chosen(found: Readings, wanted: str | None) -> list[str]:
    for reading in found.all:
        if reading.id == wanted or (wanted is None and found.question is None):
            return checked(reading.names)
    ways = "; ".join(f"“{each.id}”, which starts with {each.names[0][:60]}" for each in found.all)
    question = found.question or "That is not a way to read this roster."
    raise Problem(422, "ambiguous", f"{question} Give “reading” as one of: {ways}.")


@router.post("/pupils", status_code=201)
async def add_pupils(lanes: Workers, own: OwnClass, body: NewPupils) -> AddedPupils:
    """The first list closes enrolment, so that the class's tables admit only its pupils and teachers."""
    names = body.names or _chosen(
        await lanes.uploads.run(lambda: read_roster(body.roster or "")), body.reading
    )
    ids = await own.change(lambda tx, room: enrolment.add(tx, room, names, skip_known=body.names is None))
    added = [pupil for pupil in (await own.read(lambda room: room.roster)).pupils if pupil.id in ids]
    return {"pupils": [{"id": pupil.id, "name": pupil.name, "code": pupil.code} for pupil in added]}


@router.get("/pupils")
async def list_pupils(own: OwnClass) -> PupilList:
    roster = await own.read(lambda room: room.roster)
    return {
        "pupils": [
            {
                "id": p.id,
                "name": p.name,
                "code": p.code,
                "removed": p.removed,
                "muted": p.muted,
                "desk": p.enrolled_by is not None,
            }
            for p in roster.pupils
        ]
    }


@router.get("/slips")
async def slips(request: Request, lanes: Workers, own: OwnClass) -> Slips:
    """Each pupil's code, to print."""
    pupils, url = (await own.read(lambda room: room.roster)).pupils, f"{reach(request)[1]}/join"

    def draw() -> list[Slip]:
        # After the #, so that it reaches no proxy's log.
        return [
            {
                "id": pupil.id,
                "name": pupil.name,
                "code": pupil.code,
                "qr": qr_code(f"{url}#code={pupil.code}"),
            }
            for pupil in pupils
            if pupil.code
        ]

    return {"url": url, "slips": await lanes.bulk.run(draw)}
