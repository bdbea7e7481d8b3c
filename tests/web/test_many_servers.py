"""Several servers on one PostgreSQL, with nothing to keep a player on any one of them."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from revels.records.jsonl import read_record
from tests.harness import Guest, Server, eventually
from tests.store.services import LISTENERS, Relay, cluster, sql
from tests.web.party import GAMES, Party, hear, hear_version, plainest, refusal

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def database():
    return cluster().database()


@pytest.fixture(scope="module")
def relay(database):
    relay = Relay(database)
    yield relay
    relay.close()


@pytest.fixture(scope="module")
def servers(database, relay, tmp_path_factory):
    """They start at the same moment, on an empty database. The second reaches it through the relay."""
    folder = tmp_path_factory.mktemp("servers")
    with ThreadPoolExecutor() as pool:
        both = list(pool.map(lambda n, url: Server(folder / n, database=url), "ab", [database, relay.url]))
    yield both
    for server in both:
        server.stop()
        assert "Traceback" not in server.log()
        assert cluster().password not in server.log()


@pytest.fixture
def urls(servers):
    return [server.url for server in servers]


@pytest.mark.parametrize("game", GAMES)
def test_players_on_different_servers_see_each_other_and_each_others_moves(urls, game):
    party = Party(game, *urls).open_scene()
    with party.players[0].socket(party.id) as here, party.players[1].socket(party.id) as there:
        there.send('{"ping": true}')
        here.send('{"typing": true}')
        present = hear(there, lambda frame: frame.get("typing") == party.seats[:1])
        assert present["online"] == sorted(party.seats[:2])
        for _ in range(8):
            version = party.play()["version"]
            for socket, player in zip((here, there), party.players, strict=False):
                assert hear_version(socket, version)["view"] == player.look(party.id)["view"]


@pytest.mark.parametrize("game", GAMES)
def test_e7_one_move_sent_to_two_servers_at_once_is_made_once(urls, game):
    party = Party(game, *urls).open_scene()
    with ThreadPoolExecutor() as pool:
        for attempt in range(6):
            (player, move), version = party.next_move(), party.look()["version"]
            body = {"id": f"twice-{attempt}", "move": move}
            sent = [pool.submit(player.ask, "POST", f"{url}{party.path}/moves", body) for url in urls]
            assert [reply.result()["version"] for reply in sent] == [version + 1] * 2


def test_e9_with_two_servers_prompting_each_bot_moves_exactly_once(urls, database):
    party = Party("gambit", *urls, people=1, settings={"level": 1})
    player, dealt = party.players[0], None
    with player.socket(party.id) as socket, Guest(urls[1]).socket(party.id) as watching:
        while not (seen := hear(socket, lambda frame: frame["legal"] or frame["over"]))["over"]:
            dealt = dealt or seen["version"] - seen["table"]["moves"]
            player.move(party.id, **plainest(seen["legal"]))
        assert hear(watching, lambda frame: frame["over"])["version"] == seen["version"]
    record = read_record(player.get(f"{urls[1]}{party.path}/record").text)
    assert len(record.moves) == seen["version"] - dealt
    assert sql(database, f"SELECT count(*) FROM entries WHERE table_id = '{party.id}'") == [
        (seen["version"],)
    ]


def test_a_lost_listener_and_a_lost_notification_heal_by_themselves(urls, database):
    party = Party("exiles", *urls).open_scene()
    with party.players[1].socket(party.id) as socket:
        eventually(lambda: len(sql(database, f"SELECT pid {LISTENERS}")) == 2)
        sql(database, f"SELECT pg_terminate_backend(pid, 30000) {LISTENERS}")
        hear_version(socket, version := party.play()["version"])
        eventually(lambda: len(sql(database, f"SELECT pid {LISTENERS}")) == 2)
        entry = json.dumps({"at": 1, "events": [{"event": "said", "id": 99, "text": "Unannounced"}]})
        sql(
            database,
            f"INSERT INTO entries VALUES ('{party.id}', {version + 1}, '{entry}');"
            f"UPDATE tables SET version = version + 1 WHERE id = '{party.id}'",
        )
        assert hear_version(socket, version + 1)["table"]["talk"][-1]["text"] == "Unannounced"


def test_a_table_deleted_on_one_server_is_gone_from_the_other(urls):
    party = Party("gambit", *urls, people=1, pace=30)
    with Guest(urls[1]).socket(party.id) as socket:
        hear_version(socket, 1)
        party.players[0].act(party.id, do="delete")
        with pytest.raises(ConnectionClosed) as closed:
            hear(socket, lambda _: False)
    assert closed.value.rcvd.code == 4404
    assert refusal(Guest(urls[1]).get(party.path)) == (404, "no_such_table")


@pytest.mark.parametrize("game", GAMES)
def test_e10_an_unreachable_database_refuses_moves_runs_no_clock_and_then_play_goes_on(urls, relay, game):
    party = Party(game, urls[1], settings={"turn_clock": 3600}).open_scene()
    before, (player, move) = party.look(), party.next_move()
    relay.cut()
    try:
        reply = player.try_move(party.id, **move)
        assert refusal(reply) == (503, "unavailable")
        assert "database" in reply.json()["error"]["message"]
        assert player.get("/api/health").status_code == 503
        during = party.look()
    finally:
        relay.mend()
    assert (during["version"], during["view"]) == (before["version"], before["view"])
    for was, now in zip(before["table"]["seats"], during["table"]["seats"], strict=True):
        assert was["deadline"] is None or now["deadline"] > was["deadline"]
    assert player.move(party.id, **move)["version"] == before["version"] + 1
    assert player.get("/api/health").status_code == 200


def test_e8_games_go_on_when_a_server_dies_in_the_middle(servers, urls):
    parties = [Party(game, *urls).open_scene() for game in GAMES]
    versions = [party.play(9)["version"] for party in parties]
    servers[0].kill()
    for party, version in zip(parties, versions, strict=True):
        party.go_to(urls[1])
        assert party.play(5)["version"] == version + 5
    servers[0].start()
    for party, version in zip(parties, versions, strict=True):
        party.go_to(urls[0])
        assert party.play()["version"] == version + 6
