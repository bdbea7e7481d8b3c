"""Reads pupils' work, and remembers its totals until it changes, so that a year's marks cost as a week's."""

import asyncio
import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cachetools import LRUCache
from sqlalchemy import Connection, select

from revels.classes import answers, homework
from revels.classes.classroom import Classroom
from revels.classes.homework import Homework
from revels.classes.roster import Pupil
from revels.classes.work import GameMark, Totals, Work, totals_of
from revels.store import Store
from revels.store.schema import results

REMEMBERED = 2000
"""Pupils."""


def work_of(db: Connection, player: str) -> Work:
    played = db.execute(select(results).filter_by(pupil=player).order_by(results.c.at.desc()))
    games = [
        GameMark(at=row.at, game=row.rules, seat=row.seat, won=row.won, score=row.score) for row in played
    ]
    return Work(games, answers.read(db, [player]))


def scores_in(db: Connection, pupils: Sequence[Pupil], lesson: int) -> dict[str, list[int]]:
    """By player."""
    scored = (
        select(results.c.pupil, results.c.score).filter_by(lesson=lesson).where(results.c.score.is_not(None))
    )
    found: dict[str, list[int]] = {}
    for player, score in db.execute(scored.where(results.c.pupil.in_([pupil.player for pupil in pupils]))):
        found.setdefault(player, []).append(score)
    return found


def files(db: Connection, player: str) -> dict[str, str]:
    work = work_of(db, player)
    given = [
        {"card": each.card, "right": each.correct, "at": each.at, "lesson": each.lesson}
        for each in work.answers
    ]
    return (
        {"classwork.json": json.dumps({"games": work.games, "answers": given}, indent=2)} if any(work) else {}
    )


class Marked(NamedTuple):
    homework: list[Homework]
    pupils: list[tuple[Pupil, Totals]]


class Gradebook:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._totals: LRUCache[str, tuple[tuple[int, int], Totals]] = LRUCache(REMEMBERED)

    async def marked(self, choose: Callable[[Connection], tuple[Classroom, Sequence[Pupil]]]) -> Marked:
        """For the class and the pupils that `choose` gives."""
        known = dict(self._totals)

        def read(db: Connection) -> tuple[list[Homework], list[tuple[Pupil, tuple[int, int], Totals | Work]]]:
            room, pupils = choose(db)
            found: list[tuple[Pupil, tuple[int, int], Totals | Work]] = []
            for pupil in pupils:
                state, kept = (pupil.work, room.row.last_homework), known.get(pupil.player)
                found.append(
                    (pupil, state, kept[1] if kept and kept[0] == state else work_of(db, pupil.player))
                )
            return homework.of_class(room), found

        def count(work: Totals | Work) -> Totals:
            return totals_of(work, pieces) if isinstance(work, Work) else work

        pieces, found = await self._store.query(read)
        totals = await asyncio.to_thread(lambda: [count(work) for _, _, work in found])
        self._totals.update(
            {pupil.player: (state, own) for (pupil, state, _), own in zip(found, totals, strict=True)}
        )
        return Marked(pieces, [(pupil, own) for (pupil, _, _), own in zip(found, totals, strict=True)])
