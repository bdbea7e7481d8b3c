"""Series and summaries.

Until now a rematch was only a pointer from one table to the next. Each chain of them becomes a series,
and its latest game takes over what the group shares. Summaries are left empty, to be made when first read.
Logs are handled as plain JSON, so that this goes on meaning the same whatever the code comes to be.
"""

import json
from collections.abc import Iterator
from typing import Any

from alembic import op
from sqlalchemy import Column, Connection, Double, ForeignKey, Integer, Text, text

revision = "0002"
down_revision = "0001"

RECENT_TALK = 20
Json = dict[str, Any]


def upgrade() -> None:
    op.create_table(
        "series",
        Column("id", Text, primary_key=True),
        Column("latest", Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("series_by_latest", "series", ["latest"])
    op.create_table(
        "summaries",
        Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        Column("body", Text, nullable=False),
        Column("due", Double),
    )
    pending = text("due IS NOT NULL")
    op.create_index("summaries_by_due", "summaries", ["due"], sqlite_where=pending, postgresql_where=pending)
    op.add_column("tables", Column("series", Text, nullable=False, server_default=""))
    op.add_column("tables", Column("number", Integer, nullable=False, server_default="1"))
    op.execute("UPDATE tables SET series = id")
    connection = op.get_bind()
    for chain in _chains(connection):
        _join([Log(connection, table_id) for table_id in chain])
    op.create_index("tables_by_series", "tables", ["series", "number"])
    op.execute(
        "INSERT INTO series SELECT series, id FROM tables t "
        "WHERE number = (SELECT max(number) FROM tables WHERE series = t.series)"
    )
    op.execute("INSERT INTO summaries SELECT id, '', NULL FROM tables")


def _entry(body: str) -> Json | None:
    """None if it is damaged. It is then left as it is, for its table to report."""
    try:
        entry: Json = json.loads(body)
        return entry if all(isinstance(event["event"], str) for event in entry["events"]) else None
    except (ValueError, TypeError, KeyError):
        return None


def _chains(connection: Connection) -> Iterator[list[str]]:
    pointers = text("SELECT table_id, body FROM entries WHERE body LIKE :pattern")
    following = {
        table_id: event.get("table")
        for table_id, body in connection.execute(pointers, {"pattern": '%"event":"rematched"%'})
        for event in (_entry(body) or {"events": []})["events"]
        if event["event"] == "rematched"
    }
    exists = text("SELECT 1 FROM tables WHERE id = :id")
    for first in following.keys() - following.values():
        chain = [first]
        while (after := following.pop(chain[-1], None)) and connection.scalar(exists, {"id": after}):
            chain.append(after)
        yield chain


class Log:
    def __init__(self, connection: Connection, table_id: str) -> None:
        self.connection, self.id = connection, table_id
        rows = self.run("SELECT version, body FROM entries WHERE table_id = :id ORDER BY version")
        self.entries = {version: entry for version, body in rows if (entry := _entry(body))}
        self.version = self.run("SELECT version FROM tables WHERE id = :id").scalar()

    def run(self, sql: str, **values: object) -> Any:
        return self.connection.execute(text(sql), {"id": self.id, **values})

    def events(self, *kinds: str) -> list[Json]:
        return [e for entry in self.entries.values() for e in entry["events"] if e["event"] in kinds]

    def seats(self) -> list[Json]:
        """Those that are held at the end."""
        seats: dict[str, Json] = {}
        for event in self.events("seated", "unseated"):
            if event["event"] == "seated":
                seats[event["seat"]["id"]] = event["seat"]
            else:
                seats.pop(event["seat"], None)
        return [seat for seat in seats.values() if seat.get("tokens")]

    def locked(self) -> bool:
        return any(event["locked"] for event in self.events("lock")[-1:])

    def rewrite(self, version: int) -> None:
        sql = "UPDATE entries SET body = :body WHERE table_id = :id AND version = :version"
        self.run(sql, version=version, body=_stored(self.entries[version]))

    def append(self, events: list[Json]) -> None:
        if events and self.version in self.entries:
            body = _stored({"at": self.entries[self.version]["at"], "events": events})
            self.run("INSERT INTO entries VALUES (:id, :version, :body)", version=self.version + 1, body=body)
            self.run("UPDATE tables SET version = version + 1 WHERE id = :id")


def _stored(entry: Json) -> str:
    return json.dumps(entry, ensure_ascii=False, separators=(",", ":"))


def _join(games: list[Log]) -> None:
    *earlier, latest = games
    talk = games[0].events("said")
    for number, game in enumerate(games[1:], start=2):
        sql = "UPDATE tables SET series = :series, number = :number WHERE id = :id"
        game.run(sql, series=games[0].id, number=number)
        talk = _continue(game, games[0].id, talk[-RECENT_TALK:])
    events = _later_keys(earlier, latest)
    # One lock now covers every game, and what was private must stay so.
    if not latest.locked() and any(game.locked() for game in earlier):
        events.append({"event": "lock", "locked": True})
    if latest.events("rematched"):
        events.append({"event": "rematched"})
    latest.append(events)


def _continue(game: Log, series: str, recent: list[Json]) -> list[Json]:
    """Makes a game's log begin as a rematch's now does, and gives its talk, numbered on from before."""
    for version, entry in game.entries.items():
        said = [event for event in entry["events"] if event["event"] == "said"] if recent else []
        for event in said:
            event["id"] += recent[-1]["id"]
        if version == 1:
            entry["events"][0]["series"] = series
            entry["events"][1:1] = recent
        if said or version == 1:
            game.rewrite(version)
    return game.events("said")


def _later_keys(earlier: list[Log], latest: Log) -> list[Json]:
    """Links and devices that were added to a game after its rematch had begun reach the latest game."""
    events, before = [], [seat for game in earlier for seat in game.seats()]
    for seat in latest.seats():
        same = [other for other in before if other["tokens"][0] == seat["tokens"][0]]
        tokens, devices = (
            [key for key in dict.fromkeys(k for other in same for k in other[kind]) if key not in seat[kind]]
            for kind in ("tokens", "devices")
        )
        if tokens or devices:
            keys = {"tokens": [*seat["tokens"], *tokens], "devices": [*devices, *seat["devices"]]}
            events.append({"event": "seated", "seat": seat | keys})
        for device in devices:
            latest.run("INSERT INTO holders VALUES (:id, :device) ON CONFLICT DO NOTHING", device=device)
    return events
