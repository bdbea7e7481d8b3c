"""What the old database held, and a way to write the new rows."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Row, text

from revels.store.errors import StoreError
from revels.store.migrations.rows.ddl import metadata

Json = dict[str, Any]


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def compact(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def class_of(player: str | None) -> str | None:
    """A pupil's player id was the class's id, a full stop and their own."""
    return (player or "").rpartition(".")[0] or None


class Source:
    """The small tables are read at once, since new ones take their names. Documents are read one by one."""

    def __init__(self, db: Connection) -> None:
        self.db = db
        players = self.rows("SELECT * FROM players")
        self.names: dict[str, str | None] = {row.id: row.name for row in players if not row.merged_into}
        self._merged: dict[str, str] = {row.id: row.merged_into for row in players if row.merged_into}
        self.devices = self.rows("SELECT * FROM devices")
        self.links = self.rows("SELECT * FROM links")
        self.teachers = self.rows("SELECT * FROM teachers")
        self.bookmarks: dict[str, dict[str, int]] = {}
        """By table, and then by player or token."""
        for row in self.rows("SELECT * FROM bookmarks"):
            self.bookmarks.setdefault(row.table_id, {})[row.device] = row.moves
        self.series_of: dict[str, str] = {}
        """By table."""
        self.games: dict[str, list[str]] = {}
        """The tables of each series, in the order of play."""
        for row in self.rows("SELECT id, series FROM tables ORDER BY number"):
            self.series_of[row.id] = row.series
            self.games.setdefault(row.series, []).append(row.id)
        self.players: set[str] = set()
        """Those who have a new row."""

    def rows(self, sql: str, **values: object) -> Sequence[Row[Any]]:
        return self.db.execute(text(sql), values).all()

    def run(self, sql: str, **values: object) -> None:
        self.db.execute(text(sql), values)

    def insert(self, table: str, rows: Iterable[Json]) -> None:
        """The rows all have the same columns."""
        if found := list(rows):
            self.db.execute(metadata.tables[table].insert(), found)

    def player(self, old_id: str) -> str:
        """Whom a player has been merged into, or else themselves."""
        return self._merged.get(old_id, old_id)

    def text(self, kind: str, key: str) -> str | None:
        found = self.rows("SELECT body FROM documents WHERE kind = :kind AND key = :key", kind=kind, key=key)
        return found[0].body if found else None

    def texts(self, kind: str) -> dict[str, str]:
        found = self.rows("SELECT key, body FROM documents WHERE kind = :kind", kind=kind)
        return {row.key: row.body for row in found}

    def keys(self, kind: str) -> list[str]:
        found = self.rows("SELECT key FROM documents WHERE kind = :kind ORDER BY key", kind=kind)
        return [row.key for row in found]

    def document(self, kind: str, key: str) -> Json:
        """Empty if there is none. One that is damaged stops the migration, which would otherwise drop it."""
        if (stored := self.text(kind, key)) is None:
            return {}
        try:
            return {**json.loads(stored)}
        except (ValueError, TypeError):
            raise StoreError(
                f"The database holds a damaged “{kind}”, so it has been left as it is. Restore a backup, "
                f"or give that up with: DELETE FROM documents WHERE kind = '{kind}' AND key = '{key}'"
            ) from None

    def documents(self, kind: str) -> Iterator[tuple[str, Json]]:
        return ((key, self.document(kind, key)) for key in self.keys(kind))

    def belongings(self, kind: str) -> Iterator[tuple[str, list[Json]]]:
        """Each player's document, followed by those that a merge had yet to bring over."""
        keys: dict[str, list[str]] = {}
        for key in sorted(self.keys(kind), key=self._merged.__contains__):
            keys.setdefault(self.player(key), []).append(key)
        for player in keys.keys() & self.players:
            yield player, [self.document(kind, key) for key in keys[player]]
