"""A list that states share, so that a late move in a long game copies no more than an early one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Generic, TypeVar

T = TypeVar("T")
_LEAF = 128


@dataclass(frozen=True, slots=True)
class Scroll(Generic[T]):
    """Immutable. A change copies one leaf and the spine, and shares every other leaf."""

    leaves: tuple[tuple[T, ...], ...] = ()

    def __len__(self) -> int:
        return (len(self.leaves) - 1) * _LEAF + len(self.leaves[-1]) if self.leaves else 0

    def __getitem__(self, index: int) -> T:
        return self.leaves[index // _LEAF][index % _LEAF]

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(self.leaves)

    def appended(self, item: T) -> "Scroll[T]":
        if self.leaves and len(self.leaves[-1]) < _LEAF:
            return Scroll((*self.leaves[:-1], (*self.leaves[-1], item)))
        return Scroll((*self.leaves, (item,)))

    def replaced(self, index: int, item: T) -> "Scroll[T]":
        leaf, place = divmod(index, _LEAF)
        items = (*self.leaves[leaf][:place], item, *self.leaves[leaf][place + 1 :])
        return Scroll((*self.leaves[:leaf], items, *self.leaves[leaf + 1 :]))

    def before(self, stop: int, count: int) -> list[T]:
        """Up to `count` items that end just before index `stop`."""
        return [self[index] for index in range(max(0, stop - count), stop)]
