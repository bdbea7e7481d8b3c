"""The lines that pupils met and the answers that they gave, from the tallies that the release kept."""

from collections.abc import Iterator

from revels.store.migrations.rows.classes import School
from revels.store.migrations.rows.source import Json, Source, hashed

UNPLACED = {"lesson": None, "start": None, "stop": None}


def lesson_results(old: Source, school: School) -> Iterator[tuple[int, Json]]:
    """One lesson more than it has had, for a game that was played in a lesson half begun."""
    for number in range(1, max(school.lessons) + 2):
        if counted := old.document("lesson-results", f"{school.id}.lesson-{number}"):
            yield school.lesson_for(number), counted


def _to_card(card: str, tally: Json) -> list[Json]:
    """The fewest answers that add up to the tally, in order. Only the last wrong one's time was kept."""
    proved, wrong = tally["proved"], [(tally["last_wrong"], False)] * tally["wrong"]
    given = wrong
    if proved is not None and tally["first_time"]:
        given = [(proved, True), *wrong]
    elif proved is not None:
        before = len(wrong) if tally["last_wrong"] <= proved else 1
        given = [*[(min(proved, tally["last_wrong"]), False)] * before, (proved, True), *wrong[before:]]
    return [{"card": card, "correct": correct, "at": at, **UNPLACED} for at, correct in given]


def _place_question(given: list[Json], met: Json, lesson: int, began: float) -> None:
    """A lesson's question is in the tally of its card too, unless a crash came between."""
    start, stop = met["span"]
    row, word = divmod(start, 100)
    card = (
        f"meaning-{row}{f'w{word}' if word else ''}" if met["asked"] == "meaning" else f"next-{met['line']}"
    )
    own = [each for each in given if each["card"] == card]
    answer = next((each for each in own if each["correct"] == met["right"] and not each["lesson"]), None)
    if answer is None:
        at = max([began, *(each["at"] for each in own)])
        given.append(answer := {"card": card, "correct": met["right"], "at": at})
    answer |= {"lesson": lesson, "start": start, "stop": stop}
    if own and met["asked"] == "meaning":
        # The marks counted the whole sentence as met, and a lesson's question now counts as one line.
        # So it is also stored as a recitation, which is met and has no verdict.
        given.append(answer | {"correct": None, "game": "lesson", **UNPLACED})


def _uncounted(game: Json) -> list[Json]:
    """The lines of a game that reached a pupil's marks and not the lesson's results."""
    judged = [(line, True) for line in game["answered"]] + [(line, False) for line in game["missed"]]
    recited = [(line, None) for line in game["met"] if line not in dict(judged)]
    return [{"line": line, "right": right, "span": (None, None)} for line, right in (*judged, *recited)]


def move(old: Source, school: School) -> None:
    """The server replaces the lines of each game that still has its table, as it replays the log."""
    counted = list(lesson_results(old, school))
    for pupil in school.pupils:
        work = old.document("classwork", pupil) or {"games": {}, "cards": {}}
        given = [answer for each in work["cards"].items() for answer in _to_card(*each)]
        games: dict[str, tuple[int | None, float, list[Json]]] = {
            table: (None, game["at"], _uncounted(game)) for table, game in work["games"].items()
        }
        members = [pupil, *(member for member, own in school.desks.items() if own == pupil)]
        for lesson, results in counted:
            began = school.lessons[lesson]["lesson"]["began"] or 0
            for met in (met for member in members for met in results["answers"].get(member, ())):
                _place_question(given, met, lesson, began)
            for table, game in results["games"].items():
                if lines := [met for m in members for met in game["parts"].get(m, {}).get("lines", ())]:
                    games[table] = lesson, games[table][1] if table in games else began, lines
        rows = [{"game": "", **answer, "number": number} for number, answer in enumerate(given, start=1)]
        for table, (in_lesson, at, lines) in games.items():
            for number, met in enumerate(lines):
                place = {"lesson": in_lesson, "start": met["span"][0], "stop": met["span"][1]}
                answer = {"card": f"sequel-{met['line']}", "correct": met["right"], "at": at}
                rows.append({**answer, **place, "game": hashed(table), "number": number})
        old.insert("answers", (row | {"pupil": pupil} for row in rows))
