"""A player's own routes: their name and devices, the private link, and taking away or erasing their data."""

import io
import json
import zipfile
from collections.abc import Mapping
from typing import Annotated, NotRequired

import orjson
from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field, StrictBool
from sqlalchemy import Connection, select, update
from typing_extensions import TypedDict

from revels.classes.roster import class_of
from revels.games.contract import Json, Model
from revels.games.errors import Malformed
from revels.players import credentials, rows
from revels.players.links import code_from, plain_code
from revels.store import schema
from revels.tables.errors import Forbidden
from revels.tables.model.actions import Name
from revels.tables.model.keys import hashed
from revels.tables.runtime import ownership
from revels.tables.runtime.listing import Listing
from revels.tables.runtime.transaction import Transaction
from revels.web import belongings, signing_in
from revels.web.addresses import QrCode, Reach, qr_code, reach
from revels.web.asking import Asker, Asking
from revels.web.callers import Credentials, set_device_cookie
from revels.web.dependencies import Database, Service, Who, Workers
from revels.web.errors import Problem
from revels.web.page import page
from revels.web.routing import Router

router = Router(tags=["you"])
LINKS_KEPT = 50
PREFERENCE_BYTES = 2000


class Naming(Model):
    name: Name


class LinkCode(Model):
    code: Annotated[str, Field(max_length=2000, description="A private link, or the code in it.")]


class SignIn(LinkCode):
    merge: Annotated[StrictBool, Field(description="Whether whoever this device was is the same person.")] = (
        False
    )
    installed: Annotated[StrictBool, Field(description="Whether this is a home-screen app.")] = False


class OwnDevice(TypedDict):
    id: str
    label: str | None
    added: float
    seen: float | None
    """When it was last used, to within ten minutes."""
    current: bool


class You(TypedDict):
    name: str | None
    devices: list[OwnDevice]
    """Empty until something has been kept for this device."""
    pupil: NotRequired[bool]
    """Given for a pupil, who signed in with the code of a class."""


class Loan(TypedDict):
    """A seat that one player owns and another has borrowed by its rejoin link."""

    table: str
    game: str
    seat: str
    name: str | None
    borrowed: bool
    """Whether the caller is the borrower."""
    devices: list[str | None]
    """The labels of the other players' devices."""


class PrivateLink(TypedDict):
    url: str
    code: str
    qr: QrCode
    reach: Reach


class PlayerOutline(TypedDict):
    name: str | None
    devices: int


class LinkPreview(TypedDict):
    link: PlayerOutline
    here: PlayerOutline | None
    """Who this device is now; null if it is nobody."""
    same: bool


def _you(db: Connection, player: str | None, device: str | None) -> You:
    if player is None:
        return {"name": None, "devices": []}
    found: You = {
        "name": rows.name_of(db, player),
        "devices": [
            {"id": d.id, "label": d.label, "added": d.added, "seen": d.seen, "current": d.id == device}
            for d in credentials.of_player(db, "device", player)
        ],
    }
    return {**found, "pupil": True} if class_of(db, player) else found


def _known(db: Connection, request: Request) -> str:
    if (player := credentials.player_of(db, "device", Credentials.of(request).device)) is None:
        raise Problem(401, "no_player", "Nothing is kept for this device. It may have been signed out.")
    return player


def _not_a_pupil(db: Connection, player: str, message: str) -> str:
    if class_of(db, player):
        raise Forbidden(message)
    return player


@router.get("/api/you")
async def you(request: Request, who: Who, store: Database) -> You:
    return await store.query(lambda db: _you(db, who.player, Credentials.of(request).device))


@router.put("/api/you/name")
async def rename(ask: Asking, body: Naming) -> Naming:
    """The name that forms offer. Seats keep the names under which they were taken."""
    refusal = "A pupil’s name is the one on the roster. Ask your teacher to change it."
    await ask.make(lambda tx: rows.rename(tx.db, _not_a_pupil(tx.db, ask.player(tx), refusal), body.name))
    return body


@router.get("/api/you/preferences")
async def preferences(who: Who, store: Database) -> Json:
    """What this player's pages have chosen to keep, such as their typeface."""
    own = select(schema.players.c.preferences).filter_by(id=who.player)
    return await store.query(lambda db: db.scalar(own)) or {}


@router.put("/api/you/preferences")
async def set_preferences(ask: Asking, body: Json) -> Json:
    if len(json.dumps(body)) > PREFERENCE_BYTES:
        raise Problem(413, "too_large", f"Preferences take at most {PREFERENCE_BYTES:,} bytes.")
    try:
        orjson.dumps(body)
    except TypeError as error:
        raise Malformed(f"Those preferences cannot be stored: {error}.") from None
    own = update(schema.players).values(preferences=body)
    await ask.make(lambda tx: tx.db.execute(own.filter_by(id=ask.player(tx))).close())
    return body


def _loans(db: Connection, listing: Listing, player: str) -> list[Loan]:
    found: list[Loan] = []
    for game, _, _ in listing.of_player(db, player, latest=True):
        names = {seat["id"]: seat["name"] for seat in game["seats"]}
        for seat, owner, lent in game["loans"]:
            others = [owner or ""] if player in lent else lent if player == owner else ()
            if others:
                labels = [d.label for other in others for d in credentials.of_player(db, "device", other)]
                found.append(
                    {
                        "table": game["id"],
                        "game": game["game"],
                        "seat": seat,
                        "name": names[seat],
                        "borrowed": player in lent,
                        "devices": labels,
                    }
                )
    return found


