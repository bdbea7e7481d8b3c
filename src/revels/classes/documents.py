"""A JSON document that belongs to a class or to one of its pupils.

Its key says whose it is, and so when it is erased (`erasing.py`): the class's id or the pupil's player id,
alone or followed by a full stop and anything else.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from revels.store import Conflict, Store, Unavailable

M = TypeVar("M", bound=BaseModel)
RACES = 100
"""How often a document is read again when someone changes it first. A whole class may write at once."""


@dataclass(frozen=True)
class ClassDocument(Generic[M]):
    kind: str
    model: type[M]
    """Its every field has a default."""

    async def read(self, store: Store, key: str) -> M:
        return self._parsed(await store.get(self.kind, key))

    async def update(self, store: Store, key: str, change: Callable[[M], M]) -> M:
        """Stores and returns what `change` gives. It is asked again after a race."""
        for _ in range(RACES):
            stored = await store.get(self.kind, key)
            before = self._parsed(stored)
            with suppress(Conflict):
                if (after := change(before)) != before:
                    await store.put(self.kind, key, after.model_dump_json(), stored[1] if stored else 0)
                return after
        raise Conflict

    def _parsed(self, stored: tuple[str, int] | None) -> M:
        try:
            return self.model.model_validate_json(stored[0]) if stored else self.model()
        except ValidationError:
            raise Unavailable(
                f"This class’s {self.kind} is damaged, or a newer Revels wrote it. It is untouched."
            ) from None
