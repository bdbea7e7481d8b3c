"""Being called to a turn: a device's subscription to Web Push, a series' webhook, and nudges."""

import asyncio
import math
import secrets
from functools import partial
from typing import Annotated, Any

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Connection, FromClause, delete, insert, select
from typing_extensions import TypedDict

from revels.calls import chat, push
from revels.calls.hosts import Service as ChatService
from revels.calls.hosts import service_of
from revels.calls.queue import Queue, last_nudge
from revels.calls.timing import wanted_seats
from revels.players import credentials as proofs
from revels.store import Store
from revels.store.schema import credentials, holders, recipients, round_tries
from revels.tables.errors import Forbidden, NotSeated
from revels.tables.model.draft import Draft
from revels.tables.model.keys import Caller
from revels.tables.model.seats import Seat
from revels.tables.model.table import Table
from revels.tables.runtime.transaction import Transaction
from revels.web.addresses import reach
from revels.web.asking import Asking
from revels.web.callers import Credentials
from revels.web.dependencies import Database, ServerConfig, Service, VisibleTable, Who
from revels.web.errors import Problem
from revels.web.routing import Router

router = Router(tags=["calls"])

BETWEEN_NUDGES = 3600
Address = Annotated[str, Field(max_length=2000)]


class DeviceKeys(BaseModel):
    p256dh: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")]
    auth: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")]


class Subscription(BaseModel):
    """As a browser's `PushSubscription` gives it."""

    endpoint: Address
    keys: DeviceKeys
    table: Annotated[str | None, Field(description="A table whose present turn counts too.")] = None


class Pushing(TypedDict):
    key: str
    """The server's, for `applicationServerKey`."""
    subscribed: bool


class Webhook(BaseModel):
    url: Address


class Nudge(BaseModel):
    seat: Annotated[str, Field(max_length=100)]


class Calls(TypedDict):
    awaited: bool
    """Whether the table is waiting for the caller."""
    nudgeable: list[str]
    """Others' seats that it is waiting for, and that a call can reach."""
    webhook: ChatService | None


def queue_of(request: Request) -> Queue:
    queue: Queue = request.app.state.calls
    return queue


async def _server_keys(store: Store) -> dict[str, str]:
    if keys := await store.query(push.stored_keys):
        return keys
    return await store.write(partial(push.store_keys, await asyncio.to_thread(push.new_keys)))


def _url(db: Connection, which: ColumnElement[bool]) -> str | None:
    url: str | None = db.scalar(select(recipients.c.url).where(which).limit(1))
    return url


def _add(tx: Transaction, request: Request, url: str, **columns: Any) -> None:
    row = {"id": secrets.token_hex(16), "url": url, "site": reach(request)[1], **columns}
    tx.db.execute(insert(recipients), row)


def _this_device(request: Request) -> ColumnElement[bool]:
    return recipients.c.device == (Credentials.of(request).device or "")


@router.get("/api/you/push")
async def pushing(request: Request, store: Database) -> Pushing:
    """Whether this device is called, and the key with which it can ask to be."""
    subscribed = await store.query(partial(_url, which=_this_device(request))) is not None
    return {"key": (await _server_keys(store))["application"], "subscribed": subscribed}


@router.put("/api/you/push", status_code=204)
async def subscribe(
    request: Request, config: ServerConfig, service: Service, who: Who, body: Subscription
) -> None:
    """Has this device called to its player's turns at every table, until it signs out."""
    if not config.notify_hosts.allow(body.endpoint, push=True):
        message = "This server does not call that push service. Its host can allow it with --notify-hosts."
        raise Problem(422, "host_not_allowed", message)
    keys, device_keys = await _server_keys(service.store), body.keys.model_dump()
    try:
        await asyncio.to_thread(push.sealed, keys, body.endpoint, device_keys, reach(request)[1], {})
    except ValueError:
        raise Problem(422, "malformed", "That subscription’s address or keys cannot be used.") from None
    device = Credentials.of(request).device

    def work(tx: Transaction) -> None:
        if not proofs.player_of(tx.db, "device", device):
            raise NotSeated
        # Asking again must not forget what has been sent, or it would be sent twice.
        own = select(recipients.c.url, recipients.c.device_keys).where(_this_device(request))
        if tuple(tx.db.execute(own).first() or ()) != (body.endpoint, device_keys):
            tx.db.execute(
                delete(recipients).where(_this_device(request) | (recipients.c.url == body.endpoint))
            )
            _add(tx, request, body.endpoint, device=device, device_keys=device_keys)
        for draft in tx.drafts([body.table] if body.table else []):
            if draft.table.held(who):
                queue_of(request).resume(tx.db, draft.table)

    await service.transact(work)


@router.delete("/api/you/push", status_code=204)
async def unsubscribe(request: Request, service: Service) -> None:
    await service.transact(lambda tx: tx.db.execute(delete(recipients).where(_this_device(request))).close())


