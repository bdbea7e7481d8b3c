"""The daily deal. A date is the one on the player's own calendar."""

import datetime
import time
from contextlib import suppress
from functools import partial
from typing import Literal

from fastapi import Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, StrictBool
from sqlalchemy import Connection
from typing_extensions import TypedDict

from revels.bots import bot_for
from revels.games.gambit import GAME
from revels.games.gambit.cast import Seat
from revels.results import daily
from revels.results.days import dated_results, days_in_a_row
from revels.tables.errors import Forbidden, NoSearch, NoSuchTable, OverLimit
from revels.tables.model.actions import Name
from revels.tables.model.dealing import ends_everywhere
from revels.tables.model.draft import RANDOM
from revels.tables.runtime.scoring import search_ready
from revels.tables.runtime.workers import Lanes
from revels.web.asking import Asking
from revels.web.dependencies import Database, Service, Who, Workers, Zone
from revels.web.page import page
from revels.web.routing import Router, accepts

router = Router(tags=["daily"])
WAIT_FOR_SEARCH = 25
"""Seconds, which is less than a proxy will wait."""


class Daily(TypedDict):
    seat: Seat
    state: Literal["untried", "playing", "finished", "deleted"]
    """Of the caller's try. One that was `deleted` before its end is spent."""
    table: str | None
    score: int | None
    others: daily.Others | None
    """Once the caller has finished."""
    days_in_a_row: int
    games: int
    """How many games of any deal the caller has finished."""
    ends: float
    """When the date ends everywhere."""
    code: str | None
    """From then on, if anyone played it."""


class TryRequest(BaseModel):
    name: Name
    guessing: StrictBool = False


class Try(TypedDict):
    id: str


@router.get("/api/daily/{date}")
async def daily_deal(who: Who, store: Database, service: Service, date: datetime.date, zone: Zone) -> Daily:
    """The date's character, and how the caller's try stands. It deals nothing, and waits for a score."""
    now = time.time()
    daily.require_begun(date, now)
    played = await dated_results(store, who.player, zone)

    def read(db: Connection) -> Daily:
        own = daily.try_on(db, date, who.player)
        result = daily.result_of(db, date, own.game) if own else None
        return {
            "seat": daily.seat_on(date),
            "state": "finished"
            if result
            else "untried"
            if not own
            else "playing"
            if own.table_id
            else "deleted",
            "table": own.table_id if own else None,
            "score": result.score if result else None,
            "others": daily.others(db, result) if result else None,
            "days_in_a_row": days_in_a_row(played, now, zone),
            "games": len(played),
            "ends": ends_everywhere(date),
            "code": daily.code_on(db, date) if now >= ends_everywhere(date) else None,
        }

    found = await store.query(read)
    if found["state"] == "finished" and found["score"] is None and found["table"]:
        with suppress(NoSuchTable, NoSearch):
            await service.scores.of(await service.table(found["table"]))
            return await store.query(read)
    return found


async def _draw(lanes: Lanes, date: datetime.date) -> str:
    """A picked deal; or a random one, on a server that will never be able to pick."""
    bot = bot_for(GAME)
    if await search_ready(bot, WAIT_FOR_SEARCH):
        seat = daily.seat_on(date)
        header = await lanes.deals.run(lambda: bot.pick(seat, daily.OPTIONS, RANDOM), key=date)
    elif bot.readiness() == "missing":
        header = GAME.set_up(daily.OPTIONS, GAME.characters, RANDOM)
    else:
        raise OverLimit("This server is still getting ready to pick the day’s deal. Try again in a moment.")
    return GAME.deal_code(header)


@router.post("/api/daily/{date}")
@accepts(makes_tables=True)
async def try_daily_deal(
    ask: Asking, who: Who, store: Database, lanes: Workers, date: datetime.date, body: TryRequest
) -> Try:
    """Starts the caller's one try, or gives the table of the one that they have begun."""
    if begun := await store.query(partial(daily.try_on, date=date, player=who.player)):
        made = begun.table_id
    else:
        daily.require_playable(date, time.time())
        code = await store.query(partial(daily.code_on, date=date)) or await _draw(lanes, date)
        aids = {"guessing": body.guessing}
        made = await ask.make(lambda tx: daily.begin_try(tx, date, code, aids, body.name, ask.player(tx)))
    if made is None:
        raise Forbidden("You have had your try at that deal, and deleted its table.")
    return {"id": made}


@router.get("/daily", include_in_schema=False)
async def daily_page(request: Request) -> HTMLResponse:
    return page(request, "daily", title="Today’s deal")
