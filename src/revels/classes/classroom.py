"""A teacher's class: numbered tables that are made together and overseen through one private key."""

import hmac
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from pydantic import Field, ValidationError

from revels.classes.roster import ROSTER
from revels.games.contract import Json, Model, read
from revels.games.errors import Refusal
from revels.games.registry import game_named
from revels.tables.errors import Damaged, Forbidden, NoSuchTable
from revels.tables.model import creation, moderation, ownership, seating, series
from revels.tables.model.draft import Draft
from revels.tables.model.events import Configured
from revels.tables.model.keys import hashed, new_secret, new_table_id
from revels.tables.model.summary import Summary
from revels.tables.runtime.service import TableService

KIND = "class"
MOST_TABLES = 40


class NoSuchClass(Exception):
    pass


class Plan(Model):
    """What each of a class's tables starts from."""

    game: str
    options: Json = Field(default_factory=dict)
    aids: Json = Field(default_factory=dict)
    settings: Json = Field(default_factory=dict)

    def table(self) -> Draft:
        return creation.new_table(self.game, self.options, self.aids, self.settings, in_class=True)


class StoredClass(Model):
    """A class as it is stored."""

    format: Literal[1] = 1
    key_hash: str
    title: str
    plan: Plan
    tables: tuple[str, ...]
    """The series at each table."""
    locked: bool = False
    """Whether the teacher last locked all the tables, so that one added later is locked too."""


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


async def create_class(service: TableService, title: str, plan: Plan, count: int) -> tuple[str, str]:
    """Makes a class and all its tables, or none. Gives its id and its key, which is never stored."""
    class_id, key, drafts = new_table_id(), new_secret(), [plan.table() for _ in range(count)]
    first = drafts[0].table
    whole = plan.model_copy(update={"options": first.options.as_json(), "aids": first.aids.as_json()})
    made: list[str] = []
    try:
        for draft in drafts:
            made.append(await service.create(draft))
        register = StoredClass(key_hash=hashed(key), title=title, plan=whole, tables=tuple(made))
        await service.store.put(KIND, class_id, register.model_dump_json(), 0)
    except Exception:
        # Only the class's key could ever delete them.
        await service.delete(*made)
        raise
    return class_id, key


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

    async def all_series(self) -> tuple[str, ...]:
        """Every series that the class has played."""
        return self.register.tables

    async def supervisor(self) -> Callable[[Draft], None]:
        """Gives what tells a table who may sit at it, who is muted, and whether the room is paused."""
        supervision = (await ROSTER.read(self._service.store, self.id)).supervision(self.id)
        teachers = await self._service.store.players.teachers(self.id)

        def supervise(draft: Draft) -> None:
            moderation.supervise(draft, supervision)
            if supervision.pupils_of:
                series.admit_observers(draft, *teachers, self.register.key_hash)

        return supervise

    async def supervise_all(self) -> None:
        """After a change to the roster. Goes round again if that changed meanwhile."""
        done = None
        while (roster := await ROSTER.read(self._service.store, self.id)) != done:
            await self.change_every_series(await self.supervisor())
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

    async def lock(self, number: int | None, *, locked: bool, device: str | None = None) -> None:
        """The class's key, and the teacher's device, can still watch."""

        def decide(draft: Draft) -> None:
            self._admit_teacher(draft, device)
            series.lock(draft, locked=locked)

        await self.change_each(number, decide)
        if number is None and locked != self.register.locked:
            await self.save(locked=locked)

    async def watch(self, number: int | None, device: str) -> None:
        """Lets the teacher's device watch, whether or not the table is locked."""
        await self.change_each(number, lambda draft: self._admit_teacher(draft, device))

    def _admit_teacher(self, draft: Draft, device: str | None) -> None:
        series.admit_observers(draft, self.register.key_hash, *([device] if device else []))

    async def free_seat(self, number: int, seat: str) -> None:
        """Its holder's token and devices stop proving it, and anyone with the table's link may take it."""
        await self.change_one(number, lambda draft: seating.free(draft, seating.existing(draft.table, seat)))

    async def dismiss(self, number: int, seat: str, device: str | None = None) -> None:
        """Puts a seat's holder out, and locks the table against them."""

        def decide(draft: Draft) -> None:
            self._admit_teacher(draft, device)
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

    async def add_table(self, device: str | None = None) -> None:
        if len(self.register.tables) >= MOST_TABLES:
            raise Refusal(None, f"A class has at most {MOST_TABLES} tables. Make another class.")
        draft, others = self.register.plan.table(), [each.latest for each in await self.tables()]
        if self.register.locked or (len(others) > 1 and all(each and each["locked"] for each in others)):
            self._admit_teacher(draft, device)
            series.lock(draft, locked=True)
        (await self.supervisor())(draft)
        table_id = await self._service.create(draft)
        try:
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
        await self.change_each(None, lambda draft: ownership.merge(draft, old, hashed(key)))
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
