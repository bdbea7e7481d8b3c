"""Moves sent on the socket."""

import json

import pytest

from tests.evening import exiles, gambit, gambit_record, refusal
from tests.harness import PATIENCE, guest


def send(socket, **frame):
    """The receipt, and the last snapshot that came before it."""
    socket.send(json.dumps(frame))
    shown = None
    while "status" not in (heard := json.loads(socket.recv(PATIENCE))):
        shown = heard
    return heard, shown


@pytest.mark.parametrize("setting", [gambit, exiles])
def test_e7_a_move_on_the_socket_is_shown_then_receipted_and_applies_once(server, setting):
    party = setting(server)
    (player, move), moves = party.next_move(), party.table()["moves"]
    with player.socket(party.id) as socket:
        assert send(socket, id="a1", move=move) == ({"id": "a1", "status": 200}, player.look(party.id))
        assert send(socket, id="a1", move=move) == ({"id": "a1", "status": 200}, None)
    player.ask("POST", party.path("/moves"), {"id": "a1", "move": move})
    assert party.table()["moves"] == moves + 1


@pytest.mark.parametrize(
    ("frame", "status", "code", "rule"),
    [
        ({"id": "a1", "move": {"move": "play", "card": "3C"}}, 422, "illegal", "G2"),
        ({"id": "a1", "move": {"move": "play", "card": "KC"}, "version": 0}, 409, "stale", None),
        ({"id": "a1", "move": {"move": "play", "card": "2H", "seat": "miranda"}}, 422, "illegal", None),
        ({"id": "a1", "move": {"move": "juggle"}}, 422, "malformed", None),
        ({"id": "a1", "move": "KC"}, 422, "malformed", None),
        ({"id": 7, "move": {"move": "play", "card": "KC"}}, 422, "malformed", None),
        ({"move": None}, 422, "malformed", None),
    ],
)
def test_the_socket_refuses_a_move_as_http_does_and_stays_open(server, frame, status, code, rule):
    party = gambit(server, record=gambit_record(recitation="off"))
    by_http = refusal(party[0].post(party.path("/moves"), json=frame), status, code, rule)
    with party[0].socket(party.id) as socket:
        receipt, _ = send(socket, **frame)
        assert (receipt["status"], receipt["error"]) == (status, by_http)
        assert party.table()["moves"] == 0
        assert send(socket, id="a1", move={"move": "play", "card": "KC"})[0]["status"] == 200


def test_e2_a_spectators_socket_cannot_move_by_naming_a_seat(server):
    party = gambit(server, record=gambit_record(recitation="off"))
    with guest(server).socket(party.id) as socket:
        move = {"seat": "prospero", "move": "play", "card": "KC"}
        assert send(socket, id="a1", seat="prospero", move=move)[0]["status"] == 401
    assert party.table()["moves"] == 0


def test_e3_a_socket_that_was_open_when_its_seat_was_voted_over_can_no_longer_move(server):
    party = gambit(server, record=gambit_record(recitation="off"))
    with party[0].socket(party.id) as socket:
        socket.recv(PATIENCE)
        guest(server).ask("POST", party.path("/claims"), {"name": "Ann", "seat": "prospero"})
        for other in (1, 2, 3):
            party.vote(other)
        assert send(socket, id="a1", move={"move": "play", "card": "KC"})[0]["status"] == 401


@pytest.mark.slow
def test_e8_a_move_that_has_its_receipt_survives_kill_9(serve):
    own = serve()
    party = gambit(own)
    player, move = party.next_move()
    with player.socket(party.id) as socket:
        _, shown = send(socket, id="a1", move=move)
        own.kill()
    own.start()
    assert player.look(party.id) == shown
