"""Putting pupils at tables. Pure: chance is handed in."""

from collections.abc import Sequence
from math import ceil
from random import Random
from typing import TypeVar

from revels.classes.roster import Pupil
from revels.games.contract import Game
from revels.games.errors import Refusal
from revels.games.registry import BOT_PATHS
from revels.tables.model import joining, lobby, seating
from revels.tables.model.draft import Draft
from revels.tables.model.seats import Seat
from revels.tables.model.table import Table

T = TypeVar("T")
USUAL_SIZE = 4


def at_random(game: Game, present: Sequence[T], size: int, rng: Random) -> list[list[T]]:
    """Groups that differ by at most one. They exceed `size` only where the game needs that many."""
    fewest, most = game.seat_range
    count = max(1, min(ceil(len(present) / min(size, most)), len(present) // fewest))
    shuffled = rng.sample(present, len(present))
    return [shuffled[first::count] for first in range(count)]


def seat_of(table: Table, pupil: Pupil) -> Seat | None:
    """The one that they hold, or that was freed for their return."""
    return next((seat for seat in table.seats if seat.member == pupil.player), None)


def _seat_for(table: Table, pupil: Pupil) -> str:
    """An empty one, a new one, a bot's, or else one that was freed from a classmate."""
    unheld = sorted(
        (seat for seat in table.seats if seat.name is None), key=lambda s: (bool(s.member), s.bot)
    )
    if unheld and not (unheld[0].member or unheld[0].bot):
        return unheld[0].id
    if joining.can_add_seat(table):
        return joining.new_seat_id()
    if unheld:
        return unheld[0].id
    raise Refusal(None, f"That table has no seat left for {pupil.name}.")


def seat_pupil(draft: Draft, pupil: Pupil) -> None:
    """A pupil who has a seat already comes back to it."""
    if (own := seat_of(draft.table, pupil)) and own.name:
        seating.set_away(draft, own, away=False)
    else:
        seating.hand_over(draft, pupil.seat(own.id if own else _seat_for(draft.table, pupil)))


def seat_group(draft: Draft, group: Sequence[Pupil]) -> None:
    """Bots make up a group that is too small for its game."""
    game = draft.table.game
    if len(group) > game.seat_range[1]:
        raise Refusal(None, f"{game.title} seats at most {game.seat_range[1]}, and a group has {len(group)}.")
    for pupil in group:
        seat_pupil(draft, pupil)
    if group and game.name in BOT_PATHS:
        for _ in range(game.seat_range[0] - len(group)):
            lobby.add_bot(draft)


def unseat_pupil(draft: Draft, pupil: Pupil) -> None:
    if seat := seat_of(draft.table, pupil):
        seating.clear(draft, seat)


def mark_absent(draft: Draft, pupil: Pupil) -> None:
    """Their seat is kept for them."""
    if seat := seat_of(draft.table, pupil):
        seating.set_away(draft, seat, away=True)


def taken(table: Table) -> int:
    return sum(seat.member is not None for seat in table.seats)


def has_room(table: Table) -> bool:
    return table.outcome is None and taken(table) < table.game.seat_range[1]
