"""Everything that is kept for a player: merging it, downloading it and erasing it.

Rows follow their foreign keys. What is named here needs more than that.
"""

from collections.abc import Callable

from sqlalchemy import Connection, select

from revels.classes import gradebook, teachers
from revels.journey import tries
from revels.players import rows
from revels.puzzles import progress
from revels.rehearsal import deck
from revels.results import daily, history, rounds
from revels.store.schema import pupils, watchers
from revels.store.schema import teachers as teaching
from revels.tables.runtime import ownership
from revels.tables.runtime.transaction import Transaction

FILES: list[Callable[[Connection, str], dict[str, str]]] = [
    rows.files,
    teachers.files,
    gradebook.files,
    history.files,
    rounds.files,
    tries.files,
    progress.files,
]
"""Each gives files for the player's download, by path."""


def _tell_classes(tx: Transaction, player: str) -> None:
    """Those whose tables know the player by their id."""
    for column in (teaching.c.player, watchers.c.player, pupils.c.enrolled_by):
        for class_id in set(tx.db.scalars(select(column.table.c.class_id).where(column == player))):
            tx.class_changed(class_id)


def merge(tx: Transaction, old: str, new: str) -> None:
    _tell_classes(tx, old)
    ownership.merge(tx, old, new)
    deck.merge(tx.db, old, new)
    daily.keep_first_tries(tx.db, old, new)
    rounds.keep_first_tries(tx.db, old, new)
    progress.keep_first_tries(tx.db, old, new)
    rows.merge(tx.writing, old, new)


def erase(tx: Transaction, player: str, *, words: bool) -> None:
    """With each class that has no other teacher."""
    _tell_classes(tx, player)
    for room in teachers.taught_by(tx.db, player):
        if teachers.players_teaching(room) == [player]:
            teachers.erase_class(tx, room)
    ownership.erase(tx, player, words=words)
    rows.erase(tx.writing, player)


def gather(db: Connection, player: str) -> Callable[[], dict[str, str]]:
    """Reads it all, and gives what makes files of it, which is slow."""
    found = {path: text for files in FILES for path, text in files(db, player).items()}
    cards, logs = deck.read(db, player), ownership.logs_of(db, player)
    return lambda: (
        found | ({"rehearsal.json": deck.file(cards)} if cards else {}) | ownership.files(logs, player)
    )
