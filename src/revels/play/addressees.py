"""Whom the words of the play are spoken to, from the model-labelled addressees.txt."""

from bisect import bisect_right
from functools import cache

from revels.play.labels import rows_of
from revels.play.source import play
from revels.play.text import Speech, position_of


@cache
def _changes() -> tuple[list[int], list[tuple[str, ...]]]:
    """Each position at which the addressee may change, in order, and who it is from there."""
    changes: dict[int, tuple[str, ...]] = {}
    for scene in play().scenes:
        speeches = [part for part in scene.parts if isinstance(part, Speech)]
        for n, speech in enumerate(speeches):
            others = (*reversed(speeches[:n]), *speeches[n:])
            partner = next((other.speakers for other in others if other.speakers != speech.speakers), ())
            changes[speech.lines[0].positions[0]] = partner
    for names, ids in rows_of("addressees.txt"):
        changes |= dict.fromkeys(map(position_of, ids), tuple(names.split(",")))
    positions = sorted(changes)
    return positions, [changes[position] for position in positions]


def addressees(position: int) -> tuple[str, ...]:
    """Whom the word at a position is spoken to: characters, or "self", "lords", "spirits" or "audience".

    It is labelled only for lines that one of the four characters may claim. Elsewhere it is a guess.
    """
    positions, names = _changes()
    return names[bisect_right(positions, position) - 1]
