"""Whom a table is waiting for, and the rows that say who is yet to be told.

There is one row for each recipient, seat and kind of call. A new turn overwrites it, in the transaction of
the move that began that turn, so a turn has one call however many servers there are.
"""

from collections.abc import Iterable
from functools import partial
from typing import Literal

from sqlalchemy import Connection, func, select, text

from revels.store import Store
from revels.store.database import execute_raw
from revels.store.log_writer import Work
from revels.store.schema import calls, round_tries
from revels.tables.model.clocks import held_up
from revels.tables.model.seats import Seat
from revels.tables.model.table import Table, once_per_table
from revels.tables.model.tally import tally

Kind = Literal["turn", "vote", "news", "nudge", "round"]
UNSENT, CALLED, DONE = range(3)
"""A row's stages. After `CALLED` there may still be a warning that the clock is running out."""
GRACE_SECONDS = 1.0
"""A turn that passes sooner than this brings no call."""

INSERT = f"""
INSERT INTO calls (table_id, recipient, seat, kind, began, due, stage, tries)
SELECT :table_id, id, :seat, :kind, :began, :due, {UNSENT}, 0 FROM (
    SELECT id FROM recipients WHERE series = :series UNION ALL
    SELECT recipients.id FROM credentials JOIN recipients ON device = credentials.id WHERE player = :player
) AS found WHERE true
ON CONFLICT (table_id, recipient, seat, kind) DO UPDATE SET due = excluded.due"""


@once_per_table
def awaited(table: Table) -> dict[tuple[str, Kind], int]:
    """What is wanted of each seat, paused or not, with a number that rises when more is wanted."""
    found: dict[tuple[str, Kind], int] = {}
    for vote in table.votes:
        counted = tally(table, vote)
        for seat in table.seats:
            if counted.may_vote(seat.person) and seat.person not in counted.answers:
                found[seat.id, "vote"] = vote.id
    by_post = table.settings.meeting == "post"
    # Whoever leaves a live game against bots has kept nobody waiting.
    if not table.started or table.outcome or not (by_post or len(table.people) > 1):
        return found
    present = [seat.id for seat in table.seats if seat.present]
    if table.game.awaits_proposal(table.state):
        found |= {(seat, "turn"): 0 for seat in present}
    elif by_post and not table.waits:
        # A scene that is simply being played waits for nobody, and by post it would stop there.
        last = next((move.seat for move in reversed(table.moves) if table.seat(move.seat)), None)
        found |= {(seat, "news"): 0 for seat in present if seat != last}
    found |= {(wait.seat, "turn"): wait.since for wait in table.waits if wait.seat in present}
    return found


def last_nudge(db: Connection, table_id: str, seat: str) -> float | None:
    began: float | None = db.scalar(
        select(func.max(calls.c.began)).filter_by(table_id=table_id, seat=seat, kind="nudge")
    )
    return began


def _now_at(table: Table) -> dict[str, str | float]:
    at = table.now.at
    return {"table_id": table.id, "series": table.series, "began": at, "due": at + GRACE_SECONDS}


class Queue:
    def __init__(self, store: Store) -> None:
        again = f"began = excluded.began, stage = {UNSENT}, tries = 0"
        self._begin = store.compile(text(f"{INSERT}, {again}"))
        self._resume = store.compile(text(f"{INSERT} WHERE calls.stage < {DONE}"))

    def record(self, before: Table, after: Table) -> Work | None:
        """A `Recorder`."""
        if not (now := awaited(after)):
            return None
        then, undone = awaited(before), after.undone != before.undone
        movers = {move.seat for move in after.moves[len(before.moves) :]}
        begun = [
            (seat, kind)
            for (seat, kind), mark in now.items()
            if (seat, kind) not in then
            or (kind == "turn" and undone and mark != then[seat, kind])
            or (mark > then[seat, kind] and (kind == "vote" or seat in movers))
        ]
        changed = (
            before.seats is not after.seats
            or before.settings is not after.settings
            or (before.paused, held_up(before)) != (after.paused, held_up(after))
        )
        return partial(self._write, after, begun, changed) if begun or changed else None

    def _write(self, table: Table, begun: list[tuple[str, Kind]], changed: bool, db: Connection) -> None:
        self._run(db, self._begin, table, begun)
        if changed:
            self.resume(db, table)

    def resume(self, db: Connection, table: Table) -> None:
        """Has every call that the table awaits looked at again, for new recipients too. It repeats none."""
        self._run(db, self._resume, table, awaited(table))

    def nudge(self, db: Connection, table: Table, seat: str) -> None:
        self._run(db, self._begin, table, [(seat, "nudge")])

    def announce_round(self, db: Connection, table: Table, setter: Seat) -> None:
        """Calls the series' webhook, and everyone else who has a seat or has played one of its deals."""
        seats: dict[str | None, str] = {None: ""}
        seats |= dict.fromkeys(db.scalars(select(round_tries.c.player).filter_by(series=table.series)), "")
        seats |= {player: seat.id for seat in table.seats for player in seat.players}
        for player in seats.keys() - set(setter.players):
            whom = {"seat": seats[player], "player": player, "series": None if player else table.series}
            execute_raw(db, self._begin, {**_now_at(table), **whom, "kind": "round"})

    def _run(self, db: Connection, sql: str, table: Table, wanted: Iterable[tuple[str, Kind]]) -> None:
        values = _now_at(table)
        for seat_id, kind in wanted:
            seat = table.seat(seat_id)
            for player in (seat and seat.players) or (None,):
                execute_raw(db, sql, {**values, "seat": seat_id, "kind": kind, "player": player})
