"""Before play: seating bots, and starting the game."""

from revels.games.errors import Refusal
from revels.games.registry import BOT_PATHS
from revels.tables.errors import Taken
from revels.tables.model import joining, seating
from revels.tables.model.draft import RANDOM, Draft
from revels.tables.model.events import Dealt, Started, Unseated
from revels.tables.model.seats import Seat
from revels.tables.model.table import Table


def _require_lobby(table: Table) -> None:
    if table.started:
        raise Refusal(None, "Play has started, so bots can no longer be added or removed.")


def add_bot(draft: Draft, wanted: str | None = None) -> None:
    table = draft.table
    _require_lobby(table)
    if table.game.name not in BOT_PATHS:
        raise Refusal(None, f"{table.game.title} has no bots.")
    seats = table.seats if wanted is None else (seating.existing(table, wanted),)
    if empty := [seat for seat in seats if not seat.filled and (wanted or not seat.former)]:
        draft.seat(Seat(id=empty[-1].id, bot=True))
    elif wanted is None and joining.can_add_seat(table):
        draft.seat(Seat(id=joining.new_seat_id(), bot=True))
    else:
        raise Taken("There is no empty seat for a bot.")


def remove_bot(draft: Draft, seat_id: str) -> None:
    _require_lobby(draft.table)
    seat = seating.existing(draft.table, seat_id)
    if not seat.bot:
        raise Refusal(None, "No bot holds that seat.")
    seating.clear(draft, seat)


def _counted_seats(table: Table) -> int:
    """The seats of a record, or of a game with characters, count even while they are empty."""
    fixed = table.header is not None or table.game.characters
    return len(table.seats) if fixed else sum(seat.filled for seat in table.seats)


def ready(table: Table) -> bool:
    game = table.game
    if game.characters and not game.stand_ins and not all(seat.filled for seat in table.seats):
        return False
    return any(seat.name for seat in table.seats) and _counted_seats(table) >= game.seat_range[0]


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
            f"{game.title} needs {fewest} to {most} seats, and this table has {_counted_seats(table)}.",
        )
    if table.header is None:
        # A late player can join an open table in any case. At a locked one, a freed seat is their way in.
        if not game.characters and not table.locked:
            for seat in table.seats:
                if not seat.filled:
                    draft.add(Unseated(seat=seat.id))
        seats = [seat.id for seat in draft.table.seats]
        code = table.dealing.code
        header = game.set_up_named(table.options, code) if code else game.set_up(table.options, seats, RANDOM)
        draft.add(Dealt(header=header.as_json()))
        if table.dealing.kind == "set":
            draft.say("This deal was set in advance.")
        elif table.dealing.kind == "picked" and code is None:
            draft.say("The bots’ search is not running on this server, so this deal is random.")
    draft.add(Started())
    for seat in draft.table.seats:
        if not seat.filled and not (seat.vacant and table.in_class):
            draft.seat(seat, bot=game.stand_ins, vacant=not game.stand_ins)
        if not seat.present and not seat.bot:
            draft.play([game.attend(draft.table.state, seat.id, present=False)])
    draft.play()
