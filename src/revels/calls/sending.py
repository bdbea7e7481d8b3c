"""Sends the calls that have fallen due. Every server does, and each call is claimed before it is sent."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import httpx
from sqlalchemy import Connection, Row, Update, delete, select, update

from revels.bots.writer import proxy_for
from revels.calls import chat, push
from revels.calls.certificates import trusted_certificates
from revels.calls.hosts import Hosts
from revels.calls.timing import Step, next_step
from revels.store import Unavailable, Writing
from revels.store.schema import calls, credentials, recipients, tables
from revels.tables.errors import TableError
from revels.tables.model.table import Table
from revels.tables.runtime.service import TableService

log = logging.getLogger("revels.calls")

POLL_SECONDS = 1.0
AT_ONCE = 100
ANSWER_SECONDS = 10
RETRY_SECONDS = (5, 60, 600, 3600)
RECONNECT_SECONDS = 10
"""After a start, how long the players of a live game may take to be seen looking again."""
GONE = (404, 410)

SOONEST = (
    select(calls, recipients.c.url, recipients.c.site, recipients.c.device_keys, credentials.c.player)
    .select_from(calls.join(recipients).outerjoin(credentials))
    .where(calls.c.due.is_not(None))
    .order_by(calls.c.due)
    .limit(AT_ONCE)
)


@dataclass
class Bundle:
    """One recipient's rows at one table, which make one message at most. A new round is a bundle apart."""

    table: Table | None
    steps: list[tuple[Row[Any], Step]]

    @property
    def called(self) -> list[tuple[Row[Any], Step]]:
        return [(row, step) for row, step in self.steps if step.reason]


def _same_turn(row: Row[Any]) -> Update:
    return update(calls).filter_by(
        table_id=row.table_id, recipient=row.recipient, seat=row.seat, kind=row.kind, began=row.began
    )


def _claim(bundles: list[Bundle], writing: Writing) -> list[Bundle]:
    """Stores the steps, and gives those that are ours: no move and no other server came first."""
    db, claimed = writing.db, []
    for bundle in bundles:
        table = bundle.table
        if table is None or db.scalar(select(tables.c.version).filter_by(id=table.id)) == table.version:
            ours = []
            for row, step in bundle.steps:
                unchanged = _same_turn(row).filter_by(stage=row.stage, due=row.due)
                if db.execute(unchanged.values(stage=step.stage, due=step.due)).rowcount:
                    ours.append((row, step))
            claimed.append(Bundle(table, ours))
    return claimed


def _put_back(bundle: Bundle, writing: Writing) -> None:
    for row, _ in bundle.called:
        if row.tries < len(RETRY_SECONDS):
            due = time.time() + RETRY_SECONDS[row.tries]
            writing.db.execute(_same_turn(row).values(stage=row.stage, due=due, tries=row.tries + 1))


def _soonest(db: Connection) -> Sequence[Row[Any]]:
    return db.execute(SOONEST).all()


