"""What a teacher decides holds, and nobody else becomes the teacher."""

import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.classes.school import NAMES, School, signed_in
from tests.classes.term import QUICK, Term
from tests.classes.test_moderation import on_stage
from tests.evening import play_out, refusal
from tests.harness import eventually, first_choice, guest
from tests.players.people import held, named, with_token, you


def try_to_sit(device, table, name):
    return device.post(f"/api/tables/{table}/seats", json={"name": name})


def test_a_browser_that_a_teacher_lends_never_becomes_the_teachers_again(server):
    school, browser, parent = School(server), guest(server), named(server, "A parent")
    browser.ask("POST", "/api/you/classes", {"id": school.id, "key": school.key})
    for device in (browser, parent):
        device.ask("POST", "/api/join", {"code": school.pupils["Ann"]["code"]})
        device.ask("DELETE", "/api/join")
    refusal(browser.get(f"{school.path}/pupils"), 403, "forbidden")
    assert you(parent)["name"] == "A parent"


def test_whoever_makes_a_new_link_is_the_classs_teacher(server):
    school = School(server)
    school.teacher.ask("POST", f"{school.path}/key")
    del school.teacher.headers["Authorization"]
    assert [each["id"] for each in school.teacher.ask("GET", "/api/you/classes")] == [school.id]


def test_no_number_of_watchers_shuts_the_teacher_out_or_becomes_one(server):
    school = School(server)
    school.do("lock", locked=True)
    for _ in range(10):
        (watcher := with_token(server, school.key)).ask("POST", f"{school.path}/actions", {"do": "watch"})
    table = school.table()
    assert school.teacher.look(table)["table"]["locked"]
    for device in (school.teacher, watcher):
        del device.headers["Authorization"]
        assert device.look(table)["table"]["locked"]
    refusal(watcher.get(school.path), 403, "forbidden")


def test_only_the_teacher_shares_a_play_and_an_erasure_withdraws_it(server):
    school, table, (ann, _, _) = on_stage(server)
    refusal(ann.post(f"/api/tables/{table}/share"), 403, "forbidden")
    url = school.teacher.ask("POST", f"/api/tables/{table}/share")["url"]
    assert [game["shared"] for game in school.get("/games")] == [url]
    school.do("erase", "Ann")
    refusal(guest(server).get(f"/api/shared/{url.rpartition('/')[2]}/article"), 404, "not_shared")


def test_no_table_outside_the_class_is_made_from_its_play(server):
    _, table, (ann, _, _) = on_stage(server)
    record = ann.get(f"/api/tables/{table}/record").text
    with zipfile.ZipFile(io.BytesIO(ann.get("/api/you/download").content)) as own:
        assert [own.read(name).decode() for name in own.namelist() if name.endswith(".jsonl")] == [record]
    assert "written in a class" in ann.post(f"/api/tables/{table}/take-up").text
    for device in (ann, guest(server)):
        assert "written in a class" in device.post("/api/tables", json={"record": record}).text
        assert device.ask("POST", "/api/records/view", {"record": record})["classwork"]
    assert [each["id"] for each in ann.ask("GET", "/api/tables")] == [table]


def test_a_desk_enrols_whoever_sits_at_it_until_the_teacher_removes_someone(server):
    school, ann, rude = School(server, names=()), guest(server), named(server, "At home")
    first, second = school.table(1), school.table(2)
    ann.sit(first, "Ann"), rude.sit(first, "Rude")
    school.pupils = {pupil["name"]: pupil for pupil in school.get("/pupils")["pupils"]}
    assert list(school.pupils) == ["Ann", "Rude"] and held(school.device("Ann"), first) == ["prospero"]
    assert not school.do("remove", "Rude")["enrolling"]
    for device in (rude, guest(server)):
        refusal(try_to_sit(device, second, "Another"), 403, "pupils_only")
    ann.sit(second, "Ann")
    school.do("enrol", open=True)
    refusal(try_to_sit(rude, second, "Another"), 403, "pupils_only")
    school.do("erase", "Rude")
    assert [pupil["name"] for pupil in school.get("/pupils")["pupils"]] == ["Ann"]
    assert you(rude)["name"] == "At home"


def test_a_pupil_who_is_put_out_at_a_table_is_not_seated_by_the_next_resume(server):
    term = Term(server, NAMES)
    term.begin(game="gambit", groups=[term.ids(*NAMES)])
    term.ask("POST", "/actions", {"do": "dismiss", "table": 1, "seat": "prospero"})
    assert [pupil["name"] for pupil in term.run(do="resume", present=term.ids(*NAMES[1:]))["pupils"]] == list(
        NAMES[1:]
    )
    refusal(guest(server).post("/api/join", json={"code": term.slips["Ann"]["code"]}), 404, "no_such_code")


def test_freed_and_absent_pupils_come_back_to_their_own_seats(server):
    names = [f"Pupil {number}" for number in range(9)]
    term = Term(server, names)
    term.begin(game="exiles", size=3)

    def seats():
        return {name: (table := term.table(name), held(term.pupil(name), table)) for name in names}

    before = seats()
    term.run(do="resume", present=term.ids(*names[1:]))
    assert seats() == before
    term.run(do="start")
    for table in term.ask("GET", "")["tables"]:
        for seat in table["game"]["seats"]:
            term.ask("POST", "/actions", {"do": "free", "table": table["number"], "seat": seat["id"]})
    term.run(do="resume", present=term.ids(*reversed(names)))
    assert seats() == before


