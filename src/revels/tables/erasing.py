"""Taking struck words out of the stored log."""

from collections.abc import Sequence

from revels.games.contract import Json
from revels.tables.events import Entry, Event, Moved, Proposed


def _without(event: Event, version: int, erasure: tuple[int, Json, Json]) -> Event:
    made, old, new = erasure
    if isinstance(event, Moved) and version == made and event.move == old:
        return Moved(move=new)
    # A move that the table voted for stands in the question too.
    if isinstance(event, Proposed) and version <= made and old in event.question.carried:
        carried = tuple(new if move == old else move for move in event.question.carried)
        return Proposed(question=event.question.model_copy(update={"carried": carried}))
    return event


def rewritten(log: Sequence[str], erasures: Sequence[tuple[int, Json, Json]]) -> dict[int, str]:
    """The entries that change, by version."""
    changed = {}
    for version, stored in enumerate(log, start=1):
        entry = Entry.model_validate_json(stored)
        events = entry.events
        for erasure in erasures:
            events = tuple(_without(event, version, erasure) for event in events)
        if events != entry.events:
            changed[version] = entry.model_copy(update={"events": events}).stored()
    return changed
