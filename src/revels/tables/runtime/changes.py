"""Turns a decided draft into what the store writes."""

import orjson

from revels.store import Change
from revels.tables.errors import OverLimit
from revels.tables.model.clocks import next_vote_deadline
from revels.tables.model.draft import Draft
from revels.tables.model.events import Moved
from revels.tables.model.summary import summarise
from revels.tables.model.table import Table

SPARE_ENTRIES = 1000
"""How far past its limit a table may go for the X-card, a lock, a deletion and the like."""


def require_room(draft: Draft, limit: int) -> None:
    table = draft.table
    if table.version <= limit:
        return
    deleting = any(vote.question.kind == "delete" for vote in table.votes)
    # A game with hidden cards has no record to take up until it ends, so it is played out where it is.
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


def stored_summary(table: Table) -> tuple[str, float | None]:
    """A table's summary, and when its next vote runs out."""
    due = next_vote_deadline(table, 0) if table.votes else None
    return orjson.dumps(summarise(table)).decode(), due


def as_change(draft: Draft, erasures: dict[int, str] | None = None) -> Change:
    table, entry = draft.table, draft.entry()
    return Change(
        table.id,
        table.version,
        entry,
        tuple(draft.holders),
        *stored_summary(table),
        erasures or {},
        bool(draft.rewrite),
    )
