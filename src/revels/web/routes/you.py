"""A player's own routes: their name and devices, the private link, and taking away or erasing their data."""

import io
import json
import zipfile
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated, NotRequired

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field, StrictBool
from typing_extensions import TypedDict

from revels.games.contract import Model
from revels.games.errors import Malformed
from revels.players.links import new_code, plain_code
from revels.store import Store
from revels.tables.errors import Forbidden
from revels.tables.model.actions import Name
from revels.tables.model.keys import class_of, hashed
from revels.tables.runtime.ownership import PlayedGames
from revels.web.addresses import QrCode, Reach, qr_code, reach
from revels.web.callers import Credentials, set_device_cookie, sign_in
from revels.web.dependencies import Database, Player, Players, Service, Who, Workers
from revels.web.errors import Problem
from revels.web.page import page
from revels.web.routing import Router

router = Router(tags=["you"])


class Naming(Model):
    name: Name


class LinkCode(Model):
    code: Annotated[str, Field(max_length=2000, description="A private link, or the code in it.")]


class SignIn(LinkCode):
    merge: Annotated[StrictBool, Field(description="Whether whoever this device was is the same person.")] = (
        True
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


async def _you(store: Store, player: str | None, device: str | None) -> You:
    if player is None:
        return {"name": None, "devices": []}
    found: You = {
        "name": await store.players.name(player),
        "devices": [
            {"id": d.id, "label": d.label, "added": d.added, "seen": d.seen, "current": d.id == device}
            for d in await store.players.devices(player)
        ],
    }
    return {**found, "pupil": True} if class_of(player) else found


async def _known_player(who: Who) -> str:
    if who.player is None:
        raise Problem(401, "no_player", "Nothing is kept for this device. It may have been signed out.")
    return who.player


KnownPlayer = Annotated[str, Depends(_known_player)]


@router.get("/api/you")
async def you(request: Request, who: Who, store: Database) -> You:
    return await _you(store, who.player, Credentials.of(request).device)


@router.put("/api/you/name")
async def rename(player: Player, store: Database, body: Naming) -> Naming:
    """The name that forms offer. Seats keep the names under which they were taken."""
    if class_of(player):
        raise Forbidden("A pupil’s name is the one on the roster. Ask your teacher to change it.")
    await store.players.rename(player, body.name)
    return body


@router.post("/api/you/link", status_code=201)
async def make_link(request: Request, player: Player, store: Database) -> PrivateLink:
    """A private link that makes any device this player's."""
    code = new_code()
    await store.players.add_link(player, hashed(plain_code(code) or ""))
    who_can, base = reach(request)
    # After the #, so that it reaches no proxy's log.
    url = f"{base}/you#key={code}"
    return {"url": url, "code": code, "qr": qr_code(url), "reach": who_can}


async def _linked(store: Store, text: str) -> str:
    if "#rejoin=" in text:
        raise Malformed("That is the rejoin link of one seat. Get your private link from the You page.")
    if (code := plain_code(text)) is None:
        raise Malformed("Give the whole private link, or its code of 20 letters and digits.")
    if (player := await store.players.linked(hashed(code))) is None:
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

    async def outline(player: str) -> PlayerOutline:
        return {"name": await store.players.name(player), "devices": len(await store.players.devices(player))}

    player = await _linked(store, body.code)
    here = await outline(who.player) if who.player else None
    return {"link": await outline(player), "here": here, "same": player == who.player}


@router.post("/api/you/sign-in", status_code=204)
async def use_link(
    request: Request, response: Response, players: Players, store: Database, body: SignIn
) -> None:
    """Makes this device's cookie prove the player whose private link it is."""
    player = await _linked(store, body.code)
    await sign_in(players, request, response, player, merge=body.merge, installed=body.installed)


@router.delete("/api/you/devices", status_code=204)
async def sign_out_others(
    request: Request, player: KnownPlayer, players: Players, store: Database, service: Service
) -> None:
    """Leaves this device alone with everything: every other device, link and token stops working."""
    own = Credentials.of(request).device
    others = [device.id for device in await store.players.devices(player) if device.id != own]
    await players.sign_out(player, others, revoke_links=True)
    await PlayedGames(service).revoke(player, other_holders=True)


@router.delete("/api/you/devices/{device}", status_code=204)
async def sign_out(
    request: Request, device: str, player: KnownPlayer, players: Players, store: Database, service: Service
) -> None:
    """Signing out another device also cancels the player's links and tokens, since it may have made them."""
    if device not in [each.id for each in await store.players.devices(player)]:
        raise Problem(404, "no_such_device", "That is not one of your devices. It may be signed out already.")
    another = device != Credentials.of(request).device
    await players.sign_out(player, [device], revoke_links=another)
    if another:
        await PlayedGames(service).revoke(player, other_holders=False)


def _zipped(files: Mapping[str, str]) -> bytes:
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as folder:
        for path, text in files.items():
            folder.writestr(path, text)
    return archive.getvalue()


def _dated(moment: float | None) -> str | None:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds") if moment else None


@router.get(
    "/api/you/download", response_class=Response, responses={200: {"content": {"application/zip": {}}}}
)
async def download(player: KnownPlayer, players: Players, store: Database, lanes: Workers) -> Response:
    """All that is kept for this player, as one zip file. It holds no secret and no hidden card."""
    found = await _you(store, player, None)
    devices = [
        {"label": d["label"], "added": _dated(d["added"]), "seen": _dated(d["seen"])}
        for d in found["devices"]
    ]
    files = {
        "you.json": json.dumps({"name": found["name"], "devices": devices}, indent=2, ensure_ascii=False),
        **await players.files(player),
    }
    saved_as = {"Content-Disposition": 'attachment; filename="revels.zip"'}
    return Response(
        await lanes.bulk.run(lambda: _zipped(files)), media_type="application/zip", headers=saved_as
    )


@router.delete("/api/you", status_code=204)
async def erase(player: KnownPlayer, players: Players) -> None:
    """Erases all that is theirs, and signs out every device. A class's games are left to its teacher."""
    if class_of(player):
        raise Forbidden("A pupil’s work belongs to their class. Ask your teacher to erase it.")
    await players.erase(player)


@router.get("/you", include_in_schema=False)
async def you_page(request: Request) -> HTMLResponse:
    reply = page(request, "you", title="You", description="Your name, your games and your devices.")
    set_device_cookie(request, reply)
    return reply
