"""Taking struck words out of the stored log.

Whatever nothing shows any more goes with them, since it may hold the same words: moves that were
undone, and what the game's votes said and proposed. A strike closes any that are open.
"""

from collections.abc import Sequence

from revels.games.contract import Json
from revels.tables.model.events import Moved, Proposed, Undone
from revels.tables.model.log import Entry, Event


def _without(event: Event, version: int, erasure: tuple[int, Json, Json]) -> Event:
    made, old, new = erasure
    if isinstance(event, Moved) and version == made and event.move == old:
        return Moved(move=new)
    return event


def _unworded(event: Event) -> Event:
    if isinstance(event, Proposed) and event.question.kind == "game":
        return Proposed(
            question=event.question.model_copy(update={"text": "", "carried": (), "lost": (), "unjudged": ()})
        )
    return event


def _undone(entries: Sequence[Entry]) -> set[tuple[int, int]]:
    """The version, and the place in its entry, of each move that was taken back."""
    standing: list[tuple[int, int]] = []
    undone = set()
    for version, entry in enumerate(entries, start=1):
        for place, event in enumerate(entry.events):
            if isinstance(event, Moved):
                standing.append((version, place))
            elif isinstance(event, Undone):
                undone.update(standing[event.keep :])
                del standing[event.keep :]
    return undone


def erased_from(
    events: Sequence[Event], version: int, erasures: Sequence[tuple[int, Json, Json]]
) -> tuple[Event, ...]:
    """The events of one entry, without the words."""
    left = tuple(map(_unworded, events))
    for erasure in erasures:
        left = tuple(_without(event, version, erasure) for event in left)
    return left


def rewritten(log: Sequence[str], erasures: Sequence[tuple[int, Json, Json]]) -> dict[int, str]:
    """The entries that change, by version."""
    entries = [Entry.model_validate_json(stored) for stored in log]
    undone = _undone(entries)
    changed = {}
    for version, entry in enumerate(entries, start=1):
        events = tuple(event for place, event in enumerate(entry.events) if (version, place) not in undone)
        if (events := erased_from(events, version, erasures)) != entry.events:
            changed[version] = entry.model_copy(update={"events": events}).stored()
    return changed
