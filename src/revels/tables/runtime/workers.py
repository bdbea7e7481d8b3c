"""Worker threads for slow work, so that it never holds up the event loop.

Each kind of work has a lane of its own, so that one kind cannot starve another. The same work asked for
twice is done once, and work that nobody waits for is dropped.

    review = await lanes.analysis.run(lambda: slow_review(record), key=("review", record), cache=reviews)

Work that takes more than a few milliseconds should call `checkpoint` as it goes.

A pool of processes would cost more than it saves. By `bench/process_pool.py` on Linux, spawning one worker
takes 56 MB and the CPU of 300 checks of a game's record, and receiving a long record's positions from it
stops every table for half as long as the whole check. The short switch interval and the collector's
thresholds would stay in any case, for replaying logs, bots and verdicts.
"""

import asyncio
import contextlib
import os
import threading
from collections.abc import Callable, Coroutine, Hashable, MutableMapping
from dataclasses import dataclass, fields, replace
from typing import Any, NoReturn, Self, TypeVar

from typing_extensions import TypedDict

from revels.tables.errors import OverLimit
from revels.tables.runtime.threads import YieldingThreads

T = TypeVar("T")
CORES = os.cpu_count() or 1

Watch = Callable[[], Coroutine[Any, Any, NoReturn]]
"""Waits for a caller to go away, and then raises."""


class Progress(TypedDict):
    ahead: int
    """How many jobs must finish before this one starts."""
    done: float
    """From 0 to 1."""


class Dropped(BaseException):
    """Ends a job that nobody waits for. Like a task's cancellation, `except Exception` lets it through."""


class _Job:
    future: asyncio.Future[Any]
    waiters = 0
    done = 0.0
    dropped = False


class _Running(threading.local):
    job: _Job | None = None


_running = _Running()


def checkpoint(done: float | None = None) -> None:
    """Ends the calling job if nobody waits for it, and notes its progress. Outside a job it does nothing."""
    if job := _running.job:
        if job.dropped:
            raise Dropped
        if done is not None:
            job.done = done


def _perform(job: _Job, work: Callable[[], T]) -> T:
    _running.job = job
    try:
        return work()
    finally:
        _running.job = None


class WorkerPool:
    def __init__(self, name: str, queue: int, workers: int = max(2, CORES)) -> None:
        self._workers = workers
        self._threads = YieldingThreads(workers, thread_name_prefix=name)
        self._queue = queue
        self._jobs: dict[Hashable, _Job] = {}
        """Those running or waiting, in the order in which they were asked for."""

    @property
    def effort(self) -> float:
        """The share of its usual thought that a job should take, so that the queue drains."""
        return max(0.01, min(1.0, self._workers / max(1, len(self._jobs))) ** 2)

    def progress(self, key: Hashable) -> Progress | None:
        if (job := self._jobs.get(key)) is None:
            return None
        place = list(self._jobs.values()).index(job)
        return {"ahead": max(0, place + 1 - self._workers), "done": round(job.done, 2)}

    async def run(self, work: Callable[[], T], *, key: Hashable = None) -> T:
        """Callers with equal keys share one job. It is dropped when the last of them is cancelled."""
        key = object() if key is None else key
        job = self._jobs.get(key) or self._start(key, work)
        job.waiters += 1
        try:
            result: T = await asyncio.shield(job.future)
            return result
        finally:
            job.waiters -= 1
            if not job.waiters:
                del self._jobs[key]
                job.dropped = True
                job.future.cancel()

    def _start(self, key: Hashable, work: Callable[[], object]) -> _Job:
        if len(self._jobs) >= self._workers + self._queue:
            raise OverLimit("The server is thinking about too much at once. Try again in a moment.")
        job = self._jobs[key] = _Job()
        job.future = asyncio.get_running_loop().run_in_executor(self._threads, _perform, job, work)
        return job

    def close(self) -> None:
        for job in self._jobs.values():
            job.dropped = True
        self._threads.shutdown(wait=False, cancel_futures=True)


@dataclass(frozen=True, slots=True)
class Lane:
    """A pool as one caller uses it."""

    pool: WorkerPool
    watch: Watch | None = None

    @property
    def effort(self) -> float:
        return self.pool.effort

    async def run(
        self, work: Callable[[], T], *, key: Hashable = None, cache: MutableMapping[Any, T] | None = None
    ) -> T:
        """`key` must name everything that the result depends on. `cache` keeps the result under it."""
        if cache is not None and (kept := cache.get(key)) is not None:
            return kept
        result = await self._while_wanted(self.pool.run(work, key=key))
        if cache is not None:
            # A bounded cache refuses a value that is larger than its whole size.
            with contextlib.suppress(ValueError):
                cache[key] = result
        return result

    async def _while_wanted(self, waiting: Coroutine[Any, Any, T]) -> T:
        if self.watch is None:
            return await waiting
        result, gone = asyncio.create_task(waiting), asyncio.create_task(self.watch())
        try:
            await asyncio.wait([result, gone], return_when=asyncio.FIRST_COMPLETED)
            return (result if result.done() else gone).result()
        finally:
            result.cancel()
            gone.cancel()


@dataclass(frozen=True, slots=True)
class Lanes:
    quick: Lane
    """Milliseconds that a player waits for: a verdict, a search, a rehearsal card, a step of a record."""
    hints: Lane
    """A search for one move."""
    uploads: Lane
    """Checking a file that someone sent."""
    bulk: Lane
    """Writing a file from what the server holds."""
    analysis: Lane
    """Seconds of search, such as a review. It leaves one core for the rest."""
    deals: Lane
    """A second or so of search that a player waits for, to pick a deal."""

    @classmethod
    def open(cls) -> Self:
        # Python code runs one thread at a time, so more threads would only slow the event loop.
        workers = {"quick": 2, "hints": max(2, CORES), "uploads": 2, "bulk": 2, "deals": 2}
        workers["analysis"] = max(1, CORES - 1)
        return cls(**{name: Lane(WorkerPool(name, 256, count)) for name, count in workers.items()})

    def _named(self) -> dict[str, Lane]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def watched(self, watch: Watch) -> Self:
        """The same lanes, for a caller who stops waiting when `watch` raises."""
        return replace(self, **{name: Lane(lane.pool, watch) for name, lane in self._named().items()})

    def close(self) -> None:
        for lane in self._named().values():
            lane.pool.close()
