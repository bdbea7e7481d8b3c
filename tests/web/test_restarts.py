"""Servers that are killed, stopped and started again."""

import itertools
import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.harness import PATIENCE, eventually
from tests.store.services import sql
from tests.web.party import GAMES, Party, hear, plainest

pytestmark = pytest.mark.slow


def test_e8_kill_9_in_the_midst_of_play_loses_no_acknowledged_move(serve):
    server, ids = serve(), itertools.count()
    parties = [Party(game, server.url).open_scene() for game in GAMES * 2]

    def play_until_cut_off(party):
        try:
            while turn := party.next_move():
                party.sent = (turn[0], {"id": f"e8-{next(ids)}", "move": turn[1]})
                reply = turn[0].post(f"{party.path}/moves", json=party.sent[1])
                party.acknowledged.append((*party.sent, reply.raise_for_status().json()))
                party.sent = None
        except httpx.TransportError:
            return

    for moves in (2, 7):
        for party in parties:
            party.acknowledged, party.sent = [], None
        with ThreadPoolExecutor(len(parties)) as pool:
            playing = pool.map(play_until_cut_off, parties)
            try:
                eventually(lambda least=moves: all(len(party.acknowledged) >= least for party in parties))
            finally:
                server.kill()
            list(playing)
        server.start()
        for party in parties:
            player, body, last = party.acknowledged[-1]
            now = player.look(party.id)
            # The move in flight was stored or it was not; sent again, it is made exactly once.
            assert now == last or (party.sent and now["version"] == last["version"] + 1)
            if party.sent:
                party.sent[0].ask("POST", f"{party.path}/moves", party.sent[1])
            again = player.ask("POST", f"{party.path}/moves", body)
            assert again["version"] == last["version"] + bool(party.sent)
    assert sql(server.database, "PRAGMA integrity_check") == [("ok",)]


def test_e9_e10_after_a_day_down_bots_go_on_once_each_and_no_clock_has_run(serve):
    server, hour = serve(), 3600
    timed = [Party(game, server.url, settings={"turn_clock": hour}) for game in GAMES]
    voting = Party("exiles", server.url).open_scene()
    voting.players[0].act(voting.id, do="away", seat=voting.seats[3])
    alone = Party("gambit", server.url, people=1, pace=30, settings={"level": 1})
    if legal := alone.look()["legal"]:
        alone.players[0].move(alone.id, **plainest(legal))
    # The bot that is already waiting keeps its slow pace, so it is caught in mid-thought.
    thinking = alone.players[0].act(alone.id, do="configure", settings={"pace": 0})
    before = [party.look() for party in (*timed, voting)]
    server.kill()
    day_earlier = "json_set(body, '$.at', json_extract(body, '$.at') - 86400)"
    sql(server.database, f"UPDATE entries SET body = {day_earlier}")
    restarted = time.time()
    server.start()

    with alone.players[0].socket(alone.id) as socket:
        mine = hear(socket, lambda frame: frame["legal"])
    assert mine["table"]["moves"] - thinking["table"]["moves"] == mine["version"] - thinking["version"] > 0

    for party, was in zip((*timed, voting), before, strict=True):
        party.look()
        assert party.look()["version"] == was["version"]
    (vote,) = voting.look()["table"]["votes"]
    assert vote["deadline"] >= restarted + 60
    for party in timed:
        deadlines = [seat["deadline"] for seat in party.look()["table"]["seats"] if seat["waiting"]]
        assert deadlines
        assert min(deadlines) >= restarted + hour
        with party.players[0].socket(party.id) as socket:
            party.players[0].act(party.id, do="configure", settings={"turn_clock": 1})
            hear(socket, lambda frame: "ran out of time" in json.dumps(frame["table"]["talk"]))


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=lambda stop: stop.name)
def test_a_clean_shutdown_tells_the_sockets_and_leaves_one_whole_file(serve, stop):
    server = serve()
    party = Party("gambit", server.url)
    version = party.play(3)["version"]
    with party.players[0].socket(party.id) as socket:
        server.process.send_signal(stop)
        with pytest.raises(ConnectionClosed) as closed:
            hear(socket, lambda _: False)
    assert closed.value.rcvd.code == 1012
    assert server.process.wait(PATIENCE) == 0
    assert [path.name for path in server.path.parent.glob("revels.db*")] == ["revels.db"]
    assert sql(server.database, "SELECT version FROM tables") == [(version,)]
    assert "Traceback" not in server.log()
    assert "Every game is saved" in server.log()
