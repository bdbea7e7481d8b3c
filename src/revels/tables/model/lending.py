"""A seat has one owner. Its rejoin link lends it to other players' devices."""

from revels.tables.errors import Forbidden, NotSeated
from revels.tables.model.draft import Draft
from revels.tables.model.keys import Caller
from revels.tables.model.seats import Seat
from revels.tables.model.table import Table

KEYS_KEPT = 16
"""For each seat. Old rejoin links and loans drop off, but never the first token."""


def add_token(draft: Draft, seat: Seat, token: str) -> None:
    draft.seat(seat, tokens=(*seat.tokens[:1], *seat.tokens[1:][2 - KEYS_KEPT :], token))


def linked_seat(table: Table, token: str) -> Seat:
    if seat := table.seat(table.viewpoint(Caller(token=token))):
        return seat
    raise NotSeated(
        "That rejoin link no longer works: its seat was freed or given to another device, "
        "or the link was withdrawn. Ask for the seat again."
    )


def borrow(draft: Draft, token: str, player: str) -> str:
    """Gives the seat's id."""
    table, seat = draft.table, linked_seat(draft.table, token)
    if player not in seat.players:
        if seat.pupil and player in table.supervision.admitted:
            raise Forbidden("That link is for another pupil’s seat.")
        draft.essential = True
        draft.seat(seat, lent=(*seat.lent[1 - KEYS_KEPT :], player))
    return seat.id


def end_loan(draft: Draft, seat: Seat, player: str | None) -> None:
    """A borrower hands the seat back. Its owner takes it from every borrower, link and token."""
    draft.essential = True
    if player in seat.lent:
        draft.seat(seat, lent=tuple(each for each in seat.lent if each != player))
    elif player not in seat.players:
        raise Forbidden("Only a seat’s owner can take it back, on a device of their own.")
    elif seat.lent or seat.tokens:
        draft.seat(seat, lent=(), tokens=())


def is_second_seat(table: Table, seat: Seat, player: str | None) -> bool:
    """Whether a player has borrowed it beside a seat of their own, and so is not its player."""
    return player in seat.lent and any(each.owner == player for each in table.seats)


def take_over(draft: Draft, seat: Seat, player: str | None) -> None:
    """A borrower who has lost the owner's device becomes the owner, and every other key stops working."""
    if player is not None and player == seat.owner:
        return
    if player not in seat.lent or seat.pupil or is_second_seat(draft.table, seat, player):
        raise Forbidden("That seat belongs to someone else, so it can only be borrowed.")
    draft.essential = True
    draft.seat(seat, owner=player, lent=(), tokens=())
    draft.say(f"{seat.name}’s seat has moved to another device.", seat)
