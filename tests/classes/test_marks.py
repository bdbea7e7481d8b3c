import codecs
import json
from datetime import UTC, date, datetime

import pytest

from revels.classes.homework import HomeworkList, end_of
from revels.classes.marks import current
from revels.classes.spreadsheet import as_text
from revels.classes.work import misses_of, no_work, totals_of, with_answer, with_game
from revels.rehearsal.passages import Selection
from tests.classes.homework import CALIBAN, IRIS, ask, attempt, choose, day, rows_of, set_homework
from tests.classes.school import School
from tests.evening import refusal
from tests.harness import guest

LINES = [line.id for line in Selection(**IRIS).lines]
SIX_LINES = {"first": LINES[0], "last": LINES[5]}


def counts_of(pupil):
    return pupil.ask("GET", "/api/pupil/marks")["counts"]


def spreadsheet(school, **params):
    return school.teacher.get(f"{school.path}/marks", params=params).content


def at_its_cue(pupil, homework):
    """Says "I had it" until a line is asked from its cue alone."""
    while (exercise := ask(pupil, homework)["exercise"])["stage"] != "cue":
        attempt(pupil, exercise, knew=True)
    return exercise


def finish(pupil, homework):
    while question := ask(pupil, homework)["question"]:
        choose(pupil, question)


def test_homework_to_understand_is_marked_with_what_was_missed(server):
    school = School(server)
    homework, ann = set_homework(school, "understand", CALIBAN), school.device("Ann")
    first = ask(ann, homework)["question"]
    solution = choose(ann, first, right=False)
    finish(ann, homework)

    total = homework["questions"]
    table = school.get("/marks/table")
    assert [row["homework"] for row in table["pupils"][:2]] == [
        [{"done": total, "first_time": total - 1, "status": "done"}],
        [{"done": 0, "first_time": 0, "status": "waiting"}],
    ]
    counts = table["pupils"][0]["counts"]
    assert (counts["meanings_asked"], counts["meanings_right"], counts["meanings_missed"]) == (
        total,
        total,
        1,
    )
    [missed] = school.get(f"/marks/pupils/{school.pupils['Ann']['id']}/detail")["missed"]
    assert (missed["words"], missed["sense"], missed["mended"]) == (
        first["asked"][0],
        solution["answer"],
        True,
    )
    assert school.get("/homework")["homework"][0]["finished"] == 1
    assert ann.ask("GET", "/api/pupil/marks/detail")["missed"] == [missed]


def test_only_a_line_that_the_referee_hears_with_no_help_counts(server):
    school = School(server)
    homework, ann = set_homework(school, "learn", SIX_LINES), school.device("Ann")
    in_sight = ask(ann, homework)["exercise"]
    assert attempt(ann, in_sight, text=in_sight["words"]["text"])["recall"] == "knew"
    attempt(ann, at_its_cue(ann, homework), knew=True)
    helped = at_its_cue(ann, homework)
    attempt(ann, helped, text=helped["words"]["text"], prompted=True)
    assert not any(counts_of(ann).values())

    known = at_its_cue(ann, homework)
    attempt(ann, known, text=known["words"]["text"])
    assert (ask(ann, homework)["homework"]["done"], counts_of(ann)["lines_answered"]) == (1, 1)


def test_a_line_copied_from_its_correction_does_not_count(server):
    school = School(server)
    homework, ann = set_homework(school, "learn", SIX_LINES), school.device("Ann")
    exercise = at_its_cue(ann, homework)
    wrong = attempt(ann, exercise, text="I have quite forgotten how this goes")
    again = ann.ask("POST", f"/api/rehearsal/cards/{exercise['id']}/undo", wrong["undo"])
    assert attempt(ann, again, text=again["words"]["text"])["recall"] == "knew"
    counts = counts_of(ann)
    assert (counts["lines_met"], counts["lines_answered"], counts["lines_missed"]) == (1, 0, 1)


def test_the_last_question_is_held_back_until_it_would_count(server):
    school = School(server)
    homework, ann = (
        set_homework(school, "understand", {"first": LINES[0], "last": LINES[0]}),
        school.device("Ann"),
    )
    choose(ann, ask(ann, homework)["question"], right=False)
    waiting = ask(ann, homework)
    assert waiting["question"] is None and 0 < waiting["wait"] <= 60


