"""The secrets that a request carries, and the cookie that keeps a browser's."""

import re
from dataclasses import dataclass

from fastapi import Request, Response
from starlette.requests import HTTPConnection

from revels.tables.model.keys import hashed, new_secret

COOKIE = "revels_device"
OWNER_COOKIE = "revels_owner"
"""Holds a browser's own secret while a pupil is signed in on it."""
SECRET = re.compile(r"[\w-]{32,64}", re.ASCII)
COOKIE_AGE = 400 * 24 * 3600
"""The longest that browsers allow. Each `set_cookie` renews it."""
PLAYER_TOKEN = "player_"
"""Starts a bearer token that proves a whole player. Other tokens are not looked for among the devices."""
PUPIL_COOKIE = "pupil_"
"""Starts a pupil's cookie, so that one which has been cancelled is not taken for a newcomer's."""


@dataclass(frozen=True, slots=True)
class Credentials:
    """Both are hashes. A bearer token speaks alone, whatever cookie comes with it."""

    token: str | None = None
    device: str | None = None

    @classmethod
    def of(cls, connection: HTTPConnection) -> "Credentials":
        if (token := bearer(connection)) is not None:
            return cls(token=hashed(token), device=hashed(token) if token.startswith(PLAYER_TOKEN) else None)
        secret = cookie(connection)
        return cls(device=hashed(secret) if secret else None)


def bearer(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def cookie(connection: HTTPConnection, name: str = COOKIE) -> str | None:
    secret = connection.cookies.get(name, "")
    return secret if SECRET.fullmatch(secret) else None


def device_tag(secret: str | None) -> str:
    """Changes whenever someone signs in or out on a browser, and proves nothing. Empty with no cookie."""
    return hashed(f"tag {secret.removeprefix(PUPIL_COOKIE)}")[:16] if secret else ""


def user_agent(connection: HTTPConnection) -> str:
    return connection.headers.get("user-agent", "")


def set_cookie(request: Request, response: Response, secret: str, name: str = COOKIE) -> None:
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https://")
    response.set_cookie(name, secret, max_age=COOKIE_AGE, httponly=True, samesite="lax", secure=secure)
    if name == COOKIE:
        response.headers["Revels-Device"] = device_tag(secret)


def set_device_cookie(request: Request, response: Response) -> None:
    """The server sets it, because Safari drops what scripts store after a week."""
    set_cookie(request, response, cookie(request) or new_secret())
