"""Invitations, and getting a seat: a new one, somebody else's by vote, or your own again.

These act on the latest game of the series, whichever of its ids they are given.
"""

from collections.abc import Callable
from typing import Annotated, NotRequired

from fastapi import Request
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from revels.classes.enrolment import as_pupil
from revels.tables.model import joining, lending, moderation, views
from revels.tables.model.actions import Name, SeatId
from revels.tables.model.draft import Draft
from revels.tables.model.keys import Caller, hashed
from revels.tables.model.seats import Seat
from revels.tables.model.shapes import FreeSeat
from revels.tables.runtime.transaction import Transaction
from revels.web.addresses import QrCode, Reach, qr_code, reach
from revels.web.asking import Asker, Asking
from revels.web.dependencies import Service, VisibleTable, Who, WhoAtSeat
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


class LinkedSeat(TypedDict):
    name: str
    part: str | None
    held: bool
    """Whether this device holds it already."""
    seated: bool
    """Whether this device has another seat at the table."""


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
    moderation.require_pupil(table, who)
    return views.free_seats(table, who.player)


async def _grant(
    ask: Asker, table_id: str, body: SeatRequest | ClaimRequest, take: Callable[[Draft, Seat], str]
) -> SeatGrant:
    def grant(tx: Transaction) -> Rejoined:
        draft = tx.latest(table_id)
        holder = joining.newcomer(
            body.name, hashed(ask.secret("token")), ask.player(tx), program=body.program
        )
        claimed = body.seat if isinstance(body, ClaimRequest) else None
        seat = take(draft, as_pupil(tx, draft.table, holder, claimed))
        tx.require_room(draft)
        ask.about(series=draft.table.series)
        return _granted(draft, table_id, seat)

    granted = await ask.make(grant)
    return {**granted, "token": ask.secret("token")}


@router.post("/seats", status_code=201)
async def sit(ask: Asking, table_id: str, body: SeatRequest) -> SeatGrant:
    """Takes an empty seat. Both the token and this device's cookie then prove it."""
    return await _grant(
        ask, table_id, body, lambda draft, holder: joining.sit(draft, holder, body.seat, new=body.new)
    )


@router.post("/claims", status_code=202)
async def claim(ask: Asking, service: Service, table_id: str, body: ClaimRequest) -> SeatGrant:
    """Asks the table for a seat that a person or a bot holds. The token proves it once they agree."""
    online = set(service.online((await service.latest(table_id)).table.id))

    def take(draft: Draft, holder: Seat) -> str:
        joining.claim(draft, holder.model_copy(update={"id": body.seat}), online)
        return body.seat

    return await _grant(ask, table_id, body, take)


@router.delete("/claims", status_code=204)
async def withdraw_claim(who: Who, service: Service, table_id: str) -> None:
    """Withdraws the request that this device, or this token, has open."""
    await service.table(table_id)
    await service.change_series(table_id, lambda draft: joining.withdraw_claim(draft, who))


async def _change_own(
    ask: Asker, service: Service, who: Caller, table_id: str, change: Callable[[Draft, Seat], None]
) -> None:
    now = (await service.get(table_id, fresh=True)).table.caller_in_latest(who)

    def decide(tx: Transaction) -> None:
        draft = tx.latest(table_id)
        change(draft, draft.table.acting(now))
        tx.require_room(draft)
        ask.about(series=draft.table.series)

    await ask.make(decide)


@router.post("/link")
async def rejoin_link(request: Request, ask: Asking, who: WhoAtSeat, service: Service, table_id: str) -> Link:
    """Makes a private link that lends this seat to whichever device opens it."""
    await _change_own(
        ask, service, who, table_id, lambda d, seat: lending.add_token(d, seat, hashed(ask.secret("token")))
    )
    # After the #, so that it reaches no proxy's log.
    url = f"{reach(request)[1]}/t/{table_id}#rejoin={ask.secret('token')}"
    return {"url": url, "qr": qr_code(url)}


@router.post("/rejoin/preview")
async def preview_rejoin(who: Who, service: Service, table_id: str, body: RejoinRequest) -> LinkedSeat:
    """Whose seat a rejoin link lends, so that a page can ask before it is used. It changes nothing."""
    table = (await service.table(table_id)).current
    seat, held = lending.linked_seat(table, hashed(body.token)), table.held(Caller(player=who.player))
    return {
        "name": seat.name or "",
        "part": views.part_of(table, seat),
        "held": seat.id in held,
        "seated": any(each != seat.id for each in held),
    }


@router.post("/rejoin")
async def rejoin(ask: Asking, service: Service, table_id: str, body: RejoinRequest) -> Rejoined:
    """Lends the seat that a token proves to this device, in every game of the series."""
    token = hashed(body.token)

    def borrow(tx: Transaction) -> Rejoined:
        draft = tx.latest(table_id)
        seat = lending.borrow(draft, token, ask.player(tx))
        tx.require_room(draft)
        return _granted(draft, table_id, seat)

    granted = await ask.make(borrow)
    # The seat is that of the game in the path, if its player was in that game.
    played = (await service.get(table_id)).table.viewpoint(Caller(token=token))
    return {"seat": played} if played else granted


@router.delete("/rejoin", status_code=204)
async def end_loan(ask: Asking, who: WhoAtSeat, service: Service, table_id: str) -> None:
    """Hands back a borrowed seat. From its owner, takes it from every borrower and cancels its links."""
    await _change_own(
        ask, service, who, table_id, lambda draft, seat: lending.end_loan(draft, seat, who.player)
    )


@router.put("/owner", status_code=204)
async def take_over(ask: Asking, who: WhoAtSeat, service: Service, table_id: str) -> None:
    """For a player who has lost the device that took their seat: the borrower becomes its only holder."""
    await _change_own(
        ask, service, who, table_id, lambda draft, seat: lending.take_over(draft, seat, who.player)
    )