def test_a_progress_file_earns_no_marks(server):
    school = School(server)
    homework, ann, ben = (
        set_homework(school, "understand", CALIBAN),
        school.device("Ann"),
        school.device("Ben"),
    )
    choose(ann, ask(ann, homework)["question"])
    file = ann.get("/api/rehearsal/export").content
    assert ben.post("/api/rehearsal/import", content=file).json()["added"] == 1
    assert not any(counts_of(ben).values())
    assert ask(ben, homework)["homework"]["done"] == 0


def test_earlier_answers_count_and_the_day_decides_what_was_late(server):
    school = School(server)
    first, ann = set_homework(school, "understand", SIX_LINES), school.device("Ann")
    finish(ann, first)
    again = set_homework(school, "understand", SIX_LINES, due=14)
    school.teacher.ask("PATCH", f"{school.path}/homework/{first['id']}", {"due": day(-3)})
    rows = school.get("/marks/table")["pupils"][:2]
    assert [[mark["status"] for mark in row["homework"]] for row in rows] == [
        ["late", "done"],
        ["overdue", "waiting"],
    ]
    school.teacher.ask("DELETE", f"{school.path}/homework/{again['id']}")
    assert school.get("/marks/table")["pupils"][0]["finished"] == 1
    refusal(ann.get(f"/api/pupil/homework/{again['id']}/question"), 404, "no_such_homework")
    assert set_homework(school, "learn", IRIS)["id"] == 3


@pytest.mark.parametrize(
    ("fields", "code", "says"),
    [
        ({"due": "2020-01-01"}, "illegal", "has passed"),
        ({"due": "Friday"}, "malformed", "due"),
        ({"scene": "1.1"}, "illegal", "no lines there"),
        ({"scene": "9.9"}, "malformed", "scenes"),
        ({"speaker": "hamlet"}, "malformed", "speakers"),
        ({"aim": "ignore"}, "malformed", "aim"),
    ],
)
def test_homework_that_cannot_be_set_says_why(server, fields, code, says):
    school = School(server, names=(), tables=1)
    reply = school.teacher.post(
        f"{school.path}/homework", json={**IRIS, "aim": "learn", "due": day(7), **fields}
    )
    assert says in refusal(reply, 422, code)["message"]
    assert school.get("/homework")["homework"] == []


def test_marks_are_for_the_teacher_and_each_pupil_has_only_their_own(server):
    school, other = School(server), School(server)
    homework = set_homework(school, "understand", CALIBAN)
    ann, ben, cat = (school.device(name) for name in ("Ann", "Ben", "Cat"))
    choose(ann, ask(ann, homework)["question"], right=False)
    school.do("remove", "Cat")
    own = f"/marks/pupils/{school.pupils['Ann']['id']}"
    body = {**IRIS, "aim": "learn", "due": day(7)}
    calls = [("GET", tail, None) for tail in ("/marks", "/marks/table", own, f"{own}/detail", "/homework")]
    calls += [
        ("POST", "/homework", body),
        ("PATCH", "/homework/1", {"due": day(1)}),
        ("DELETE", "/homework/1", None),
    ]
    for caller in (ann, cat, other.teacher, other.device("Ann"), guest(server)):
        for method, tail, sent in calls:
            refusal(caller.request(method, school.path + tail, json=sent), 403)
    refusal(other.teacher.get(other.path + own), 422, "illegal")

    for caller in (cat, school.teacher, guest(server)):
        for path in ("marks", "marks/detail", "homework/1/question"):
            refusal(caller.get(f"/api/pupil/{path}"), 401)
    refusal(other.device("Ann").get("/api/pupil/homework/1/question"), 404)
    assert ben.ask("GET", "/api/pupil/marks/detail")["missed"] == []
    assert "Ann" not in ben.get("/api/pupil/marks").text


