"""Says which player a device is, and tells its open connections when that stops being so."""

import asyncio
import contextlib
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from revels.players.labels import device_label
from revels.store import Store, Unavailable
from revels.store.database import UNREACHABLE
from revels.store.players import Device

SEEN_EVERY = 600
"""Seconds between notes of when a device was last used."""
RECHECK_EVERY = 3.0
"""Seconds between looks at the store, which heal a lost notification."""
WAIT_FOR_STORE = 1.0
"""Seconds after which the store's last answer is used instead."""
REMEMBERED = 20_000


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
        self._stale = asyncio.Event()
        self._touching: dict[str, asyncio.Task[None]] = {}

    async def player_of(self, device: str, user_agent: str = "") -> str | None:
        """Always asks the store, so that signing out works at once on every server.

        While the store does not answer, its last answer stands, so that open tables can still be seen.
        """
        answers = self._last_answers
        try:
            async with asyncio.timeout(WAIT_FOR_STORE if device in answers else None):
                row = await self._store.players.device(device)
        except (TimeoutError, Unavailable):
            if device not in self._last_answers:
                raise Unavailable(UNREACHABLE) from None
            return self._last_answers[device]
        if row and time.time() - (row.seen or 0) > SEEN_EVERY and device not in self._touching:
            self._touching[device] = asyncio.create_task(self._touch(row, user_agent))
        player = row.player if row else None
        if answers is self._last_answers:
            self.remember(device, player)
        return player

    def remember(self, device: str, player: str | None) -> None:
        self._last_answers[device] = player
        self._last_answers.move_to_end(device)
        if len(self._last_answers) > REMEMBERED:
            self._last_answers.popitem(last=False)

    async def _touch(self, device: Device, user_agent: str) -> None:
        try:
            with contextlib.suppress(Unavailable):
                await self._store.players.touch(device, device_label(user_agent))
        finally:
            del self._touching[device.id]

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

    def changed_elsewhere(self) -> None:
        self._last_answers = OrderedDict()
        self._stale.set()

    async def changed_here(self) -> None:
        """Once it returns, this server's connections have been told."""
        self._last_answers = OrderedDict()
        await self._recheck()

    async def keep_checking(self) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._stale.wait(), RECHECK_EVERY)
            self._stale.clear()
            with contextlib.suppress(Unavailable):
                await self._recheck()

    async def _recheck(self) -> None:
        watches = list(self._watches)
        owners = await self._store.players.owners(list({watch.device for watch in watches}))
        for watch in watches:
            if owners.get(watch.device) != watch.player and watch in self._watches:
                self._watches.discard(watch)
                watch.changed()
