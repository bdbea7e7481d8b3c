"""A teacher's class: numbered tables that are made together and overseen through one private key."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from pydantic import Field, ValidationError

from revels.games.contract import Json, Model, read
from revels.games.errors import Refusal
from revels.games.registry import game_named
from revels.tables.errors import Damaged, Forbidden, NoSuchTable
from revels.tables.model import creation, handlers, seating
from revels.tables.model.draft import Draft
from revels.tables.model.events import Configured
from revels.tables.model.keys import hashed, new_secret, new_table_id
from revels.tables.model.table import Table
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
    """The first game at each table. Rematches are found by following it."""


@dataclass(frozen=True, slots=True)
class NumberedTable:
    """One numbered table of a class, with every game played at it, the latest last."""

    number: int
    games: tuple[Table, ...]
    damaged: str | None = None
    """The id of a game that cannot be read, which follows the others."""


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
        for table_id in made:
            await service.delete(table_id)
        raise
    return class_id, key


class Classroom:
    """A class, opened with its key. Where a method takes a table's number, None means every table."""

    def __init__(self, service: TableService, class_id: str, register: StoredClass, revision: int) -> None:
        self._service, self.id, self.register, self._revision = service, class_id, register, revision

    @classmethod
    async def open(cls, service: TableService, class_id: str, key_hash: str) -> "Classroom":
        if (stored := await service.store.get(KIND, class_id)) is None:
            raise NoSuchClass
        try:
            register = StoredClass.model_validate_json(stored[0])
        except ValidationError:
            raise Refusal(
                None, "This class is damaged, or a newer Revels made it. It is untouched."
            ) from None
        if not hmac.compare_digest(register.key_hash, key_hash):
            raise Forbidden(
                "That is not this class’s private link. Open the whole link, with the part after #."
            )
        return cls(service, class_id, register, stored[1])

    async def tables(self, number: int | None = None) -> list[NumberedTable]:
        numbers = range(1, len(self.register.tables) + 1)
        if number is not None and number not in numbers:
            raise Refusal(None, f"This class has no table {number}.")
        return [await self._table(each) for each in numbers if number in (None, each)]

    async def _table(self, number: int) -> NumberedTable:
        games: list[Table] = []
        table_id: str | None = self.register.tables[number - 1]
        while table_id:
            try:
                games.append(await self._service.table(table_id))
            except NoSuchTable:
                break
            except Damaged:
                return NumberedTable(number, tuple(games), table_id)
            table_id = games[-1].rematch
        return NumberedTable(number, tuple(games))

    async def lock(self, number: int | None, *, locked: bool) -> None:
        for numbered in await self.tables(number):
            for table in numbered.games:
                await self._change(table, partial(handlers.lock, locked=locked))

    async def free_seat(self, number: int, seat: str) -> None:
        """Its holder's token and devices stop proving it, and anyone with the table's link may take it."""
        (numbered,) = await self.tables(number)
        if not numbered.games:
            raise NoSuchTable
        await self._change(numbered.games[-1], lambda d: seating.vacate(d, seating.existing(d.table, seat)))

    async def change_aids(self, aids: Json) -> None:
        """For tables that are playing, and for those added later."""
        plan = self.register.plan
        model = game_named(plan.game).aids

        def configure(draft: Draft) -> None:
            table = draft.table
            if (changed := read(model, table.aids.as_json() | aids, "aids")) != table.aids:
                options = table.options.as_json()
                draft.add(Configured(options=options, aids=changed.as_json(), settings=table.settings))

        await self._save(
            plan=plan.model_copy(update={"aids": read(model, plan.aids | aids, "aids").as_json()})
        )
        for numbered in await self.tables():
            for table in numbered.games[-1:]:
                await self._change(table, configure)

    async def add_table(self) -> None:
        if len(self.register.tables) >= MOST_TABLES:
            raise Refusal(None, f"A class has at most {MOST_TABLES} tables. Make another class.")
        table_id = await self._service.create(self.register.plan.table())
        try:
            await self._save(tables=(*self.register.tables, table_id))
        except Exception:
            await self._service.delete(table_id)
            raise

    async def delete_tables(self, number: int | None) -> None:
        for numbered in await self.tables(number):
            # The latest first, so that whatever is left after a failure can still be found.
            for table_id in filter(
                None, [numbered.damaged, *(table.id for table in reversed(numbered.games))]
            ):
                await self._service.delete(table_id)

    async def delete(self) -> None:
        await self.delete_tables(None)
        await self._service.store.remove(KIND, self.id)

    async def _change(self, table: Table, decide: Callable[[Draft], None]) -> None:
        await self._service.change(await self._service.get(table.id), decide)

    async def _save(self, **changes: object) -> None:
        register = self.register.model_copy(update=changes)
        await self._service.store.put(KIND, self.id, register.model_dump_json(), self._revision)
        self.register, self._revision = register, self._revision + 1