def _seated(tx: Transaction, table_id: str, who: Caller) -> tuple[Draft, Seat]:
    draft = tx.latest(table_id)
    return draft, draft.table.acting(who)


@router.put("/api/tables/{table_id}/webhook", status_code=204)
async def set_webhook(
    request: Request, config: ServerConfig, service: Service, who: Who, table_id: str, body: Webhook
) -> None:
    """Has the series' turns announced in Discord, Slack or ntfy. The address is never shown again."""
    url = body.url.strip()

    def work(tx: Transaction) -> None:
        draft, seat = _seated(tx, table_id, who)
        if draft.table.in_class:
            raise Forbidden("A class’s tables are not announced in a chat.")
        if not config.notify_hosts.allow(url, push=False):
            message = (
                "That is not a webhook of Discord or Slack, or a topic on ntfy.sh, starting with https://. "
                "The host can allow other servers with --notify-hosts."
            )
            raise Problem(422, "host_not_allowed", message)
        own = recipients.c.series == draft.table.series
        if _url(tx.db, own) != url:
            tx.db.execute(delete(recipients).where(own))
            _add(tx, request, url, series=draft.table.series)
            queue_of(request).resume(tx.db, draft.table)
            draft.say(f"{seat.name} has asked for turns to be announced, by name, in a chat.", seat)
            tx.require_room(draft)

    await service.transact(work)


@router.delete("/api/tables/{table_id}/webhook", status_code=204)
async def delete_webhook(service: Service, who: Who, table_id: str) -> None:
    def work(tx: Transaction) -> None:
        draft, seat = _seated(tx, table_id, who)
        if tx.db.execute(delete(recipients).filter_by(series=draft.table.series)).rowcount:
            draft.say(f"{seat.name} has stopped the announcements in the chat.", seat)

    await service.transact(work)


def _can_be_called(db: Connection, table: Table, seat: Seat) -> bool:
    devices = select(credentials.c.id).where(credentials.c.player.in_(seat.players))
    return any(
        _url(db, each) for each in (recipients.c.series == table.series, recipients.c.device.in_(devices))
    )


@router.get("/api/tables/{table_id}/calls")
async def calls_at(store: Database, who: Who, table: VisibleTable) -> Calls:
    """For a seated player."""
    table = table.current
    if not (held := set(table.held(who))):
        raise NotSeated
    wanted = wanted_seats(table)

    def read(db: Connection) -> Calls:
        url, others = _url(db, recipients.c.series == table.series), wanted - held
        return {
            "awaited": bool(wanted & held),
            "nudgeable": [s.id for s in table.seats if s.id in others and _can_be_called(db, table, s)],
            "webhook": service_of(url) if url else None,
        }

    return await store.query(read)


@router.post("/api/tables/{table_id}/nudges", status_code=204)
async def nudge(request: Request, ask: Asking, who: Who, table_id: str, body: Nudge) -> None:
    """Calls a player whom the table is waiting for once more. Each can be nudged once an hour."""

    def work(tx: Transaction) -> None:
        draft, own = _seated(tx, table_id, who)
        table = draft.table
        if own.member in table.supervision.muted:
            raise Forbidden("The teacher has muted you, so you cannot nudge.")
        if not (seat := table.seat(body.seat)) or seat.id not in wanted_seats(table) - set(table.held(who)):
            raise Problem(409, "stale", "The table is not waiting for them.")
        if not _can_be_called(tx.db, table, seat):
            raise Problem(409, "not_called", f"{seat.name} has not asked to be called.")
        if (wait := (last_nudge(tx.db, table.id, seat.id) or 0) + BETWEEN_NUDGES - tx.now) > 0:
            message = f"{seat.name} has been nudged within the hour."
            raise Problem(429, "too_many_requests", message, retry_after=math.ceil(wait))
        queue_of(request).nudge(tx.db, table, seat.id)
        ask.about(series=table.series)

    await ask.make(work)


@router.get("/turn/{key}", include_in_schema=False)
async def turn(service: Service, who: Who, key: str, rounds: bool = False) -> Response:
    """The link in a chat. It leads a player to their table or its rounds, and tells nobody else where."""

    async def named_in(rows: FromClause) -> str | None:
        own = select(rows.c.series).filter_by(player=who.player).distinct()
        found = await service.store.query(lambda db: db.scalars(own).all())
        return next((each for each in found if chat.turn_key(each) == key), None)

    if (series := await named_in(holders)) and (table := (await service.table(series)).current).held(who):
        return RedirectResponse(f"../t/{series}/rounds" if rounds else f"../t/{table.id}")
    if series := await named_in(round_tries):
        return RedirectResponse(f"../t/{series}/rounds")
    raise Forbidden(
        "This link is only for the players at its table. If you are one, open it in the browser that you "
        "play in, since a chat’s own browser does not know you."
    )