@router.get("/api/you/loans")
async def loans(who: Who, service: Service) -> list[Loan]:
    return await service.store.query(lambda db: _loans(db, service.listing, who.player or ""))


def _link_code(ask: Asker) -> str:
    return code_from(ask.secret("link"))


@router.post("/api/you/link", status_code=201)
async def make_link(request: Request, ask: Asking) -> PrivateLink:
    """A private link that makes any device this player's."""

    def make(tx: Transaction) -> None:
        player = ask.player(tx)
        credentials.add(tx.db, "link", hashed(plain_code(_link_code(ask)) or ""), player=player)
        credentials.keep_latest(tx.writing, "link", player, LINKS_KEPT)

    await ask.make(make)
    who_can, base = reach(request)
    # After the #, so that it reaches no proxy's log.
    url = f"{base}/you#key={_link_code(ask)}"
    return {"url": url, "code": _link_code(ask), "qr": qr_code(url), "reach": who_can}


def _linked(db: Connection, text: str) -> str:
    if "#rejoin=" in text:
        raise Malformed("That is the rejoin link of one seat. Get your private link from the You page.")
    if (code := plain_code(text)) is None:
        raise Malformed("Give the whole private link, or its code of 20 letters and digits.")
    if (player := credentials.player_of(db, "link", hashed(code))) is None:
        raise Problem(
            404,
            "no_such_link",
            "That link or code is mistyped, or was cancelled when a device was signed out. "
            "Get a new one from the You page of a device that is signed in.",
        )
    return player


@router.post("/api/you/preview")
async def preview_link(who: Who, store: Database, body: LinkCode) -> LinkPreview:
    """Whose a private link is, so that a page can ask before it is used. It changes nothing."""

    def read(db: Connection) -> LinkPreview:
        def outline(player: str) -> PlayerOutline:
            return {
                "name": rows.name_of(db, player),
                "devices": len(credentials.of_player(db, "device", player)),
            }

        player = _linked(db, body.code)
        return {
            "link": outline(player),
            "here": outline(who.player) if who.player else None,
            "same": player == who.player,
        }

    return await store.query(read)


@router.post("/api/you/sign-in", status_code=204)
async def use_link(ask: Asking, body: SignIn) -> None:
    """Makes this device's cookie prove the player whose private link it is."""

    def sign_in(tx: Transaction) -> signing_in.Cookies:
        return signing_in.sign_in(
            tx, ask, _linked(tx.db, body.code), merge=body.merge, installed=body.installed
        )

    signing_in.set_cookies(ask, await ask.make(sign_in))


@router.delete("/api/you/devices", status_code=204)
async def sign_out_others(request: Request, ask: Asking) -> None:
    """Leaves this device alone with everything: every other device, link, token and loan stops working."""

    def sign_out(tx: Transaction) -> None:
        player, kept = _known(tx.db, request), schema.credentials.c
        credentials.revoke(
            tx.writing, kept.id != Credentials.of(request).device, kept.kind != "code", player=player
        )
        ownership.revoke(tx, player, loans=True)

    await ask.make(sign_out)


@router.delete("/api/you/devices/{device}", status_code=204)
async def sign_out_device(request: Request, ask: Asking, device: str) -> None:
    """Signing out another device also cancels the player's links and tokens, since it may have made them."""

    def sign_out(tx: Transaction) -> None:
        if (player := _known(tx.db, request)) != credentials.player_of(tx.db, "device", device):
            raise Problem(
                404, "no_such_device", "That is not one of your devices. It may be signed out already."
            )
        credentials.revoke(tx.writing, id=device)
        if device != Credentials.of(request).device:
            credentials.revoke(tx.writing, player=player, kind="link")
            ownership.revoke(tx, player, loans=False)
        ask.about(player=player)

    await ask.make(sign_out)


def _zipped(files: Mapping[str, str]) -> bytes:
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as folder:
        for path, text in files.items():
            folder.writestr(path, text)
    return archive.getvalue()


@router.get(
    "/api/you/download", response_class=Response, responses={200: {"content": {"application/zip": {}}}}
)
async def download(request: Request, store: Database, lanes: Workers) -> Response:
    """All that is kept for this player, as one zip file. It holds no secret and no hidden card."""
    gathered = await store.query(lambda db: belongings.gather(db, _known(db, request)))
    saved_as = {"Content-Disposition": 'attachment; filename="revels.zip"'}
    return Response(
        await lanes.bulk.run(lambda: _zipped(gathered())), media_type="application/zip", headers=saved_as
    )


@router.delete("/api/you", status_code=204)
async def erase(request: Request, ask: Asking, words: bool = False) -> None:
    """Erases all that is theirs, and signs out every device. A class's games are left to its teacher.

    With `words`, what they wrote in games with other people is struck too.
    """
    refusal = "A pupil’s work belongs to their class. Ask your teacher to erase it."
    await ask.write(
        lambda tx: belongings.erase(tx, _not_a_pupil(tx.db, _known(tx.db, request), refusal), words=words)
    )


@router.get("/you", include_in_schema=False)
async def you_page(request: Request) -> HTMLResponse:
    reply = page(request, "you", title="You", description="Your name, your games and your devices.")
    set_device_cookie(request, reply)
    return reply
