"""Who made each move of a game, which only a replay of its log can tell: seats change hands."""

from collections.abc import Iterator, Sequence

from revels.tables.model.table import Table
from revels.tables.runtime.cached_table import replay
from revels.tables.runtime.workers import checkpoint


def member_at(table: Table, seat_id: str) -> str | None:
    """None while a bot plays the seat."""
    seat = table.seat(seat_id)
    return seat.member if seat and seat.present else None


def with_movers(table_id: str, log: Sequence[str]) -> Iterator[tuple[Table, list[str | None]]]:
    """The table after each entry, with the member who made each of its moves. The list is reused."""
    table: Table | None = None
    movers: list[str | None] = []
    for entry in log:
        checkpoint()
        table, _ = replay(table_id, table, [entry])
        # An undo shortens the list.
        del movers[len(table.moves) :]
        movers += [member_at(table, move.seat) for move in table.moves[len(movers) :]]
        yield table, movers
