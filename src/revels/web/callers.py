"""Who is calling: the secrets that a request carries, and the player that they prove."""

import re
import secrets
from dataclasses import dataclass

from fastapi import Request, Response
from starlette.requests import HTTPConnection

from revels.players import PlayerService
from revels.players.labels import device_label
from revels.tables.model.keys import hashed, new_secret

COOKIE = "revels_device"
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


def _cookie(connection: HTTPConnection) -> str | None:
    secret = connection.cookies.get(COOKIE, "")
    return secret if SECRET.fullmatch(secret) else None


def user_agent(connection: HTTPConnection) -> str:
    return connection.headers.get("user-agent", "")


def set_device_cookie(request: Request, response: Response) -> str:
    """Gives this device's id. The server sets it, because Safari drops what scripts store after a week."""
    secret = _cookie(request) or new_secret()
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https://")
    response.set_cookie(COOKIE, secret, max_age=COOKIE_AGE, httponly=True, samesite="lax", secure=secure)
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
    """Makes this request's browser one of a player's devices."""
    label = device_label(user_agent(request), installed=installed)
    await players.sign_in(set_device_cookie(request, response), label, player, merge=merge)


async def new_player_token(players: PlayerService, player: str) -> str:
    """A bearer token that proves the player on every route. It is listed, and signed out, as a device."""
    token = PLAYER_TOKEN + secrets.token_urlsafe(24)
    await players.sign_in(hashed(token), "A program", player, merge=False)
    return token
