"""A request that makes something can be sent again under its Idempotency-Key."""

import pytest

from revels.play import play
from tests.classes.school import School
from tests.evening import refusal
from tests.harness import guest
from tests.players.people import held, named, on_disk, with_token, you

KEY = "c0ffee00-5ca1-4ab1-9e5e-7e57c0de0001"


def send(device, path, body, key=KEY):
    return device.post(path, json=body, headers={"Idempotency-Key": key})


def names_at(device, table):
    return [seat["name"] for seat in device.look(table)["table"]["seats"] if seat["name"]]


@pytest.mark.parametrize("cookie_arrived", [False, True])
def test_a_seat_is_taken_once_and_the_second_reply_proves_it(own_app, cookie_arrived):
    first = guest(own_app)
    table, again = first.table("gambit"), first if cookie_arrived else guest(own_app)
    granted = [send(each, f"/api/tables/{table}/seats", {"name": "Ann"}).json() for each in (first, again)]
    assert granted[0] == granted[1] and names_at(again, table) == ["Ann"]
    assert held(again, table) == held(with_token(own_app, granted[1]["token"]), table) == ["prospero"]
    secrets = (granted[0]["token"], again.cookies["revels_device"], KEY)
    assert [secret for secret in secrets if secret.encode() in on_disk(own_app)] == []


def test_a_key_is_its_callers_alone(server):
    ann, ben = guest(server), guest(server)
    table = ann.table("gambit")
    for device in (ann, ben):
        device.ask("PUT", "/api/you/name", {"name": "Sam"})
        send(device, f"/api/tables/{table}/seats", {"name": "Sam"}, "1").raise_for_status()
    assert names_at(ann, table) == ["Sam", "Sam (2)"]
    refusal(send(ann, f"/api/tables/{table}/seats", {"name": "Ann"}, "1"), 422, "key_reused")
    refusal(send(guest(server), f"/api/tables/{table}/seats", {"name": "Cat"}, "1"), 422, "malformed")


def test_a_class_its_pupils_a_lesson_and_homework_are_each_made_once(own_app):
    made = [send(guest(own_app), "/api/classes", {"game": "gambit", "tables": None}).json() for _ in "12"]
    assert made[0] == made[1] and made[0]["key"].encode() not in on_disk(own_app)
    teacher, path = with_token(own_app, made[0]["key"]), f"/api/classes/{made[0]['id']}"
    bodies = {
        "pupils": {"names": ["Ann", "Ben"]},
        "lessons": {"game": "gambit"},
        "homework": {"aim": "learn", "scene": "epilogue", "due": "2999-01-01"},
    }
    for route, body in bodies.items():
        first, again = (send(teacher, f"{path}/{route}", body, route) for _ in "12")
        assert (first.status_code, first.json()) == (again.status_code, again.json()) == (201, first.json())
    lesson = teacher.ask("GET", f"{path}/lesson")
    assert (lesson["lessons"], len(lesson["pupils"])) == (1, 2)
    assert len(teacher.ask("GET", f"{path}/homework")["homework"]) == 1


def test_a_new_key_whose_reply_was_lost_can_be_asked_for_again_with_the_old(server):
    school = School(server)
    first, again = (send(with_token(server, school.key), f"{school.path}/key", None).json() for _ in "12")
    assert first == again and with_token(server, again["key"]).get(school.path).status_code == 200
    refusal(send(with_token(server, school.key), f"{school.path}/key", None, "another"), 403, "forbidden")


def test_a_refused_request_makes_no_player(server):
    device = guest(server)
    device.get("/you")
    refusal(device.post(f"/api/tables/{'x' * 16}/seats", json={"name": "Ann"}), 404, "no_such_table")
    assert you(device)["devices"] == []


def twice(device, path, body, key):
    first, again = (send(device, path, body, key) for _ in "12")
    assert (first.status_code, first.json()) == (again.status_code, again.json()) == (200, first.json())
    return first.json()


def test_each_step_of_a_rehearsal_gets_its_first_reply_again_and_counts_once(server):
    device = named(server, "Ann")
    assert twice(device, "/api/rehearsal/cards", {"line": "3868", "kind": "line"}, "add")["added"] == 1
    (card,) = device.ask("GET", "/api/rehearsal/cards")
    words = play().line("3868").text.split()
    path, text = f"/api/rehearsal/cards/{card['id']}", " ".join([*words[:2], "xylophone", *words[3:]])
    attempt = {"tries": 0, "text": text}
    result = twice(device, f"{path}/attempts", attempt, "attempt")
    undo = result["undo"]
    assert "xylophone" in str(result["marking"]) and b"xylophone" not in on_disk(server)
    assert undo["tries"] == device.ask("GET", "/api/rehearsal/next?ahead=true")["exercise"]["tries"] == 1
    refusal(send(device, f"{path}/attempts", attempt, "from another tab"), 409, "stale")
    refusal(send(device, f"{path}/attempts", {"tries": 0, "knew": True}, "attempt"), 422, "key_reused")
    twice(device, f"{path}/undo", undo, "undo")


def test_a_newcomers_first_answer_brings_the_same_cookie_again(server):
    question = guest(server).ask("GET", "/api/rehearsal/question?scene=epilogue&kind=meaning")["question"]
    answer = {"kind": "meaning", "line": question["line"], "tries": 0, "choice": question["choices"][0]}
    devices, key = [guest(server), guest(server)], f"{KEY} answer"
    first, again = (send(each, "/api/rehearsal/answers", answer, key).json() for each in devices)
    assert first == again and first["answer"] in question["choices"]
    assert you(devices[0]) == you(devices[1]) and len(you(devices[1])["devices"]) == 1


def test_a_pupil_whose_sign_in_was_not_answered_has_one_device(server):
    code, devices = (
        {"code": School(server).pupils["Ann"]["code"], "token": False},
        [guest(server) for _ in "12"],
    )
    for device in devices:
        send(device, "/api/join", code, f"{KEY} join").raise_for_status()
    assert [each["current"] for each in you(devices[1])["devices"]] == [True]


def test_a_programs_answer_brings_no_cookie_either_time(server):
    code = School(server).pupils["Ann"]["code"]
    program = with_token(server, guest(server).ask("POST", "/api/join", {"code": code})["token"])
    twice(program, "/api/rehearsal/cards", {"line": "3868", "kind": "line"}, "add")
    assert not program.cookies


def test_signing_in_again_gives_the_same_secrets_which_are_not_stored_and_can_be_cancelled(server):
    school, key, devices = School(server), f"{KEY} secrets", [guest(server) for _ in "12"]
    code = school.pupils["Ann"]["code"]
    tokens = {send(each, "/api/join", {"code": code}, key).json()["token"] for each in devices}
    ((token,), (cookie,)) = tokens, {each.cookies["revels_device"] for each in devices}
    assert not [secret for secret in (token, cookie, key) if secret[-30:].encode() in on_disk(server)]
    school.do("code", "Ann")
    send(late := guest(server), "/api/join", {"code": code}, key)
    for device in (late, with_token(server, token)):
        refusal(device.get("/api/pupil"), 401, "no_pupil")


def test_an_invitation_that_works_once_can_be_accepted_again_by_the_same_request(server):
    school, colleague = School(server), named(server, "A colleague")
    invitation = school.teacher.ask("POST", f"{school.path}/invitations")
    assert [send(colleague, "/api/you/classes", invitation, "accept").status_code for _ in "12"] == [204, 204]
    refusal(send(guest(server), "/api/you/classes", invitation, f"{KEY} late"), 403, "forbidden")
