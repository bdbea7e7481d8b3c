"""Worker threads for slow work, so that it never holds up the event loop."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from revels.tables.errors import OverLimit

T = TypeVar("T")


class WorkerPool:
    def __init__(self, name: str, queue: int) -> None:
        self._workers = max(2, os.cpu_count() or 1)
        self._pool = ThreadPoolExecutor(self._workers, thread_name_prefix=name)
        self._queue = queue
        self._pending = 0

    @property
    def effort(self) -> float:
        """The share of its usual thought that a job should take, so that the queue drains."""
        return max(0.01, min(1.0, self._workers / max(1, self._pending)) ** 2)

    async def run(self, work: Callable[[], T]) -> T:
        if self._pending >= self._workers + self._queue:
            raise OverLimit("The server is thinking about too much at once. Try again in a moment.")
        self._pending += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)
        finally:
            self._pending -= 1

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class Lanes:
    """A pool for each kind of slow work, so that one kind cannot starve another."""

    def __init__(self) -> None:
        self.quick = WorkerPool("quick", queue=256)
        """What a player waits for in mid-game: a hint, a verdict, a search."""
        self.bulk = WorkerPool("bulk", queue=256)
        """Work that grows with a file: records, downloads and imports."""
        self.analysis = WorkerPool("analysis", queue=256)
        """Seconds of search, such as a review."""

    def close(self) -> None:
        for lane in (self.quick, self.bulk, self.analysis):
            lane.close()
