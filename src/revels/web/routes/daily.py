"""The daily deal. A date is the one on the player's own calendar."""

import datetime
import time
from contextlib import suppress
from typing import Literal

from fastapi import Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel
from typing_extensions import TypedDict

from revels.bots import bot_for
from revels.games.gambit import GAME
from revels.games.gambit.cast import Seat
from revels.results import daily
from revels.results.history import HISTORY, History, merged
from revels.results.progress import days_in_a_row
from revels.tables.errors import NoSuchTable, OverLimit
from revels.tables.model.actions import Name
from revels.tables.model.dealing import ends_everywhere
from revels.tables.model.draft import RANDOM
from revels.tables.model.keys import hashed, new_secret
from revels.tables.runtime.scoring import search_ready
from revels.tables.runtime.workers import Lanes
from revels.web.dependencies import Player, Players, Service, Who, Workers, Zone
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


class Try(TypedDict):
    id: str


@router.get("/api/daily/{date}")
async def daily_deal(who: Who, players: Players, service: Service, date: datetime.date, zone: Zone) -> Daily:
    """The date's character, and how the caller's try stands. It deals nothing."""
    now = time.time()
    daily.require_begun(date, now)
    history = await players.read(who.player, HISTORY)
    table_id, table = history.tries.get(date), None
    with suppress(NoSuchTable):
        table = await service.table(table_id) if table_id else None
    if table and table.outcome and not history.at_table(table.id):
        await service.scores.settle(table)
        history = await players.read(who.player, HISTORY)
    result, day = history.at_table(table_id or ""), await daily.read_day(service.store, date)
    over = result or (table and table.outcome)
    return {
        "seat": daily.seat_on(date),
        "state": "finished" if over else "playing" if table else "deleted" if table_id else "untried",
        "table": table.id if table else None,
        "score": result.score if result else None,
        "others": daily.others(day, table_id, result.score) if day and table_id and result else None,
        "days_in_a_row": days_in_a_row(history.results.values(), now, zone),
        "games": len(history.results),
        "ends": ends_everywhere(date),
        "code": day.code if day and now >= ends_everywhere(date) else None,
    }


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
    player: Player, players: Players, service: Service, lanes: Workers, date: datetime.date, body: TryRequest
) -> Try:
    """Starts the caller's one try, or gives the table of the one that they have begun."""
    if begun := (await players.read(player, HISTORY)).tries.get(date):
        return {"id": begun}
    daily.require_playable(date, time.time())
    code = await daily.deal_of(service.store, date, lambda: _draw(lanes, date))
    made = await service.create(daily.new_try(date, code, body.name, hashed(new_secret()), player))
    history = await players.update(player, HISTORY, lambda own: merged(own, History(tries={date: made})))
    if history.tries[date] != made:
        # Another of their devices was quicker.
        await service.delete(made)
    return {"id": history.tries[date]}


@router.get("/daily", include_in_schema=False)
async def daily_page(request: Request) -> HTMLResponse:
    return page(request, "daily", title="Today’s deal")
