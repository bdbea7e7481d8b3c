"""The first entry of a table: a new one, one taken up from a record, or a rematch."""

import time
from collections.abc import Callable

from revels.games.contract import Json, read
from revels.games.errors import Refusal
from revels.games.registry import game_named
from revels.records.jsonl import Record
from revels.tables.model import seating
from revels.tables.model.actions import Settings
from revels.tables.model.draft import Draft
from revels.tables.model.events import Bounded, Dealt, LockTurned, Made
from revels.tables.model.keys import new_table_id
from revels.tables.model.table import Seat, Table


def new_table(name: str, options: Json, aids: Json, settings: Json, *, in_class: bool = False) -> Draft:
    game = game_named(name)
    # Defaults are stored as values, so that changing one never changes an old table.
    made = Made(
        game=game.name,
        options=read(game.options, options, "options").as_json(),
        aids=read(game.aids, aids, "aids").as_json(),
        settings=read(Settings, settings, "settings"),
        in_class=in_class,
    )
    return Draft.first(new_table_id(), made, time.time())


def taken_up(
    record: Record, aids: Json, settings: Json, between_moves: Callable[[], None] = lambda: None
) -> Draft:
    game = record.game
    draft = new_table(game.name, record.header.options.as_json(), aids, settings)
    draft.add(Dealt(header=record.header.as_json()))
    for move in record.moves:
        draft.move(game.judged(draft.table.state, move))
        between_moves()
    if game.outcome(draft.table.state):
        raise Refusal(
            None, "That game is over, so there is nothing to take up. Open the record to look through it."
        )
    # The record's struck words were never in this log.
    draft.erasures.clear()
    for seat in game.seats(draft.table.state):
        draft.seat(Seat(id=seat))
    return draft


def rematch(table: Table) -> Draft:
    """The same people and settings. Where seats are characters, everyone moves on to the next."""
    if not (outcome := table.outcome):
        raise Refusal(None, "A rematch can start once this game is over.")
    cast = table.game.characters
    onward = dict(zip(cast, (*cast[1:], *cast[:1]), strict=True))
    aids = table.aids.as_json()
    aids |= {name: [onward.get(seat, seat) for seat in aids[name]] for name in table.game.seat_aids}
    made = Made(
        game=table.game.name,
        options=table.options.as_json(),
        aids=aids,
        settings=table.settings,
        in_class=table.in_class,
        earlier_games=table.earlier_games + 1,
    )
    draft = Draft.first(new_table_id(), made, time.time())
    for seat in table.seats:
        draft.seat(seat, id=onward.get(seat.id, seat.id), wins=seat.wins + (seat.id in outcome.winners))
    for kind, text in table.boundaries:
        draft.add(Bounded(kind=kind, text=text))
    if table.locked:
        draft.add(LockTurned(locked=True))
    seating.start(draft)
    return draft
