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
from revels.tables.model.summary import Summary
from revels.tables.model.table import Table

T = TypeVar("T")
USUAL_SIZE = 4


def at_random(game: Game, present: Sequence[T], size: int, rng: Random) -> list[list[T]]:
    """Groups that differ by at most one. They exceed `size` only where the game needs that many."""
    fewest, most = game.seat_range
    count = max(1, min(ceil(len(present) / min(size, most)), len(present) // fewest))
    shuffled = rng.sample(present, len(present))
    return [shuffled[first::count] for first in range(count)]


def _seat_for(table: Table, pupil: Pupil) -> str:
    """The one that they had, an empty one, a new one, or else a bot's."""
    unheld = [seat for seat in table.seats if seat.name is None]
    own = [seat for seat in unheld if seat.member == pupil.player]
    if empty := own or [seat for seat in unheld if not seat.bot]:
        return empty[0].id
    if joining.can_add_seat(table):
        return joining.new_seat_id()
    if unheld:
        return unheld[0].id
    raise Refusal(None, f"That table has no seat left for {pupil.name}.")


def _held(table: Table, pupil: Pupil) -> list[Seat]:
    return [seat for seat in table.seats if pupil.player in seat.players]


def seat_pupil(draft: Draft, pupil: Pupil) -> None:
    """A pupil who has a seat already comes back to it."""
    for seat in (held := _held(draft.table, pupil)):
        seating.set_away(draft, seat, away=False)
    if not held:
        seating.hand_over(draft, pupil.seat(_seat_for(draft.table, pupil)))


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
    for seat in _held(draft.table, pupil):
        seating.clear(draft, seat)


def mark_absent(draft: Draft, pupil: Pupil) -> None:
    """In a game under way, their seat is kept for them."""
    for seat in _held(draft.table, pupil):
        seating.set_away(draft, seat, away=True)


def has_room(game: Game, latest: Summary) -> bool:
    return not latest["over"] and len(latest["holders"]) < game.seat_range[1]
