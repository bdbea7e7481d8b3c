"""The two ways to keep something for a player. Each is named in `web/belongings.py`.

    class Streak(BaseModel):
        days: frozenset[date] = frozenset()

    STREAK = PlayerData.of("streak", Streak, merge=lambda a, b: Streak(days=a.days | b.days))

    await players.update(player, STREAK, lambda streak: Streak(days=streak.days | {today}))
    await players.read(player, STREAK)

It is then merged, downloaded and erased with the player.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from pydantic import BaseModel

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)


@dataclass(frozen=True)
class PlayerData(Generic[T]):
    """One JSON document for each player, stored under `kind` and downloaded as `KIND.json`.

    It outlives releases, so `read` must go on reading whatever `write` has ever written.
    """

    kind: str
    empty: Callable[[], T]
    read: Callable[[str], T]
    """Raises `ValueError` for text that it cannot read."""
    write: Callable[[T], str]
    merge: Callable[[T, T], T]
    """For two players who turn out to be one: the data of the one whose link was opened, then the other's."""

    @staticmethod
    def of(kind: str, model: type[M], merge: Callable[[M, M], M]) -> "PlayerData[M]":
        """For a model whose every field has a default."""
        return PlayerData(kind, model, model.model_validate_json, model.model_dump_json, merge)


class Belongings(Protocol):
    """What is a player's but is stored with other people's, as seats are.

    `merge` and `erase` may be cut short and called again, and then finish the job.
    `ids` are the player's id, and then those of the players who were merged into them.
    """

    async def merge(self, old: str, new: str) -> None: ...

    async def files(self, ids: Sequence[str]) -> Mapping[str, str]:
        """What to put in the player's download, by path."""

    async def erase(self, ids: Sequence[str]) -> None: ...
