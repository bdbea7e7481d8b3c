"""The first entry of a table: a new one, or one imported from a record."""

import time
from collections.abc import Callable

from revels.games.contract import Json, read
from revels.games.errors import Refusal
from revels.games.registry import game_named
from revels.records.jsonl import Record
from revels.tables.model import joining, lobby, series
from revels.tables.model.actions import Settings
from revels.tables.model.dealing import Dealing
from revels.tables.model.draft import Draft
from revels.tables.model.events import Bounded, Dealt, Made
from revels.tables.model.keys import hashed, new_secret, new_table_id
from revels.tables.model.seats import Seat
from revels.tables.model.table import Table


def new_table(
    name: str,
    options: Json,
    aids: Json,
    settings: Json,
    *,
    in_class: bool = False,
    dealing: Dealing | None = None,
) -> Draft:
    """`dealing.preset_options` gives a preset's options, and `dealing.set_deal` a deal by its name."""
    game = game_named(name)
    # Defaults are stored as values, so that changing one never changes an old table.
    made = Made(
        game=game.name,
        options=read(game.options, options, "options").as_json(),
        aids=read(game.aids, aids, "aids").as_json(),
        settings=read(Settings, settings, "settings"),
        in_class=in_class,
        dealing=dealing,
    )
    return Draft.first(new_table_id(), made, time.time())


def alone(draft: Draft, name: str, player: str, seat: str) -> Draft:
    """Seats one player at a new table, locks it, and starts it with bots."""
    joining.sit(draft, joining.newcomer(name, hashed(new_secret()), player), seat)
    series.lock(draft, locked=True)
    lobby.start(draft)
    return draft


def from_record(
    record: Record, aids: Json, settings: Json, between_moves: Callable[[], None] = lambda: None
) -> Draft:
    if record.classwork:
        raise Refusal(None, "This play was written in a class, so it can go on only in its lesson.")
    game = record.game
    dealing = Dealing(kind="set") if game.deal_code(record.header) else None
    draft = new_table(game.name, record.header.options.as_json(), aids, settings, dealing=dealing)
    draft.add(Dealt(header=record.header.as_json()))
    for move in record.moves:
        draft.move(game.with_verdict(draft.table.state, move))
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


def copy_boundaries(draft: Draft, table: Table) -> None:
    """Lines and veils are in no record, but they hold wherever the same people play on."""
    for kind, text in table.boundaries:
        draft.add(Bounded(kind=kind, text=text))
