"""Invitations, and getting a seat: a new one, somebody else's by vote, or your own again."""

from typing import Annotated

from fastapi import Request
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from revels.tables.model import handlers, seating
from revels.tables.model.actions import Name, SeatId
from revels.tables.model.keys import hashed, new_secret
from revels.tables.model.table import Seat
from revels.web.addresses import QrCode, Reach, qr_code, reach
from revels.web.dependencies import (
    Device,
    Service,
    VisibleTable,
    WhoAtSeat,
)
from revels.web.routing import Router

router = Router(prefix="/api/tables/{table_id}", tags=["seats"])


class SeatRequest(BaseModel):
    name: Name
    seat: SeatId | None = None


class ClaimRequest(BaseModel):
    name: Name
    seat: SeatId


class RejoinRequest(BaseModel):
    token: Annotated[str, Field(max_length=200)]


class Rejoined(TypedDict):
    seat: str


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
    url = f"{base}/t/{table.id}"
    return {"url": url, "qr": qr_code(url), "reach": who_can}


@router.post("/seats", status_code=201)
async def sit(device: Device, service: Service, table_id: str, body: SeatRequest) -> SeatGrant:
    """Takes an empty seat. Both the token and this device's cookie then prove it."""
    cached, token = await service.get(table_id), new_secret()
    seat = await service.change(cached, lambda d: seating.sit(d, body.name, body.seat, hashed(token), device))
    return {"seat": seat, "token": token}


@router.post("/claims", status_code=202)
async def claim(device: Device, service: Service, table_id: str, body: ClaimRequest) -> SeatGrant:
    """Asks the table for a seat that a person or a bot holds. The token proves it once they agree."""
    cached, token = await service.get(table_id), new_secret()
    claimant = Seat(id=body.seat, name=body.name, tokens=(hashed(token),), devices=(device,))
    online = set(cached.presence()["online"])
    await service.change(cached, lambda draft: handlers.claim(draft, claimant, online))
    return {"seat": body.seat, "token": token}


@router.post("/link")
async def rejoin_link(request: Request, who: WhoAtSeat, service: Service, table_id: str) -> Link:
    """Makes a private link that gives this seat to whichever device opens it."""
    cached, token = await service.get(table_id), new_secret()
    await service.change(cached, lambda draft: seating.add_token(draft, who, hashed(token)))
    # After the #, so that it reaches no proxy's log.
    url = f"{reach(request)[1]}/t/{cached.table.id}#rejoin={token}"
    return {"url": url, "qr": qr_code(url)}


@router.post("/rejoin")
async def rejoin(device: Device, service: Service, table_id: str, body: RejoinRequest) -> Rejoined:
    """Lets this device's cookie prove the seat that a token proves."""
    cached = await service.get(table_id)
    return {"seat": await service.change(cached, lambda d: seating.rejoin(d, hashed(body.token), device))}
