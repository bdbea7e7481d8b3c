"""A teacher's class: its lessons, and the numbered tables of the current one, behind one private key."""

import hmac
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from pydantic import ValidationError

from revels.classes.lesson import MOST_TABLES, LessonId, ShelvedLesson, link, shelve, shelved
from revels.classes.register import KIND, StoredClass
from revels.classes.roster import ROSTER
from revels.games.contract import Json, read
from revels.games.errors import Refusal
from revels.games.registry import game_named
from revels.store import Conflict
from revels.tables.errors import Damaged, Forbidden, NoSuchTable
from revels.tables.model import moderation, ownership, seating, series
from revels.tables.model.draft import Draft
from revels.tables.model.events import Configured
from revels.tables.model.keys import hashed, new_secret
from revels.tables.model.summary import Summary
from revels.tables.runtime.service import TableService


class NoSuchClass(Exception):
    pass


@dataclass(frozen=True, slots=True)
class NumberedTable:
    """One numbered table of a class."""

    number: int
    series: str
    latest: Summary | None
    """None if the latest game is damaged."""

    @property
    def table_id(self) -> str:
        return self.latest["id"] if self.latest else self.series


class Classroom:
    """A class, opened with its key. Where a method takes a table's number, None means every table."""

    def __init__(self, service: TableService, class_id: str, register: StoredClass, revision: int) -> None:
        self._service, self.id, self.register, self._revision = service, class_id, register, revision

    @classmethod
    async def load(cls, service: TableService, class_id: str) -> "Classroom":
        """With no check of who is asking."""
        if (stored := await service.store.get(KIND, class_id)) is None:
            raise NoSuchClass
        try:
            register = StoredClass.model_validate_json(stored[0])
        except ValidationError:
            raise Refusal(
                None, "This class is damaged, or a newer Revels made it. It is untouched."
            ) from None
        return cls(service, class_id, register, stored[1])

    @classmethod
    async def open(
        cls, service: TableService, class_id: str, key_hash: str = "", *, teacher: str | None = None
    ) -> "Classroom":
        """For its key, or for a player who is one of its teachers."""
        group = await cls.load(service, class_id)
        taught = teacher is not None and teacher in await service.store.players.teachers(class_id)
        if not (taught or hmac.compare_digest(group.register.key_hash, key_hash)):
            raise Forbidden(
                "That is not this class’s private link. Open the whole link, with the part after #."
            )
        return group

    @property
    def lesson_id(self) -> LessonId:
        return LessonId(self.id, self.register.lesson.number)

    @property
    def current(self) -> ShelvedLesson:
        own = self.register
        return ShelvedLesson(lesson=own.lesson, plan=own.plan, tables=own.tables, locked=own.locked)

    async def lessons(self, numbers: Sequence[int] | None = None) -> list[ShelvedLesson]:
        """Those of these numbers that it has had, or all of them."""
        numbers = range(1, self.register.lessons + 1) if numbers is None else numbers
        others = [LessonId(self.id, each) for each in numbers if each != self.register.lesson.number]
        found = {
            each.lesson.number: each for each in (*await shelved(self._service.store, others), self.current)
        }
        return [found[each] for each in numbers if each in found]

    async def lesson(self, number: int) -> ShelvedLesson:
        if found := await self.lessons([number]):
            return found[0]
        raise Refusal(None, f"This class has no lesson {number}.")

    async def switch_to(self, whole: ShelvedLesson) -> None:
        """Shelves the current lesson, as it stands."""
        if self.register.lessons:
            await shelve(self._service.store, self.id, self.current)
        lessons = max(self.register.lessons, whole.lesson.number)
        await self.save(
            lesson=whole.lesson, plan=whole.plan, tables=whole.tables, locked=whole.locked, lessons=lessons
        )

    async def link_tables(self) -> None:
        """In a class made before there were lessons, so that its games are counted from now on."""
        if (lesson := self.register.lesson).began is None:
            await link(self._service.store, self.lesson_id, self.register.tables)
            with suppress(Conflict):
                await self.save(lesson=lesson.model_copy(update={"began": time.time()}))

    async def all_series(self) -> tuple[str, ...]:
        """Every series that the class has played."""
        return tuple(each for lesson in await self.lessons() for each in lesson.tables)

    async def supervisor(self) -> Callable[[Draft], None]:
        """Gives what tells a table who may sit at it, who is muted, and whether the room is paused."""
        supervision = (await ROSTER.read(self._service.store, self.id)).supervision(self.id)
        if self.register.lesson.state != "playing":
            supervision = supervision.model_copy(update={"paused": True})
        teachers = await self._service.store.players.teachers(self.id)

        def supervise(draft: Draft) -> None:
            moderation.supervise(draft, supervision)
            if supervision.pupils_of:
                series.admit_observers(draft, *teachers, self.register.key_hash)

        return supervise

    async def supervise_all(self) -> None:
        """After a change to the roster. Goes round again if that changed meanwhile.

        Other lessons are left paused, and are brought up to date when they are taken up.
        """
        await self.link_tables()
        done = None
        while (roster := await ROSTER.read(self._service.store, self.id)) != done:
            await self.change_each(None, await self.supervisor())
            done = roster

    async def change_every_series(self, decide: Callable[[Draft], None]) -> None:
        for series_id in await self.all_series():
            with suppress(Damaged, NoSuchTable):
                latest = await self._service.store.latest(series_id)
                await self._service.change_series(latest or series_id, decide)

    async def tables(self, number: int | None = None) -> list[NumberedTable]:
        """Those that have not been deleted."""
        numbers = range(1, len(self.register.tables) + 1)
        if number is not None and number not in numbers:
            raise Refusal(None, f"This class has no table {number}.")
        wanted = {each: self.register.tables[each - 1] for each in numbers if number in (None, each)}
        latest = await self._service.listing.latest_games(wanted.values())
        return [NumberedTable(each, id_, latest[id_]) for each, id_ in wanted.items() if id_ in latest]

    async def lock(self, number: int | None, *, locked: bool, teacher: str | None = None) -> None:
        """The class's key, and the teacher's device, can still watch."""

        def decide(draft: Draft) -> None:
            self.admit_teacher(draft, teacher)
            series.lock(draft, locked=locked)

        await self.change_each(number, decide)
        if number is None and locked != self.register.locked:
            await self.save(locked=locked)

    async def watch(self, number: int | None, teacher: str) -> None:
        """Lets the teacher's device watch, whether or not the table is locked."""
        await self.change_each(number, lambda draft: self.admit_teacher(draft, teacher))

    def admit_teacher(self, draft: Draft, teacher: str | None) -> None:
        series.admit_observers(draft, self.register.key_hash, *([teacher] if teacher else []))

    async def free_seat(self, number: int, seat: str) -> None:
        """Its holder's token and devices stop proving it, and anyone with the table's link may take it."""
        await self.change_one(number, lambda draft: seating.free(draft, seating.existing(draft.table, seat)))

    async def dismiss(self, number: int, seat: str, teacher: str | None = None) -> None:
        """Puts a seat's holder out, and locks the table against them."""

        def decide(draft: Draft) -> None:
            self.admit_teacher(draft, teacher)
            series.dismiss(draft, seating.existing(draft.table, seat))

        await self.change_one(number, decide)

    async def change_aids(self, aids: Json) -> None:
        """For tables that are playing, and for those added later."""
        plan = self.register.plan
        model = game_named(plan.game).aids

        def configure(draft: Draft) -> None:
            table = draft.table
            if (changed := read(model, table.aids.as_json() | aids, "aids")) != table.aids:
                options = table.options.as_json()
                draft.add(Configured(options=options, aids=changed.as_json(), settings=table.settings))

        await self.save(
            plan=plan.model_copy(update={"aids": read(model, plan.aids | aids, "aids").as_json()})
        )
        await self.change_each(None, configure)

    async def add_table(
        self, teacher: str | None = None, seat: Callable[[Draft], None] | None = None
    ) -> None:
        if not self.register.lessons:
            raise Refusal(None, "This class has had no lesson yet. Begin one, which makes its tables.")
        if len(self.register.tables) >= MOST_TABLES:
            raise Refusal(None, f"A lesson has at most {MOST_TABLES} tables.")
        draft, others = self.register.plan.table(), [each.latest for each in await self.tables()]
        if self.register.locked or (len(others) > 1 and all(each and each["locked"] for each in others)):
            self.admit_teacher(draft, teacher)
            series.lock(draft, locked=True)
        if seat:
            seat(draft)
        (await self.supervisor())(draft)
        table_id = await self._service.create(draft)
        try:
            await link(self._service.store, self.lesson_id, [table_id])
            await self.save(tables=(*self.register.tables, table_id))
        except Exception:
            await self._service.delete(table_id)
            raise

    async def delete_table(self, number: int) -> None:
        await self._service.delete(*(each.series for each in await self.tables(number)))

    async def replace_key(self) -> str:
        """The old key stops opening the class, and stops seeing its locked tables."""
        old, key = self.register.key_hash, new_secret()
        await self.save(key_hash=hashed(key))
        await self.change_every_series(lambda draft: ownership.merge(draft, old, hashed(key)))
        return key

    async def change_each(self, number: int | None, decide: Callable[[Draft], None]) -> None:
        """One table that is damaged does not keep the change from the others."""
        for each in await self.tables(number):
            with suppress(Damaged, NoSuchTable):
                await self._service.change_series(each.table_id, decide)

    async def change_one(self, number: int, decide: Callable[[Draft], None]) -> None:
        def essential(draft: Draft) -> None:
            draft.essential = True
            decide(draft)

        tables = await self.tables(number)
        if not tables:
            raise NoSuchTable
        await self._service.change_series(tables[0].table_id, essential)

    async def save(self, **changes: object) -> None:
        register = self.register.model_copy(update=changes)
        await self._service.store.put(KIND, self.id, register.model_dump_json(), self._revision)
        self.register, self._revision = register, self._revision + 1
