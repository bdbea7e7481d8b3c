"""Codes, shared devices, removal and erasure."""

import re

from revels.classes import codes
from revels.web.limits import Limits
from tests.classes.homework import IRIS, day
from tests.classes.school import NAMES, School, signed_in
from tests.evening import play_out, refusal
from tests.harness import guest
from tests.players.people import (
    by_rejoin_link,
    link_of,
    named,
    on_disk,
    rehearse,
    rejoin_token,
    sign_in,
    until_closed,
    with_token,
    you,
)


def name_of(device):
    return device.get("/api/pupil").json().get("name")


def try_to_sit(device, table):
    return device.post(f"/api/tables/{table}/seats", json={"name": "Someone else"})


def test_a_code_works_however_it_is_typed_and_gives_a_token_and_a_cookie(server):
    code = School(server).pupils["Ben"]["code"]
    assert not re.search("[01OILSZBGU]", code)
    misread = code.translate(str.maketrans("2568V", "zsgbu"))
    for typed in (code.lower(), code.replace("-", ""), f" {code.replace('-', ' – ')} ", misread):
        device = guest(server)
        token = device.ask("POST", "/api/join", {"code": typed})["token"]
        assert name_of(device) == name_of(with_token(server, token)) == "Ben"


def test_guessing_would_take_centuries_so_mistyping_locks_nobody_out(server):
    tries_to_find_one_of_1000 = len(codes.ALPHABET) ** (codes.GROUPS * codes.GROUP) / 1000
    assert tries_to_find_one_of_1000 / Limits().rate > 500 * 365 * 24 * 3600
    school, device = School(server), guest(server)
    for _ in range(120):
        refusal(device.post("/api/join", json={"code": codes.new_code()}), 404, "no_such_code")
    assert name_of(school.device("Ann")) == "Ann"


def test_pasting_the_roster_again_adds_only_the_newcomers(server):
    school = School(server)
    school.do("remove", "Ben")
    assert [pupil["name"] for pupil in school.add("ann\nBen\nEve\nAnn")] == ["Eve", "Ann (2)"]
    assert school.add("Ann\nAnn") == []


def test_a_shared_device_passes_from_pupil_to_pupil_and_back_to_its_owner(server):
    school, device = School(server), named(server, "Mum")
    device.ask("POST", "/api/join", {"code": school.pupils["Ann"]["code"]})
    copied = guest(server)
    copied.cookies.update(device.cookies)
    device.ask("POST", "/api/join", {"code": school.pupils["Ben"]["code"]})
    assert (name_of(device), name_of(copied)) == ("Ben", None)
    device.ask("DELETE", "/api/join")
    assert (name_of(device), you(device)["name"]) == (None, "Mum")


def test_a_pupil_has_one_seat_under_the_rosters_name_on_any_device(server):
    school = School(server)
    table, (ann, *_) = school.table(), school.seated()
    assert [seat["name"] for seat in ann.start(table)["table"]["seats"]] == list(NAMES)
    assert school.device("Ben").sit(table, "Rude")["seat"] == "miranda"
    taken = school.device("Cat").post(f"/api/tables/{table}/rejoin", json={"token": rejoin_token(ann, table)})
    refusal(taken, 403, "forbidden")
    refusal(ann.put("/api/you/name", json={"name": "Rude"}), 403, "forbidden")
    refusal(ann.delete("/api/you"), 403, "forbidden")


def test_a_roster_shuts_out_strangers_even_from_later_games_and_tables(server):
    school, other = School(server, options={"recitation": "off"}, settings={"pace": 0}), School(server)
    table, (ann,) = school.table(), school.seated(["Ann"])
    ann.start(table)
    play_out(table, ann)
    rematch = ann.act(table, do="rematch")["table"]["rematch"]
    school.do("add")
    for each in (table, rematch, school.table(2), school.table(3)):
        for outsider in (guest(server), other.device("Ann")):
            refusal(outsider.get(f"/api/tables/{each}"), 403, "pupils_only")
            refusal(try_to_sit(outsider, each), 403, "pupils_only")
            claim = outsider.post(f"/api/tables/{each}/claims", json={"name": "Ann", "seat": "ariel"})
            refusal(claim, 403, "pupils_only")
        assert school.teacher.look(each)["table"]["roster"]


