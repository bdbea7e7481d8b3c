"""How a player has done at the puzzles, and which suits them next."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from revels.puzzles.collection import Puzzle, puzzles
from revels.store.schema import puzzle_results

FIRST_STEP, LAST_STEP = 20, 6
"""Places by which a player's level moves. The step shrinks by one with each puzzle."""
FALL = 1.5
"""A miss costs this many steps, so a player settles where they solve three in five at the first try."""
SAME_SEAT = 8
"""Places by which a puzzle for the last one's character counts as further off."""


class Result(NamedTuple):
    deal: str
    first_time: bool
    """It was solved with no wrong move and no hint."""
    solved: bool
    at: float
    """When it was first solved or missed."""
    last: float


def results_of(db: Connection, player: str | None) -> list[Result]:
    """The oldest first."""
    own = select(*(puzzle_results.c[name] for name in Result._fields)).filter_by(player=player)
    return [Result(*row) for row in db.execute(own.order_by(puzzle_results.c.at))]


def record(db: Connection, player: str, puzzle: Puzzle, now: float, *, solved: bool) -> None:
    """A solution, or else a wrong move or a hint. Only the first of them moves the player's level."""
    key = {"player": player, "deal": puzzle.deal}
    changes = {"last": now} | ({"solved": True} if solved else {})
    if not db.execute(update(puzzle_results).filter_by(**key).values(changes)).rowcount:
        db.execute(insert(puzzle_results).values(**key, first_time=solved, solved=solved, at=now, last=now))


def level(results: Sequence[Result]) -> float:
    """The number of the puzzle that would suit the player best."""
    place = 1.0
    for count, result in enumerate(results):
        step = max(FIRST_STEP - count, LAST_STEP) * (1 if result.first_time else -FALL)
        place = min(max(place + step, 1), len(puzzles()))
    return place


def next_number(results: Sequence[Result]) -> int:
    """The untried puzzle nearest the player's level. After those, missed ones return, the stalest first."""
    tried, suited = {result.deal: result for result in results}, level(results)

    last = next((puzzle.seat for puzzle in puzzles() if results and puzzle.deal == results[-1].deal), None)

    def order(number: int) -> tuple[bool, bool, float]:
        puzzle = puzzles()[number - 1]
        if result := tried.get(puzzle.deal):
            return True, result.solved, result.last
        return False, False, abs(number - suited) + SAME_SEAT * (puzzle.seat == last)

    return min(range(1, len(puzzles()) + 1), key=order)


def keep_first_tries(db: Connection, old: str, new: str) -> None:
    """Before two players become one. Where both tried a puzzle, the first try and any solution stand."""
    kept = {result.deal: result for result in results_of(db, new)}
    for own in results_of(db, old):
        if other := kept.get(own.deal):
            first = min(own, other, key=lambda result: result.at)
            both = first._replace(solved=own.solved or other.solved, last=max(own.last, other.last))
            db.execute(update(puzzle_results).filter_by(player=new, deal=own.deal).values(both._asdict()))


def files(db: Connection, player: str) -> dict[str, str]:
    results = [result._asdict() for result in results_of(db, player)]
    return {"puzzles.json": json.dumps(results, indent=2)} if results else {}
