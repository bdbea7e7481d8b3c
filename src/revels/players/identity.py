"""Says which player a device is, and tells its open connections when that stops being so."""

import asyncio
import contextlib
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, func, select, update

from revels.players.credentials import SIGNED_OUT
from revels.players.labels import device_label
from revels.store import Store, Unavailable
from revels.store.database import UNREACHABLE
from revels.store.schema import credentials

SEEN_EVERY = 600
"""Seconds between notes of when a device was last used."""
RECHECK_EVERY = 3.0
"""Seconds between looks at the store, which heal a lost notification."""
WAIT_FOR_STORE = 1.0
"""Seconds after which the store's last answer is used instead."""
REMEMBERED = 20_000
DEVICES_IN_A_QUERY = 500


@dataclass(frozen=True, eq=False, slots=True)
class _Watch:
    device: str
    player: str
    changed: Callable[[], None]


class Identities:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._last_answers: OrderedDict[str, str | None] = OrderedDict()
        self._watches: set[_Watch] = set()
        self._touching: dict[str, asyncio.Task[None]] = {}
        own = select(credentials.c.player, credentials.c.seen).where(credentials.c.id == bindparam("id"))
        self._device = store.compile(own.where(credentials.c.kind == bindparam("kind")))
        store.listeners.append(self._on_notice)

    async def player_of(self, device: str, user_agent: str = "") -> str | None:
        """Always asks the store, so that signing out works at once on every server.

        While the store does not answer, its last answer stands, so that open tables can still be seen.
        """
        answers = self._last_answers
        try:
            async with asyncio.timeout(WAIT_FOR_STORE if device in answers else None):
                rows = await self._store.look_up(self._device, id=device, kind="device")
        except (TimeoutError, Unavailable):
            if device not in self._last_answers:
                raise Unavailable(UNREACHABLE) from None
            return self._last_answers[device]
        player: str | None = rows[0][0] if rows else None
        if rows and time.time() - (rows[0][1] or 0) > SEEN_EVERY and device not in self._touching:
            self._touching[device] = asyncio.create_task(self._touch(device, user_agent))
        if answers is self._last_answers:
            self.remember(device, player)
        return player

    def remember(self, device: str, player: str | None) -> None:
        self._last_answers[device] = player
        self._last_answers.move_to_end(device)
        if len(self._last_answers) > REMEMBERED:
            self._last_answers.popitem(last=False)

    async def _touch(self, device: str, user_agent: str) -> None:
        label = func.coalesce(credentials.c.label, device_label(user_agent))
        seen = update(credentials).filter_by(id=device).values(seen=time.time(), label=label)
        try:
            with contextlib.suppress(Unavailable):
                await self._store.write(lambda writing: writing.db.execute(seen).close())
        finally:
            del self._touching[device]

    @contextlib.contextmanager
    def watching(self, device: str | None, player: str | None, changed: Callable[[], None]) -> Iterator[None]:
        """Calls `changed` if the device stops being that player."""
        if device is None or player is None:
            yield
            return
        self._watches.add(watch := _Watch(device, player, changed))
        try:
            yield
        finally:
            self._watches.discard(watch)

    async def _on_notice(self, notice: str) -> None:
        if notice == SIGNED_OUT:
            self._last_answers = OrderedDict()
            await self._recheck()

    async def keep_checking(self) -> None:
        while True:
            await asyncio.sleep(RECHECK_EVERY)
            with contextlib.suppress(Unavailable):
                await self._recheck()

    async def _recheck(self) -> None:
        watches = list(self._watches)
        devices = list({watch.device for watch in watches})

        def read(db: Connection) -> dict[str, str]:
            found: dict[str, str] = {}
            for start in range(0, len(devices), DEVICES_IN_A_QUERY):
                some = credentials.c.id.in_(devices[start : start + DEVICES_IN_A_QUERY])
                found.update(db.execute(select(credentials.c.id, credentials.c.player).where(some)).all())
            return found

        owners = await self._store.query(read) if devices else {}
        for watch in watches:
            if owners.get(watch.device) != watch.player and watch in self._watches:
                self._watches.discard(watch)
                watch.changed()
