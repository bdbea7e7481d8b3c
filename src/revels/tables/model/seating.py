"""Holding a seat: being given it, stepping away, and losing it."""

from revels.games.errors import Malformed, Refusal
from revels.tables.errors import Forbidden
from revels.tables.model import vote_endings
from revels.tables.model.draft import Draft
from revels.tables.model.events import Unseated
from revels.tables.model.keys import new_member
from revels.tables.model.seats import FormerHolder, Seat, distinct_name, name_key
from revels.tables.model.table import Table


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
    kept: dict[str, object] = {"member": holder.member or new_member()}
    if before:
        _drop_votes_about(draft, before)
        kept["former"] = before.former
        # A pupil is known by more than a name.
        known = holder.pupil or before.pupil
        if holder.member == before.member if known else is_returning(table, before, holder.name or ""):
            kept |= {"member": before.member or kept["member"], "wins": before.wins}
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
    former = FormerHolder(name=seat.name, owner=seat.owner) if seat.name else None
    kept = seat.model_dump(include={"id", "member", "pupil", "wins"})
    _leave(draft, seat, Seat(**kept, vacant=True, former=former))
    if seat.name and draft.table.started:
        draft.say(f"The teacher has freed {seat.name}’s seat.", seat)


def require_way_back(table: Table, leaving: Seat) -> None:
    """Before play, a seat that is left is lost. Nobody could open a locked table that has none."""
    if table.locked and not table.in_class and all(s.name is None or s is leaving for s in table.seats):
        raise Forbidden("Nobody could come back to this locked table. Unlock it first, or delete it.")


def stand(draft: Draft, seat: Seat) -> None:
    if draft.table.started:
        raise Refusal(None, "Play has started. You can step away instead, and come back when you like.")
    require_way_back(draft.table, seat)
    clear(draft, seat)


def _meanwhile(table: Table, seat: Seat) -> str:
    if table.outcome is not None or not table.started:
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
    # A class keeps an absent pupil's place.
    if away and not table.started and not table.in_class:
        clear(draft, seat)
        draft.say(f"{seat.name} has left the table.", seat)
        return
    draft.seat(seat, away=away, stand_in=stand_in)
    if table.started and table.outcome is None:
        draft.play([table.game.attend(table.state, seat.id, present=stand_in or not away)])
    draft.say(
        f"{seat.name} is away.{_meanwhile(draft.table, seat)}" if away else f"{seat.name} is back.", seat
    )