def test_removal_sticks_on_every_device_token_link_and_socket(server):
    school = School(server)
    table, (ann,), ben = school.table(), school.seated(["Ann"]), school.device("Ben")
    seat_token = with_token(server, ben.sit(table, "Ben")["token"])
    ann.start(table)
    code, link, rejoin = school.pupils["Ben"]["code"], link_of(ben), rejoin_token(ben, table)
    token = with_token(server, guest(server).ask("POST", "/api/join", {"code": code})["token"])
    # Each tries to be merged with a player that the teacher knows nothing of.
    into_ben, friend = sign_in(named(server, "Alias"), link), by_rejoin_link(server, ben, table)
    out_of_ben = sign_in(school.device("Ben"), link_of(named(server, "Alias")))
    friend.ask("DELETE", "/api/you/devices")
    with ben.socket(table) as own, friend.socket(table) as borrowed:
        own.recv(), borrowed.recv()
        school.do("remove", "Ben")
        assert (until_closed(own)[0], until_closed(borrowed)[0]) == (4401, 4403)
    for device in (ben, token, seat_token, into_ben, out_of_ben, friend):
        assert name_of(device) is None
        refusal(device.get(f"/api/tables/{table}"), 403, "pupils_only")
        refusal(device.try_act(table, do="talk", text="Back"), 401, "not_seated")
        refusal(try_to_sit(device, school.table(2)), 403, "pupils_only")
        assert device.ask("GET", "/api/tables") == []
    refusal(guest(server).post("/api/join", json={"code": code}), 404, "no_such_code")
    refusal(guest(server).post("/api/you/sign-in", json={"code": link}), 404, "no_such_link")
    refusal(guest(server).post(f"/api/tables/{table}/rejoin", json={"token": rejoin}), 401, "not_seated")
    assert school.device("Cat").sit(table, "Cat")["seat"] == "miranda"


def new_code(school, name):
    school.do("code", name)
    return next(pupil["code"] for pupil in school.get("/pupils")["pupils"] if pupil["name"] == name)


def test_a_new_code_keeps_the_seat_and_shuts_out_whoever_had_the_old_one(server):
    school = School(server)
    table, (thief,) = school.table(), school.seated(["Ann"])
    accomplice = by_rejoin_link(server, thief, table)
    ann = signed_in(server, new_code(school, "Ann"))
    assert ann.look(table)["table"]["held"] == ["prospero"]
    for device in (thief, accomplice):
        refusal(device.get(f"/api/tables/{table}"), 403, "pupils_only")
    refusal(guest(server).post("/api/join", json={"code": school.pupils["Ann"]["code"]}), 404, "no_such_code")
    school.do("remove", "Ann")
    assert name_of(signed_in(server, new_code(school, "Ann"))) == "Ann"


def test_namesakes_keep_their_numbers_everywhere_when_one_is_erased_or_renamed(server):
    school = School(server, names=("Sam", "Sam", "Sam", "Ann"), tables=1)
    *_, third, ann = school.seated(school.pupils)

    def names():
        listed = [pupil["name"] for pupil in school.get("/pupils")["pupils"]]
        assert [seat["name"] for seat in ann.look(school.table())["table"]["seats"] if seat["name"]] == listed
        return listed

    school.do("erase", "Sam")
    assert names() == ["Sam (2)", "Sam (3)", "Ann"]
    assert you(third)["name"] == "Sam (3)"
    assert school.add("Sam\nSam (3)\nAnn", reading="lines all") == []
    school.do("rename", "Sam (2)", name="Ann")
    school.do("rename", "Sam (3)", name="Sam")
    assert names() == ["Ann (2)", "Sam", "Ann"]
    assert [pupil["name"] for pupil in school.add("Ann\nAnn\nAnn")] == ["Ann (3)"]


