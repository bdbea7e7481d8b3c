"""All the players of one server: making, merging, signing out, downloading and erasing them."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from revels.players.data import Belongings, PlayerData
from revels.players.identity import Identities
from revels.store import Conflict, Store, Unavailable

log = logging.getLogger("revels.players")
T = TypeVar("T")
RACES = 20
"""How often a document is read again when someone else changes it first."""


class PlayerService:
    """A device is named by the hash of its secret, whether it sends that as a cookie or as a bearer token."""

    def __init__(
        self, store: Store, data: Sequence[PlayerData[Any]], belongings: Sequence[Belongings]
    ) -> None:
        self.identities = Identities(store)
        self._store, self._data, self._belongings = store, data, belongings
        self._tasks: list[asyncio.Task[None]] = []

    def open(self) -> None:
        """Once the store has started."""
        self._store.on_players_changed = self.identities.changed_elsewhere
        self._tasks = [
            asyncio.create_task(work) for work in (self.identities.keep_checking(), self._resume())
        ]

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    # Players and their devices

    async def create(self, name: str | None = None) -> str:
        """A player with no device yet."""
        await self._store.players.create(player := new_player_id(), name)
        return player

    async def create_for(self, device: str, label: str | None) -> str:
        """The player of a device that had none."""
        player = await self._store.players.create_for(device, label, new_player_id())
        self.identities.remember(device, player)
        return player

    async def sign_in(self, device: str, label: str | None, player: str, *, merge: bool) -> None:
        """Makes a device this player's. If it was another's, `merge` makes the two of them one.

        Without `merge` the other player keeps everything, and is only signed out of this device.
        """
        before = await self.identities.player_of(device)
        if before != player:
            if before and merge:
                await self._store.players.begin_merge(before, player)
            await self._store.players.attach(device, label, player)
            await self.identities.changed_here()
        await self.finish_merges(player)

    async def sign_out(self, player: str, devices: Sequence[str], *, revoke_links: bool) -> None:
        await self._store.players.detach(player, devices, revoke_links=revoke_links)
        await self.identities.changed_here()

    # What is kept for them

    async def read(self, player: str | None, data: PlayerData[T]) -> T:
        stored = await self._store.get(data.kind, player) if player else None
        return await asyncio.to_thread(self._parsed, data, stored)

    async def update(self, player: str, data: PlayerData[T], change: Callable[[T], T]) -> T:
        """Stores and returns what `change` gives. It runs off the event loop, and again after a race.

        Nothing is stored for a player who does not exist, such as one who has been erased.
        """
        assert data in self._data, f"Name “{data.kind}” in web/belongings.py, or it would never be merged"

        def changed(stored: tuple[str, int] | None) -> tuple[T, str]:
            value = change(self._parsed(data, stored))
            return value, data.write(value)

        for _ in range(RACES):
            stored = await self._store.get(data.kind, player)
            value, text = await asyncio.to_thread(changed, stored)
            before, revision = stored or (None, 0)
            with contextlib.suppress(Conflict):
                if text != before and (stored or await self._store.players.exists(player)):
                    await self._store.put(data.kind, player, text, revision)
                return value
        raise Conflict

    @staticmethod
    def _parsed(data: PlayerData[T], stored: tuple[str, int] | None) -> T:
        try:
            return data.read(stored[0]) if stored else data.empty()
        except ValueError:
            raise Unavailable(f"Your stored {data.kind} cannot be read, and is untouched.") from None

    async def files(self, player: str) -> dict[str, str]:
        """All that is theirs, by path."""
        files = {}
        for data in self._data:
            if stored := await self._store.get(data.kind, player):
                files[f"{data.kind}.json"] = stored[0]
        ids = await self._store.players.ids(player)
        for belongings in self._belongings:
            files.update(await belongings.files(ids))
        return files

    async def erase(self, player: str) -> None:
        """The player's own row goes last, so that they can ask again if this is cut short."""
        ids = await self._store.players.ids(player)
        for belongings in self._belongings:
            await belongings.erase(ids)
        await self._store.players.erase(ids)
        await self.identities.changed_here()

    # Merging

    async def finish_merges(self, into: str | None = None) -> None:
        for old, new in (await self._store.players.merging(into)).items():
            for belongings in self._belongings:
                await belongings.merge(old, new)
            for data in self._data:
                await self._merge_data(data, old, new)
            await self._store.players.end_merge(old, new)

    async def _merge_data(self, data: PlayerData[T], old: str, new: str) -> None:
        def merged(own: tuple[str, int] | None, other: tuple[str, int]) -> str:
            return (
                data.write(data.merge(self._parsed(data, own), self._parsed(data, other)))
                if own
                else other[0]
            )

        for _ in range(RACES):
            if (other := await self._store.get(data.kind, old)) is None:
                return
            own = await self._store.get(data.kind, new)
            body = await asyncio.to_thread(partial(merged, own, other))
            with contextlib.suppress(Conflict):
                await self._store.players.merge_document(
                    data.kind, (old, other[1]), (new, own[1] if own else 0), body
                )
                return
        raise Conflict

    async def _resume(self) -> None:
        try:
            await self.finish_merges()
        except (Unavailable, Conflict) as error:
            log.warning("Two players are still to be merged, at the next start or sign-in: %s", error)


def new_player_id() -> str:
    return secrets.token_hex(16)
