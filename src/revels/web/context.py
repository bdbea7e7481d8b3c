"""What a route knows of its server and of who is asking."""

from fastapi import Response
from starlette.requests import HTTPConnection

from revels.tables.hall import Hall
from revels.tables.keys import Asker, hashed, new_secret
from revels.web.config import Config

COOKIE = "revels_device"
COOKIE_AGE = 400 * 24 * 3600
"""The longest that browsers allow. Each use of `device` renews it."""


def hall(request: HTTPConnection) -> Hall:
    found: Hall = request.app.state.hall
    return found


def config(request: HTTPConnection) -> Config:
    found: Config = request.app.state.config
    return found


def _cookie(request: HTTPConnection) -> str | None:
    secret = request.cookies.get(COOKIE, "")
    return secret if 32 <= len(secret) <= 64 and secret.isascii() else None


def asker(request: HTTPConnection, seat: str | None = None) -> Asker:
    """A bearer token speaks for its seat alone, whatever cookie comes with it."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return Asker(token=hashed(token.strip()), seat=seat)
    secret = _cookie(request)
    return Asker(device=hashed(secret) if secret else None, seat=seat)


def device(request: HTTPConnection, response: Response) -> str:
    """This device's id. A server-set cookie, because Safari drops what scripts store after a week."""
    secret = _cookie(request) or new_secret()
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https://")
    response.set_cookie(COOKIE, secret, max_age=COOKIE_AGE, httponly=True, samesite="lax", secure=secure)
    return hashed(secret)
