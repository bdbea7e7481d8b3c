"""A thread with one connection. Whatever queued while it was busy is done in one transaction."""

import asyncio
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from operator import attrgetter
from queue import Empty, SimpleQueue
from typing import Any

from sqlalchemy import Connection

from revels.store.database import UNREACHABLE, Database, execute_raw, first_line
from revels.store.errors import Conflict, Unavailable

log = logging.getLogger("revels.store")

TIMEOUT_SECONDS = 5.0
MAX_BATCH = 256
TURNS_TO_SHOW = 3
"""Turns of the event loop in which a batch's moves reach their sockets. The next batch waits for them:
SQLite and compression let go of the GIL many times a move, and two busy threads would swap it each time."""


@dataclass(slots=True)
class Writing:
    """One job's part of a transaction."""

    db: Connection
    notices: list[str] = field(default_factory=list)
    """What has changed that servers may hold in memory, such as a table's id. None has a space in it."""
    erases: bool = False
    """Whether the file must be cleared of what was removed."""


@dataclass(slots=True)
class Job:
    work: Callable[[Writing], Any]
    future: asyncio.Future[Any]
    due: float
    row: str
    alone: bool
    """Nothing else changes the database while it runs, and an exception undoes it.

    Otherwise it may raise only `Conflict`, before it has changed anything: others share its transaction.
    """
    outcome: Any = None
    done: Writing | None = None


