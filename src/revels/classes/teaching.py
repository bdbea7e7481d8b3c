"""Running a class's lessons: beginning one, seating pupils, pausing, ending and resuming."""

from collections.abc import Collection, Sequence

from sqlalchemy import insert

from revels.classes import grouping
from revels.classes.classroom import Classroom
from revels.classes.lesson import MOST_TABLES, LessonState, Plan
from revels.classes.roster import Pupil
from revels.games.contract import Json, read
from revels.games.errors import Refusal
from revels.games.registry import game_named
from revels.store.schema import lesson_tables, lessons
from revels.tables.errors import NoSuchTable
from revels.tables.model import lobby, series
from revels.tables.model.draft import Draft
from revels.tables.model.events import Configured
from revels.tables.runtime.transaction import Transaction


class Teaching:
    """It acts on the current lesson. Where a method takes a table's number, None means every table."""

    def __init__(self, tx: Transaction, room: Classroom) -> None:
        self._tx, self._room = tx, room

    def begin(self, title: str | None, plan: Plan, groups: Sequence[Sequence[Pupil]], last_act: int) -> None:
        """Makes a table for each group, open to all if that is empty, and pauses the lesson before.

        With no groups it only notes the plan of a class that has had no lesson.
        """
        room, now = self._room, self._tx.now
        if len(groups) > MOST_TABLES:
            raise Refusal(None, f"A lesson has at most {MOST_TABLES} tables. Make the groups larger.")
        number = room.lesson_count + 1 if groups else 0
        self._move_to(number)
        room.save(talk=bool(plan.settings["talk"]), writer=bool(plan.settings.get("writer")))
        row = {"class_id": room.id, "number": number, "title": title, "began": now, "last_act": last_act}
        state = {"state": "playing", "resumed": now, "locked": bool(groups) and all(groups), "tables": 0}
        room.db.execute(insert(lessons), row | state | {"plan": plan.as_json()})
        for pupils in groups:
            self._add(plan, pupils, locked=bool(pupils))

    def _move_to(self, number: int) -> None:
        if self._room.row.lesson not in (0, number):
            self.pause(paused=True)
        self._room.save(lesson=number)

    def _add(self, plan: Plan, pupils: Sequence[Pupil], *, locked: bool) -> None:
        room, draft = self._room, plan.table()
        grouping.seat_group(draft, pupils)
        series.lock(draft, locked=locked)
        room.save_lesson(tables=lessons.c.tables + 1)
        place = {"class_id": room.id, "lesson": room.row.lesson, "number": room.lesson().tables}
        room.db.execute(insert(lesson_tables), place | {"series": self._tx.create(draft)})

    def add_table(self, pupils: Sequence[Pupil] = ()) -> None:
        lesson, others = self._room.lesson(), self.drafts()
        if not lesson.number:
            raise Refusal(None, "This class has had no lesson yet. Begin one, which makes its tables.")
        if len(others) >= MOST_TABLES:
            raise Refusal(None, f"A lesson has at most {MOST_TABLES} tables.")
        locked = lesson.locked or (len(others) > 1 and all(each.table.locked for each in others))
        self._add(lesson.plan, pupils, locked=locked)

    def _series(self, number: int | None) -> list[str]:
        if number is not None and not 1 <= number <= self._room.lesson().tables:
            raise Refusal(None, f"This class has no table {number}.")
        return [each for own, each in self._room.series().items() if number in (None, own)]

    def drafts(self, number: int | None = None) -> list[Draft]:
        """Of the latest game at each table, in order. One that is damaged is left out."""
        wanted = self._series(number)
        return sorted(self._tx.latest_of(wanted), key=lambda draft: wanted.index(draft.table.series))

    def draft(self, number: int) -> Draft:
        if found := self._series(number):
            return self._tx.latest(found[0])
        raise NoSuchTable

    def delete_table(self, number: int) -> None:
        self._tx.delete(self._series(number))

    def lock(self, number: int | None, *, locked: bool) -> None:
        for draft in self.drafts(number):
            series.lock(draft, locked=locked)
        if number is None:
            self._room.save_lesson(locked=locked)

    def change_aids(self, aids: Json) -> None:
        """For tables that are playing, and for those added later."""
        plan = self._room.lesson().plan
        model = game_named(plan.game).aids
        self._room.save_lesson(
            plan=plan.as_json() | {"aids": read(model, plan.aids | aids, "aids").as_json()}
        )
        for draft in self.drafts():
            table = draft.table
            if (changed := read(model, table.aids.as_json() | aids, "aids")) != table.aids:
                draft.add(
                    Configured(
                        options=table.options.as_json(), aids=changed.as_json(), settings=table.settings
                    )
                )

    def set_state(self, state: LessonState) -> None:
        if not self._room.row.lesson:
            raise Refusal(None, "This class has had no lesson yet.")
        if state != self._room.lesson().state:
            self._room.save_lesson(state=state, resumed=self._tx.now)

    def pause(self, *, paused: bool) -> None:
        """A lesson that has ended stays so."""
        if self._room.lesson().state != "ended":
            self.set_state("paused" if paused else "playing")

    def resume(self, number: int | None, present: Collection[Pupil] | None) -> None:
        """With those who are `present`, the others are marked away and newcomers are given seats."""
        self._move_to(self._room.lesson(number).number)
        self.set_state("playing")
        for draft in self.drafts():
            for pupil in self._room.roster.pupils:
                if pupil.removed:
                    grouping.unseat_pupil(draft, pupil)
                elif present is not None and pupil not in present:
                    grouping.mark_absent(draft, pupil)
        for pupil in present or ():
            self.seat(pupil)

    def seat(self, pupil: Pupil, number: int | None = None) -> None:
        """At that table; or else at their own, the emptiest with room, or a new one."""
        drafts = self.drafts()
        own = next((draft for draft in drafts if grouping.seat_of(draft.table, pupil)), None)
        roomy = [draft for draft in drafts if grouping.has_room(draft.table)]
        wanted = (
            self.draft(number)
            if number
            else own or min(roomy, key=lambda d: grouping.taken(d.table), default=None)
        )
        if wanted is None:
            self.add_table([pupil])
            return
        grouping.seat_pupil(wanted, pupil)
        if own and own is not wanted:
            grouping.unseat_pupil(own, pupil)

    def start_tables(self) -> None:
        """Each that has enough players."""
        if self._room.lesson().state != "playing":
            raise Refusal(None, "The lesson is not being played. Resume it first.")
        for draft in self.drafts():
            if lobby.ready(draft.table):
                lobby.start(draft)
