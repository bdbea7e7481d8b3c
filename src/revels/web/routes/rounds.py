"""Rounds of four deals, which a series sets and its members play in their own time."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

from fastapi import Depends, Path, Request, Response
from fastapi.responses import HTMLResponse
from sqlalchemy import Connection, Row
from typing_extensions import TypedDict

from revels.games.contract import Json
from revels.games.errors import Refusal
from revels.records.jsonl import write_record
from revels.results import rounds
from revels.tables.errors import Forbidden, Locked, NoSearch, NoSuchTable
from revels.tables.model.draft import RANDOM
from revels.tables.model.rounds import Deal, deals_of, options_for, require_may_set, set_round
from revels.tables.model.table import Table
from revels.tables.runtime.scoring import has_scores
from revels.tables.runtime.transaction import Transaction
from revels.web.asking import Asking
from revels.web.dependencies import Service, VisibleTable, Who, Workers
from revels.web.errors import Problem
from revels.web.page import page
from revels.web.picking import picked_deal
from revels.web.progress import JSON_LINES
from revels.web.routes.calls import queue_of
from revels.web.routes.daily import Try, TryRequest
from revels.web.routing import Router, accepts
from revels.web.static_files import bundle

router = Router(tags=["rounds"])
Number = Annotated[int, Path(ge=1)]


class RoundDeal(TypedDict):
    number: int
    """From 1, through all the rounds."""
    round: int
    seat: str
    options: Json
    state: rounds.TryState
    """Of the caller's try. One that was `deleted` before its end is spent."""
    table: str | None


class Rounds(TypedDict):
    series: str
    deals: list[RoundDeal]
    standings: list[rounds.RoundMember]
    may_set: bool
    locked: bool
    expires: float | None
    """When the series is deleted unless it is used, on a server that deletes old ones."""


class OwnRounds(TypedDict):
    series: str
    round: int
    """The latest."""
    left: int
    """How many deals the caller has yet to finish."""


@dataclass(frozen=True, slots=True)
class Series:
    table: Table
    """The latest game of the series."""
    tries: Sequence[Row[Any]]

    def deal(self, number: int) -> Deal:
        if number > len(deals := deals_of(self.table)):
            raise Problem(404, "no_such_deal", f"This table has set {len(deals)} deals.")
        return deals[number - 1]


async def get_series(who: Who, service: Service, table_id: str) -> Series:
    """The lock keeps out newcomers, and not members."""
    table = (await service.table(table_id)).current
    tries = await service.store.query(partial(rounds.tries_in, series=table.series))
    if not table.admits(who) and all(each.player != who.player for each in tries):
        raise Locked
    return Series(table, tries)


OwnSeries = Annotated[Series, Depends(get_series)]


@router.get("/api/rounds")
async def own_rounds(who: Who, service: Service) -> list[OwnRounds]:
    """Each series with rounds at which the caller sits, or of which they are a member."""

    def read(db: Connection) -> list[OwnRounds]:
        tried = rounds.deals_tried(db, who.player)
        seated = (
            game["series"] for game, _, _ in service.listing.of_player(db, who.player or "", latest=True)
        )
        return [
            {"series": series, "round": game["rounds"], "left": game["round_deals"] - tried.get(series, 0)}
            for series, game in service.listing.latest_games(db, {*tried, *seated}).items()
            if game and game["rounds"]
        ]

    return await service.store.query(read)


@router.get("/api/tables/{table_id}/rounds")
async def read_rounds(who: Who, service: Service, series: OwnSeries) -> Rounds:
    """The deals of every round, and the standings over those that the caller has played."""
    table, tries = series.table, series.tries
    own = {each.deal: each for each in tries if each.player == who.player}
    if unscored := [t for t in own.values() if t.won is not None and t.score is None and t.table_id]:
        with suppress(NoSuchTable, NoSearch):
            for each in unscored:
                await service.scores.of(await service.table(each.table_id))
        tries = await service.store.query(partial(rounds.tries_in, series=table.series))
    return {
        "series": table.series,
        "deals": [
            {
                "number": deal.number,
                "round": deal.round,
                "seat": deal.seat,
                "options": deal.terms.options,
                "state": rounds.state_of(own.get(deal.number)),
                "table": own[deal.number].table_id if deal.number in own else None,
            }
            for deal in deals_of(table)
        ],
        "standings": rounds.standings(tries, who.player),
        "may_set": bool(table.held(who)),
        "locked": table.locked,
        "expires": service.expiry.date(table.now.at),
    }


@router.put("/api/tables/{table_id}/rounds/{number}", status_code=204)
@accepts(makes_tables=True)
async def set_a_round(ask: Asking, lanes: Workers, seen: VisibleTable, number: Number) -> None:
    """Sets the next round under the table's rules, and calls its members. Sent again, it does nothing."""
    table, game, who = seen.current, seen.game, ask.who
    if not has_scores(game):
        raise Refusal(None, f"{game.title} has no rounds.")
    require_may_set(table, who, number)
    if number > len(table.rounds):
        options, codes = options_for(table), list[str]()
        for seat in game.characters:
            picked = await picked_deal(lanes.deals, game, options, seat)
            codes.append(picked.code or game.deal_code(game.set_up(options, game.characters, RANDOM)) or "")

        def announce(tx: Transaction) -> None:
            draft = tx.latest(table.id)
            if setter := set_round(draft, who, number, options, codes):
                tx.require_room(draft)
                queue_of(ask.request).announce_round(tx.db, draft.table, setter)

        await ask.write(announce)


@router.post("/api/tables/{table_id}/deals/{number}")
@accepts(makes_tables=True)
async def try_deal(ask: Asking, series: OwnSeries, number: Number, body: TryRequest) -> Try:
    """Starts the caller's one try at a round's deal, or gives the table of the one that they have begun."""
    deal = series.deal(number)

    def begin(tx: Transaction) -> str:
        caller = replace(ask.who, player=ask.player(tx))
        return rounds.begin_try(tx, series.table.series, deal, caller, body.name, guessing=body.guessing)

    return {"id": await ask.make(begin)}


@router.get(
    "/api/tables/{table_id}/deals/{number}/records/{member}",
    response_class=Response,
    responses={200: {"content": {JSON_LINES: {}}}},
)
async def try_record(
    who: Who, service: Service, series: OwnSeries, number: Number, member: Number
) -> Response:
    """The record of a member's finished try, for someone who has played that deal."""
    if number not in rounds.open_to(series.tries, who.player):
        raise Forbidden("A deal’s replays open to you when you have played it.")
    for own in rounds.by_member(series.tries)[member - 1 : member]:
        for each in own:
            if each.deal == number and rounds.state_of(each) == "finished" and each.table_id:
                record = write_record((await service.table(each.table_id)).record())
                return Response(record, media_type=f"{JSON_LINES}; charset=utf-8")
    raise Problem(404, "no_such_try", "That player has not finished this deal, or has deleted its table.")


@router.get("/t/{table_id}/rounds", include_in_schema=False)
async def rounds_page(request: Request, table_id: str) -> HTMLResponse:
    data = {"table": table_id, "notifier": f"static/{bundle().files['notifier.js']}"}
    return page(request, "rounds", title="A round of Miranda’s Gambit", data=data, private=True)