def test_a_name_that_cannot_be_seen_is_refused(server):
    school = School(server, names=(), tables=1)
    refusal(
        guest(server).post(f"/api/tables/{school.table()}/seats", json={"name": "\u200b \u200e"}),
        422,
        "malformed",
    )
    assert [pupil["name"] for pupil in school.add("\u202aAnn\u202c\n\u200e")] == ["Ann"]


def test_an_answer_that_arrives_after_the_class_is_deleted_leaves_nothing(server):
    school = School(server, tables=1)
    school.teacher.ask("POST", f"{school.path}/homework", {**IRIS, "aim": "understand", "due": day(7)})
    browser = school.device("Ann")
    program = with_token(server, guest(server).ask("POST", "/api/join", school.pupils["Ben"])["token"])
    question = browser.ask("GET", "/api/pupil/homework/1/question")["question"]
    answer = {name: question[name] for name in ("kind", "line", "tries")} | {"choice": question["choices"][0]}
    school.teacher.ask("DELETE", school.path)
    for device in (browser, program):
        refusal(device.post("/api/rehearsal/answers", json=answer), 401)
        assert you(device)["devices"] == []
    assert browser.ask("GET", "/api/rehearsal/cards") == []
    browser.ask("POST", "/api/rehearsal/answers", answer)
    assert len(you(browser)["devices"]) == 1


def test_erasing_leaves_nothing_of_a_pupil_or_a_class_on_the_disk(own_app):
    school = School(own_app, ["Zebedee", "Quintin"], title="Illyria")
    table, (zebedee, quintin) = school.table(), school.seated(["Zebedee", "Quintin"])
    zebedee.start(table)
    for text in ("Hogwash", "Balderdash", "Poppycock"):
        zebedee.act(table, do="talk", text=text)
    rehearse(zebedee, "ariel")
    found = {each["text"]: each["id"] for each in quintin.ask("GET", f"/api/tables/{table}/reportable")}
    quintin.ask("POST", f"/api/tables/{table}/reports", {"remark": found["Hogwash"]})
    school.do("hide", game=table, remark=found["Balderdash"])
    school.do("rename", "Zebedee", name="Zachariah")
    theirs = ["Zebedee", "Zachariah", "Hogwash", "Balderdash", "Poppycock", school.pupils["Zebedee"]["code"]]
    assert all(words.encode() in on_disk(own_app) for words in theirs[1:])

    school.do("erase", "Zebedee")
    assert [words for words in theirs if words.encode() in on_disk(own_app)] == []
    assert (school.get("/reports"), school.get("/hidden")) == ([], [])
    assert quintin.look(table)["table"]["seats"][0]["played_by"] == ["Someone"]

    rehearse(quintin, "ariel")
    school.teacher.ask("DELETE", school.path)
    assert [words for words in ("Quintin", "Illyria", school.id) if words.encode() in on_disk(own_app)] == []
    assert name_of(quintin) is None


def test_a_new_key_shuts_out_someone_who_made_themselves_a_teacher_with_the_old(server):
    school, teacher, finder = School(server), guest(server), guest(server)
    for device in (teacher, finder):
        device.ask("POST", "/api/you/classes", {"id": school.id, "key": school.key})
        device.ask("POST", f"{school.path}/actions", {"do": "watch"})
    table = school.table()
    teacher.ask("POST", f"{school.path}/key")
    for device in (finder, school.teacher):
        refusal(device.get(school.path), 403, "forbidden")
        refusal(device.get(f"/api/tables/{table}"), 403, "pupils_only")
    assert teacher.get(school.path).is_success and teacher.look(table)
