"""Reads what a class's table must know of its class."""

from sqlalchemy import Connection, select

from revels.store.schema import classes, credentials, lesson_tables, lessons, pupils, teachers, watchers
from revels.tables.model.supervision import UNSUPERVISED, Supervision


def class_notice(class_id: str) -> str:
    return f"class:{class_id}"


def teachers_of(db: Connection, class_id: str) -> frozenset[str]:
    """Their players' ids, and the hash of the class's key."""
    key = select(credentials.c.id).where(credentials.c.class_id == class_id)
    return frozenset(db.scalars(key.union_all(select(teachers.c.player).filter_by(class_id=class_id))))


def supervision_of(db: Connection, series_id: str) -> Supervision:
    columns = select(classes, lessons.c.number, lessons.c.state, lessons.c.resumed)
    joined = columns.select_from(lesson_tables.join(lessons).join(classes))
    if (row := db.execute(joined.where(lesson_tables.c.series == series_id)).first()) is None:
        return UNSUPERVISED
    roster = db.execute(select(pupils).where(pupils.c.class_id == row.id)).all()
    enrolled = [pupil for pupil in roster if pupil.code]
    return Supervision(
        class_id=row.id,
        revision=row.revision,
        lesson=row.number,
        paused=row.state != "playing",
        resumed=row.resumed,
        enrolling=row.enrolling,
        talk=row.talk,
        writer=row.writer,
        teachers=teachers_of(db, row.id),
        watchers=frozenset(db.scalars(select(watchers.c.player).filter_by(class_id=row.id))),
        admitted=frozenset(each for pupil in enrolled for each in (pupil.player, pupil.enrolled_by) if each),
        muted=frozenset(pupil.player for pupil in roster if pupil.muted),
        removed=frozenset(pupil.player for pupil in roster if not pupil.code),
    )
