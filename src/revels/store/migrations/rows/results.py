"""One row for each seat of a finished game, from the five places to which the release copied a result.

What none of them tells, such as whether a bot won, the server fills in from the log as it starts.
"""

from collections.abc import Iterable
from datetime import date

from revels.store.migrations.rows.answers import lesson_results
from revels.store.migrations.rows.classes import School
from revels.store.migrations.rows.logs import Log
from revels.store.migrations.rows.people import CHARACTERS
from revels.store.migrations.rows.source import Json, Source, hashed

BLANK = {
    **dict.fromkeys(("player", "pupil", "lesson", "level", "daily"), None),
    **dict.fromkeys(("score", "replays", "bot_wins", "beaten", "tied"), None),
    **dict.fromkeys(("won", "by_heart", "compared"), False),
    "rules": "gambit",
    "at": 0,
}


class _Results:
    def __init__(self, old: Source) -> None:
        self.old = old
        self.table_ids = {hashed(table_id): table_id for table_id in old.series_of}
        self.seats: dict[tuple[str, str], list[Json]] = {}
        """By game and seat. The first row is the seat's own; others are for further people credited."""
        self.sat_out: dict[tuple[str, str], list[Json]] = {}
        """Pupils who played a seat and did not finish it. They had the game, but no win and no score."""

    def first(self, game: str, seat: str) -> Json:
        return self.seats.setdefault((game, seat), [dict(BLANK)])[0]

    def add_pupils(self, school: School) -> None:
        lessons: dict[str, int] = {}
        unfinished: set[tuple[str, str | None]] = set()
        for lesson, counted in lesson_results(self.old, school):
            for table, game in counted["games"].items():
                lessons[table] = lesson
                for member, part in game["parts"].items():
                    if not part["finished"]:
                        unfinished.add((table, member))
                    elif game["over"] and member in school.desks and table in self.old.series_of:
                        credit = {"pupil": school.desks[member], "lesson": lesson}
                        self.first(hashed(table), part["seat"]).update(credit)
        for pupil in school.pupils:
            for table, game in self.old.document("classwork", pupil).get("games", {}).items():
                if not game.get("over", True):
                    continue
                place = school.places.get(self.old.series_of.get(table, ""))
                facts = {name: game[name] for name in ("at", "won", "score")} | {"rules": game["game"]}
                credit = facts | {"pupil": pupil, "lesson": place[0] if place else lessons.get(table)}
                first = self.first(*(key := (hashed(table), game["seat"])))
                if (table, pupil) in unfinished or (first["pupil"] and first["won"] >= game["won"]):
                    self.sat_out.setdefault(key, []).append(BLANK | credit)
                elif first["pupil"]:
                    self.sat_out.setdefault(key, []).append(dict(first))
                    first.update(credit)
                else:
                    first.update(credit)

    def add_history(self, player: str, history: Json) -> None:
        for game, result in history["results"].items():
            first = self.first(game, result["seat"])
            if first["player"] == player:
                continue
            own = first
            if first["player"]:
                self.seats[game, result["seat"]].append(own := dict(BLANK))
            own |= {name: result[name] for name in ("at", "won", "level", "by_heart")}
            own |= {"player": player, "daily": result["daily"] and date.fromisoformat(result["daily"])}
            own["score"] = result["score"] if own["score"] is None else own["score"]

    def add_days(self) -> None:
        """A day knew each try by the start of its hash. One whose table and player are gone keeps that."""
        games = {game[:12]: game for game in (*self.table_ids, *(game for game, _ in self.seats))}
        for key, stored in self.old.documents("daily"):
            day = date.fromisoformat(key)
            for short, finished in stored["finished"].items():
                first = self.first(games.get(short, short), CHARACTERS[day.toordinal() % 4])
                first |= finished | {"daily": day, "compared": True}

    def add_scores(self) -> None:
        for table_id, card in self.old.documents("scores"):
            for seat, field in card["field"].items() if table_id in self.old.series_of else ():
                self.first(game := hashed(table_id), seat)
                for row in self.seats[game, seat]:
                    row |= {"score": card["scores"][seat], "replays": card["replays"], "tied": field["tied"]}
                    row |= {"bot_wins": field["wins"], "beaten": field["beaten"]}

    def rows(self) -> Iterable[Json]:
        for (game, seat), credited in self.seats.items():
            table_id = self.table_ids.get(game)
            own = [row for row in credited if table_id or row != BLANK]
            for part, row in enumerate((*own, *self.sat_out.get((game, seat), ()))):
                unscored = bool(table_id) and row["rules"] == "gambit" and row["replays"] is None
                scoring = unscored and part < len(own)
                yield row | {
                    "game": game,
                    "seat": seat,
                    "part": part,
                    "table_id": table_id,
                    "scoring": scoring,
                }


def _move_tries(old: Source, tries: dict[tuple[str, str], str]) -> None:
    """A table that was dealt, and not yet noted as its player's try, becomes that."""
    known = set(tries.values())
    sql = "SELECT table_id FROM entries WHERE version = 1 AND body LIKE :mark ORDER BY table_id"
    for row in old.rows(sql, mark='%"kind":"daily"%'):
        if row.table_id not in known:
            log = Log(old, row.table_id)
            day = log.last("made").get("dealing", {}).get("date")
            for owner in {seat.get("owner", "") for seat in log.seats()} & old.players if day else ():
                tries.setdefault((owner, day), row.table_id)
    rows = (
        {"player": player, "date": date.fromisoformat(day), "game": hashed(table)}
        | {"table_id": table if table in old.series_of else None}
        for (player, day), table in tries.items()
    )
    old.insert("daily_tries", rows)


def move(old: Source, schools: Iterable[School]) -> None:
    results, tries = _Results(old), dict[tuple[str, str], str]()
    for school in schools:
        results.add_pupils(school)
    for player, histories in old.belongings("results"):
        for history in histories:
            results.add_history(player, history)
            for day, table in history["tries"].items():
                tries.setdefault((player, day), table)
        lines = {line for history in histories for line in history["lines"]}
        old.insert("lines_met", ({"player": player, "line": line} for line in lines))
    results.add_days()
    results.add_scores()
    old.insert("results", results.rows())
    _move_tries(old, tries)
