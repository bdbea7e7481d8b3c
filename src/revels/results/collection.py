"""What games of Gambit do to a player's rehearsal cards, and the lines that those cards bring back."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from sqlalchemy import Connection, select

from revels.games.gambit import GAME, guessing
from revels.games.gambit.cast import SEATS, Seat
from revels.games.gambit.offers import can_return, is_asked_by_heart, picks_from_list
from revels.games.gambit.state import Request
from revels.play import play
from revels.play.index import word_index
from revels.rehearsal import deck
from revels.rehearsal.cards import NEVER, Card
from revels.rehearsal.collection import given_by_heart, is_missed, recited
from revels.store import Unavailable
from revels.store.log_writer import Work
from revels.store.schema import cards, players
from revels.tables.model.table import Table

RETURNING = 3
"""How many of a player's missed lines come back in one game."""

Change = tuple[Card, Callable[[Card], Card]]
"""A new card, and what to do to it, or to the one that the player already holds."""


def learner(table: Table, seat_id: str) -> str | None:
    """The player at a seat. A device that owns several seats is shared, so it stands for nobody."""
    seat = table.seat(seat_id)
    if not seat or not seat.present or sum(other.person == seat.person for other in table.seats) > 1:
        return None
    return seat.member if seat.pupil else seat.owner


def _words(request: Request) -> range:
    """Those of the play that were recited. Empty unless the line stood and the referee could place it."""
    line = request.line
    secret = line.verdict["secret"] if line and line.accepted and line.verdict else None
    return word_index().words_in(tuple(secret["spans"][0])) if secret and secret["sequel"] else range(0)


def _recitations(table: Table, seat: Seat, since: int, now: datetime) -> Iterator[Change]:
    index, listed = word_index(), picks_from_list(table.state, seat, table.context)
    for request in table.state.requests[since:]:
        if request.by == seat and (words := _words(request)):
            for line in dict.fromkeys(index.line[word] for word in words):
                own = index.words_in(line.span)
                said = min(words.stop, own.stop) - max(words.start, own.start)
                if line is not play().lines[-1] and 2 * said >= min(len(own), len(words)):
                    card = Card(kind="line", line=line.id, parts=(seat,))
                    whole = said == len(own) and not listed
                    yield card, partial(given_by_heart, now=now) if whole else recited


def _answers(table: Table, seat: Seat, since: int, now: datetime) -> Iterator[Change]:
    index, listed = word_index(), picks_from_list(table.state, seat, table.context)
    for request, followed in guessing.attempts(table.state, seat, since):
        if not (after := _words(request).stop):
            continue
        yield Card(kind="next", line=index.line[after].id), partial(Card.answered, right=followed, now=now)
        from_memory = not listed or is_asked_by_heart(request, table.context.aids)
        # A sequel's card starts a line, so a cue that stops in mid-line has none.
        if followed and from_memory and index.line_range[after].start == after:
            card = Card(kind="sequel", line=index.line[after - 1].id, parts=(seat,))
            yield card, partial(given_by_heart, now=now)


def _store(db: Connection, changes: dict[str, list[Change]]) -> None:
    for player in db.scalars(select(players.c.id).where(players.c.id.in_(changes))).all():
        own = changes[player]
        # Cards that cannot be read are left as they are, and do not stop the game.
        with suppress(Unavailable):
            before = deck.parsed(deck.read(db, player, deck.named(card.id for card, _ in own)))
            after = dict(before)
            for card, change in own:
                after[card.id] = change(after.get(card.id, card))
            deck.save(db, player, [card for card in after.values() if card != before.get(card.id)])


def record_cards(before: Table, after: Table) -> Work | None:
    """With the entry that decides a request, since its sequel is secret until then."""
    if after.game is not GAME or not before.started or after.state.options.recitation == "off":
        return None
    since = len(before.state.requests)
    if len(after.state.requests) <= since:
        return None
    now = datetime.fromtimestamp(after.now.at, UTC)
    changes = {
        player: own
        for seat in SEATS
        if (player := learner(after, seat))
        and (own := [*_recitations(after, seat, since, now), *_answers(after, seat, since, now)])
    }
    return partial(_store, changes=changes) if changes else None


def newcomer(table: Table, seat: str | None) -> str | None:
    """The player who is about to make their first move in a game to which lines can come back."""
    if table.game is not GAME or not table.started or seat is None or table.dealing.kind == "daily":
        return None
    member = table.member_at(seat)
    if any(made.by == member for made in table.made) or not picks_from_list(table.state, seat, table.context):
        return None
    return learner(table, seat)


def to_return(db: Connection, table: Table, player: str) -> tuple[str, ...]:
    """The lines that the player has missed and this table can bring back, the longest unseen first."""
    with suppress(Unavailable):
        held = deck.parsed(deck.read(db, player, cards.c.id.startswith("next-")))
        missed = sorted(filter(is_missed, held.values()), key=lambda card: card.tried or NEVER)
        return tuple(card.line for card in missed if can_return(card.line, table.context.aids))[:RETURNING]
    return ()
