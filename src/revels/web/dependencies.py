"""What a route can ask for with `Depends`: the server's parts, and who is calling.

The providers are coroutines because FastAPI would run a plain function on a worker thread.
"""

import re
from dataclasses import replace
from typing import Annotated, NoReturn

from fastapi import Depends, Request, Response
from starlette.requests import ClientDisconnect, HTTPConnection

from revels.store import Store
from revels.tables.model.keys import Caller, hashed, new_secret
from revels.tables.model.table import Table
from revels.tables.runtime.service import TableService
from revels.tables.runtime.workers import Lanes
from revels.web.config import Config

COOKIE = "revels_device"
SECRET = re.compile(r"[\w-]{32,64}", re.ASCII)
COOKIE_AGE = 400 * 24 * 3600
"""The longest that browsers allow. Each use of `Device` renews it."""


async def get_service(connection: HTTPConnection) -> TableService:
    service: TableService = connection.app.state.service
    return service


async def get_store(connection: HTTPConnection) -> Store:
    store: Store = connection.app.state.store
    return store


async def get_lanes(request: Request) -> Lanes:
    """If the client goes while it waits for slow work, the wait raises, and the work is dropped."""

    async def until_gone() -> NoReturn:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        raise ClientDisconnect

    lanes: Lanes = request.app.state.lanes
    return lanes.watched(until_gone)


async def get_config(connection: HTTPConnection) -> Config:
    config: Config = connection.app.state.config
    return config


Service = Annotated[TableService, Depends(get_service)]
Database = Annotated[Store, Depends(get_store)]
Workers = Annotated[Lanes, Depends(get_lanes)]
ServerConfig = Annotated[Config, Depends(get_config)]


def _device_secret(connection: HTTPConnection) -> str | None:
    secret = connection.cookies.get(COOKIE, "")
    return secret if SECRET.fullmatch(secret) else None


async def get_caller(connection: HTTPConnection) -> Caller:
    """A bearer token speaks for its seat alone, whatever cookie comes with it."""
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return Caller(token=hashed(token.strip()))
    secret = _device_secret(connection)
    return Caller(device=hashed(secret) if secret else None)


Who = Annotated[Caller, Depends(get_caller)]


async def get_caller_at_seat(who: Who, seat: str | None = None) -> Caller:
    return replace(who, seat=seat)


WhoAtSeat = Annotated[Caller, Depends(get_caller_at_seat)]
"""The caller, with the seat that `?seat=` chooses among those they hold."""


def set_device_cookie(request: Request, response: Response) -> str:
    """Gives this device's id. The server sets it, because Safari drops what scripts store after a week."""
    secret = _device_secret(request) or new_secret()
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https://")
    response.set_cookie(COOKIE, secret, max_age=COOKIE_AGE, httponly=True, samesite="lax", secure=secure)
    return hashed(secret)


async def get_device(request: Request, response: Response) -> str:
    return set_device_cookie(request, response)


Device = Annotated[str, Depends(get_device)]
"""This device's id, made if it has none. A route that builds its own `Response` sends no new cookie."""


async def get_table(table_id: str, service: Service, who: Who) -> Table:
    return await service.visit(table_id, who)


VisibleTable = Annotated[Table, Depends(get_table)]
"""The latest version of the table in the path, if the caller may see it."""
