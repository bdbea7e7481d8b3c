"""The results that are kept for a player. They outlast the tables at which they were played."""

import datetime
from functools import partial
from typing import NamedTuple

from pydantic import BaseModel

from revels.bots.protocol import Scorecard
from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS, Seat
from revels.players import PlayerData, PlayerService
from revels.tables.model.keys import Caller, hashed
from revels.tables.model.table import Table

RESULTS_KEPT = 2000


class Result(BaseModel):
    at: float
    seat: Seat
    won: bool
    score: int | None
    """None from a server without the bots' search."""
    level: int | None
    """Of the bots; None at a table without any."""
    by_heart: bool
    daily: datetime.date | None = None


class History(BaseModel):
    results: dict[str, Result] = {}
    """The oldest first, by the hash of the table's id, so that a deleted table leaves no trace here."""
    tries: dict[datetime.date, str] = {}
    """The table of the first try at each daily deal, whether or not it was finished."""
    lines: list[str] = []
    """The ids of the play's lines that were recited at those tables."""

    def at_table(self, table_id: str) -> Result | None:
        return self.results.get(hashed(table_id))


def merged(own: History, other: History) -> History:
    results = sorted((other.results | own.results).items(), key=lambda pair: pair[1].at)
    return History(
        results=dict(results[-RESULTS_KEPT:]),
        tries=other.tries | own.tries,
        lines=sorted({*own.lines, *other.lines}),
    )


HISTORY = PlayerData.of("results", History, merged)


class Credit(NamedTuple):
    player: str
    seat: Seat


def credits(table: Table) -> list[Credit]:
    """Whose result each seat's is. A device that holds several seats is shared, so it gets none."""
    played = {(each.seat, each.member) for each in table.played}
    return [
        Credit(player, character)
        for seat in table.current.seats
        for player in seat.players
        for character in SEATS
        if (character, seat.member) in played and table.held(Caller(player=player)) == [character]
    ]


def _result(table: Table, card: Scorecard | None, seat: Seat) -> Result:
    return Result(
        at=table.made[-1].at,
        seat=seat,
        won=seat in table.state.winners,
        score=card["scores"][seat] if card else None,
        level=table.settings.level if table.bots else None,
        by_heart=table.state.options.recitation in ("by_heart", "table")
        and seat not in table.context.aids.prompted,
        daily=table.dealing.date,
    )


async def keep_results(players: PlayerService, table: Table, card: Scorecard | None) -> None:
    """Doing it again changes nothing."""
    if table.game is not GAME:
        return
    requests = GAME.view(table.state, None, history=True)["history"]["requests"]
    lines = [request["place"]["line"] for request in requests if request["place"]]
    for player, seat in credits(table):
        new = History(results={hashed(table.id): _result(table, card, seat)}, lines=lines)
        await players.update(player, HISTORY, partial(merged, new))