def test_a_removed_pupil_keeps_their_marks_and_an_erased_one_leaves_none(own_app):
    school = School(own_app)
    homework = set_homework(school, "understand", CALIBAN)
    ann = school.device("Ann")
    choose(ann, ask(ann, homework)["question"])
    school.do("remove", "Ann")
    school.do("remove", "Ben")
    assert {name: row["removed"] for name, row in rows_of(spreadsheet(school)).items()} == {
        "Cat": "",
        "Dev": "",
        "Ann": "yes",
    }

    def stored():
        return b"".join(file.read_bytes() for file in own_app.path.parent.glob("revels.db*"))

    assert b"classwork" in stored()
    school.do("erase", "Ann")
    assert list(rows_of(spreadsheet(school))) == ["Cat", "Dev"]
    assert b"classwork" not in stored() and homework["title"].encode() in stored()
    school.teacher.ask("DELETE", school.path)
    assert homework["title"].encode() not in stored()


@pytest.mark.parametrize(("delimiter", "mark"), [("comma", ","), ("semicolon", ";")])
def test_the_spreadsheet_keeps_every_name_as_text(server, delimiter, mark):
    plain, risky = ["Zoë Ørsted", "美咲", 'Al "Bo", Jr', "Ann;=1+1"], ["=1+1", "+Ben", "-Cat", "@Dev"]
    school = School(server, names=(), tables=1)
    school.teacher.ask("POST", f"{school.path}/pupils", {"names": plain + risky})
    homework = set_homework(school, "learn", SIX_LINES)
    file = spreadsheet(school, delimiter=delimiter)
    assert file.startswith(codecs.BOM_UTF8 + f"name{mark}".encode()) and b'\r\n"Ann;=1+1"' in file
    rows = rows_of(file, mark)
    assert list(rows) == plain + [f"'{name}" for name in risky]
    name = f"learn {homework['title']} (due {day(7)})"
    assert list(rows["美咲"].items())[-3:] == [
        (f"{name}: done of 6", "0"),
        (f"{name}: right first time", "0"),
        (f"{name}: status", "not begun"),
    ]


@pytest.mark.parametrize("cell", ["\t=1", "\r\n@A1", " +1", "\u200b-1", "\uff1d1+1"])
def test_a_formula_cannot_hide_behind_blanks_or_wide_type(cell):
    assert as_text(cell) == f"'{cell}"


def test_a_line_counts_once_and_a_game_only_when_it_is_over():
    a, b, c = LINES[:3]
    game = {"id": "g1", "at": 1.0, "game": "gambit", "seat": "ariel", "won": False, "score": None}
    work = with_game(no_work(), {**game, "over": False, "met": (a,), "answered": (), "missed": (a,)})
    assert [totals_of(work, HomeworkList())["counts"][name] for name in ("lines_met", "games")] == [1, 0]
    work = with_game(work, {**game, "score": 70, "met": (a, b), "answered": (), "missed": (a, b)})
    work = with_game(
        work, {**game, "id": "g2", "won": True, "score": 75, "met": (a,), "answered": (a,), "missed": ()}
    )
    work = json.loads(json.dumps(with_answer(with_answer(work, f"next-{c}", True, 2), f"line-{c}", True, 3)))
    assert totals_of(work, HomeworkList())["counts"] == {
        "lines_met": 3,
        "lines_answered": 2,
        "lines_missed": 2,
        "meanings_asked": 0,
        "meanings_right": 0,
        "meanings_missed": 0,
        "games": 2,
        "wins": 1,
        "mean_score": 73,
        "best_score": 75,
    }
    assert [(miss.card, miss.mended) for miss in misses_of(work)] == [
        (f"sequel-{b}", False),
        (f"sequel-{a}", True),
    ]


def test_a_day_ends_at_the_teachers_midnight():
    assert end_of(date(2027, 1, 8), -300) == datetime(2027, 1, 9, 5, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(("today", "shown"), [(1, [1, 2, 3]), (4, [3, 4, 5]), (20, [4, 5, 6])])
def test_the_table_shows_the_homework_nearest_to_today(today, shown):
    homework = HomeworkList()
    for due in range(1, 7):
        homework = homework.added(Selection(**SIX_LINES), "learn", date(2027, 1, due), 0)
    now = datetime(2027, 1, today, 12, tzinfo=UTC).timestamp()
    assert [each.id for each in current(homework.items, now)] == shown
