"""Each stated limit, set low on a real server."""

import itertools
import json
import re
import socket
from contextlib import ExitStack
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from revels.web.limits import Limits
from tests.harness import PATIENCE, Server, eventually, guest
from tests.store.services import sql
from tests.web.party import GAMES, Party, hear, hear_version, refusal

LOW = {
    "body": 2000,
    "upload": 50_000,
    "request_seconds": 2,
    "nesting": 8,
    "rate": 1,
    "burst": 200,
    "new_tables": 30,
    "tables": 40,
    "entries": 20,
    "connections": 6,
    "connections_per_table": 4,
}
# The server believes a proxy on its own machine, so each test can come from an address of its own.
addresses = (f"192.0.2.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    limits = {f"REVELS_LIMIT_{name.upper()}": str(value) for name, value in LOW.items()}
    own = Server(tmp_path_factory.mktemp("limits"), env=limits)
    yield own
    own.stop()
    assert "Traceback" not in own.log()


@pytest.fixture
def visitor(server):
    def visit(address=None):
        client = guest(server)
        client.headers["X-Forwarded-For"] = address or next(addresses)
        return client

    return visit


def close_code(live):
    with pytest.raises(ConnectionClosed) as closed:
        hear(live, lambda _: False)
    return closed.value.rcvd.code


def test_a_body_may_reach_its_limit_and_an_upload_a_larger_one(visitor):
    ann = visitor()
    seats = f"/api/tables/{ann.table('exiles')}/seats"
    for path, body, limit in [
        (seats, '{"name": "Ann"}', 2000),
        ("/api/tables", '{"game": "gambit"}', 50_000),
    ]:
        assert ann.post(path, content=body.ljust(limit)).status_code == 201
        reply = ann.post(path, content=body.ljust(limit + 1))
        assert refusal(reply) == (413, "too_large")
        assert f"{limit:,} bytes" in reply.text
    assert refusal(ann.post(seats, content=(b" " * 500 for _ in range(5)))) == (413, "too_large")


@pytest.mark.parametrize(("length", "status"), [(10**12, [b"413"]), (100, [b"408"])])
def test_a_body_that_is_promised_is_not_waited_for_long(server, length, status):
    with socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE) as line:
        line.sendall(
            b"POST /api/tables HTTP/1.1\r\nHost: x\r\nConnection: close\r\nContent-Length: %d\r\n\r\n{"
            % length
        )
        assert line.makefile("rb").read().split()[1:2] == status


def test_headers_that_never_end_are_cut_off(server):
    def connect():
        return socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)

    head = b"GET /api/health HTTP/1.1\r\nHost: x\r\n"
    with connect() as silent, connect() as stalled, connect() as endless, connect() as second:
        stalled.sendall(head)
        endless.sendall((head + b"Cookie: ").ljust(64 * 1024 + 1, b"x"))
        second.sendall(head + b"\r\n")
        assert second.recv(4096).split()[1] == b"200"
        second.sendall(head)
        assert endless.recv(4096).split()[1] == b"400"
        assert second.makefile("rb").read().count(b"HTTP/1.1") == 0
        assert silent.recv(4096) == stalled.recv(4096) == b""


def test_a_body_survives_an_offer_to_upgrade_to_http_2(visitor):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABkAAQAAP__"}
    ann = visitor()
    seats = f"/api/tables/{ann.table('exiles')}/seats"
    assert ann.post(seats, json={"name": "Ann"}, headers=offer).status_code == 201


def test_a_socket_outlives_the_time_allowed_for_a_request(server):
    party = Party("exiles", server.url)
    with party.players[0].socket(party.id) as live:
        with socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE) as silent:
            assert silent.recv(1) == b""
        hear_version(live, party.players[0].act(party.id, do="talk", text="Still here")["version"])


def test_nesting_is_counted_outside_strings_only(visitor):
    ann = visitor()
    table = ann.table("exiles")

    def sit(name, depth):
        body = f'{{"name": {json.dumps(name)}, "more": {"[" * (depth - 1)}{"]" * (depth - 1)}}}'
        return ann.post(f"/api/tables/{table}/seats", content=body)

    assert sit('\\"[[[[{{{{[[[[ \\', 8).status_code == 201
    assert refusal(sit('"]]]]}}}}\\', 9)) == (422, "too_deep")
    for kind in ("application/json", "text/plain"):
        reply = ann.post("/api/tables", content="[" * 40_000, headers={"Content-Type": kind})
        assert refusal(reply) == (422, "too_deep")
    assert refusal(ann.post("/api/rehearsal/import", content="[" * 40_000))[1] != "too_deep"


