"""The rows that say who a device is. Devices and links are named by the hashes of their secrets."""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    Executable,
    bindparam,
    delete,
    func,
    insert,
    literal,
    select,
    update,
)

from revels.store.database import Database, execute_raw
from revels.store.errors import Conflict
from revels.store.group_commit import DatabaseThread
from revels.store.schema import bookmarks, devices, documents, holders, links, players, teachers

LINKS_KEPT = 50
DEVICES_IN_A_QUERY = 500


class Device(NamedTuple):
    id: str
    player: str
    label: str | None
    added: float
    seen: float | None


class PlayerStore:
    """`Store.players`. A write that finds its player gone raises `Conflict`.

    `notice` is sent to the other servers whenever a device stops being the player that it was.
    """

    def __init__(
        self, database: Database, reader: DatabaseThread, writer: DatabaseThread, notice: str
    ) -> None:
        self._database, self._reader, self._writer, self._notice = database, reader, writer, notice
        self._device = database.compile(select(devices).where(devices.c.id == bindparam("id")))

    # Devices

    async def device(self, device: str) -> Device | None:
        rows = await self._reader.run(lambda c: execute_raw(c, self._device, {"id": device}).fetchall())
        return Device(*rows[0]) if rows else None

    async def devices(self, player: str) -> list[Device]:
        own = select(devices).where(devices.c.player == player).order_by(devices.c.added)
        return [Device(*row) for row in await self._rows(own)]

    async def owners(self, device_ids: Sequence[str]) -> dict[str, str]:
        """The player of each of these devices that has one."""
        found: dict[str, str] = {}
        for start in range(0, len(device_ids), DEVICES_IN_A_QUERY):
            some = devices.c.id.in_(device_ids[start : start + DEVICES_IN_A_QUERY])
            found.update(await self._rows(select(devices.c.id, devices.c.player).where(some)))
        return found

    async def create(self, player: str, name: str | None) -> None:
        await self._write(player, insert(players).values(id=player, name=name))

    async def create_for(self, device: str, label: str | None, player: str) -> str:
        """Makes `player` for a device, unless another request has just made it one. Gives its player."""

        def work(connection: Connection) -> str:
            connection.execute(insert(players).values(id=player))
            connection.execute(self._database.insert_new(devices), _device_row(device, player, label))
            owner: str = connection.execute(
                select(devices.c.player).where(devices.c.id == device)
            ).scalar_one()
            if owner != player:
                connection.execute(delete(players).where(players.c.id == player))
            return owner

        owner: str = await self._writer.run(work, f"device {device}")
        return owner

    async def attach(self, device: str, label: str | None, player: str) -> None:
        """The device is now this player's, whoever had it before."""

        def work(connection: Connection) -> None:
            _lock(connection, player)
            connection.execute(delete(devices).where(devices.c.id == device))
            connection.execute(self._database.insert_new(devices), _device_row(device, player, label))

        await self._run(player, work, announce=True)

    async def touch(self, device: Device, label: str | None) -> None:
        seen = update(devices).where(devices.c.id == device.id)
        await self._write(device.player, seen.values(seen=time.time(), label=device.label or label))

    async def detach(self, player: str, device_ids: Sequence[str], *, revoke_links: bool) -> None:
        def work(connection: Connection) -> None:
            for device in device_ids:
                connection.execute(delete(devices).where(devices.c.player == player, devices.c.id == device))
            if revoke_links:
                connection.execute(delete(links).where(links.c.player == player))

        await self._run(player, work, announce=True)

    # Names and links

    async def exists(self, player: str) -> bool:
        return bool(await self._rows(select(players.c.id).filter_by(id=player, merged_into=None)))

    async def name(self, player: str) -> str | None:
        rows = await self._rows(select(players.c.name).where(players.c.id == player))
        return rows[0].name if rows else None

    async def rename(self, player: str, name: str) -> None:
        await self._write(player, update(players).where(players.c.id == player).values(name=name))

    async def add_link(self, player: str, link: str) -> None:
        own = links.c.player == player
        latest = select(links.c.id).where(own).order_by(links.c.made.desc()).limit(LINKS_KEPT)

        def work(connection: Connection) -> None:
            _lock(connection, player)
            connection.execute(insert(links).values(id=link, player=player, made=time.time()))
            connection.execute(delete(links).where(own, links.c.id.not_in(latest)))

        await self._run(player, work)

    async def linked(self, link: str) -> str | None:
        rows = await self._rows(select(links.c.player).where(links.c.id == link))
        return rows[0].player if rows else None

    # Merging and erasing

    async def begin_merge(self, old: str, new: str) -> None:
        """Moves the devices, links and classes, and the name if `new` has none."""

        def work(connection: Connection) -> None:
            names = {player: _lock(connection, player) for player in sorted([old, new])}
            connection.execute(
                update(players).where(players.c.id == new).values(name=names[new] or names[old])
            )
            connection.execute(update(players).filter_by(merged_into=old).values(merged_into=new))
            connection.execute(
                update(players).filter_by(id=old).values(name=None, merged_into=new, merging=True)
            )
            for table in (devices, links):
                connection.execute(update(table).where(table.c.player == old).values(player=new))
            taught = select(teachers.c.class_id, literal(new)).where(teachers.c.player == old)
            connection.execute(
                self._database.insert_new(teachers).from_select(["class_id", "player"], taught)
            )
            connection.execute(delete(teachers).where(teachers.c.player == old))

        await self._run(min(old, new), work, announce=True)

    async def merging(self, into: str | None = None) -> dict[str, str]:
        """The merges that have begun and not ended: each old player, and the one it is becoming."""
        wanted = players.c.merged_into.is_not(None) if into is None else players.c.merged_into == into
        return dict(
            await self._rows(select(players.c.id, players.c.merged_into).where(wanted, players.c.merging))
        )

    async def ids(self, player: str) -> list[str]:
        """A player's id, and then those of the players who were merged into them."""
        return [
            player,
            *(row.id for row in await self._rows(select(players.c.id).filter_by(merged_into=player))),
        ]

    async def merge_document(self, kind: str, old: tuple[str, int], new: tuple[str, int], body: str) -> None:
        """Replaces two players' documents, each named with the revision read, by one for `new`."""

        def work(connection: Connection) -> None:
            both = (documents.c.kind == kind) & documents.c.key.in_([old[0], new[0]])
            found = connection.execute(
                select(documents.c.key, documents.c.revision).where(both).with_for_update()
            )
            if {tuple(row) for row in found} != {read for read in (old, new) if read[1]}:
                raise Conflict
            connection.execute(delete(documents).where(both))
            connection.execute(
                insert(documents).values(kind=kind, key=new[0], revision=new[1] + 1, body=body)
            )

        await self._writer.run(work, f"{kind} {new[0]}")

    async def end_merge(self, old: str, new: str) -> None:
        def work(connection: Connection) -> None:
            marks = select(bookmarks.c.table_id, literal(new), bookmarks.c.moves).where(
                bookmarks.c.device == old
            )
            columns = ["table_id", "device", "moves"]
            connection.execute(self._database.insert_new(bookmarks).from_select(columns, marks))
            connection.execute(delete(bookmarks).where(bookmarks.c.device == old))
            connection.execute(update(players).filter_by(id=old).values(merging=None))

        await self._run(old, work)

    async def erase(self, ids: Sequence[str]) -> None:
        """With every document that is keyed by one of the player's ids."""

        def work(connection: Connection) -> None:
            for column in (documents.c.key, bookmarks.c.device, holders.c.device, players.c.id):
                connection.execute(delete(column.table).where(column.in_(ids)))

        await self._run(ids[0], work, announce=True, erases=True)

    async def erase_family(self, head: str, pointer_kind: str) -> None:
        """Erases the players and documents whose id is `head`, or starts with it and a full stop.

        So too each document of `pointer_kind` whose body is such an id.
        """

        def in_family(column: Column[str]) -> ColumnElement[bool]:
            return (column == head) | (func.substr(column, 1, len(head) + 1) == f"{head}.")

        def work(connection: Connection) -> None:
            connection.execute(
                delete(documents).where(documents.c.kind == pointer_kind, in_family(documents.c.body))
            )
            for column in (documents.c.key, bookmarks.c.device, holders.c.device, players.c.id):
                connection.execute(delete(column.table).where(in_family(column)))

        await self._run(head, work, announce=True, erases=True)

    # Classes

    async def teach(self, player: str, class_id: str) -> None:
        def work(connection: Connection) -> None:
            _lock(connection, player)
            connection.execute(self._database.insert_new(teachers).values(class_id=class_id, player=player))

        await self._run(player, work)

    async def stop_teaching(self, class_id: str, player: str | None = None) -> None:
        """With no player, for all of the class's teachers."""
        rows = delete(teachers).where(teachers.c.class_id == class_id)
        await self._write(player or "", rows.where(teachers.c.player == player) if player else rows)

    async def classes(self, player: str) -> list[str]:
        return [
            row[0] for row in await self._rows(select(teachers.c.class_id).where(teachers.c.player == player))
        ]

    async def teachers(self, class_id: str) -> list[str]:
        rows = await self._rows(select(teachers.c.player).where(teachers.c.class_id == class_id))
        return [row[0] for row in rows]

    async def _rows(self, statement: Executable) -> list[Any]:
        rows: list[Any] = await self._reader.run(lambda connection: connection.execute(statement).all())
        return rows

    async def _write(self, player: str, statement: Executable) -> None:
        await self._run(player, lambda connection: connection.execute(statement).close())

    async def _run(
        self, player: str, work: Callable[[Connection], None], *, announce: bool = False, erases: bool = False
    ) -> None:
        await self._writer.run(work, f"player {player}", self._notice if announce else None, erases)


def _device_row(device: str, player: str, label: str | None) -> dict[str, object]:
    now = time.time()
    return Device(device, player, label, now, now)._asdict()


def _lock(connection: Connection, player: str) -> str | None:
    """Holds a player's row until the commit, and gives their name."""
    row = connection.execute(select(players).where(players.c.id == player).with_for_update()).first()
    if row is None or row.merged_into:
        raise Conflict
    name: str | None = row.name
    return name
