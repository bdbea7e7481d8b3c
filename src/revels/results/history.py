"""A player's results at Gambit. They outlast the tables at which they were played."""

import datetime
import json
from typing import NamedTuple

from sqlalchemy import Connection, select

from revels.games.gambit import GAME
from revels.games.gambit.cast import Seat
from revels.store.schema import daily_tries, lines_met, results


class Result(NamedTuple):
    at: float
    seat: Seat
    won: bool
    score: int | None
    """None until it has been worked out, and on a server without the bots' search."""
    level: int | None
    """Of the bots; None at a table without any."""
    by_heart: bool
    daily: datetime.date | None = None
    day: datetime.date | None = None
    """On the player's own calendar, once that is known."""
    game: str = ""
    """The hash of the table's id."""


def results_of(db: Connection, player: str | None) -> list[Result]:
    """The oldest first."""
    own = select(*(results.c[name] for name in Result._fields)).filter_by(
        player=player or "", rules=GAME.name
    )
    return [Result(*row) for row in db.execute(own.order_by(results.c.at))]


def lines_of(db: Connection, player: str | None) -> list[str]:
    """The ids of the play's lines that were recited at their tables."""
    return sorted(db.scalars(select(lines_met.c.line).filter_by(player=player)))


def files(db: Connection, player: str) -> dict[str, str]:
    tries = db.execute(select(daily_tries).filter_by(player=player))
    kept = {
        "results": {
            each.game: dict(zip(Result._fields[:-1], each, strict=False)) for each in results_of(db, player)
        },
        "tries": {row.date.isoformat(): row.table_id for row in tries},
        "lines": lines_of(db, player),
    }
    return {"results.json": json.dumps(kept, indent=2, default=str)} if any(kept.values()) else {}