def test_text_that_is_too_long_is_refused_with_its_limit(visitor):
    ann = visitor()
    table = ann.table("exiles")
    named = ann.post(f"/api/tables/{table}/seats", json={"name": "n" * 61})
    ann.sit(table, "n" * 60)
    said = ann.try_act(table, do="talk", text="t" * 501)
    ann.act(table, do="talk", text="t" * 500)
    for reply, limit in [(named, "60"), (said, "500")]:
        assert refusal(reply) == (422, "malformed")
        assert limit in reply.json()["error"]["message"]


@pytest.mark.parametrize(
    ("address", "neighbour", "stranger"),
    [
        ("198.51.100.1", "::ffff:198.51.100.1", "198.51.100.2"),
        ("2001:db8::1", "2001:db8::2", "2001:db8:1::1"),
    ],
)
def test_a_flood_is_told_when_to_come_back_and_others_are_served(visitor, address, neighbour, stranger):
    def flooded(client):
        return next(
            (r for r in (client.get("/api/nothing") for _ in range(400)) if r.status_code == 429), None
        )

    flood = visitor(address)
    # A large body counts as many requests.
    for _ in range(14):
        assert refusal(flood.post("/api/tables", content=" " * 49_000)) == (422, "malformed")
    reply = flooded(flood)
    assert refusal(reply) == (429, "too_many_requests")
    assert 1 <= int(reply.headers["Retry-After"]) <= 2
    next_door = visitor(neighbour)
    assert 429 in {next_door.get("/api/health").status_code for _ in range(20)}
    assert visitor(stranger).get("/api/health").status_code == 200
    eventually(lambda: flood.get("/api/health").status_code == 200)


@pytest.mark.parametrize("game", GAMES)
def test_a_full_log_takes_no_more_but_can_be_read_and_deleted(server, game):
    party = Party(game, server.url).open_scene()
    party.play(20 - party.look()["version"])
    player, move = party.next_move()
    # Gambit's moves go on, so that the game can be finished.
    if game == "gambit":
        reply = player.try_act(party.id, do="talk", text="More.")
    else:
        reply = player.try_move(party.id, **move)
    assert refusal(reply) == (429, "over_limit")
    assert "limit of 20 moves" in reply.text
    assert party.look()["version"] == 20
    for player in party.players:
        player.try_act(party.id, do="delete")
    assert player.get(party.path).status_code == 404


def test_the_record_of_a_full_table_can_be_taken_up_and_played_on(server):
    ann = guest(server)
    record = ann.get("/api/exiles/plays/the-wreckers-daughter").text.splitlines()[: 2 * LOW["entries"]]
    table = ann.table(record="\n".join(record))
    assert ann.look(table)["table"]["moves"] == len(record) - 1
    ann.sit(table, "Ann")


def test_connections_are_limited_and_spectators_cannot_keep_players_out(server):
    first, second = Party("gambit", server.url), Party("exiles", server.url)
    with ExitStack() as sockets:

        def connect(client, party):
            return sockets.enter_context(client.socket(party.id))

        for _ in range(2):
            hear_version(connect(guest(server), first), 1)
        assert close_code(connect(guest(server), first)) == 4429
        for player in first.players[:2]:
            hear_version(connect(player, first), 1)
        assert close_code(connect(first.players[2], first)) == 4429
        for player in second.players[:2]:
            hear_version(last := connect(player, second), 1)
        assert close_code(connect(second.players[2], second)) == 4429
        last.send("x" * 5000)
        assert close_code(last) == 1009
        hear_version(connect(second.players[2], second), 1)


def test_tables_are_limited_for_one_address_and_for_the_server(server, visitor):
    def make_all(client):
        made = []
        while (reply := client.post("/api/tables", json={"game": "gambit"})).status_code == 201:
            made.append(reply.json()["id"])
        assert reply.headers["Retry-After"]
        return made, reply

    others = [table for (table,) in sql(server.database, "SELECT id FROM tables")]
    made, reply = make_all(visitor())
    assert (len(made), refusal(reply)) == (30, (429, "too_many_requests"))
    more, reply = make_all(visitor())
    assert (len(others + made + more), refusal(reply)) == (40, (429, "over_limit"))
    assert "limit of 40 tables" in reply.text
    for table in made + more:
        sql(server.database, f"DELETE FROM tables WHERE id = '{table}'")
    assert visitor().table("gambit")


@pytest.mark.parametrize(
    ("variable", "value"),
    [("REVELS_LIMIT_RATE", "lots"), ("REVELS_LIMIT_RATE", "0"), ("REVELS_LIMIT_TABELS", "5")],
)
def test_a_mistaken_limit_is_named(variable, value):
    with pytest.raises(ValueError, match=variable):
        Limits.from_env({variable: value})


def test_the_manual_states_every_limit_as_it_is():
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text()
    stated = re.findall(r"^\| `REVELS_LIMIT_(\w+)` \| ([\d,]+) \|", manual, re.MULTILINE)
    assert {name.lower(): int(value.replace(",", "")) for name, value in stated} == {
        name: field.default for name, field in Limits.model_fields.items()
    }
