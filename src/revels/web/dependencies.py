"""What a route can ask for with `Depends`: the server's parts, and who is calling.

The providers are coroutines because FastAPI would run a plain function on a worker thread.
"""

import datetime
from dataclasses import replace
from typing import Annotated, NoReturn

from fastapi import Depends, Query, Request
from starlette.requests import ClientDisconnect, HTTPConnection

from revels.players.identity import Identities
from revels.store import Store
from revels.tables.model.keys import Caller
from revels.tables.model.table import Table
from revels.tables.runtime.service import TableService
from revels.tables.runtime.workers import Lanes
from revels.web.callers import Credentials, cookie, device_tag, user_agent
from revels.web.config import Config
from revels.web.errors import Problem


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


async def get_identities(connection: HTTPConnection) -> Identities:
    identities: Identities = connection.app.state.identities
    return identities


Devices = Annotated[Identities, Depends(get_identities)]
Service = Annotated[TableService, Depends(get_service)]
Database = Annotated[Store, Depends(get_store)]
Workers = Annotated[Lanes, Depends(get_lanes)]
ServerConfig = Annotated[Config, Depends(get_config)]


async def get_caller(connection: HTTPConnection, devices: Devices) -> Caller:
    """A seat's token speaks for its seat alone, whatever cookie comes with it."""
    if connection.headers.get("revels-device") not in (None, "", device_tag(cookie(connection))):
        raise Problem(409, "other_player", "Someone has signed in or out since this page opened. Reload it.")
    sent = Credentials.of(connection)
    player = await devices.player_of(sent.device, user_agent(connection)) if sent.device else None
    return Caller(token=sent.token, player=player)


Who = Annotated[Caller, Depends(get_caller)]


async def get_caller_at_seat(who: Who, seat: str | None = None) -> Caller:
    return replace(who, seat=seat)


WhoAtSeat = Annotated[Caller, Depends(get_caller_at_seat)]
"""The caller, with the seat that `?seat=` chooses among those they hold."""


async def get_table(table_id: str, service: Service, who: Who) -> Table:
    return await service.visit(table_id, who)


VisibleTable = Annotated[Table, Depends(get_table)]
"""The latest version of the table in the path, if the caller may see it."""


async def get_zone(
    utc_offset: Annotated[
        int | None, Query(ge=-12 * 60, le=14 * 60, description="Minutes ahead of UTC.")
    ] = None,
) -> datetime.tzinfo | None:
    return None if utc_offset is None else datetime.timezone(datetime.timedelta(minutes=utc_offset))


Zone = Annotated[datetime.tzinfo | None, Depends(get_zone)]
"""The caller's time zone, if they name one."""
