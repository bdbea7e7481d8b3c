import json

import pytest

from tests.classes.school import School
from tests.evening import gambit, refusal
from tests.harness import PATIENCE, guest
from tests.in_process import App
from tests.players.people import (
    by_rejoin_link,
    cards,
    device_id,
    games,
    held,
    link_of,
    named,
    rehearse,
    rejoin_token,
    second_device,
    sign_in,
    until_closed,
    with_token,
    you,
)
from tests.store.services import cluster


def test_a_lost_phone_loses_the_hand_on_its_open_socket_and_every_link_that_it_had(server):
    party = gambit(server, 2)
    phone, laptop = party[0], second_device(server, party[0])
    link, token = link_of(phone), rejoin_token(phone, party.id)
    learnt = rehearse(phone, "ariel")
    with phone.socket(party.id) as lost, laptop.socket(party.id) as kept:
        assert json.loads(lost.recv(PATIENCE))["view"]["hand"]
        laptop.ask("DELETE", f"/api/you/devices/{device_id(phone)}")
        party[1].act(party.id, do="talk", text="Found it?")
        code, frames = until_closed(lost)
        assert code == 4401
        assert "Found it?" not in json.dumps(frames)
        while "Found it?" not in (frame := kept.recv(PATIENCE)):
            pass
        assert json.loads(frame)["view"]["hand"]
    assert (held(phone, party.id), games(phone), cards(phone)) == ([], set(), set())
    assert (held(laptop, party.id), cards(laptop)) == (party.seats[:1], learnt)
    refusal(phone.post("/api/you/sign-in", json={"code": link}), 404, "no_such_link")
    refusal(phone.post(party.path("/rejoin"), json={"token": token}), 401, "not_seated")
    assert held(with_token(server, party.tokens[0]), party.id) == []
    assert held(by_rejoin_link(server, laptop, party.id), party.id) == party.seats[:1]


def test_a_device_that_was_signed_out_starts_afresh_and_cannot_erase_its_way_back(server):
    party = gambit(server, 2)
    phone, laptop = party[0], second_device(server, party[0])
    laptop.ask("DELETE", "/api/you/devices")
    phone.ask("PUT", "/api/you/name", {"name": "Finder"})
    phone.ask("DELETE", "/api/you")
    phone.ask("PUT", "/api/you/name", {"name": "Finder"})
    assert (held(phone, party.id), held(laptop, party.id)) == ([], party.seats[:1])


def test_f3_after_a_move_by_rejoin_link_the_lost_phone_can_be_signed_out(server):
    party = gambit(server, 2)
    lost, new = party[0], by_rejoin_link(server, party[0], party.id)
    with lost.socket(party.id) as socket:
        assert json.loads(socket.recv(PATIENCE))["view"]["hand"]
        assert [(each["name"], each["borrowed"]) for each in new.ask("GET", "/api/you/loans")] == [
            ("Ann", True)
        ]
        new.ask("PUT", party.path("/owner"))
        while (frame := json.loads(socket.recv(PATIENCE)))["table"]["held"]:
            pass
        assert not frame["view"]["hand"]
    assert (held(lost, party.id), held(new, party.id)) == ([], party.seats[:1])
    assert held(party[1], party.id) == party.seats[1:]


def test_signing_out_of_a_shared_computer_leaves_a_saved_link_working(server):
    party = gambit(server, 1)
    link = link_of(party[0])
    party[0].ask("DELETE", f"/api/you/devices/{device_id(party[0])}")
    assert held(party[0], party.id) == []
    assert held(sign_in(party[0], link), party.id) == party.seats


def test_nobody_signs_out_a_device_that_is_not_theirs(server):
    ann, ben = named(server, "Ann"), named(server, "Ben")
    refusal(ben.delete(f"/api/you/devices/{device_id(ann)}"), 404, "no_such_device")
    refusal(guest(server).delete("/api/you/devices"), 401, "no_player")
    assert you(ann)["name"] == "Ann"


@pytest.fixture
def two_servers(tmp_path):
    database = cluster().database()
    pair = [App(tmp_path, database=database) for _ in range(2)]
    yield pair
    for each in pair:
        each.stop()
    assert "Traceback" not in pair[0].log(), pair[0].log()


def test_on_postgresql_merging_signing_out_and_erasing_reach_another_server(two_servers):
    here, there = two_servers
    party = gambit(there, 2)
    phone, laptop = party[0], named(here, "Ann")
    phone.ask("PUT", party.path("/bookmark"), {"moves": 0})
    learnt = rehearse(phone, "ariel") | rehearse(laptop, "miranda")
    sign_in(phone, link_of(laptop), merge=True)
    assert (held(laptop, party.id), cards(laptop)) == (party.seats[:1], learnt)
    with phone.socket(party.id) as socket:
        socket.recv(PATIENCE)
        laptop.ask("DELETE", "/api/you/devices")
        assert held(phone, party.id) == []
        assert until_closed(socket)[0] == 4401
    laptop.act(party.id, do="talk", text="Farewell.")
    laptop.ask("DELETE", "/api/you")
    seen = party[1].get(party.path()).text
    assert ("Ann" in seen, "Farewell" in seen) == (False, False)


def test_a_players_token_proves_them_on_every_route_until_it_is_signed_out(two_servers):
    here, there = two_servers
    token = guest(here).ask("POST", "/api/join", {"code": School(here).pupils["Ann"]["code"]})["token"]
    program = with_token(there, token)
    seat = program.sit(table := program.table("gambit"), "Ann")["seat"]
    phone = second_device(here, program)
    assert (you(phone)["name"], held(phone, table), held(program, table)) == ("Ann", [seat], [seat])
    assert rehearse(program, "ariel") == cards(phone)
    phone.ask("DELETE", "/api/you/devices")
    assert (held(program, table), you(program)["name"]) == ([], None)
