"""Decides what becomes of a call that has fallen due, from its table as it now stands."""

from typing import Any, Literal, NamedTuple

from sqlalchemy import Row

from revels.calls.queue import CALLED, DONE, UNSENT, Kind, awaited
from revels.tables.model import clocks
from revels.tables.model.table import Table, Vote

Reason = Kind | Literal["clock"]
LOOK_AGAIN_SECONDS = 3.0
SHORTEST_WARNED = 120
"""On a shorter clock, the warning would come on the heels of the call."""
LONGEST_WARNING = 6 * 3600


class Step(NamedTuple):
    stage: int
    due: float | None = None
    """With none, the row rests until the table changes."""
    reason: Reason | None = None
    """Set if the call is to be made now."""


def is_wanted(table: Table, seat: str, kind: Kind) -> bool:
    if kind == "vote":
        return (vote := _vote(table, seat)) is not None and not clocks.vote_paused(table, vote)
    return (seat, kind) in awaited(table) and not clocks.held_up(table)


def wanted_seats(table: Table) -> set[str]:
    return {seat for seat, kind in awaited(table) if is_wanted(table, seat, kind)}


def _vote(table: Table, seat: str) -> Vote | None:
    return next((vote for vote in table.votes if vote.id == awaited(table).get((seat, "vote"))), None)


def _warning(table: Table, seat: str, kind: Kind, up_since: float) -> float | None:
    """When a quarter of the time will be left, or six hours if that is less."""
    deadline, span = None, None
    if kind == "vote" and (vote := _vote(table, seat)):
        deadline, span = clocks.vote_deadline(table, vote, up_since), clocks.vote_span(table, vote)
    elif kind == "turn" and (wait := next((wait for wait in table.waits if wait.seat == seat), None)):
        deadline, span = clocks.wait_deadline(table, wait, up_since), clocks.clock_span(table, wait)
    if not deadline or not span or span < SHORTEST_WARNED:
        return None
    return deadline - min(span / 4, LONGEST_WARNING)


def _still_stands(row: Row[Any], table: Table) -> bool:
    if row.kind == "round":
        return True
    seat = table.seat(row.seat)
    if seat is None or (row.player and row.player not in seat.players):
        return False
    if row.kind != "nudge":
        return is_wanted(table, row.seat, row.kind)
    moves = zip(table.moves, table.made, strict=True)
    moved = any(move.seat == row.seat and made.at > row.began for move, made in moves)
    return not moved and row.seat in wanted_seats(table)


def next_step(row: Row[Any], table: Table, *, looking: bool, now: float, up_since: float) -> Step:
    if not _still_stands(row, table):
        return Step(row.stage)
    warning = _warning(table, row.seat, row.kind, up_since)
    late = warning is not None and warning <= now
    if row.stage != UNSENT and not late:
        return Step(row.stage, warning)
    if looking:
        # Someone who sees their turn may still leave without taking it.
        return Step(row.stage, now + LOOK_AGAIN_SECONDS) if row.kind in ("turn", "vote") else Step(DONE)
    return Step(DONE, None, "clock") if late else Step(CALLED, warning, row.kind)
