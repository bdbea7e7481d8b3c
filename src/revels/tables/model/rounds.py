"""A round: a deal for each character, which each member of a series plays against bots in their own time."""

from collections.abc import Sequence
from typing import NamedTuple

from revels.games.contract import Json, Model, read
from revels.games.errors import Refusal
from revels.tables.errors import Forbidden
from revels.tables.model.dealing import Round
from revels.tables.model.draft import Draft
from revels.tables.model.events import RoundSet
from revels.tables.model.keys import Caller
from revels.tables.model.seats import Seat
from revels.tables.model.table import Table


class Deal(NamedTuple):
    number: int
    """From 1, through all the rounds of a series."""
    round: int
    seat: str
    code: str
    terms: Round


def deals_of(table: Table) -> list[Deal]:
    cast = table.game.characters
    return [
        Deal(n * len(cast) + k + 1, n + 1, seat, code, terms)
        for n, terms in enumerate(table.current.rounds)
        for k, (seat, code) in enumerate(zip(cast, terms.codes, strict=True))
    ]


def require_may_set(table: Table, caller: Caller, number: int) -> None:
    table.acting(caller)
    if table.in_class or table.dealing.kind in ("daily", "round") or table.dealing.stage:
        raise Forbidden("Only a table that is open to friends can set a round.")
    if number > len(table.rounds) + 1:
        raise Refusal(None, f"The next round is round {len(table.rounds) + 1}.")


def options_for(table: Table) -> Model:
    return read(table.game.options, table.game.alone(table.options.as_json()), "options")


def set_round(draft: Draft, caller: Caller, number: int, options: Model, codes: Sequence[str]) -> Seat | None:
    """Gives the seat that has set it. Does nothing if that round was set before."""
    table = draft.table
    require_may_set(table, caller, number)
    if number > len(table.rounds):
        aids: Json = {
            name: each for name, each in table.aids.as_json().items() if name not in table.game.seat_aids
        }
        terms = Round(codes=tuple(codes), options=options.as_json(), aids=aids, level=table.settings.level)
        draft.add(RoundSet(round=terms))
        seat = table.acting(caller)
        draft.say(f"{seat.name} has set round {number}.", seat)
        return seat
    return None
