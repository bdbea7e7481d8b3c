"""A full disk, a damaged table and a client that will not read."""

import json
import resource
import socket
import subprocess
from contextlib import ExitStack
from http.client import parse_headers

import pytest
from websockets.exceptions import ConnectionClosed

from tests.harness import PATIENCE, Server, eventually, guest
from tests.store.services import sql
from tests.web.party import GAMES, Party, hear, hear_version, refusal

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    own = Server(tmp_path_factory.mktemp("faults"), "--verbose", env={"REVELS_LIMIT_IDLE_SECONDS": "1"})
    yield own
    own.stop()
    assert "Traceback" not in own.log()


@pytest.mark.parametrize("game", GAMES)
def test_a_full_disk_refuses_the_move_and_play_goes_on_when_there_is_room(server, game):
    party = Party(game, server.url).open_scene()
    with party.players[0].socket(party.id) as live:
        before, (player, move) = party.look(), party.next_move()
        # No file may grow past this, which leaves room for the log alone.
        room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (len(server.log()) + 2000, room[1]))
        try:
            reply = player.try_move(party.id, **move)
            assert refusal(reply) == (503, "unavailable")
            assert "disk is full" in reply.json()["error"]["message"]
            assert refusal(player.post("/api/tables", json={"game": game})) == (503, "unavailable")
            assert party.look() == before
        finally:
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
        assert player.move(party.id, **move)["version"] == before["version"] + 1
        assert hear_version(live, before["version"] + 1) == party.look()
    assert "failed" in server.log()
    assert "working again" in server.log()


def test_a_server_started_on_a_full_disk_says_so_and_loses_nothing(serve):
    own = serve()
    table = guest(own).table("gambit")
    own.stop()
    full = subprocess.run(
        [*own.program, "serve", "--port", "0", "--database", own.database],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert full.returncode != 0
    assert "is full" in " ".join(full.stderr.split())
    assert "backup" not in full.stderr
    own.start()
    assert guest(own).look(table)["version"] == 1


DAMAGE = {
    "cut short": "UPDATE entries SET body = substr(body, 1, 30) WHERE version = 8",
    "not text": "UPDATE entries SET body = CAST(x'ff00fe' AS TEXT) WHERE version = 8",
    "an entry lost": "DELETE FROM entries WHERE version = 3",
    "the end lost": "DELETE FROM entries WHERE version >= 8",
    "a newer format": "UPDATE entries SET body = json_set(body, '$.events[0].format', 2) WHERE version = 1",
}


def test_idle_tables_leave_memory_and_a_damaged_one_stops_no_other(server):
    healthy = [Party(game, server.url).open_scene() for game in GAMES]
    damaged = {name: Party(GAMES[n % 2], server.url).open_scene() for n, name in enumerate(DAMAGE)}
    for name, party in damaged.items():
        party.play(3)
        sql(server.database, f"{DAMAGE[name]} AND table_id = '{party.id}'")
    stored = sql(server.database, "SELECT table_id, version, hex(body) FROM entries")
    # The damage shows only once a table is read afresh, and looking at one keeps it in memory.
    for party in damaged.values():
        name = f"Table {party.id[:4]}… "
        eventually(lambda name=name: server.log().rpartition(name)[2].startswith("is idle"))
    for name, party in damaged.items():
        player = party.players[0]
        for reply in (player.get(party.path), player.try_move(party.id, move="pass")):
            assert reply.status_code == 503, name
            assert "damaged" in reply.json()["error"]["message"], name
        with player.socket(party.id) as live, pytest.raises(ConnectionClosed) as closed:
            hear(live, lambda _: False)
        assert closed.value.rcvd.code == 4503
        own = player.table("gambit")
        player.sit(own, "Ann")
        assert [table["id"] for table in player.ask("GET", "/api/tables")] == [own]
    assert set(stored) <= set(sql(server.database, "SELECT table_id, version, hex(body) FROM entries"))
    for party in healthy:
        version = party.look()["version"]
        assert party.play()["version"] == version + 1


def test_a_client_that_will_not_read_holds_up_nobody_and_is_not_queued_for(server):
    party = Party("exiles", server.url).open_scene()
    with ExitStack() as sockets:
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        narrow.connect(("127.0.0.1", server.port))
        slow = party.players[2].socket(party.id, sock=narrow, max_queue=1, compression=None)
        sockets.enter_context(slow)
        quick = sockets.enter_context(party.players[1].socket(party.id))
        first, sent = party.look()["version"], 0
        # Far more than the kernel's buffers will take.
        while sent < 16_000_000:
            reply = party.players[0].try_move(party.id, move="speak", text="😴" * 3000)
            version, sent = reply.json()["version"], sent + len(reply.content)
            hear_version(quick, version)
        heard = []
        hear(slow, lambda frame: heard.append(frame["version"]) or frame["version"] == version)
    assert heard == sorted(heard)
    assert len(heard) < (version - first) * 0.75


def test_frames_of_every_size_arrive_whole(server):
    party = Party("exiles", server.url).open_scene()
    with party.players[1].socket(party.id) as live:
        live.send('{"ping": true}')
        assert len(json.dumps(hear(live, lambda frame: "now" in frame), separators=",:")) < 126
        for _ in range(6):
            reply = party.players[1].try_move(party.id, move="speak", text="😴" * 3000)
            assert hear_version(live, reply.json()["version"]) == reply.json()
        assert len(reply.content) > 65536


@pytest.mark.parametrize("version", ["1.1", "1.0"])
def test_moves_sent_without_waiting_for_replies_get_them_in_order(server, version):
    party = Party("exiles", server.url).open_scene()
    first, count = party.look()["version"], 3 if version == "1.1" else 1
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as line:
        for number in range(count):
            body = json.dumps({"id": f"p{number}", "move": {"move": "speak", "text": "Ho!"}})
            head = f"POST {party.path}/moves HTTP/{version}\r\nHost: x\r\nContent-Length: {len(body)}\r\n"
            line.sendall(f"{head}Authorization: Bearer {party.grants[0]['token']}\r\n\r\n{body}".encode())
        replies = line.makefile("rb")
        for number in range(count):
            assert replies.readline() == b"HTTP/1.1 200 OK\r\n"
            headers = parse_headers(replies)
            assert (headers["Content-Type"], headers["Date"][-3:]) == ("application/json", "GMT")
            assert json.loads(replies.read(int(headers["Content-Length"])))["version"] == first + number + 1


def test_a_request_that_never_finishes_holds_up_nobody(server):
    party = Party("gambit", server.url)
    with socket.create_connection(("127.0.0.1", server.port)) as stalled:
        stalled.sendall(
            f"POST {party.path}/moves HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{{".encode()
        )
        party.play(2)
    assert guest(server).get("/api/health").status_code == 200
