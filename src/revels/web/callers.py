"""Who is calling: the secrets that a request carries, and the player that they prove."""

import re
import secrets
from dataclasses import dataclass

from fastapi import Request, Response
from starlette.requests import HTTPConnection

from revels.players import PlayerService
from revels.players.labels import device_label
from revels.tables.model.keys import class_of, hashed, new_secret

COOKIE = "revels_device"
OWNER_COOKIE = "revels_owner"
"""Holds a browser's own secret while a pupil is signed in on it."""
SECRET = re.compile(r"[\w-]{32,64}", re.ASCII)
COOKIE_AGE = 400 * 24 * 3600
"""The longest that browsers allow. Each `set_device_cookie` renews it."""
PLAYER_TOKEN = "player_"
"""Starts a bearer token that proves a whole player. Other tokens are not looked for among the devices."""


@dataclass(frozen=True, slots=True)
class Credentials:
    """Both are hashes. A bearer token speaks alone, whatever cookie comes with it."""

    token: str | None = None
    device: str | None = None

    @classmethod
    def of(cls, connection: HTTPConnection) -> "Credentials":
        scheme, _, token = connection.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            proof = hashed(token := token.strip())
            return cls(token=proof, device=proof if token.startswith(PLAYER_TOKEN) else None)
        secret = _cookie(connection)
        return cls(device=hashed(secret) if secret else None)


def _cookie(connection: HTTPConnection, name: str = COOKIE) -> str | None:
    secret = connection.cookies.get(name, "")
    return secret if SECRET.fullmatch(secret) else None


def user_agent(connection: HTTPConnection) -> str:
    return connection.headers.get("user-agent", "")


def set_device_cookie(request: Request, response: Response) -> str:
    """Gives this device's id. The server sets it, because Safari drops what scripts store after a week."""
    return _set_cookie(request, response, COOKIE, _cookie(request) or new_secret())


def _set_cookie(request: Request, response: Response, name: str, secret: str) -> str:
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https://")
    response.set_cookie(name, secret, max_age=COOKIE_AGE, httponly=True, samesite="lax", secure=secure)
    return hashed(secret)


async def sign_in(
    players: PlayerService,
    request: Request,
    response: Response,
    player: str,
    *,
    merge: bool,
    installed: bool = False,
) -> None:
    """Makes this request's browser one of a player's devices. A pupil is never merged with anyone."""
    if class_of(player):
        await lend_browser(players, request, response, player)
        return
    device = set_device_cookie(request, response)
    merge = merge and not class_of(await players.identities.player_of(device))
    await players.sign_in(device, device_label(user_agent(request), installed=installed), player, merge=merge)


async def lend_browser(players: PlayerService, request: Request, response: Response, pupil: str) -> str:
    """Signs a pupil in under a new secret, and gives the device's id.

    An earlier pupil is signed out. Anyone else is set aside for `return_browser`, and so loses nothing.
    """
    secret = _cookie(request)
    if secret and (before := await players.identities.player_of(hashed(secret))):
        if class_of(before):
            await players.sign_out(before, [hashed(secret)], revoke_links=False)
        else:
            _set_cookie(request, response, OWNER_COOKIE, secret)
    device = _set_cookie(request, response, COOKIE, new_secret())
    await players.sign_in(device, device_label(user_agent(request)), pupil, merge=False)
    return device


async def return_browser(players: PlayerService, request: Request, response: Response) -> None:
    """Signs out the pupil whom the request proves, if the teacher has not done so already."""
    sent = Credentials.of(request)
    if sent.device and (player := await players.identities.player_of(sent.device)):
        if not class_of(player):
            return
        await players.sign_out(player, [sent.device], revoke_links=False)
    if sent.token is None and (owner := _cookie(request, OWNER_COOKIE)):
        _set_cookie(request, response, COOKIE, owner)
        response.delete_cookie(OWNER_COOKIE)


async def new_player_token(players: PlayerService, player: str) -> str:
    """A bearer token that proves the player on every route. It is listed, and signed out, as a device."""
    token = PLAYER_TOKEN + secrets.token_urlsafe(24)
    await players.sign_in(hashed(token), "A program", player, merge=False)
    return token