def test_a_muted_pupil_can_pause_play_and_strike_only_their_own_words(server):
    school, table, (ann, ben, _) = on_stage(server)
    lines = [
        each.move(table, move="speak", text="A line.")["view"]["script"]["lines"][-1]["id"]
        for each in (ann, ben)
    ]
    school.do("mute", "Ben")
    ben.act(table, do="x_card", raised=True)
    refusal(ben.try_act(table, do="strike", line=lines[0]), 403, "forbidden")
    ben.act(table, do="strike", line=lines[1])
    assert ann.get(f"/api/tables/{table}/record").text.count("A line.") == 1


def test_no_pupil_clears_or_claims_a_classmates_seat(server):
    school = School(server)
    table, (ann, _) = school.table(), school.seated(["Ann", "Ben"])
    refusal(ann.try_act(table, do="away", seat="miranda"), 403, "forbidden")
    claim = {"name": "Cat", "seat": "miranda"}
    refusal(school.device("Cat").post(f"/api/tables/{table}/claims", json=claim), 403, "forbidden")


def test_e2_at_a_desk_a_classmates_name_does_not_prove_their_seat(server):
    table, ann, ben = School(server, names=()).table(), guest(server), guest(server)
    ann.sit(table, "Ann")
    refusal(ben.post(f"/api/tables/{table}/seats", json={"name": "Ann", "seat": "prospero"}), 409)
    ben.sit(table, "Ann")
    assert (held(ann, table), held(ben, table)) == (["prospero"], ["miranda"])


def test_a_desks_seat_that_was_voted_to_a_new_phone_is_not_the_old_ones_again(server):
    table, old, new = School(server, names=()).table(), guest(server), guest(server)
    old.sit(table, "Ann")
    new.ask("POST", f"/api/tables/{table}/claims", {"name": "Ann", "seat": "prospero"})
    old.act(table, do="vote", vote=old.look(table)["table"]["votes"][0]["id"], agree=True)
    refusal(try_to_sit(old, table, "Ann"), 409)
    assert (held(old, table), held(new, table)) == ([], ["prospero"])


@pytest.mark.parametrize("meanwhile", ["nothing", "sat elsewhere", "typed her code", "a new lesson"])
def test_a_name_at_a_freed_desk_brings_back_only_a_pupil_who_has_no_other_way_in(server, meanwhile):
    school, ann, namesake = School(server, names=()), guest(server), guest(server)
    ann.sit(table := school.table(1), "Ann")
    school.do("free", table=1, seat="prospero")
    if meanwhile == "sat elsewhere":
        ann.sit(school.table(2), "Ann")
    elif meanwhile == "typed her code":
        signed_in(server, school.get("/pupils")["pupils"][0]["code"])
    elif meanwhile == "a new lesson":
        school.teacher.ask("POST", f"{school.path}/lessons", {"game": "gambit", "tables": 2})
    namesake.sit(table, "Ann")
    names = [pupil["name"] for pupil in school.get("/pupils")["pupils"]]
    assert names == (["Ann"] if meanwhile == "nothing" else ["Ann", "Ann (2)"])


def test_overlapping_requests_leave_every_table_as_its_lesson_is(server):
    school = School(server, tables=8)
    tables = [each["game"]["id"] for each in school.get()["tables"]]
    asked = [("pause", None, {"paused": True}), ("mute", "Ann", {}), ("pause", None, {"paused": False})] * 3
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda each: school.do(each[0], each[1], **each[2]), asked))
    paused = school.get("/lesson")["state"] == "paused"
    assert {school.teacher.look(table)["table"]["room_paused"] for table in tables} == {paused}
    assert school.get("/room")["paused"] == paused


def test_two_hundred_pupils_can_be_seated_at_gambit(server):
    term = Term(server, ())
    term.ask("POST", "/pupils", {"names": ["Sam"] * 200})
    seated = term.begin(game="gambit")["pupils"]
    assert (len({pupil["table"] for pupil in seated}), len({pupil["name"] for pupil in seated})) == (50, 200)


def test_a_pupil_who_leaves_after_one_move_gets_none_of_the_bots_result(server):
    term = Term(server, NAMES[:2])
    term.begin(**QUICK | {"options": {"recitation": "off"}}, groups=[term.ids("Ann", "Ben")])
    term.run(do="start")
    table, ann, ben = term.table("Ann"), term.pupil("Ann"), term.pupil("Ben")
    mover = None
    while mover is not ann:
        mover = eventually(lambda: next((each for each in (ann, ben) if each.look(table)["legal"]), None))
        mover.move(table, **first_choice(mover.look(table)["legal"][0]))
    ann.act(table, do="away")
    play_out(table, ben)
    assert [row["counts"]["games"] for row in term.ask("GET", "/marks/table")["pupils"]] == [0, 1]


def test_a_page_that_was_opened_by_one_pupil_is_refused_once_another_has_signed_in(server):
    school = School(server)
    joined = (browser := guest(server)).post("/api/join", json={"code": school.pupils["Ann"]["code"]})
    page = {"Revels-Device": joined.headers["Revels-Device"]}
    assert browser.get("/api/pupil", headers=page).json()["name"] == "Ann"
    browser.ask("POST", "/api/join", {"code": school.pupils["Ben"]["code"]})
    refusal(
        browser.post("/api/rehearsal/dozens", json={"character": "ariel", "kind": "line"}, headers=page),
        409,
        "other_player",
    )
