"""Invitations, and getting a seat: a new one, somebody else's by vote, or your own again.

These act on the latest game of the series, whichever of its ids they are given.
"""

from typing import Annotated, NotRequired

from fastapi import Depends, Request
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from revels.classes.roster import enrolled_pupil
from revels.tables.errors import PupilsOnly
from revels.tables.model import joining, moderation, seating, views
from revels.tables.model.actions import Name, SeatId
from revels.tables.model.draft import Draft
from revels.tables.model.keys import Caller, class_of, hashed, new_secret
from revels.tables.model.seats import Seat
from revels.tables.model.shapes import FreeSeat
from revels.web.addresses import QrCode, Reach, qr_code, reach
from revels.web.dependencies import (
    Database,
    Player,
    Service,
    VisibleTable,
    Who,
    WhoAtSeat,
)
from revels.web.routing import Router

router = Router(prefix="/api/tables/{table_id}", tags=["seats"])


class SeatRequest(BaseModel):
    name: Name
    seat: SeatId | None = None
    new: Annotated[bool, Field(description="Add a seat, and leave any freed ones for their players.")] = False
    program: Annotated[bool, Field(description="Be shown as a program.")] = False


class ClaimRequest(BaseModel):
    name: Name
    seat: SeatId
    program: Annotated[bool, Field(description="Be shown as a program.")] = False


class RejoinRequest(BaseModel):
    token: Annotated[str, Field(max_length=200)]


class Rejoined(TypedDict):
    seat: str
    table: NotRequired[str]
    """Given where the seat is in a later game than the one in the path: that game's id."""


class SeatGrant(Rejoined):
    token: str


class Link(TypedDict):
    url: str
    qr: QrCode


class Invitation(Link):
    reach: Reach


@router.get("/invitation")
async def invitation(request: Request, table: VisibleTable) -> Invitation:
    who_can, base = reach(request)
    url = f"{base}/t/{table.current.id}"
    return {"url": url, "qr": qr_code(url), "reach": who_can}


def _granted(draft: Draft, table_id: str, seat: str) -> Rejoined:
    return {"seat": seat} if draft.table.id == table_id else {"seat": seat, "table": draft.table.id}


@router.get("/seats")
async def free_seats(who: Who, service: Service, table_id: str) -> list[FreeSeat]:
    """The seats that this device could take without a vote. A locked table answers too."""
    table = (await service.table(table_id)).current
    moderation.require_pupil(table, who.player)
    return views.free_seats(table, who.player)


async def _pupil_name(player: Player, store: Database) -> str | None:
    if (pupil := await enrolled_pupil(store, player)) is None and class_of(player):
        raise PupilsOnly
    return pupil.name if pupil else None


PupilName = Annotated[str | None, Depends(_pupil_name)]


@router.post("/seats", status_code=201)
async def sit(
    player: Player, pupil: PupilName, service: Service, table_id: str, body: SeatRequest
) -> SeatGrant:
    """Takes an empty seat. Both the token and this device's cookie then prove it."""
    token = new_secret()

    def decide(draft: Draft) -> Rejoined:
        seat = joining.sit(
            draft,
            body.name,
            body.seat,
            hashed(token),
            player,
            new=body.new,
            program=body.program,
            pupil_name=pupil,
        )
        return _granted(draft, table_id, seat)

    granted = await service.change_series(table_id, decide)
    return {**granted, "token": token}


@router.post("/claims", status_code=202)
async def claim(
    player: Player, pupil: PupilName, service: Service, table_id: str, body: ClaimRequest
) -> SeatGrant:
    """Asks the table for a seat that a person or a bot holds. The token proves it once they agree."""
    token = new_secret()
    claimant = Seat(
        id=body.seat, name=body.name, tokens=(hashed(token),), players=(player,), program=body.program
    )

    online = set(service.online((await service.latest(table_id)).table.id))

    def decide(draft: Draft) -> Rejoined:
        joining.claim(draft, joining.as_pupil(draft.table, claimant, pupil), online)
        return _granted(draft, table_id, body.seat)

    granted = await service.change_series(table_id, decide)
    return {**granted, "token": token}


@router.delete("/claims", status_code=204)
async def withdraw_claim(who: Who, service: Service, table_id: str) -> None:
    """Withdraws the request that this device, or this token, has open."""
    await service.table(table_id)
    await service.change_series(table_id, lambda draft: joining.withdraw_claim(draft, who))


@router.post("/link")
async def rejoin_link(request: Request, who: WhoAtSeat, service: Service, table_id: str) -> Link:
    """Makes a private link that gives this seat to whichever device opens it."""
    now, token = (await service.get(table_id)).table.caller_in_latest(who), new_secret()
    await service.change_series(table_id, lambda draft: seating.add_token(draft, now, hashed(token)))
    # After the #, so that it reaches no proxy's log.
    url = f"{reach(request)[1]}/t/{table_id}#rejoin={token}"
    return {"url": url, "qr": qr_code(url)}


@router.post("/rejoin")
async def rejoin(player: Player, service: Service, table_id: str, body: RejoinRequest) -> Rejoined:
    """Lets this device's cookie prove the seat that a token proves, in every game of the series."""
    token = hashed(body.token)
    await service.table(table_id)
    granted = await service.change_series(
        table_id, lambda draft: _granted(draft, table_id, seating.rejoin(draft, token, player))
    )
    # The seat is that of the game in the path, if its player was in that game.
    played = (await service.get(table_id)).table.viewpoint(Caller(token=token))
    return {"seat": played} if played else granted
