"""A class as one transaction sees it: its lessons, their numbered tables, and its pupils."""

from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import Connection, select, update

from revels.classes.lesson import Lesson, lesson_from
from revels.classes.roster import Roster
from revels.games.errors import Refusal
from revels.store.schema import classes, lesson_tables, lessons
from revels.tables.model.summary import Summary
from revels.tables.runtime.listing import Listing


class NoSuchClass(Exception):
    def __init__(self) -> None:
        super().__init__("There is no such class. It may have been deleted.")


@dataclass(frozen=True, slots=True)
class NumberedTable:
    number: int
    series: str
    latest: Summary | None
    """None if the latest game is damaged."""

    @property
    def table_id(self) -> str:
        return self.latest["id"] if self.latest else self.series


class Classroom:
    """It does not check who is asking."""

    def __init__(self, db: Connection, class_id: str) -> None:
        if (row := db.execute(select(classes).filter_by(id=class_id)).first()) is None:
            raise NoSuchClass
        self.db, self.id, self.row = db, class_id, row

    def save(self, **changes: object) -> None:
        self.db.execute(update(classes).filter_by(id=self.id).values(changes))
        self.row = self.db.execute(select(classes).filter_by(id=self.id)).one()

    @cached_property
    def roster(self) -> Roster:
        """As it stood when first asked for."""
        return Roster.read(self.db, self.id)

    def lessons(self, before: int | None = None, limit: int | None = None) -> list[Lesson]:
        """Those that it has had, the newest first."""
        had = select(lessons).filter_by(class_id=self.id).where(lessons.c.number > 0)
        had = had.where(lessons.c.number < before) if before else had
        return list(map(lesson_from, self.db.execute(had.order_by(lessons.c.number.desc()).limit(limit))))

    @property
    def lesson_count(self) -> int:
        return next((each.number for each in self.lessons(limit=1)), 0)

    def lesson(self, number: int | None = None) -> Lesson:
        """The current one, unless a number is given."""
        if number is not None and not 0 < number <= self.lesson_count:
            raise Refusal(None, f"This class has no lesson {number}.")
        own = select(lessons).filter_by(class_id=self.id, number=number or self.row.lesson)
        return lesson_from(self.db.execute(own).one())

    def save_lesson(self, **changes: object) -> None:
        """The current one."""
        self.db.execute(update(lessons).filter_by(class_id=self.id, number=self.row.lesson).values(changes))

    def series(self, lesson: int | None = None) -> dict[int, str]:
        """At each of a lesson's tables that has not been deleted, by its number."""
        own = select(lesson_tables).filter_by(class_id=self.id, lesson=lesson or self.row.lesson)
        return {row.number: row.series for row in self.db.execute(own.order_by(lesson_tables.c.number))}

    def all_series(self) -> list[str]:
        return list(self.db.scalars(select(lesson_tables.c.series).filter_by(class_id=self.id)))

    def tables(self, listing: Listing, lesson: int | None = None) -> list[NumberedTable]:
        series = self.series(lesson)
        latest = listing.latest_games(self.db, series.values())
        return [NumberedTable(number, each, latest[each]) for number, each in series.items()]
