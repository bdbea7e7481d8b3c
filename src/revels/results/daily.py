"""The daily deal: one deal and character for everyone on a server, and one try at it each.

A date's deal is drawn from the system's randomness when its first player asks, and stored. So there is
nothing from which it could be worked out, and every server of a database has the same one.
"""

import datetime
import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from statistics import mean

from pydantic import BaseModel
from typing_extensions import TypedDict

from revels.bots.protocol import Scorecard
from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS, Seat
from revels.games.gambit.options import PRESETS
from revels.store import Conflict, Store
from revels.tables.errors import Forbidden
from revels.tables.model import creation, joining, lobby, series
from revels.tables.model.dealing import Dealing, begins_somewhere, ends_everywhere
from revels.tables.model.draft import Draft
from revels.tables.model.table import Table

KIND = "daily"
OPTIONS = PRESETS["printed"].model_copy(update={"recitation": "prompted"})
SETTINGS = {"level": 2, "hints": False}
BANDS = 5


class Finished(BaseModel):
    score: int | None
    won: bool


class Day(BaseModel):
    """It names no player."""

    code: str
    finished: dict[str, Finished] = {}
    """By a hash of each try's table."""


class Others(TypedDict):
    """Everyone else who finished the deal before its date had ended everywhere."""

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


async def read_day(store: Store, date: datetime.date) -> Day | None:
    stored = await store.get(KIND, date.isoformat())
    return Day.model_validate_json(stored[0]) if stored else None


async def deal_of(store: Store, date: datetime.date, draw: Callable[[], Awaitable[str]]) -> str:
    """The date's code. Of several that are drawn at once, the first to be stored stands."""
    while (day := await read_day(store, date)) is None:
        with suppress(Conflict):
            await store.put(KIND, date.isoformat(), Day(code=await draw()).model_dump_json(), 0)
    return day.code


def new_try(date: datetime.date, code: str, name: str, token: str, player: str) -> Draft:
    """A table that has started, and that only its player can see."""
    dealing = Dealing(kind="daily", code=code, date=date)
    draft = creation.new_table(GAME.name, OPTIONS.as_json(), {}, dict(SETTINGS), dealing=dealing)
    joining.sit(draft, name, seat_on(date), token, player)
    series.lock(draft, locked=True)
    lobby.start(draft)
    return draft


def _key(table_id: str) -> str:
    return hashlib.sha256(table_id.encode()).hexdigest()[:12]


async def count_try(store: Store, table: Table, card: Scorecard | None) -> None:
    """Adds a finished try to its day, once. One that ended after its code was given out is left out."""
    date = table.dealing.date
    if date is None or table.made[-1].at >= ends_everywhere(date):
        return
    seat = seat_on(date)
    finished = Finished(score=card["scores"][seat] if card else None, won=seat in table.state.winners)
    while stored := await store.get(KIND, date.isoformat()):
        day = Day.model_validate_json(stored[0])
        if day.finished.get(_key(table.id)) == finished:
            return
        day.finished[_key(table.id)] = finished
        with suppress(Conflict):
            await store.put(KIND, date.isoformat(), day.model_dump_json(), stored[1])


def others(day: Day, table_id: str, score: int | None) -> Others:
    rest = [finished for key, finished in day.finished.items() if key != _key(table_id)]
    scores = [finished.score for finished in rest if finished.score is not None]
    bands = [min(each * BANDS // 100, BANDS - 1) for each in scores]
    return {
        "players": len(rest),
        "wins": sum(finished.won for finished in rest),
        "beaten": sum(each < (score or 0) for each in scores),
        "mean": round(mean(scores)) if scores else None,
        "bands": [bands.count(band) for band in range(BANDS)],
    }
