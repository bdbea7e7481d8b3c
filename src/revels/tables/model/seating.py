"""Taking, leaving and handing over seats."""

import secrets

from revels.games.errors import Malformed, Refusal
from revels.tables.errors import Locked, NotSeated, Taken
from revels.tables.model.draft import RANDOM, Draft
from revels.tables.model.events import Dealt, Started, Unseated
from revels.tables.model.keys import Caller
from revels.tables.model.table import Seat, Table

KEYS_KEPT = 16
"""For each seat. Old rejoin links and devices drop off, but never the first token."""


def existing(table: Table, seat_id: str) -> Seat:
    if seat := table.seat(seat_id):
        return seat
    seats = ", ".join(seat.id for seat in table.seats) or "none yet"
    raise Malformed(f"“{seat_id[:40]}” is not a seat at this table. Its seats are: {seats}.")


def empty_seats(table: Table) -> list[Seat]:
    """Those that can be taken without a vote. A bot's chair needs one, as taking it shows its hand."""
    return [seat for seat in table.seats if seat.name is None and (seat.vacant or not table.started)]


def can_add_seat(table: Table) -> bool:
    fixed = table.game.characters or (table.header is not None and not table.started)
    return not fixed and len(table.seats) < table.game.seat_range[1] and table.outcome is None


def ready(table: Table) -> bool:
    game, held = table.game, sum(seat.name is not None for seat in table.seats)
    if game.characters and not game.stand_ins:
        return held == len(table.seats)
    return held > 0 and len(table.seats) >= game.seat_range[0]


def sit(draft: Draft, name: str, wanted: str | None, token: str, device: str) -> str:
    table, empty = draft.table, empty_seats(draft.table)
    if table.locked and not table.held(Caller(device=device)) and not any(seat.vacant for seat in empty):
        raise Locked
    if wanted is not None and (table.game.characters or table.seat(wanted)):
        seat = existing(table, wanted)
        if seat not in empty:
            raise Taken(
                f"That seat is taken by {seat.name or 'a bot'}. Choose another, or ask the table for it."
            )
    elif empty:
        seat = empty[0]
    elif can_add_seat(table):
        seat = Seat(id=f"s{secrets.token_hex(3)}")
    else:
        raise Taken("Every seat is taken. You can watch, or ask the table for one.")
    hand_over(draft, Seat(id=seat.id, name=name, tokens=(token,), devices=(device,)))
    return seat.id


def hand_over(draft: Draft, holder: Seat) -> None:
    """Gives a seat to a new holder. Every earlier token and device stops proving it."""
    table, before = draft.table, draft.table.seat(holder.id)
    draft.seat(holder, wins=before.wins if before else 0)
    if table.started and table.outcome is None:
        if before is None:
            draft.play([table.game.join(table.state, holder.id)])
        elif not before.present:
            draft.play([table.game.attend(table.state, holder.id, present=True)])
        draft.say(f"{holder.name} has taken a seat.")


def vacate(draft: Draft, seat: Seat) -> None:
    table = draft.table
    if table.header is None and not table.game.characters:
        draft.add(Unseated(seat=seat.id))
        return
    if table.started:
        set_away(draft, seat, away=True)
    draft.seat(Seat(id=seat.id, vacant=True))


def stand(draft: Draft, seat: Seat) -> None:
    if draft.table.started:
        raise Refusal(None, "Play has started. You can step away instead, and come back when you like.")
    vacate(draft, seat)


def set_away(draft: Draft, seat: Seat, *, away: bool) -> None:
    table = draft.table
    if seat.away == away or seat.name is None:
        return
    if not table.started:
        vacate(draft, seat)
        return
    draft.seat(seat, away=away)
    if table.outcome is None:
        draft.play([table.game.attend(table.state, seat.id, present=not away)])
    if table.game.stand_ins:
        meanwhile = "A bot stands in."
    else:
        meanwhile = "The game waits for them." if table.game.characters else "The play goes on without them."
    draft.say(f"{seat.name} is away. {meanwhile}" if away else f"{seat.name} is back.")


def add_token(draft: Draft, caller: Caller, token: str) -> None:
    seat = draft.table.acting(caller)
    draft.seat(seat, tokens=(seat.tokens[0], *seat.tokens[1:][2 - KEYS_KEPT :], token))


def rejoin(draft: Draft, token: str, device: str) -> str:
    seat = draft.table.seat(draft.table.viewpoint(Caller(token=token)))
    if seat is None:
        raise NotSeated
    if seat.devices[-1:] != (device,):
        others = [other for other in seat.devices if other != device]
        draft.seat(seat, devices=(*others[1 - KEYS_KEPT :], device))
    return seat.id


def start(draft: Draft) -> None:
    table, game = draft.table, draft.table.game
    if table.started:
        return
    if not ready(table):
        if game.characters:
            raise Refusal(game.seat_rule, f"{game.title} needs a player in every seat.")
        fewest, most = game.seat_range
        raise Refusal(
            game.seat_rule,
            f"{game.title} needs {fewest} to {most} seats, and this table has {len(table.seats)}.",
        )
    if table.header is None:
        draft.add(
            Dealt(header=game.set_up(table.options, [seat.id for seat in table.seats], RANDOM).as_json())
        )
    draft.add(Started())
    for seat in table.seats:
        if seat.name is None and seat.vacant == table.game.stand_ins:
            draft.seat(seat, vacant=not table.game.stand_ins)
        if not seat.present:
            draft.play([game.attend(draft.table.state, seat.id, present=False)])
    draft.play()
