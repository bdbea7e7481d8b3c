"""The logs of one series as plain JSON, which is changed in place and then saved."""

import json
from collections.abc import Iterator

from revels.store.migrations.rows.source import Json, Source, compact


def parsed(body: str) -> Json | None:
    """None if the entry is damaged. It is then left as it is, for its table to report."""
    try:
        entry: Json = json.loads(body)
        return entry if all(isinstance(event["event"], str) for event in entry["events"]) else None
    except (ValueError, TypeError, KeyError):
        return None


class Log:
    def __init__(self, old: Source, table_id: str) -> None:
        self._old, self.id = old, table_id
        rows = old.rows(
            "SELECT version, body FROM entries WHERE table_id = :id ORDER BY version", id=table_id
        )
        self._stored = {row.version: row.body for row in rows}
        self.entries = {row.version: entry for row in rows if (entry := parsed(row.body))}

    def placed(self, *kinds: str) -> Iterator[tuple[int, Json]]:
        """Events of these kinds, each after its version."""
        for version, entry in self.entries.items():
            yield from ((version, event) for event in entry["events"] if event["event"] in kinds)

    def events(self, *kinds: str) -> list[Json]:
        return [event for _, event in self.placed(*kinds)]

    def last(self, *kinds: str) -> Json:
        """Empty if there is none."""
        return ([{}, *self.events(*kinds)])[-1]

    def seats(self) -> list[Json]:
        """As they are at the end."""
        seats: dict[str, Json] = {}
        for event in self.events("seated", "unseated"):
            if event["event"] == "seated":
                seats[event["seat"]["id"]] = event["seat"]
            else:
                seats.pop(event["seat"], None)
        return list(seats.values())

    def open_votes(self) -> dict[int, Json]:
        """Their questions, by id."""
        closed = {event["vote"] for event in self.events("closed")}
        return {version: e["question"] for version, e in self.placed("proposed") if version not in closed}

    def add(self, event: Json) -> None:
        """To the last entry, so that the table keeps its version."""
        if self.entries:
            self.entries[max(self.entries)]["events"].append(event)

    def save(self) -> None:
        for version, entry in self.entries.items():
            entry["events"] = [e for e in entry["events"] if e["event"] not in ("supervised", "access")]
            if (body := compact(entry)) != self._stored[version]:
                sql = "UPDATE entries SET body = :body WHERE table_id = :id AND version = :version"
                self._old.run(sql, body=body, id=self.id, version=version)


class Series:
    def __init__(self, old: Source, series_id: str) -> None:
        self._old, self.id = old, series_id
        self.games = [Log(old, table_id) for table_id in old.games[series_id]]
        self.latest = self.games[-1]

    def events(self, *kinds: str) -> list[Json]:
        return [event for game in self.games for event in game.events(*kinds)]

    def seats(self) -> list[Json]:
        """Every state that a seat has been in, in order."""
        return [event["seat"] for event in self.events("seated")]

    def claimants(self) -> list[Json]:
        """Every seat that has been asked for, as it would have been."""
        return [seat for event in self.events("proposed") if (seat := event["question"].get("claimant"))]

    def was_played(self) -> bool:
        return bool(self.events("started")) or any("name" in line for line in self.events("said"))

    def save(self) -> None:
        """A series that has been deleted has nothing to save."""
        for game in self.games if self.id in self._old.games else ():
            game.save()

    def delete(self) -> None:
        self._old.run("DELETE FROM tables WHERE series = :id", id=self.id)
        self._old.run("DELETE FROM series WHERE id = :id", id=self.id)
        for table_id in self._old.games.pop(self.id):
            del self._old.series_of[table_id]
