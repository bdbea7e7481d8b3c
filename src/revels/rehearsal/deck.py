"""A player's cards in the database, a row for each, so that an answer reads and writes only a few."""

import time
from collections.abc import Collection, Iterable, Sequence

from pydantic import ValidationError
from sqlalchemy import ColumnElement, Connection, delete, insert, select, true, update

from revels.play import Line
from revels.play.text import ROW, position_of
from revels.rehearsal.cards import Card, Cards, merged
from revels.rehearsal.evidence import FRESH_CARDS
from revels.rehearsal.progress import write_progress
from revels.store import Unavailable
from revels.store.schema import cards

Stored = dict[str, str]
"""Cards' JSON by id, in the order in which they were added."""
Which = ColumnElement[bool]
EVERY = true()
REACH = 80
"""More rows of the play's text than any one card's words run over."""


def named(ids: Iterable[str]) -> Which:
    return cards.c.id.in_(list(ids))


def near(lines: Sequence[Line]) -> Which:
    """At least the cards whose words touch these lines."""
    places = [line.span[0] // ROW for line in lines] or [0]
    return cards.c.place.between(min(places) - REACH, max(places) + 1)


def read(db: Connection, player: str | None, which: Which = EVERY) -> Stored:
    """With the cards that were tried last, on which it depends whether an answer is evidence."""
    own = select(cards.c.added, cards.c.id, cards.c.body).where(cards.c.player == player)
    latest = own.where(cards.c.tried.is_not(None)).order_by(cards.c.tried.desc()).limit(FRESH_CARDS)
    return {
        card: body
        for _, card, body in sorted(map(tuple, (*db.execute(own.where(which)), *db.execute(latest))))
    }


def parsed(stored: Stored) -> Cards:
    try:
        return {card: Card.model_validate_json(body) for card, body in stored.items()}
    except ValidationError:
        raise Unavailable("Your stored progress cannot be read, and is untouched.") from None


def save(db: Connection, player: str, changed: Collection[Card]) -> None:
    known = set(db.scalars(select(cards.c.id).where(cards.c.player == player, named(c.id for c in changed))))
    new = []
    for added, card in enumerate(changed, time.time_ns()):
        row = {
            "body": card.model_dump_json(exclude_defaults=True),
            "tried": card.tried and card.tried.timestamp(),
        }
        if card.id in known:
            db.execute(update(cards).filter_by(player=player, id=card.id).values(row))
        else:
            new.append(
                row
                | {"player": player, "id": card.id, "place": position_of(card.line) // ROW, "added": added}
            )
    if new:
        db.execute(insert(cards), new)


def remove(db: Connection, player: str, ids: Iterable[str]) -> None:
    db.execute(delete(cards).where(cards.c.player == player, named(ids)))


def merge(db: Connection, old: str, new: str) -> None:
    """Settles the cards that both players hold. The rest move with the player's other rows."""
    both = cards.c.id.in_(
        select(cards.c.id).filter_by(player=old).intersect(select(cards.c.id).filter_by(player=new))
    )
    own, other = (parsed(read(db, player, both)) for player in (new, old))
    save(
        db,
        new,
        [card for card in merged(own, other.values()).values() if card.id in own and card != own[card.id]],
    )


def file(stored: Stored) -> str:
    return write_progress(parsed(stored))
