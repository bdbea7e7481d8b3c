"""Classes, with their lessons, rosters, teachers and homework."""

import time
import unicodedata
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import date
from itertools import count

from revels.store.migrations.rows.logs import Series, parsed
from revels.store.migrations.rows.source import Json, Source, class_of, hashed

FIRST_LESSON = {"number": 1, "title": None, "began": None, "state": "playing", "last_act": 5}
"""That of a class which the first release made."""


@dataclass
class School:
    """One class. Its lessons and pupils are as the release stored them."""

    id: str
    stored: Json
    roster: Json
    lessons: dict[int, Json]
    current: int
    pupils: dict[str, Json]
    """By player, in the teacher's order."""
    places: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The lesson and number of each of its series."""
    staff: set[str] = field(default_factory=set)
    """Its teachers, and those whom its key let watch."""
    desks: dict[str, str] = field(default_factory=dict)
    """The new pupil of each member who was on no roster."""
    name_keys: set[str] = field(default_factory=set)
    """Of the pupils who have been enrolled so far."""

    def pupil(self, member: str | None) -> str | None:
        return member if member in self.pupils else self.desks.get(member or "")

    def lesson_for(self, number: int) -> int:
        """What was linked to a lesson that never came to be goes to the current one."""
        return number if number in self.lessons else self.current

    def adopt(self, series_id: str, lesson: int) -> None:
        if not self.current:
            self.current, self.lessons = 1, {1: self.lessons[0]}
        tables = self.lessons[number := self.lesson_for(lesson)]["tables"]
        tables.append(series_id)
        self.places[series_id] = number, len(tables)


def read_all(old: Source) -> dict[str, School]:
    marked = old.rows("SELECT body FROM entries WHERE body LIKE :mark", mark='%"event":"forgotten"%')
    events = (event for row in marked for event in (parsed(row.body) or {"events": []})["events"])
    forgotten = {member for event in events if event["event"] == "forgotten" for member in event["members"]}

    def being_erased(pupil: Json) -> bool:
        return pupil["player"] not in old.names or (pupil["code"] is None and pupil["player"] in forgotten)

    schools = {}
    for class_id, stored in old.documents("class"):
        stored.setdefault("lesson", FIRST_LESSON)
        current, roster = stored["lesson"]["number"], old.document("roster", class_id)
        numbers = range(1, stored.get("lessons", 1) + 1)
        # The shelved copy of a lesson that has been taken up again is out of date.
        lessons = {n: each for n in numbers if (each := old.document("lesson", f"{class_id}.lesson-{n}"))}
        pupils = {each["player"]: each for each in roster.get("pupils", ()) if not being_erased(each)}
        school = School(class_id, stored, roster, lessons | {current: stored}, current, pupils)
        for number, lesson in school.lessons.items():
            numbered = enumerate(lesson["tables"], start=1)
            school.places |= {each: (number, place) for place, each in numbered if each in old.games}
        old.names |= {player: pupil["name"] for player, pupil in pupils.items()}
        schools[class_id] = school
    return schools


def settle_orphans(old: Source, schools: Mapping[str, School]) -> None:
    """For tables that were made for a class and that no class lists."""
    placed = {each for school in schools.values() for each in school.places}
    sql = "SELECT table_id FROM entries WHERE version = 1 AND body LIKE :mark ORDER BY table_id"
    for series_id in [row.table_id for row in old.rows(sql, mark='%"in_class":true%')]:
        if series_id in placed or series_id not in old.games:
            continue
        series = Series(old, series_id)
        linked, _, lesson = (old.text("lesson-of", series_id) or "").partition(" ")
        pupils_of = (class_of(seat.get("member")) for seat in series.seats())
        class_id = linked or next(filter(None, pupils_of), None)
        if not series.was_played() or (class_id and class_id not in schools):
            series.delete()
        elif class_id:
            schools[class_id].adopt(series_id, int(lesson or schools[class_id].current))


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def apart(name: str, taken: Set[str]) -> str:
    """With a number after it if its key is taken. The release stored names as they were typed."""
    marked = (f"{name} ({n})" if n > 1 else name for n in count(1))
    return next(each for each in marked if name_key(each) not in taken)


def enrol(old: Source, school: School, pupil: Json, enrolled_by: str | None = None) -> None:
    """Once they are in `school.pupils`, and have a player."""
    player, code, name = pupil["player"], pupil["code"], apart(pupil["name"], school.name_keys)
    school.name_keys.add(name_key(name))
    old.run("UPDATE players SET name = :name WHERE id = :player", name=name, player=player)
    row = {"player": player, "class_id": school.id, "id": pupil["id"], "code": code, "work": 0}
    number, muted = list(school.pupils).index(player) + 1, player in school.roster.get("muted", ())
    old.insert("pupils", [row | {"number": number, "muted": muted, "enrolled_by": enrolled_by}])
    if code:
        proof = {"id": hashed(code.replace("-", "")), "kind": "code", "player": player, "added": time.time()}
        old.insert("credentials", [proof])
    else:
        old.run("DELETE FROM credentials WHERE player = :player", player=player)


def _lesson_row(school: School, number: int, stored: Json) -> Json:
    lesson = stored["lesson"]
    stopped = number != school.current or (number and school.roster.get("paused"))
    return {
        **lesson,
        "class_id": school.id,
        "number": number,
        "state": "paused" if stopped and lesson["state"] == "playing" else lesson["state"],
        "resumed": 0,
        "plan": stored["plan"],
        "locked": stored.get("locked", False),
        "tables": len(stored["tables"]),
    }


def _homework_row(class_id: str, piece: Json) -> Json:
    """It goes on counting every answer, and asking about every line of its passage."""
    return {
        **{name: piece[name] for name in ("id", "aim", "ends")},
        "class_id": class_id,
        "selection": piece["selection"] | {"sensitive": True},
        "due": date.fromisoformat(piece["due"]),
        "began": 0,
        "for_all": True,
    }


def move(old: Source, school: School) -> None:
    settings, homework = school.stored["plan"]["settings"], old.document("homework", school.id)
    row = {
        "id": school.id,
        "title": school.stored["title"],
        "revision": 1,
        "lesson": school.current,
        "enrolling": not school.roster.get("pupils"),
        "talk": settings.get("talk", True),
        "writer": bool(settings.get("writer")),
        "last_homework": homework.get("last_id", 0),
    }
    old.insert("classes", [row])
    key = {"id": school.stored["key_hash"], "kind": "key", "class_id": school.id, "added": time.time()}
    old.insert("credentials", [key])
    old.insert("lessons", (_lesson_row(school, *each) for each in school.lessons.items()))
    places = (
        {"series": series, "class_id": school.id, "lesson": lesson, "number": number}
        for series, (lesson, number) in school.places.items()
    )
    old.insert("lesson_tables", places)
    old.insert("homework", (_homework_row(school.id, piece) for piece in homework.get("items", ())))
    for pupil in school.pupils.values():
        enrol(old, school, pupil)


def move_access(old: Source, school: School, played: Sequence[Series]) -> None:
    """What only the tables' copies of the class's word tell: who may watch, and when play last resumed."""
    teachers = {row.player for row in old.teachers if row.class_id == school.id} & old.players
    lists = (series.latest.last("access").get("observers", ()) for series in played)
    # A list without the present key is one that replacing the key had yet to reach.
    observers = {old.player(each) for own in lists if school.stored["key_hash"] in own for each in own}
    watchers = {each for each in observers & old.players if not class_of(each)} - teachers
    for table, players in (("teachers", teachers), ("watchers", watchers)):
        old.insert(table, ({"class_id": school.id, "player": player} for player in players))
    school.staff = teachers | watchers

    sql = "UPDATE lessons SET resumed = :at WHERE class_id = :id AND number = :lesson AND resumed < :at"
    for series in played:
        paused = False
        for version, event in series.latest.placed("supervised"):
            if paused != (paused := event["supervision"]["paused"]):
                at = series.latest.entries[version]["at"]
                old.run(sql, at=at, id=school.id, lesson=school.places[series.id][0])
