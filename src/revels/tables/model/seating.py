"""Holding a seat: being given it, stepping away, losing it, and the keys that prove it."""

from revels.games.errors import Malformed, Refusal
from revels.tables.errors import Forbidden, NotSeated
from revels.tables.model import vote_endings
from revels.tables.model.draft import Draft
from revels.tables.model.events import Unseated
from revels.tables.model.keys import Caller, class_of
from revels.tables.model.seats import FormerHolder, Seat, distinct_name, name_key
from revels.tables.model.table import Table

KEYS_KEPT = 16
"""For each seat. Old rejoin links and devices drop off, but never the first token."""


def existing(table: Table, seat_id: str) -> Seat:
    if seat := table.seat(seat_id):
        return seat
    seats = ", ".join(seat.id for seat in table.seats) or "none yet"
    raise Malformed(f"“{seat_id[:40]}” is not a seat at this table. Its seats are: {seats}.")


def is_returning(table: Table, seat: Seat, name: str) -> bool:
    """Whether a name is that of the seat's holder, or of whoever it was freed from. It proves nothing."""
    earlier = seat.name or (seat.former.name if seat.former else None)
    if earlier is None:
        return False
    return name_key(earlier) in (name_key(name), name_key(distinct_name(name, seat.id, table.seats)))


def _drop_votes_about(draft: Draft, seat: Seat) -> None:
    for vote in draft.table.votes:
        if vote.question.kind != "game" and seat.id in (vote.question.proposer, vote.question.subject):
            vote_endings.drop(draft, vote, "the seat has changed hands")


def hand_over(draft: Draft, holder: Seat) -> None:
    """Gives a seat to a new holder. Every earlier token and device stops proving it.

    Someone who comes back under the same name keeps their wins and their earlier games.
    """
    table, before = draft.table, draft.table.seat(holder.id)
    kept: dict[str, object] = {}
    if before:
        _drop_votes_about(draft, before)
        kept["former"] = before.former
        # A pupil is known by more than a name.
        known = class_of(holder.member) or class_of(before.member)
        if holder.member == before.member if known else is_returning(table, before, holder.name or ""):
            kept |= {"member": before.member, "wins": before.wins}
    seat = draft.seat(holder, **kept)
    if not table.started:
        return
    if table.outcome is None:
        if before is None:
            draft.play([table.game.join(table.state, seat.id)])
        elif not before.present:
            draft.play([table.game.attend(table.state, seat.id, present=True)])
    draft.say(f"{seat.name} has taken a seat.", seat)


def _leave(draft: Draft, seat: Seat, empty: Seat) -> None:
    table = draft.table
    _drop_votes_about(draft, seat)
    if table.header is None and not table.game.characters and not empty.vacant:
        draft.add(Unseated(seat=seat.id))
        return
    draft.seat(empty)
    if table.started and table.outcome is None:
        draft.play([table.game.attend(table.state, seat.id, present=False)])


def clear(draft: Draft, seat: Seat) -> None:
    """Takes a seat from its holder. It lets nobody past the lock, and in mid-game it needs a vote."""
    _leave(draft, seat, Seat(id=seat.id))


def vacate(draft: Draft, seat: Seat) -> None:
    """Takes a seat from its holder for good, and leaves it for someone else to take as it stands."""
    _leave(draft, seat, Seat(id=seat.id, vacant=draft.table.started is not None))


def free(draft: Draft, seat: Seat) -> None:
    """Takes a seat from its holder's keys, and leaves it for them or anyone else to take as it stands."""
    if seat.vacant:
        return
    former = FormerHolder(name=seat.name, players=seat.players) if seat.name else None
    _leave(draft, seat, Seat(id=seat.id, vacant=True, former=former, member=seat.member, wins=seat.wins))
    if seat.name and draft.table.started:
        draft.say(f"The teacher has freed {seat.name}’s seat.", seat)


def stand(draft: Draft, seat: Seat) -> None:
    if draft.table.started:
        raise Refusal(None, "Play has started. You can step away instead, and come back when you like.")
    clear(draft, seat)


def _meanwhile(table: Table, seat: Seat) -> str:
    if table.outcome is not None:
        return ""
    if table.deserted:
        return " Nobody is left, so the game is paused until someone returns."
    if seat.id in table.bots:
        return " A bot stands in."
    return " The game waits for them." if table.game.characters else " The play goes on without them."


def set_away(draft: Draft, seat: Seat, *, away: bool, stand_in: bool = False) -> None:
    table = draft.table
    if (seat.away, seat.stand_in) == (away, stand_in) or seat.name is None or table.rematch:
        return
    if away and not table.started:
        clear(draft, seat)
        draft.say(f"{seat.name} has left the table.", seat)
        return
    draft.seat(seat, away=away, stand_in=stand_in)
    if table.started and table.outcome is None:
        draft.play([table.game.attend(table.state, seat.id, present=stand_in or not away)])
    draft.say(
        f"{seat.name} is away.{_meanwhile(draft.table, seat)}" if away else f"{seat.name} is back.", seat
    )


def add_token(draft: Draft, caller: Caller, token: str) -> None:
    seat = draft.table.acting(caller)
    draft.seat(seat, tokens=(*seat.tokens[:1], *seat.tokens[1:][2 - KEYS_KEPT :], token))


def rejoin(draft: Draft, token: str, player: str) -> str:
    seat = draft.table.seat(draft.table.viewpoint(Caller(token=token)))
    if seat is None:
        raise NotSeated(
            "That rejoin link no longer works: its seat was freed or given to another device, "
            "or the link was withdrawn. Ask for the seat again."
        )
    if class_of(player) and class_of(seat.member) and player != seat.member:
        raise Forbidden("That link is for another pupil’s seat.")
    if seat.players[-1:] != (player,):
        draft.essential = True
        others = [other for other in seat.players if other != player]
        draft.seat(seat, players=(*others[1 - KEYS_KEPT :], player))
    return seat.id
