"""An immutable list whose versions share storage, so that a move costs no more late in a long game."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Generic, TypeVar

T = TypeVar("T")
_CHUNK = 128


@dataclass(frozen=True, slots=True)
class SharedList(Generic[T]):
    """A change copies one chunk and the tuple of chunks."""

    chunks: tuple[tuple[T, ...], ...] = ()

    def __len__(self) -> int:
        return (len(self.chunks) - 1) * _CHUNK + len(self.chunks[-1]) if self.chunks else 0

    def __getitem__(self, index: int) -> T:
        return self.chunks[index // _CHUNK][index % _CHUNK]

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(self.chunks)

    def appended(self, item: T) -> "SharedList[T]":
        if self.chunks and len(self.chunks[-1]) < _CHUNK:
            return SharedList((*self.chunks[:-1], (*self.chunks[-1], item)))
        return SharedList((*self.chunks, (item,)))

    def replaced(self, index: int, item: T) -> "SharedList[T]":
        chunk, place = divmod(index, _CHUNK)
        items = (*self.chunks[chunk][:place], item, *self.chunks[chunk][place + 1 :])
        return SharedList((*self.chunks[:chunk], items, *self.chunks[chunk + 1 :]))

    def before(self, stop: int, count: int) -> list[T]:
        """Up to `count` items that end just before index `stop`."""
        return [self[index] for index in range(max(0, stop - count), stop)]
