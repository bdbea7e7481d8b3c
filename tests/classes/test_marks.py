import codecs
from datetime import UTC, date, datetime

import pytest

from revels.classes.answers import Answer
from revels.classes.homework import Homework, end_of
from revels.classes.marks import current, missed_view
from revels.classes.spreadsheet import as_text
from revels.classes.work import Work, misses_of
from revels.classes.work import counts_of as counted
from revels.play import play
from revels.rehearsal.passages import Selection
from tests.classes.homework import (
    CALIBAN,
    IRIS,
    WAYS,
    Scripted,
    ask,
    attempt,
    choose,
    day,
    rows_of,
    set_homework,
)
from tests.classes.school import School
from tests.evening import Party, first_choice, refusal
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
        [{"done": total, "first_time": total - 1, "mark": round(100 - 100 / total), "status": "done"}],
        [{"done": 0, "first_time": 0, "mark": 0, "status": "waiting"}],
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
        solution["meaning"]["sense"],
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


def test_homework_set_again_starts_afresh_and_the_day_decides_what_was_late(server):
    school = School(server)
    first, ann = set_homework(school, "understand", SIX_LINES), school.device("Ann")
    finish(ann, first)
    again = set_homework(school, "understand", SIX_LINES, due=14)
    school.teacher.ask("PATCH", f"{school.path}/homework/{first['id']}", {"due": day(-3)})
    rows = school.get("/marks/table")["pupils"][:2]
    assert [[mark["status"] for mark in row["homework"]] for row in rows] == [
        ["late", "waiting"],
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
    choose(ann, question := ask(ann, homework)["question"])
    school.do("remove", "Ann")
    school.do("remove", "Ben")
    assert {name: row["removed"] for name, row in rows_of(spreadsheet(school)).items()} == {
        "Cat": "",
        "Dev": "",
        "Ann": "yes",
    }

    def stored():
        return b"".join(file.read_bytes() for file in own_app.path.parent.glob("revels.db*"))

    card = f"meaning-{question['line']}".encode()
    assert card in stored()
    school.do("erase", "Ann")
    assert list(rows_of(spreadsheet(school))) == ["Cat", "Dev"]
    assert card not in stored() and b"understand" in stored()
    school.teacher.ask("DELETE", school.path)
    assert b"understand" not in stored()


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
    assert list(rows["美咲"].items())[-4:] == [
        (f"{name}: done of 6", "0"),
        (f"{name}: right first time", "0"),
        (f"{name}: status", "not begun"),
        (f"{name}: mark", "0"),
    ]


@pytest.mark.parametrize("cell", ["\t=1", "\r\n@A1", " +1", "\u200b-1", "\uff1d1+1"])
def test_a_formula_cannot_hide_behind_blanks_or_wide_type(cell):
    assert as_text(cell) == f"'{cell}"


def test_a_line_counts_once_however_it_was_asked():
    a, b, c = LINES[:3]
    game = {"at": 1.0, "game": "gambit", "seat": "ariel", "won": False, "score": 70}
    given = [
        ("sequel", a, False),
        ("sequel", b, False),
        ("sequel", a, True),
        ("next", c, True),
        ("line", c, True),
    ]
    answers = [Answer("ann", f"{kind}-{line}", right, at) for at, (kind, line, right) in enumerate(given)]
    assert counted(Work([game, {**game, "won": True, "score": 75}], answers)) == {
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
    assert [(miss.answer.card, miss.mended) for miss in misses_of(answers)] == [
        (f"sequel-{b}", False),
        (f"sequel-{a}", True),
    ]


def test_a_day_ends_at_the_teachers_midnight():
    assert end_of(date(2027, 1, 8), -300) == datetime(2027, 1, 9, 5, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(("today", "shown"), [(1, [1, 2, 3]), (4, [3, 4, 5]), (20, [4, 5, 6])])
def test_the_table_shows_the_homework_nearest_to_today(today, shown):
    days = [date(2027, 1, due) for due in range(1, 7)]
    homework = [Homework(due.day, "learn", SIX_LINES, due, end_of(due, 0)) for due in days]
    now = datetime(2027, 1, today, 12, tzinfo=UTC).timestamp()
    assert [each.id for each in current(homework, now)] == shown


@pytest.mark.parametrize(("aim", "lines", "most"), [("understand", CALIBAN, 50), ("learn", SIX_LINES, 0)])
def test_the_mark_tells_a_pupil_who_knows_from_one_who_guesses_and_one_who_copies(server, aim, lines, most):
    school = School(server, WAYS, tables=None)
    homework = set_homework(school, aim, lines)
    for way in WAYS:
        Scripted(way).do(school.device(way), homework)

    marks = {row["name"]: row["homework"][0] for row in school.get("/marks/table")["pupils"]}
    # The last line to fade has only just been seen, and is held back for a minute.
    held_back = aim == "learn"
    assert marks["Knows"]["first_time"] == marks["Knows"]["done"] == homework["questions"] - held_back
    assert marks["Guesses"]["mark"] <= most and marks["Copies"]["mark"] <= most
    assert marks["Copies"]["done"] >= homework["questions"] - 2
    column = f"{aim} {homework['title']} (due {day(7)}): mark"
    assert {name: int(row[column]) for name, row in rows_of(spreadsheet(school)).items()} == {
        name: mark["mark"] for name, mark in marks.items()
    }
    missed = school.get(f"/homework/{homework['id']}/missed")
    assert (missed[0]["missed"], missed[0]["asked"]) == (2, 3)
    for each in marks.values():
        assert each["done"] - each["first_time"] <= len(missed) <= homework["questions"]
    assert {each["missed"] for each in missed} <= {1, 2}, "the pupil who knows misses nothing"


def test_homework_can_be_set_for_some_pupils_only(server):
    school = School(server)
    chosen = [school.pupils["Ann"]["id"]]
    homework = set_homework(school, "understand", SIX_LINES | {"pupils": chosen})
    ann, ben = school.device("Ann"), school.device("Ben")
    finish(ann, homework)
    refusal(ben.get(f"/api/pupil/homework/{homework['id']}/question"), 404, "no_such_homework")
    assert (homework["pupils"], ben.ask("GET", "/api/pupil/marks")["homework"]) == (chosen, [])
    rows = rows_of(spreadsheet(school))
    assert [(row["homework_set"], *list(row.values())[-2:]) for row in (rows["Ann"], rows["Ben"])] == [
        ("1", "done", "100"),
        ("0", "not set", ""),
    ]


def test_giving_a_line_up_spends_its_first_try(server):
    school = School(server)
    homework, ann = set_homework(school, "learn", SIX_LINES), school.device("Ann")
    attempt(ann, at_its_cue(ann, homework), knew=False)
    assert [(each["missed"], each["asked"]) for each in school.get("/homework/1/missed")] == [(1, 1)]
    assert counts_of(ann)["lines_missed"] == 0


def test_the_same_passage_set_twice_for_one_day_has_two_sets_of_columns(server):
    school = School(server, tables=None)
    first = set_homework(school, "understand", SIX_LINES)
    finish(school.device("Ann"), first)
    set_homework(school, "understand", SIX_LINES)
    name, row = f"understand {first['title']} (due {day(7)})", rows_of(spreadsheet(school))["Ann"]
    assert (row[f"{name}: mark"], row[f"{name} (2): mark"]) == ("100", "0")


def test_a_link_opens_only_its_own_classs_homework_and_no_title_gives_an_answer(server):
    school, other = School(server, tables=None), School(server, tables=None)
    homework, _ = (set_homework(each, "learn", SIX_LINES) for each in (school, other))
    assert homework["link"].startswith(f"{server.url}/homework/1?")
    path = f"/api/pupil/homework/1/question?{homework['link'].partition('?')[2]}"
    refusal(other.device("Ann").get(path), 404, "no_such_homework")
    assert homework["title"].startswith("Act 4, Scene 1: “Ceres, most bounteous lady")
    assert school.device("Ann").ask("GET", path)["homework"]["title"] == "Act 4, Scene 1"


@pytest.mark.parametrize(("first", "last", "missed"), [("857", "857", "858"), ("857", "858", "859")])
def test_a_missed_sequel_shows_the_line_that_was_missed_under_all_of_its_cue(first, last, missed):
    start, stop = play().line(first).span[0], play().line(last).span[1]
    [miss] = misses_of([Answer("ann", f"sequel-{first}", False, 0, "game", 1, start, stop)])
    shown = missed_view(miss)
    assert shown["words"]["text"] == play().line(missed).text
    assert shown["cue"]["text"].startswith("Full fathom") and shown["cue"]["text"].endswith(
        play().line(last).text
    )


def test_homework_leaves_out_sensitive_passages_unless_the_teacher_includes_them(server):
    school, lines = (
        School(server, tables=None),
        {"first": "777", "last": "777", "aim": "learn", "due": day(1)},
    )
    reply = school.teacher.post(f"{school.path}/homework", json=lines)
    assert "sensitive" in reply.json()["error"]["message"]
    homework = set_homework(school, "learn", {**lines, "sensitive": True})
    assert ask(school.device("Ann"), homework)["exercise"]["id"] == "line-777"


def test_a_pupils_list_of_homework_quotes_nothing_while_the_book_is_shut(server):
    school = School(server, tables=1, options={"recitation": "by_heart"})
    homework, devices = set_homework(school, "learn", SIX_LINES), school.seated()
    party = Party(school.table(), devices, [], [])
    devices[0].start(party.id)

    def title():
        return devices[0].ask("GET", "/api/pupil/marks")["homework"][0]["title"]

    assert title() == homework["title"] != "Act 4, Scene 1"
    trades = []
    while not trades:
        player, move = party.next_move()
        trades = [entry for entry in player.look(party.id)["legal"] if entry["move"] == "trade"]
        player.move(party.id, **(first_choice(trades[0]) if trades else move))
    assert title() == "Act 4, Scene 1"
