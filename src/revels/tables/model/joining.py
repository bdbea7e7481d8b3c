"""Who may take which seat: an empty one at once, and any other by a vote."""

import secrets
from collections.abc import Set

from revels.games.errors import Refusal
from revels.tables.errors import Forbidden, Locked, Taken
from revels.tables.model import lending, moderation, seating, vote_endings, voting
from revels.tables.model.draft import Draft
from revels.tables.model.keys import Caller, new_member
from revels.tables.model.seats import Seat
from revels.tables.model.table import Question, Table

SECOND_HAND = "This device already holds a hand in this game, so it cannot take another."


def new_seat_id() -> str:
    return f"s{secrets.token_hex(3)}"


def is_empty(table: Table, seat: Seat) -> bool:
    """Whether it can be taken without a vote. A bot's chair needs one, as taking it shows its hand."""
    return not seat.filled and (seat.vacant or not table.started) and table.rematch is None


def can_add_seat(table: Table) -> bool:
    fixed = table.game.characters or (table.header is not None and not table.started)
    return not fixed and len(table.seats) < table.game.seat_range[1] and table.outcome is None


def has_room(table: Table) -> bool:
    return any(is_empty(table, seat) for seat in table.seats) or can_add_seat(table)


def _shows_second_hand(table: Table, seat: Seat, player: str | None) -> bool:
    """Whether a player would see a hand beside their own, other than one that they shared before."""
    held = table.held(Caller(player=player))
    if not (held and table.game.secret and table.started and seat.former) or table.outcome:
        return False
    own = (each.former.owner for each in table.seats if each.id in held and each.former)
    return seat.former.owner not in {player, *own}


def _shut_out(table: Table, player: str | None) -> bool:
    return table.locked and not table.held(Caller(player=player))


def _kept_for_another(table: Table, seat: Seat, player: str | None) -> bool:
    """While enrolment is closed, a seat that was freed from a pupil waits for that pupil."""
    former = seat.former and seat.former.owner
    return seat.pupil and not table.supervision.enrolling and player not in (seat.member, former)


def open_seats(table: Table, player: str | None) -> list[Seat]:
    """Those that a player can take without a vote. Only a seat that a teacher freed gets past the lock."""
    seats = [s for s in table.seats if is_empty(table, s) and not _shows_second_hand(table, s, player)]
    seats = [seat for seat in seats if not _kept_for_another(table, seat, player)]
    return [seat for seat in seats if seat.vacant and table.in_class] if _shut_out(table, player) else seats


def _choose(table: Table, name: str, wanted: str | None, player: str, *, new: bool) -> Seat:
    available, shut_out = open_seats(table, player), _shut_out(table, player)
    if shut_out and (new or not available):
        raise Locked
    if wanted is not None and (table.game.characters or table.seat(wanted)):
        seat = seating.existing(table, wanted)
        if seat in available:
            return seat
        if shut_out:
            raise Locked
        if _kept_for_another(table, seat, player) and seat.name is None:
            raise Taken("That seat is kept for the pupil who had it.")
        if is_empty(table, seat):
            raise Taken(SECOND_HAND)
        holder = seat.name or ("a bot" if seat.id in table.bots else None)
        taken = f"is taken by {holder}" if holder else "is closed"
        raise Taken(f"That seat {taken}. Choose another, or ask the table for it.")
    if not new:
        if own := [seat for seat in available if seating.is_returning(table, seat, name)]:
            return own[0]
        if unused := [seat for seat in available if seat.former is None]:
            return unused[0]
        if len(available) == 1:
            return available[0]
        if available:
            raise Taken("Several seats have been freed. Choose the one that is yours.")
    if can_add_seat(table):
        return Seat(id=new_seat_id())
    raise Taken("Every seat is taken. You can watch, or ask the table for one.")


def _require_own_name(table: Table, player: str) -> None:
    """Refuses a new name in a freed seat of a locked table, from a device that the teacher freed."""
    if any(each.vacant and each.former and each.former.owner == player for each in table.seats):
        raise Forbidden(
            "This table is locked, and this device had a seat at it. "
            "Come back under the name that the seat had, or ask your teacher to unlock the table."
        )


def newcomer(name: str, token: str, player: str, *, program: bool = False) -> Seat:
    """A holder who has yet to be given a seat's id."""
    return Seat(id="", name=name, owner=player, tokens=(token,), member=new_member(), program=program)


def sit(draft: Draft, holder: Seat, wanted: str | None, *, new: bool = False) -> str:
    """Seats a `newcomer` where is wanted, in a `new` seat, or else in the likeliest. Gives its id."""
    table, name, player = draft.table, holder.name or "", holder.person
    own = next((seat for seat in table.seats if seat.member == holder.member), None)
    # A pupil whom the teacher has seated already gets a token for that seat.
    if own and own.name:
        if player not in own.players:
            raise Taken(f"{own.name}’s seat is on another device now. Ask for it, or ask your teacher.")
        lending.add_token(draft, own, holder.tokens[0])
        return own.id
    moderation.require_pupil(table, Caller(player=player))
    seat = own if own and is_empty(table, own) else _choose(table, name, wanted, player, new=new)
    if _shows_second_hand(table, seat, player):
        raise Taken(SECOND_HAND)
    if _shut_out(table, player) and seat is not own and not seating.is_returning(table, seat, name):
        _require_own_name(table, player)
    seating.hand_over(draft, holder.model_copy(update={"id": seat.id}))
    return seat.id


def may_answer(table: Table, subject: Seat, online: Set[str]) -> bool:
    """Whether the holder of a seat is likely to see a question about it in time."""
    return subject.id in online or table.settings.meeting == "post"


def claim(draft: Draft, claimant: Seat, online: Set[str]) -> None:
    """A newcomer, or a player on a new phone, asks the others for a seat."""
    table, player = draft.table, claimant.person
    moderation.require_pupil(table, Caller(player=player))
    if _shut_out(table, player):
        raise Locked
    subject, held = seating.existing(table, claimant.id), table.held(Caller(player=player))
    seated = any(s.name and s.member == claimant.member and s is not subject for s in table.seats)
    if seated or subject.id in held or (held and table.game.secret):
        raise Taken("You already hold a seat at this table.")
    if _kept_for_another(table, subject, player):
        raise Forbidden("That is another pupil’s seat. Ask your teacher for one.")
    if is_empty(table, subject):
        seating.hand_over(draft, claimant)
        return
    if all(seat.name is None or seat.person == player for seat in table.seats):
        raise Refusal(None, "This table has nobody else who could give you that seat.")
    # One request at a time, or a player could be voted two hands.
    for vote in table.votes:
        if voting.may_withdraw(table, vote, Caller(player=player)) and vote.question.claimant:
            vote_endings.drop(draft, vote, "a new request replaces it")
    if subject.name:
        whose = f"{subject.name}’s seat"
    else:
        whose = "the bot’s seat" if subject.id in table.bots else "the empty seat"
        whose += f" as {subject.id.title()}" if table.game.characters else ""
    question = Question(
        kind="claim",
        text=f"Give {whose} to someone who says they are {claimant.name}?",
        subject=subject.id,
        subject_near=may_answer(table, subject, online),
        claimant=claimant,
    )
    voting.propose(draft, question)
    # So that the request is found if its player is merged or erased.
    draft.holders.add(player)


def withdraw_claim(draft: Draft, caller: Caller) -> None:
    """Does nothing if the caller has no request open."""
    for vote in draft.table.votes:
        if vote.question.claimant and voting.may_withdraw(draft.table, vote, caller):
            voting.withdraw(draft, caller, vote.id)
