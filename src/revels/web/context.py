"""What a route knows of its server and of who is asking."""

import re

from fastapi import Response
from starlette.requests import HTTPConnection

from revels.tables.model.keys import Caller, hashed, new_secret
from revels.tables.runtime.service import TableService
from revels.web.config import Config

COOKIE = "revels_device"
OUR_COOKIE = re.compile(rb"(?:^|;) *%b=([\w-]{32,64}) *(?:;|$)" % COOKIE.encode())
COOKIE_AGE = 400 * 24 * 3600
"""The longest that browsers allow. Each use of `device` renews it."""


def service(request: HTTPConnection) -> TableService:
    found: TableService = request.app.state.service
    return found


def config(request: HTTPConnection) -> Config:
    found: Config = request.app.state.config
    return found


def _cookie(request: HTTPConnection) -> str | None:
    for name, value in request.scope["headers"]:
        if name == b"cookie" and (found := OUR_COOKIE.search(value)):
            return found[1].decode()
    return None


def caller(request: HTTPConnection, seat: str | None = None) -> Caller:
    """A bearer token speaks for its seat alone, whatever cookie comes with it."""
    if authorization := dict(request.scope["headers"]).get(b"authorization"):
        scheme, _, token = authorization.decode("latin-1").partition(" ")
        if scheme.lower() == "bearer":
            return Caller(token=hashed(token.strip()), seat=seat)
    secret = _cookie(request)
    return Caller(device=hashed(secret) if secret else None, seat=seat)


def device(request: HTTPConnection, response: Response) -> str:
    """This device's id. A server-set cookie, because Safari drops what scripts store after a week."""
    secret = _cookie(request) or new_secret()
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https://")
    response.set_cookie(COOKIE, secret, max_age=COOKIE_AGE, httponly=True, samesite="lax", secure=secure)
    return hashed(secret)