class Sender:
    def __init__(
        self,
        service: TableService,
        hosts: Hosts,
        spend: Callable[[str, str], float],
        site: Callable[[], str | None],
    ) -> None:
        """Given an address and its host, `spend` gives the seconds until their rates allow a call, or 0.

        `site` gives the server's public address, if it has one just now.
        """
        self._site = site
        self._service, self._store, self._hosts, self._spend = service, service.store, hosts, spend
        self._stopping = asyncio.Event()
        self._sending: set[asyncio.Task[None]] = set()
        self._transports: dict[str | None, httpx.AsyncHTTPTransport] = {}
        self._failing: set[str] = set()

    def start(self) -> None:
        self._running = asyncio.create_task(self._run())

    async def close(self) -> None:
        """What has been claimed is sent first, or a restart would lose it."""
        self._stopping.set()
        await self._running
        await asyncio.gather(*self._sending)
        for transport in self._transports.values():
            await transport.aclose()

    async def _run(self) -> None:
        while not self._stopping.is_set():
            pause = POLL_SECONDS
            try:
                pause = min(pause, await self._send_due())
            except Unavailable:
                pass
            except Exception:
                log.exception("Calls could not be sent.")
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), max(pause, 0.05))

    async def _send_due(self) -> float:
        """Gives the seconds until the next."""
        rows, now = await self._store.query(_soonest), time.time()
        due = defaultdict(list)
        for row in rows:
            if row.due <= now:
                due[row.table_id, row.recipient, row.kind == "round"].append(row)
        if not due:
            return float(rows[0].due - now) if rows else POLL_SECONDS
        bundles = [await self._decide(own) for own in due.values()]
        for bundle in await self._store.write(partial(_claim, bundles)):
            if bundle.called:
                self._sending.add(task := asyncio.create_task(self._send(bundle)))
                task.add_done_callback(self._sending.discard)
        return 0 if len(rows) == AT_ONCE else POLL_SECONDS / 4

    async def _decide(self, rows: list[Row[Any]]) -> Bundle:
        first, service, table = rows[0], self._service, None
        if host := self._hosts.allow(first.url, push=first.device_keys is not None):
            with suppress(TableError):
                table = await service.table(first.table_id)
        if not host or table is None:
            return Bundle(None, [(row, Step(row.stage)) for row in rows])
        now, looking = time.time(), service.presence.looking(table.id)
        steps = [
            next_step(row, table, looking=row.seat in looking, now=now, up_since=service.up_since)
            for row in rows
        ]
        if any(step.reason for step in steps):
            cut_off = (
                table.settings.meeting != "post" and table.started and table.started.at < service.up_since
            )
            settling = service.up_since + RECONNECT_SECONDS - now if cut_off else 0
            if wait := max(settling, 0) or self._spend(first.url, host):
                steps = [Step(row.stage, now + wait) for row in rows]
        return Bundle(table, list(zip(rows, steps, strict=True)))

    async def _send(self, bundle: Bundle) -> None:
        first = bundle.steps[0][0]
        host = httpx.URL(first.url).host
        with suppress(Unavailable):
            try:
                status = await self._post(bundle)
            except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, Unavailable):
                self._note_failure(host, "it cannot be reached")
                await self._store.write(partial(_put_back, bundle))
            except (httpx.HTTPError, TimeoutError):
                # It may have arrived, so it is not sent again.
                self._note_failure(host, "it did not answer")
            else:
                if status in GONE:
                    gone = delete(recipients).filter_by(id=first.recipient)
                    await self._store.write(lambda writing: writing.db.execute(gone).close())
                elif status < 300:
                    self._failing.discard(host)
                else:
                    self._note_failure(host, f"it answered {status}")
                    if status == 429 or status >= 500:
                        await self._store.write(partial(_put_back, bundle))

    async def _post(self, bundle: Bundle) -> int:
        first, table = bundle.steps[0][0], bundle.table
        assert table
        called = [(row.seat, step.reason) for row, step in bundle.called if step.reason]
        if first.device_keys is None:
            request = chat.request(first.url, self._site() or first.site, table, called)
        else:
            keys, reasons = await self._store.query(push.stored_keys) or {}, [each for _, each in called]
            request = await asyncio.to_thread(
                push.request, keys, first.url, first.device_keys, first.site, table, reasons
            )
        request.headers["User-Agent"] = "Revels"
        request.extensions["timeout"] = httpx.Timeout(None, connect=ANSWER_SECONDS / 2).as_dict()
        transport = await self._transport(first.url)
        # A bare transport follows no redirect and keeps no cookie. The reply's body is never read.
        async with asyncio.timeout(ANSWER_SECONDS):
            reply = await transport.handle_async_request(request)
            await reply.aclose()
        return reply.status_code

    async def _transport(self, address: str) -> httpx.AsyncHTTPTransport:
        if (proxy := await asyncio.to_thread(proxy_for, address)) not in self._transports:
            trusted, limits = (
                await asyncio.to_thread(trusted_certificates),
                httpx.Limits(max_connections=None),
            )
            self._transports.setdefault(proxy, httpx.AsyncHTTPTransport(trusted, proxy=proxy, limits=limits))
        return self._transports[proxy]

    def _note_failure(self, host: str, why: str) -> None:
        """Once until it works again. The rest of the address is a secret."""
        if host not in self._failing and len(self._failing) < AT_ONCE:
            self._failing.add(host)
            log.warning("A call through %s failed: %s.", host, why)
