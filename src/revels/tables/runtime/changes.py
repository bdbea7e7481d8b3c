"""Turns a decided draft into what the store writes."""

from collections.abc import Callable, Sequence

import orjson
from sqlalchemy import Connection, func, select

from revels.store import Change
from revels.store.log_writer import StoredSummary, Work
from revels.store.schema import tables
from revels.tables.errors import OverLimit
from revels.tables.model.clocks import next_deadline, next_vote_deadline
from revels.tables.model.draft import Draft
from revels.tables.model.erasing import rewritten
from revels.tables.model.events import Moved
from revels.tables.model.summary import FORMAT, summarise
from revels.tables.model.table import Table

Recorder = Callable[[Table, Table], Work | None]
"""Given a table before and after an entry, gives what writes the rows that are stored with it."""

SPARE_ENTRIES = 1000
"""How far past its limit a table may go for the X-card, a lock, a deletion and the like."""


def require_room(draft: Draft, limit: int) -> None:
    table = draft.table
    if table.version <= limit:
        return
    deleting = any(vote.question.kind == "delete" for vote in table.votes)
    # A game with hidden cards has no record to continue from until it ends, so it is played out where it is.
    finishing = table.game.secret and any(isinstance(event, Moved) for event in draft.events)
    has_spare = table.version <= limit + SPARE_ENTRIES
    if has_spare and (draft.essential or deleting or finishing):
        return
    if not table.game.secret:
        advice = "Its record can be taken up at a new table."
    elif has_spare:
        advice = "You can finish the game, and a rematch starts afresh."
    else:
        advice = "Start a new table."
    raise OverLimit(f"This table has reached its limit of {limit:,} moves and remarks. {advice}")


def require_room_for_table(db: Connection, limit: int) -> None:
    if db.execute(select(func.count()).select_from(tables)).scalar_one() >= limit:
        raise OverLimit(f"This server holds its limit of {limit:,} tables. Delete an old one.")


def _due(table: Table) -> float | None:
    """By post nobody opens a table until they are called, so its clocks and bots must go on without that."""
    if table.settings.meeting != "post":
        return next_vote_deadline(table, 0) if table.votes else None
    bots_turn = not table.deserted and not table.paused and any(w.seat in table.bots for w in table.waits)
    return table.now.at if bots_turn else next_deadline(table, 0)


def stored_summary(table: Table) -> StoredSummary:
    due = _due(table)
    return StoredSummary(orjson.dumps(summarise(table)).decode(), due, FORMAT, table.outcome is not None)


def erasures_in(log: Sequence[str], draft: Draft) -> dict[int, str]:
    """The stored entries that the draft changes, by version."""
    changed = rewritten(log, draft.erasures) if draft.erasures else {}
    for rewrite in draft.rewrites:
        changed |= rewrite([changed.get(version, stored) for version, stored in enumerate(log, 1)])
    return changed


def as_change(
    draft: Draft, erasures: dict[int, str] | None = None, recorders: Sequence[Recorder] = ()
) -> Change:
    table, supervision = draft.table, draft.table.supervision
    return Change(
        table.id,
        table.version,
        draft.entry(),
        draft.holders,
        stored_summary(table),
        erasures or {},
        (supervision.class_id, supervision.revision) if supervision.class_id else None,
        [work for recorder in recorders if (work := recorder(draft.before, table))],
    )
