import io
import json
import sqlite3
from contextlib import closing
from random import Random
from zipfile import ZipFile

import pytest

from revels.classes.grouping import at_random
from revels.classes.questions import next_card
from revels.classes.ready import READY
from revels.games.registry import game_named
from revels.play import play
from revels.rehearsal.questions import question_of
from revels.store import Store
from tests.classes.term import QUICK, Term, answer_all, play_game
from tests.evening import refusal
from tests.harness import eventually, guest

NAMES = ["Ann", "Ben", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal", "Ivy"]


@pytest.mark.parametrize("game", ["gambit", "exiles"])
def test_random_groups_hold_everyone_once_and_suit_the_game(game):
    fewest, most = game_named(game).seat_range
    for present in range(3, 41):
        for size in range(2, 7):
            groups = at_random(game_named(game), range(present), size, Random(present))
            sizes = [len(group) for group in groups]
            assert sorted(pupil for group in groups for pupil in group) == list(range(present))
            assert fewest <= min(sizes) and max(sizes) <= min(most, min(sizes) + 1)


@pytest.mark.parametrize("last_act", [1, 2, 5])
def test_questions_are_different_lines_from_the_acts_studied(last_act):
    met = set()
    for _ in range(12):
        card = next_card("a lesson", last_act, met)
        assert play().line(card.line).act <= last_act
        assert len(set(question_of(card, Random(0))["choices"])) == 4
        met.add(play().line(card.line).id)
    assert len(met) == 12


def test_a_lesson_seats_those_present_and_the_same_codes_lead_to_the_next(server):
    term = Term(server, NAMES)
    assert term.lesson()["number"] == 0 and term.place("Ann")["table"] is None
    first = term.begin(game="gambit", present=term.ids(*NAMES[:7]))
    tables = [pupil["table"] for pupil in first["pupils"]]
    assert sorted(tables[:7]) == [1, 1, 1, 1, 2, 2, 2] and tables[7:] == [None, None]
    before = term.table("Ann")
    table = term.pupil("Ann").look(before)["table"]
    assert table["held"] and table["locked"]
    assert (table["options"]["sole_winner"], table["settings"]["talk"]) == (False, False)
    refusal(term.pupil("Ivy").get(f"/api/tables/{before}"), 403, "locked")

    term.begin(game="exiles", groups=[term.ids("Ann", "Ivy", "Hal"), [], term.ids("Ben", "Cat", "Dev")])
    place = term.place("Ann")
    assert (place["number"], place["game"], place["table"]["names"]) == (2, "exiles", ["Ann", "Ivy", "Hal"])
    assert term.place("Ben")["table"]["number"] == 2
    listed = term.ask("GET", "/lessons")
    assert [(each["game"], each["state"]) for each in listed] == [("exiles", "playing"), ("gambit", "paused")]


def test_a_lesson_that_cannot_be_seated_changes_nothing(server):
    term = Term(server, NAMES)
    term.begin(game="gambit")
    ann = term.ids("Ann")
    for body, code, words in [
        ({"game": "gambit", "groups": [ann, term.ids(*NAMES[1:6])]}, "illegal", "at most 4"),
        ({"game": "gambit", "groups": [ann, ann]}, "illegal", "Ann is named twice"),
        ({"game": "gambit", "present": ["nobody"]}, "illegal", "not a pupil of this class"),
        ({"game": "gambit", "present": []}, "illegal", "Nobody is present"),
        ({"game": "gambit", "present": ann, "tables": 2}, "malformed", "only one"),
        ({"game": "exiles", "same_deal": True}, "malformed", "no deal"),
        ({"game": "gambit", "preset": "fair"}, "malformed", "not a preset"),
        ({"ready": "by-heart", "game": "exiles"}, "malformed", "has its own"),
        ({"ready": "soon"}, "malformed", "not a ready lesson"),
        ({}, "malformed", "Say what"),
    ]:
        reply = term.teacher.post(f"{term.path}/lessons", json=body)
        refusal(reply, 422, code)
        assert words in reply.text
    assert (term.lesson()["lessons"], term.lesson()["state"]) == (1, "playing")


def test_a_paused_lesson_is_taken_up_after_another_with_whoever_is_there(own_app):
    term = Term(own_app, NAMES[:6])
    term.begin(**QUICK, groups=[term.ids(*NAMES[:4])])
    term.run(do="start")
    table = term.table("Ann")
    play_game(term, table, NAMES[:4], moves=6)
    hands = {name: term.pupil(name).look(table)["view"]["hand"] for name in NAMES[:4]}
    term.run(do="pause")
    mover, move = next((n, s["legal"][0]) for n in NAMES[:4] if (s := term.pupil(n).look(table))["legal"])
    card = move["card"][0] if isinstance(move["card"], list) else move["card"]
    refusal(term.pupil(mover).try_move(table, move="play", card=card), 422, "illegal")

    term.begin(ready="own-play")
    # Lifting the room's own pause must not wake a lesson that has been put away.
    term.ask("POST", "/actions", {"do": "pause", "paused": True})
    term.ask("POST", "/actions", {"do": "pause", "paused": False})
    refusal(term.pupil(mover).try_move(table, move="play", card=card), 422, "illegal")
    own_app.stop()
    own_app.start()

    absent = next(name for name in NAMES[:4] if name != mover)
    lesson = term.run(do="resume", lesson=1, present=term.ids(*(n for n in NAMES[:5] if n != absent)))
    places = {pupil["name"]: (pupil["table"], pupil["away"]) for pupil in lesson["pupils"]}
    assert (places[absent], places[mover], places["Eve"], places["Fay"]) == (
        (1, True),
        (1, False),
        (2, False),
        (None, False),
    )
    assert term.table(mover) == table and term.pupil(mover).look(table)["view"]["hand"] == hands[mover]
    term.pupil(mover).move(table, move="play", card=card)


def test_a_latecomer_takes_a_bots_chair_and_a_pupil_can_be_moved(server):
    term = Term(server, NAMES[:6])
    term.begin(**QUICK, groups=[term.ids("Ann", "Ben", "Cat", "Dev"), term.ids("Eve")])
    term.run(do="start")
    term.run(do="seat", pupil=term.ids("Fay")[0])
    assert term.place("Fay")["table"]["names"] == ["Eve", "Fay"]
    full = term.teacher.post(
        f"{term.path}/lesson/actions", json={"do": "seat", "pupil": term.ids("Fay")[0], "table": 1}
    )
    refusal(full, 422, "illegal")
    left = term.table("Ann")
    term.run(do="seat", pupil=term.ids("Ann")[0], table=2)
    assert term.table("Ann") == term.table("Fay")
    refusal(term.pupil("Ann").get(f"/api/tables/{left}"), 403, "locked")


@pytest.mark.slow
def test_same_deals_five_lines_each_and_a_projector_that_helps_no_table(server):
    term = Term(server, NAMES[:8])
    early, late = NAMES[:4], NAMES[4:8]
    term.begin(**QUICK, same_deal=True, groups=[term.ids(*early), term.ids(*late)])
    term.run(do="start")
    one, two = term.table("Ann"), term.table("Eve")

    def hand(name):
        return term.pupil(name).look(term.table(name))["view"]["hand"]

    first_hand = hand("Ann")
    assert first_hand == hand("Eve") != hand("Ben")
    assert term.pupil("Ann").ask("GET", f"/api/tables/{one}/questions")["question"] is None
    missed = play_game(term, one, early, trades=3)

    shown = eventually(lambda: (seen := term.projector(answers=True))["standings"] and seen)
    scores = term.pupil("Ann").ask("GET", f"/api/tables/{one}/scores")["scores"]
    assert {row["name"]: row["score"] for row in shown["standings"]} == dict(
        zip(early, (scores[seat] for seat in game_named("gambit").characters), strict=True)
    )
    assert (shown["playing"], shown["answers"]) == (1, False)
    assert sum(line["missed"] for line in shown["missed"]) == missed
    assert all(line["sequel"] is None and line["meaning"]["context"] is None for line in shown["missed"])
    assert not any(secret in json.dumps(shown) for secret in (one, two, '"prospero"', '"winners"', '"hand"'))

    met = {pupil["name"]: pupil["met"] for pupil in term.lesson()["pupils"]}
    assert sum(met.values()) >= 2 and max(met.values()) <= 3
    for name in early:
        assert term.place(name)["questions"] == 5 - met[name] == len(answer_all(term.pupil(name), one))

    play_game(term, two, late, trades=0)
    assert not term.projector()["answers"] and term.projector(answers=True)["answers"]
    for name in late:
        assert len(answer_all(term.pupil(name), two)) == 5
    assert [pupil["met"] for pupil in term.lesson()["pupils"]] == [5] * 8
    marks = [term.pupil(name).ask("GET", "/api/pupil/marks") for name in (*early, *late)]
    assert [each["counts"]["lines_met"] for each in marks] == [5] * 8
    shown = term.projector()
    assert shown["answers"] and shown["missed"]
    assert all(line["meaning"]["sense"] for line in shown["missed"])

    term.pupil("Ann").act(one, do="rematch")
    term.pupil("Eve").act(two, do="rematch")
    assert hand("Dev") == hand("Hal") != first_hand


def test_what_a_bot_does_in_an_absent_pupils_seat_is_not_theirs(server):
    term = Term(server, NAMES[:4])
    term.begin(**QUICK, groups=[term.ids(*NAMES[:4])])
    term.run(do="start")
    term.run(do="pause")
    term.run(do="resume", present=term.ids("Ann", "Ben", "Cat"))
    play_game(term, term.table("Ann"), NAMES[:3], trades=6)
    standings = eventually(lambda: term.projector()["standings"])
    assert sorted(row["name"] for row in standings) == ["Ann", "Ben", "Cat"]
    assert term.lesson()["pupils"][3]["met"] == 0


def test_ending_a_lesson_opens_five_questions_with_one_try_each(server):
    term = Term(server, NAMES[:3])
    term.begin(game="exiles", last_act=1)
    term.run(do="start")
    ann, path = term.pupil("Ann"), f"/api/tables/{term.table('Ann')}/questions"
    term.run(do="pause")
    assert ann.ask("GET", path)["left"] == 0
    term.run(do="end")
    question = ann.ask("GET", path)["question"]
    assert ann.ask("GET", path)["question"] == question
    answer = {"kind": question["kind"], "line": question["line"], "choice": "Something else"}
    result = ann.ask("POST", path, answer)
    assert not result["right"] and result["answer"] in question["choices"]
    refusal(ann.post(path, json={**answer, "choice": result["answer"]}), 409, "stale")
    assert term.projector()["missed"] == []
    assert [line["missed"] for line in term.projector(answers=True)["missed"]] == [1]
    assert all(each["place"]["scene"].startswith("1.") for each in answer_all(ann, term.table("Ann")))
    assert (ann.ask("GET", path)["met"], term.place("Ann")["questions"], term.place("Ben")["questions"]) == (
        5,
        0,
        5,
    )


@pytest.mark.parametrize("ready", READY)
def test_a_ready_lesson_starts_with_one_request_and_is_in_the_manual(server, ready):
    term = Term(server, NAMES[:4])
    title = term.begin(ready=ready)["title"]
    term.run(do="start")
    table = term.pupil("Ann").look(term.table("Ann"))["table"]
    assert table["started"] and not table["settings"]["talk"] and not table["settings"].get("writer")
    assert f'<h2 id="{title.lower().replace(" ", "-")}">' in guest(server).get("/manual/lessons").text


def test_a_class_with_no_roster_has_lessons_standings_and_questions(server):
    term = Term(server, [], tables=2, **QUICK)
    table = term.ask("GET", "")["tables"][0]["game"]["id"]
    for name in NAMES[:4]:
        term.devices[name] = guest(server)
        term.pupil(name).sit(table, name)
    term.run(do="start")
    play_game(term, table, NAMES[:4], trades=0)
    assert sorted(row["name"] for row in eventually(lambda: term.projector()["standings"])) == NAMES[:4]
    assert len(answer_all(term.pupil("Ann"), table)) == 5

    term.begin(ready="first-lines")
    assert [each["game"]["locked"] for each in term.ask("GET", "")["tables"]] == [False, False]
    assert len(term.projector(lesson=1)["standings"]) == 4
    with ZipFile(io.BytesIO(term.teacher.get(f"{term.path}/scripts").content)) as files:
        assert "lesson-01/table-01.jsonl" in files.namelist()
        assert "Lesson 2: First lines" in files.read("contents.txt").decode()


def test_only_its_teacher_runs_a_lesson_and_a_removed_pupil_reaches_nothing(server):
    term, other = Term(server, NAMES[:4]), Term(server, ["Zed"])
    term.begin(ready="first-lines")
    table = term.table("Ann")
    term.run(do="end")
    term.ask("POST", "/actions", {"do": "remove", "pupil": term.ids("Ann")[0]})
    for caller in (term.pupil("Ann"), term.pupil("Ben"), other.teacher, other.pupil("Zed"), guest(server)):
        for route in ("lesson", "lessons", "projector"):
            refusal(caller.get(f"{term.path}/{route}"), 403, "forbidden")
        refusal(caller.post(f"{term.path}/lessons", json={"ready": "by-heart"}), 403, "forbidden")
        refusal(caller.post(f"{term.path}/lesson/actions", json={"do": "resume"}), 403, "forbidden")
    for caller in (term.pupil("Ann"), other.teacher, other.pupil("Zed")):
        refusal(caller.get(f"/api/tables/{table}/questions"), 403, "pupils_only")
    refusal(term.pupil("Ann").get("/api/pupil/lesson"), 401, "no_pupil")
    refusal(term.teacher.get(f"/api/tables/{table}/questions"), 401, "not_seated")


def test_a_new_key_shuts_the_old_one_out_of_earlier_lessons(server):
    term = Term(server, NAMES[:4])
    term.begin(ready="first-lines")
    table, leaked = term.table("Ann"), guest(server)
    leaked.headers["Authorization"] = term.teacher.headers["Authorization"]
    term.begin(ready="by-heart")
    leaked.look(table)
    term.ask("POST", "/key")
    refusal(leaked.get(f"/api/tables/{table}"), 403, "pupils_only")


def test_erasing_takes_a_pupil_and_then_a_class_out_of_every_lesson(own_app):
    def stored(sql):
        with closing(sqlite3.connect(own_app.path)) as database:
            return str(database.execute(sql).fetchall())

    term = Term(own_app, NAMES[:4])
    term.begin(ready="own-play")
    term.run(do="end")
    for name in ("Ann", "Ben"):
        answer_all(term.pupil(name), term.table(name))
    term.begin(ready="first-lines")
    ann, ben = term.ids("Ann", "Ben")
    term.ask("POST", "/actions", {"do": "erase", "pupil": ann})
    assert stored("select id, count(*) from answers left join pupils on pupil = player group by id") == str(
        [(ben, 5)]
    )
    term.ask("DELETE", "")
    for table in ("classes", "lessons", "pupils", "answers", "results", "tables"):
        assert stored(f"select * from {table}") == "[]"


def test_the_teachers_pages_read_no_log(local_app, monkeypatch):
    term = Term(local_app, NAMES[:4])
    for _ in range(3):
        term.begin(ready="first-lines")
    local_app.stop()
    local_app.start()
    monkeypatch.delattr(Store, "log")
    assert [term.ask("GET", route)["game"] for route in ("", "/lesson", "/projector")] == ["gambit"] * 3
