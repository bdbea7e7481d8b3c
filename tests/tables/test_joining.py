"""A seat goes only to the person meant."""

import pytest

from tests.evening import gambit, hero, refusal, seated
from tests.harness import guest
from tests.web.routes.test_classes import Teacher


def try_to_sit(device, table, name, **body):
    return device.post(f"/api/tables/{table}/seats", json={"name": name, **body})


def class_lobby(server, game, *names):
    teacher, pupils = Teacher(server, game, tables=1), [guest(server) for _ in names]
    table = teacher.table(1)
    seats = [pupil.sit(table, name)["seat"] for pupil, name in zip(pupils, names, strict=True)]
    teacher.act(do="lock", locked=True)
    return teacher, table, pupils, seats


@pytest.mark.parametrize("game", ["gambit", "exiles"])
def test_a_seat_that_was_given_up_lets_nobody_past_a_lock(server, game):
    _, table, (ann, ben), seats = class_lobby(server, game, "Ann", "Ben")
    ben.act(table, do="stand")
    assert [seat["name"] for seat in ann.look(table)["table"]["seats"] if seat["name"]] == ["Ann"]
    for device in (guest(server), ben):
        assert device.ask("GET", f"/api/tables/{table}/seats") == []
        for body in ({}, {"seat": seats[1]}, {"new": True}):
            assert refusal(try_to_sit(device, table, "Gus", **body), 403)["code"] == "locked"


@pytest.mark.parametrize("game", ["gambit", "exiles"])
def test_a_seat_freed_in_a_locked_lobby_is_the_only_way_in_and_not_under_a_new_name(server, game):
    teacher, table, (_, ben), seats = class_lobby(server, game, "Ann", "Ben")
    teacher.act(do="free", table=1, seat=seats[1])
    refusal(try_to_sit(guest(server), table, "Gus", new=True), 403)
    assert refusal(try_to_sit(ben, table, "Not Ben"), 403)["code"] == "forbidden"
    assert ben.sit(table, "Ben")["seat"] == seats[1]
    refusal(try_to_sit(guest(server), table, "Gus"), 403)


def test_a_pupil_who_is_removed_cannot_come_back_by_anybodys_freed_seat(server):
    teacher = Teacher(server, tables=1)
    party = teacher.group(1, "Ann", "Ben", "Cat", "Dev")
    assert teacher.act(do="dismiss", table=1, seat="miranda")["tables"][0]["game"]["locked"]
    teacher.act(do="free", table=1, seat="ariel")
    for name in ("Ben", "Cat", "Gus"):
        refusal(try_to_sit(party[1], party.id, name), 403)
    refusal(try_to_sit(guest(server), party.id, "Gus", seat="miranda"), 403)
    with_cookies_cleared = guest(server)
    for wanted in ({}, {"seat": "ariel"}):
        refusal(try_to_sit(with_cookies_cleared, party.id, "Gus", **wanted), 403, "pupils_only")
    teacher.act(do="enrol", open=True)
    assert guest(server).sit(party.id, "Cat")["seat"] == "ariel"


def test_returning_pupils_get_their_own_heroes_or_are_asked_to_choose(server):
    teacher = Teacher(server, "exiles", tables=1)
    party = teacher.group(1, "Ann", "Ben", "Cat")
    for number, player in enumerate(party.guests):
        player.move(party.id, **hero(f"Hero {number}"))
    for seat in party.seats:
        teacher.act(do="free", table=1, seat=seat)
    files = teacher.scripts()
    assert "Players: Ann, Ben, Cat" in files["contents.txt"]
    assert "played by Ben" in files["table-01.md"]
    free = guest(server).ask("GET", party.path("/seats"))
    assert [(seat["part"], seat["initial"]) for seat in free] == [
        ("Hero 0", "A"),
        ("Hero 1", "B"),
        ("Hero 2", "C"),
    ]
    assert "Choose" in refusal(try_to_sit(guest(server), party.id, "Benjamin"), 409)["message"]
    assert guest(server).sit(party.id, "CAT")["seat"] == party.seats[2]
    assert guest(server).sit(party.id, "Benjamin", party.seats[1])["seat"] == party.seats[1]
    assert try_to_sit(guest(server), party.id, "Gus", new=True).json()["seat"] not in party.seats


