"""Taking struck words out of the stored log."""

from collections.abc import Sequence

from revels.games.contract import Json
from revels.tables.events import Closed, Entry, Event, Moved, Proposed


def _without(event: Event, version: int, erasure: tuple[int, Json, Json]) -> Event:
    made, old, new = erasure
    if isinstance(event, Moved) and version == made and event.move == old:
        return Moved(move=new)
    # A move that the table voted for stands in the question too.
    if isinstance(event, Proposed) and version <= made and old in event.question.carried:
        carried = tuple(new if move == old else move for move in event.question.carried)
        return Proposed(question=event.question.model_copy(update={"carried": carried}))
    return event


def _unworded(event: Event) -> Event:
    if isinstance(event, Proposed) and event.question.kind == "game":
        return Proposed(question=event.question.model_copy(update={"text": ""}))
    return event


def rewritten(log: Sequence[str], erasures: Sequence[tuple[int, Json, Json]]) -> dict[int, str]:
    """The entries that change, by version."""
    entries = [Entry.model_validate_json(stored) for stored in log]
    settled = {event.vote for entry in entries for event in entry.events if isinstance(event, Closed)}
    changed = {}
    for version, entry in enumerate(entries, start=1):
        # Nothing shows a settled question again, and it may name a hero whose name is being struck.
        events = tuple(map(_unworded, entry.events)) if version in settled else entry.events
        for erasure in erasures:
            events = tuple(_without(event, version, erasure) for event in events)
        if events != entry.events:
            changed[version] = entry.model_copy(update={"events": events}).stored()
    return changed
