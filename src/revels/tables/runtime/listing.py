"""Lists of tables, and the talk of a whole series, read without loading any table."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import orjson
from sqlalchemy import ColumnElement, Connection, select

from revels.store.schema import entries, holders, lesson_tables, lessons, series, summaries, tables
from revels.tables.model.events import Said
from revels.tables.model.log import Entry
from revels.tables.model.shapes import TalkLine
from revels.tables.model.summary import Summary, held_by, held_in, in_lesson

FINISHED_GAMES = 50
"""How many a player's list shows, beside all that are unfinished."""

_LISTED = select(
    tables.c.id, tables.c.series, summaries.c.body, lessons.c.state, lessons.c.resumed
).select_from(
    tables.join(series, tables.c.series == series.c.id)
    .join(summaries)
    .outerjoin(lesson_tables)
    .outerjoin(lessons)
)
_IS_LATEST = tables.c.id == series.c.latest


def series_of(db: Connection, player: str) -> list[str]:
    """Every series in which a player has held or asked for a seat."""
    return list(db.scalars(select(holders.c.series).where(holders.c.player == player)))


class Listing:
    def __init__(self) -> None:
        self.damaged: set[str] = set()
        """Tables whose logs failed to load, and whose summaries are not to be trusted."""

    def _summary(self, row: Any) -> Summary | None:
        with suppress(ValueError):
            stored: Summary = orjson.loads(row.body)
            if row.id not in self.damaged:
                return (
                    in_lesson(stored, paused=row.state != "playing", resumed=row.resumed)
                    if row.state
                    else stored
                )
        return None

    def _summaries(self, db: Connection, which: ColumnElement[bool], *order: Any) -> list[Summary]:
        return list(filter(None, map(self._summary, db.execute(_LISTED.where(which).order_by(*order)))))

    def latest_games(self, db: Connection, series_ids: Iterable[str]) -> dict[str, Summary | None]:
        """For each of these series that exists, its latest game; None if that is damaged."""
        rows = db.execute(_LISTED.where(series.c.id.in_(list(series_ids)), _IS_LATEST))
        return {row.series: self._summary(row) for row in rows}

    def games_of(self, db: Connection, *series_ids: str) -> list[Summary]:
        """The first game first, leaving out any that is damaged."""
        return self._summaries(db, tables.c.series.in_(series_ids), tables.c.number)

    def of_player(
        self, db: Connection, player: str, *, latest: bool = False, since: float = 0
    ) -> list[tuple[Summary, Summary, list[str]]]:
        """A player's games, newest first, each with the latest of its series and the player's seats there.

        `since` leaves out those that have not changed since then.
        """
        own: ColumnElement[bool] = series.c.id.in_(select(holders.c.series).where(holders.c.player == player))
        own &= (tables.c.changed >= since) & (_IS_LATEST if latest else True)
        order = (tables.c.changed.desc(), tables.c.number.desc())
        finished = _LISTED.with_only_columns(tables.c.id).where(own, summaries.c.finished).order_by(*order)
        recent = tables.c.id.in_(finished.limit(FINISHED_GAMES).correlate(None))
        games = self._summaries(db, own & (~summaries.c.finished | recent), *order)
        last = (
            {game["series"]: game for game in games}
            if latest
            else self.latest_games(db, {g["series"] for g in games})
        )
        found = ((game, now, held_by(now, player)) for game in games if (now := last.get(game["series"])))
        return [each for each in found if held_in(*each)]


def talk_entries(db: Connection, series_id: str) -> Sequence[str]:
    """The stored entries of a series that hold talk, the latest first."""
    said = select(entries.c.body).join(tables).where(tables.c.series == series_id)
    said = said.where(entries.c.body.contains('"event":"said"'))
    return db.scalars(said.order_by(tables.c.number.desc(), entries.c.version.desc())).all()


def talk_before(stored: Iterable[str], before: int | None, limit: int) -> list[TalkLine]:
    """The last lines before one, from `talk_entries`."""
    lines: dict[int, TalkLine] = {}
    for entry in map(Entry.model_validate_json, stored):
        said = (event for event in entry.events if isinstance(event, Said))
        lines = {each.id: each.line() for each in said if before is None or each.id < before} | lines
        if len(lines) >= limit:
            break
    return [lines[number] for number in sorted(lines)[-limit:]]