def test_a_device_takes_a_second_freed_hand_only_if_those_seats_shared_one_before(server):
    teacher, shared, cat, laptop = Teacher(server, tables=1), guest(server), guest(server), guest(server)
    table = teacher.table(1)
    for device, name in ((shared, "Ann"), (shared, "Ben"), (cat, "Cat")):
        device.sit(table, name)
    shared.start(table)
    for seat in ("prospero", "miranda", "ariel"):
        teacher.act(do="free", table=1, seat=seat)
    assert [laptop.sit(table, name)["seat"] for name in ("Ann", "Ben")] == ["prospero", "miranda"]
    assert "already holds a hand" in refusal(try_to_sit(laptop, table, "Cat", seat="ariel"), 409)["message"]


def test_a_device_has_one_request_open_and_can_withdraw_it(server):
    party, gus = gambit(server, 2, pace=3600), guest(server)
    for seat in ("ariel", "caliban"):
        gus.ask("POST", party.path("/claims"), {"name": "Gus", "seat": seat})
    (vote,) = gus.look(party.id)["table"]["votes"]
    assert ("Caliban" in vote["text"], vote["yours"]) == (True, True)
    for other in (guest(server), party[0]):
        assert not other.look(party.id)["table"]["votes"][0]["yours"]
        other.ask("DELETE", party.path("/claims"))
    refusal(party[0].try_act(party.id, do="withdraw", vote=vote["id"]), 403)
    gus.ask("DELETE", party.path("/claims"))
    assert party.table()["votes"] == []
    assert party.table()["talk"][-1]["text"].startswith("Dropped, because it was withdrawn")


def test_a_request_ends_when_its_seat_changes_hands_its_asker_sits_or_the_table_is_locked(server):
    party = gambit(server, 2, start=False)
    gus, hal, ida = (guest(server) for _ in range(3))
    for device, seat in ((gus, "miranda"), (hal, "miranda"), (ida, "prospero")):
        device.ask("POST", party.path("/claims"), {"name": "Someone", "seat": seat})
    ida.sit(party.id, "Ida")
    assert len(party.table()["votes"]) == 2
    party.vote(1)
    assert [device.look(party.id)["table"]["held"] for device in (gus, hal)] == [["miranda"], []]
    assert party.table()["votes"] == []
    hal.ask("POST", party.path("/claims"), {"name": "Hal", "seat": "miranda"})
    assert party[0].act(party.id, do="lock", locked=True)["table"]["votes"] == []


def test_no_two_people_at_a_table_have_the_same_name(server):
    party = seated(server, "exiles", 1, start=False)
    for name in ("ANN", "ann (2)", "Ａnn\u200b"):
        guest(server).sit(party.id, name)
    names = [seat["name"] for seat in party.table()["seats"]]
    assert names == ["Ann", "ANN (2)", "ann (2) (2)", "Ａnn\u200b (3)"]


def test_the_teachers_lock_does_not_shut_the_teacher_out(server):
    teacher, table, _, _ = class_lobby(server, "gambit", "Ann")
    laptop = guest(server)
    refusal(laptop.get(f"/api/tables/{table}"), 403)
    key = {"Authorization": f"Bearer {teacher.key}"}
    laptop.post(f"{teacher.path}/actions", json={"do": "watch", "table": 1}, headers=key).raise_for_status()
    for watcher in (teacher.client, laptop):
        assert watcher.look(table)["table"]["held"] == []
        refusal(watcher.try_act(table, do="talk", text="Hush"), 401)


def test_a_program_a_bots_own_seat_and_a_stand_in_are_shown_apart(server):
    party, program = gambit(server, 2, start=False, bots=1, pace=3600), guest(server)
    refusal(try_to_sit(program, party.id, "Agent", seat="caliban"), 409)
    try_to_sit(program, party.id, "Agent", program=True).raise_for_status()
    assert party[0].act(party.id, do="remove_bot", seat="caliban")["table"]["seats"][3]["free"]
    party[0].act(party.id, do="add_bot")
    refusal(party[0].try_act(party.id, do="add_bot"), 409)
    party[0].start(party.id)
    refusal(party[0].try_act(party.id, do="remove_bot", seat="caliban"), 422, "illegal")
    party[0].act(party.id, do="away")
    table = party[1].act(party.id, do="away")["table"]
    kinds = [[kind for kind in ("bot", "stand_in", "program") if seat[kind]] for seat in table["seats"]]
    assert kinds == [["bot", "stand_in"], ["bot", "stand_in"], ["program"], ["bot"]]
    assert not table["deserted"]