class DatabaseThread:
    def __init__(self, database: Database, *, sender: str | None = None) -> None:
        """`sender` names this server in its notices. A thread without one only reads."""
        self._database = database
        self._sender = sender
        self._writes = writes = sender is not None
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[list[Job] | None] = SimpleQueue()
        self._waiting: deque[Job] = deque()
        self._running: list[Job] = []
        self._timeout_check: asyncio.TimerHandle | None = None
        self._closed = False
        self._connection: Connection | None = None
        self._last_error: str | None = None
        # A server killed just after an erasure leaves its scrubbing to the next.
        self._needs_scrub = writes
        self._next_scrub = 0.0
        self._needs_compacting = writes
        self._thread = threading.Thread(target=self._serve, name="revels-store", daemon=True)
        self._thread.start()

    def run(
        self, work: Callable[[Writing], Any], *, row: str = "", alone: bool = False
    ) -> asyncio.Future[Any]:
        """The work's result, once committed; or `Unavailable` within `TIMEOUT_SECONDS`."""
        future = self._loop.create_future()
        if self._closed:
            future.set_exception(Unavailable("The server is restarting. Try again in a moment."))
            return future
        if not self._waiting and not self._running:
            # Whatever else arrives in this turn of the loop joins the batch.
            self._loop.call_soon(self._dispatch)
        self._waiting.append(Job(work, future, self._loop.time() + TIMEOUT_SECONDS, row, alone))
        if self._timeout_check is None:
            self._timeout_check = self._loop.call_later(TIMEOUT_SECONDS, self._expire)
        return future

    async def close(self) -> None:
        """Finishes what was asked for first."""
        self._closed = True
        if unfinished := [job.future for job in (*self._running, *self._waiting)]:
            await asyncio.wait(unfinished)
        if self._timeout_check:
            self._timeout_check.cancel()
        self._queue.put(None)
        await asyncio.to_thread(self._thread.join, TIMEOUT_SECONDS)

    def _dispatch(self) -> None:
        if self._waiting and not self._running:
            size = min(len(self._waiting), MAX_BATCH) if self._writes else 1
            self._running = [self._waiting.popleft() for _ in range(size)]
            self._queue.put(self._running)

    def _deliver(self) -> None:
        finished, self._running = self._running, []
        for job in finished:
            if job.future.done():
                continue
            if isinstance(job.outcome, Exception):
                job.future.set_exception(job.outcome)
            else:
                job.future.set_result(job.outcome)
        self._dispatch_after(TURNS_TO_SHOW if self._writes else 0)

    def _dispatch_after(self, turns: int) -> None:
        if turns:
            self._loop.call_soon(self._dispatch_after, turns - 1)
        else:
            self._dispatch()

    def _expire(self) -> None:
        now = self._loop.time()
        stuck = bool(self._running) and self._running[0].due <= now
        late = list(self._running) if stuck else []
        while self._waiting and self._waiting[0].due <= now:
            late.append(self._waiting.popleft())
        for job in late:
            if not job.future.done():
                job.future.set_exception(Unavailable(UNREACHABLE))
        # Only once the jobs are refused, or the thread could wake and try them again.
        if stuck and (connection := self._connection):
            self._database.interrupt(connection)
        busy = self._running or self._waiting
        self._timeout_check = self._loop.call_later(0.25, self._expire) if busy else None

    # The rest runs on the database thread.

    def _serve(self) -> None:
        while True:
            try:
                batch = self._queue.get(timeout=1 if self._needs_scrub or self._needs_compacting else None)
            except Empty:
                self._compact(lambda: not self._queue.empty())
                self._scrub()
                continue
            if batch is None:
                break
            # Every server locks rows in the same order, so none can deadlock with another.
            self._run_batch(sorted(batch, key=attrgetter("row")))
            if erased := any(job.done and job.done.erases for job in batch):
                self._needs_compacting = True
                self._compact(None)
            if erased or (self._needs_scrub and time.monotonic() > self._next_scrub):
                self._scrub()
            try:
                self._loop.call_soon_threadsafe(self._deliver)
            except RuntimeError:  # The loop has closed.
                break
        if self._needs_compacting:
            self._compact(lambda: False)
            self._scrub()
        self._disconnect()

    def _run_batch(self, batch: list[Job]) -> None:
        fresh = self._connection is None
        committing = False
        try:
            connection = self._connect()
            alone = any(job.alone for job in batch)
            if self._writes:
                execute_raw(connection, self._database.begin_alone if alone else self._database.begin)
            elif alone:
                execute_raw(connection, self._database.snapshot)
            for job in batch:
                self._run_job(connection, job)
            if any(job.done and job.done.erases for job in batch):
                self._database.note_erasure(connection)
            if notices := [
                f"{self._sender} {each}"
                for job in batch
                if job.done
                for each in dict.fromkeys(job.done.notices)
            ]:
                self._database.notify(connection, notices)
            if self._writes or alone:
                committing = self._writes
                execute_raw(connection, "COMMIT")
        except Exception as error:
            connected = self._connection is not None
            self._disconnect()
            for job in batch:
                job.done = None
            # Before the commit nothing is stored, so it is safe to try again: on a new connection, in
            # case the old one had died unnoticed, and apart, in case one job's fault failed the others.
            if connected and not committing and (len(batch) > 1 or not fresh):
                for job in batch:
                    if job.future.done():
                        job.outcome = Unavailable(UNREACHABLE)
                    else:
                        self._run_batch([job])
            else:
                for job in batch:
                    job.outcome = self._failure(error)
        else:
            if self._last_error:
                self._last_error = None
                log.info("The database is working again.")

    def _run_job(self, connection: Connection, job: Job) -> None:
        # Connecting may have taken so long that the job has been refused.
        if job.future.done():
            job.outcome = Unavailable(UNREACHABLE)
            return
        if undoable := job.alone and self._writes:
            execute_raw(connection, "SAVEPOINT job")
        try:
            job.outcome, job.done = job.work(writing := Writing(connection)), writing
        except Exception as error:
            if isinstance(error, self._database.errors) or not (job.alone or isinstance(error, Conflict)):
                raise
            job.outcome = error
            if undoable:
                execute_raw(connection, "ROLLBACK TO job")
        if undoable:
            execute_raw(connection, "RELEASE job")

    def _failure(self, error: Exception) -> Exception:
        if not isinstance(error, self._database.errors):
            return error
        if (message := first_line(error)) != self._last_error:
            self._last_error = message
            log.error("The database %s failed: %s.", self._database.name, message)
        return Unavailable(self._database.explain(error))

    def _compact(self, wanted: Callable[[], bool] | None) -> None:
        if self._needs_compacting:
            # After a failure, such as a full disk, it is not tried again.
            self._needs_compacting = False
            with suppress(*self._database.errors):
                self._needs_compacting = not self._database.compact(self._connect(), wanted)

    def _scrub(self) -> None:
        self._needs_scrub = True
        self._next_scrub = time.monotonic() + 1
        with suppress(*self._database.errors):
            self._needs_scrub = not self._database.scrub(self._connect())

    def _connect(self) -> Connection:
        if self._connection is None:
            self._connection = self._database.engine.connect()
        return self._connection

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            # Closing the driver's connection rolls back, without waiting for a database that may be gone.
            connection.invalidate()
            connection.close()
