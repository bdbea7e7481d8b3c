"""The classes that a player teaches, as `players.Belongings`. Each opens for them with no key."""

import json
from collections.abc import Sequence
from contextlib import suppress

from revels.classes.classroom import Classroom, NoSuchClass
from revels.classes.erasing import erase_class
from revels.games.errors import Refusal
from revels.tables.model.draft import Draft
from revels.tables.model.events import AccessSet
from revels.tables.runtime.service import TableService


class TaughtClasses:
    def __init__(self, service: TableService) -> None:
        self._service, self._store = service, service.store

    async def of(self, player: str) -> list[Classroom]:
        """By title, leaving out any that cannot be read."""
        found = []
        for class_id in await self._store.players.classes(player):
            with suppress(NoSuchClass, Refusal):
                found.append(await Classroom.open(self._service, class_id, teacher=player))
        return sorted(found, key=lambda group: group.register.title.casefold())

    async def merge(self, old: str, new: str) -> None:
        """The store has moved them already, with the devices."""

    async def files(self, ids: Sequence[str]) -> dict[str, str]:
        """Their titles alone: pupils' work is downloaded from the class's own page."""
        taught = [{"id": group.id, "title": group.register.title} for group in await self.of(ids[0])]
        return {"classes.json": json.dumps(taught, indent=2, ensure_ascii=False)} if taught else {}

    async def erase(self, ids: Sequence[str]) -> None:
        """Deletes each class that has no other teacher."""
        for group in await self.of(ids[0]):
            if await self._store.players.teachers(group.id) == [ids[0]]:
                await erase_class(self._service, group)


async def replace_key(service: TableService, group: Classroom, caller: str) -> str:
    """Whoever found the old key may have made themselves a teacher with it, so only the caller stays one."""
    key, store = await group.replace_key(), service.store
    for teacher in await store.players.teachers(group.id):
        if teacher != caller:
            await store.players.stop_teaching(group.id, teacher)

    def shut_out(draft: Draft) -> None:
        table, observers = draft.table, (caller, group.register.key_hash)
        if table.observers and table.observers != observers:
            draft.essential = True
            draft.add(AccessSet(observers=observers, barred=table.barred))

    await group.change_every_series(shut_out)
    return key
