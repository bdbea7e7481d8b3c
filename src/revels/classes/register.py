"""A class's own document, and making a class."""

import time
from typing import Literal

from revels.classes.lesson import Lesson, LessonId, Plan, link
from revels.games.contract import Model
from revels.tables.model.keys import hashed, new_secret, new_table_id
from revels.tables.runtime.service import TableService

KIND = "class"


class StoredClass(Model):
    """Its plan, tables and lock are those of its current lesson."""

    format: Literal[1] = 1
    key_hash: str
    title: str
    plan: Plan
    tables: tuple[str, ...]
    """The series at each table."""
    locked: bool = False
    """Whether the teacher last locked all the tables, so that one added later is locked too."""
    lesson: Lesson = Lesson()
    lessons: int = 1
    """How many it has had."""


async def create_class(
    service: TableService, title: str, plan: Plan, count: int, last_act: int = 5
) -> tuple[str, str]:
    """Makes a class and all its tables, or none. Gives its id and its key, which is never stored."""
    class_id, key, number = new_table_id(), new_secret(), min(count, 1)
    lesson = Lesson(number=number, began=time.time(), last_act=last_act)
    made: list[str] = []
    try:
        for _ in range(count):
            made.append(await service.create(plan.table()))
        await link(service.store, LessonId(class_id, number), made)
        register = StoredClass(
            key_hash=hashed(key), title=title, plan=plan, tables=tuple(made), lesson=lesson, lessons=number
        )
        await service.store.put(KIND, class_id, register.model_dump_json(), 0)
    except Exception:
        # Only the class's key could ever delete them.
        await service.delete(*made)
        raise
    return class_id, key
