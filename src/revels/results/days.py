"""Runs of days. A game keeps the date that it had on its player's calendar, wherever they go afterwards."""

import datetime
from collections.abc import Iterable
from itertools import pairwise

from sqlalchemy import bindparam, update

from revels.results.history import Result, results_of
from revels.store import Store, Writing
from revels.store.schema import results

DAY = datetime.timedelta(days=1)


def _date(moment: float, zone: datetime.tzinfo | None) -> datetime.date:
    return datetime.datetime.fromtimestamp(moment, zone or datetime.UTC).date()


async def dated_results(store: Store, player: str | None, zone: datetime.tzinfo | None) -> list[Result]:
    """A player's results. Only their browser knows the zone, so the first named after a game dates it."""
    found = await store.query(lambda db: results_of(db, player))
    undated = [{"own": each.game, "date": _date(each.at, zone)} for each in found if not each.day]

    def date_them(writing: Writing) -> None:
        own = update(results).filter_by(game=bindparam("own"), player=player, day=None)
        writing.db.execute(own.values(day=bindparam("date")), undated)

    if undated and zone:
        await store.write(date_them)
    return found


def days_in_a_row(played: Iterable[Result], now: float, zone: datetime.tzinfo | None) -> int:
    """Days with a finished game. A run is not broken until a whole day has passed without one."""
    games = sorted((each.at, each.daily or each.day or _date(each.at, zone)) for each in played)
    days, today = {day for _, day in games}, _date(now, zone)
    # A traveller who crosses the date line loses a date without missing a day.
    lost = {
        day + DAY
        for (at, day), (later, following) in pairwise([*games, (now, today)])
        if following - day == 2 * DAY and later - at < DAY.total_seconds()
    }
    day, count = max(days | {today - DAY}), 0
    while day in days or day in lost:
        day, count = day - DAY, count + (day in days)
    return count
