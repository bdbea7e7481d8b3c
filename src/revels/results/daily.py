"""The daily deal: one deal and character for everyone on a server, and one try at it each.

A date's deal is drawn from the system's randomness when its first player asks, and stored. So there is
nothing from which it could be worked out, and every server of a database has the same one.
"""

import datetime
import math
from collections import Counter
from typing import Any, cast

from sqlalchemy import Connection, Row, delete, func, insert, select, update
from typing_extensions import TypedDict

from revels.games.contract import Json
from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS, Seat
from revels.games.gambit.options import PRESETS
from revels.store import insert_new
from revels.store.schema import daily_deals, daily_tries, results
from revels.tables.errors import Forbidden
from revels.tables.model import creation
from revels.tables.model.dealing import Dealing, begins_somewhere, ends_everywhere
from revels.tables.model.keys import hashed
from revels.tables.runtime.transaction import Transaction

OPTIONS = PRESETS["printed"].model_copy(update={"recitation": "prompted"})
SETTINGS = {"level": 2, "hints": False}
BANDS = 5


class Others(TypedDict):
    """The other tries that were finished before the date had ended everywhere.

    Each player has one. A browser is a player, so these may include one person's second try.
    """

    players: int
    wins: int
    beaten: int
    """How many scored less than the caller."""
    mean: int | None
    bands: list[int]
    """How many scored 0 to 19, 20 to 39, and so on; the last includes 100."""


def seat_on(date: datetime.date) -> Seat:
    return SEATS[date.toordinal() % len(SEATS)]


def require_begun(date: datetime.date, now: float) -> None:
    if now < begins_somewhere(date):
        raise Forbidden("That date has not yet begun anywhere. Check this device’s calendar.")


def require_playable(date: datetime.date, now: float) -> None:
    require_begun(date, now)
    if now >= ends_everywhere(date):
        raise Forbidden("That date has ended everywhere, so its deal can be played only by its code.")


def code_on(db: Connection, date: datetime.date) -> str | None:
    code: str | None = db.scalar(select(daily_deals.c.code).filter_by(date=date))
    return code


def try_on(db: Connection, date: datetime.date, player: str | None) -> Row[Any] | None:
    return db.execute(select(daily_tries).filter_by(player=player, date=date)).first()


def begin_try(
    tx: Transaction, date: datetime.date, drawn: str, aids: Json, name: str, player: str
) -> str | None:
    """Starts a table that only its player can see, unless they have. None if they have deleted it.

    Of several deals that are drawn at once, the first to be stored stands.
    """
    if begun := try_on(tx.db, date, player):
        return cast(str | None, begun.table_id)
    tx.db.execute(insert_new(tx.db, daily_deals).values(date=date, code=drawn))
    dealing = Dealing(kind="daily", code=code_on(tx.db, date), date=date)
    draft = creation.new_table(GAME.name, OPTIONS.as_json(), aids, dict(SETTINGS), dealing=dealing)
    made = tx.create(creation.alone(draft, name, player, seat_on(date)))
    tx.db.execute(insert(daily_tries).values(player=player, date=date, game=hashed(made), table_id=made))
    return made


def result_of(db: Connection, date: datetime.date, game: str) -> Row[Any] | None:
    return db.execute(select(results).filter_by(game=game, seat=seat_on(date), part=0)).first()


def keep_first_tries(db: Connection, old: str, new: str) -> None:
    """Before two players become one. Where both tried a deal, the try that was finished first stands."""

    def finished(each: Row[Any]) -> tuple[float, bool]:
        result = result_of(db, each.date, each.game)
        return result.at if result else math.inf, each.player == old

    for own in db.execute(select(daily_tries).filter_by(player=old)).all():
        if other := try_on(db, own.date, new):
            second = max(own, other, key=finished)
            db.execute(delete(daily_tries).filter_by(date=second.date, player=second.player))
            db.execute(update(results).filter_by(game=second.game).values(compared=False))


def others(db: Connection, own: Row[Any]) -> Others:
    """`own` is the caller's result."""
    tallied = select(results.c.score, results.c.won, func.count()).filter_by(daily=own.daily, compared=True)
    counted = db.execute(tallied.group_by("score", "won"))
    rest = Counter({(score, won): count for score, won, count in counted})
    rest[own.score, own.won] -= own.compared
    scores = [(score, count) for (score, _), count in rest.items() if score is not None]
    scored = sum(count for _, count in scores)
    return {
        "players": rest.total(),
        "wins": sum(count for (_, won), count in rest.items() if won),
        "beaten": sum(count for score, count in scores if score < (own.score or 0)),
        "mean": round(sum(score * count for score, count in scores) / scored) if scored else None,
        "bands": [
            sum(count for score, count in scores if min(score * BANDS // 100, BANDS - 1) == band)
            for band in range(BANDS)
        ],
    }
