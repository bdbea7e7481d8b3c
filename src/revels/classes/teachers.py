"""Making and erasing a class, and who teaches it."""

import json

from sqlalchemy import Connection, delete, insert, select

from revels.classes.classroom import Classroom
from revels.classes.roster import class_of
from revels.players import credentials, rows
from revels.store import insert_new, schema
from revels.store.schema import classes, teachers, watchers
from revels.tables.errors import Forbidden
from revels.tables.model.keys import Caller, hashed, new_table_id
from revels.tables.runtime import ownership
from revels.tables.runtime.supervising import teachers_of
from revels.tables.runtime.transaction import Transaction

INVITATION = "invitation"
"""The label of a key that makes one teacher and then stops working, so that a browser's history cannot."""
MOST_INVITATIONS = 50
NOT_A_TEACHER = (
    "Only this class’s teachers can open it. If you were sent a link, it has been used or cancelled, "
    "or has lost the part after #: ask for another."
)


def create_class(tx: Transaction, title: str, key: str) -> Classroom:
    """It has yet to be given a lesson."""
    new = {"id": new_table_id(), "title": title, "revision": 1, "lesson": 0, "last_homework": 0}
    tx.db.execute(insert(classes), new | {"enrolling": True, "talk": False, "writer": False})
    credentials.add(tx.db, "key", hashed(key), class_id=str(new["id"]))
    return Classroom(tx.db, str(new["id"]))


def erase_class(tx: Transaction, room: Classroom) -> None:
    tx.delete(room.all_series())
    for pupil in room.roster.pupils:
        # What is left is the games that they played outside the class.
        ownership.erase(tx, pupil.player, words=False)
        rows.erase(tx.writing, pupil.player)
    tx.db.execute(delete(classes).filter_by(id=room.id))
    tx.writing.erases = True


def open_class(db: Connection, class_id: str, who: Caller) -> Classroom:
    """For its key, or for a player who is one of its teachers."""
    room = Classroom(db, class_id)
    if teachers_of(db, class_id).isdisjoint((who.token, who.player)):
        raise Forbidden(NOT_A_TEACHER)
    return room


def taught_by(db: Connection, player: str | None) -> list[Classroom]:
    """By title."""
    found = (
        Classroom(db, each) for each in db.scalars(select(teachers.c.class_id).filter_by(player=player)).all()
    )
    return sorted(found, key=lambda room: room.row.title.casefold())


def players_teaching(room: Classroom) -> list[str]:
    return list(room.db.scalars(select(teachers.c.player).filter_by(class_id=room.id)))


def teach(tx: Transaction, class_id: str, player: str) -> None:
    if class_of(tx.db, player):
        raise Forbidden("A pupil is signed in here. Sign them out first.")
    tx.db.execute(insert_new(tx.db, teachers).values(class_id=class_id, player=player))
    tx.class_changed(class_id)


def invite(tx: Transaction, class_id: str, key: str) -> None:
    """The oldest that are unused stop working."""
    credentials.add(tx.db, "key", hashed(key), class_id=class_id, label=INVITATION)
    kept = schema.credentials.c
    own = select(kept.id).filter_by(class_id=class_id, label=INVITATION).order_by(kept.added.desc())
    if oldest := tx.db.scalars(own.offset(MOST_INVITATIONS)).all():
        credentials.revoke(tx.writing, kept.id.in_(oldest))


def accept_key(tx: Transaction, class_id: str, key: str, player: str) -> None:
    """A teacher who tries their own invitation does not spend it."""
    room = open_class(tx.db, class_id, Caller(token=hashed(key)))
    if player not in players_teaching(room):
        teach(tx, class_id, player)
        credentials.revoke(tx.writing, id=hashed(key), label=INVITATION)


def stop_teaching(tx: Transaction, class_id: str, player: str) -> None:
    for table in (teachers, watchers):
        if tx.db.execute(delete(table).filter_by(class_id=class_id, player=player)).rowcount:
            tx.class_changed(class_id)


def let_watch(tx: Transaction, class_id: str, player: str) -> None:
    if not class_of(tx.db, player):
        tx.db.execute(insert_new(tx.db, watchers).values(class_id=class_id, player=player))


def replace_key(tx: Transaction, class_id: str, key: str, caller: str) -> None:
    """Whoever found the old key may have made themselves a teacher with it, so only the caller is one now."""
    credentials.revoke(tx.writing, class_id=class_id)
    credentials.add(tx.db, "key", hashed(key), class_id=class_id)
    for table in (teachers, watchers):
        tx.db.execute(delete(table).filter_by(class_id=class_id))
    teach(tx, class_id, caller)


def files(db: Connection, player: str) -> dict[str, str]:
    """Their titles alone: pupils' work is downloaded from the class's own page."""
    taught = [{"id": room.id, "title": room.row.title} for room in taught_by(db, player)]
    return {"classes.json": json.dumps(taught, indent=2, ensure_ascii=False)} if taught else {}
