"""A class's roster: adding the pupils, and printing their slips."""

from typing import Annotated, Self

from fastapi import Request
from pydantic import BaseModel, Field, model_validator
from typing_extensions import TypedDict

from revels.classes import enrolment
from revels.classes.roster import MOST_PUPILS
from revels.tables.model.actions import Name
from revels.web.addresses import QrCode, qr_code, reach
from revels.web.class_access import OwnClass
from revels.web.dependencies import Workers
from revels.web.routes.roster import names_in
from revels.web.routing import Router

router = Router(prefix="/api/classes/{class_id}", tags=["classes"])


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


@router.post("/pupils", status_code=201)
async def add_pupils(lanes: Workers, own: OwnClass, body: NewPupils) -> AddedPupils:
    """The first list closes enrolment, so that the class's tables admit only its pupils and teachers."""
    names = body.names or await lanes.uploads.run(lambda: names_in(body.roster or "", body.reading))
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
