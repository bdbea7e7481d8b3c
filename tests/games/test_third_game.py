"""The shared layers play a game that they have never heard of. Only the registry is told of it."""

import io
import sys
import threading
from zipfile import ZipFile

import pytest

import revels
from revels.games import registry
from revels.tables.model import creation, joining, lobby
from revels.tables.runtime import bot_moves
from tests.games.pebbles import PebblesWithBots
from tests.harness import Server, eventually, guest, run_async


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    own = Server(tmp_path_factory.mktemp("pebbles"), program=(sys.executable, "-m", "tests.games.pebbles"))
    yield own
    own.stop()
    assert "Traceback" not in own.log(), own.log()


@pytest.fixture
def register(monkeypatch):
    """Registers a game in this process, for one test."""

    def add(game, bot):
        monkeypatch.setitem(registry.GAMES, game.name, game)
        monkeypatch.setitem(registry.BOT_PATHS, game.name, f"tests.games.pebbles:{bot}")

    return add


def test_a_game_that_says_it_is_slow_is_decided_off_the_event_loop(local_app, register):
    threads = []

    class Slow(PebblesWithBots):
        def is_slow(self, state):
            return True

        def submit(self, state, move, context):
            threads.append(threading.get_ident())
            return super().submit(state, move, context)

    async def loop_thread():
        return threading.get_ident()

    register(Slow(), "PERFECT")
    ann = guest(local_app)
    table = ann.table(Slow.name)
    ann.sit(table, "Ann")
    ann.start(table)
    ann.move(table, move="take", pebbles=1)
    eventually(lambda: ann.look(table)["legal"], "the bot's move")
    assert threads and local_app.call(loop_thread) not in threads


def test_two_people_play_undo_and_take_the_record_up(server):
    ann, ben = guest(server), guest(server)
    table = ann.table("pebbles", options={"pebbles": 4})
    ann.sit(table, "Ann")
    # Fixed seats do not mean bots.
    assert "a player in every seat" in ann.post(f"/api/tables/{table}/start").text
    ben.sit(table, "Ben")
    shown = ann.start(table)
    assert shown["view"] == {"left": 4, "seat": "stephano"}
    assert not any(seat["bot"] for seat in shown["table"]["seats"])
    assert ben.try_move(table, move="take", pebbles=1).json()["error"]["rule"] == "P1"

    ann.move(table, move="take", pebbles=2)
    assert ann.try_move(table, version=shown["version"], move="take", pebbles=1).is_client_error
    (vote,) = ann.act(table, do="undo")["table"]["votes"]
    assert ben.act(table, do="vote", vote=vote["id"], agree=True)["view"]["left"] == 4
    ann.move(table, move="take", pebbles=1)
    record = ben.get(f"/api/tables/{table}/record").text
    ben.move(table, move="take", pebbles=1)
    assert ann.move(table, move="take", pebbles=2)["winners"] == ["stephano"]

    assert ben.look(ben.table(record=record))["table"]["game"] == "pebbles"
    assert ben.ask("POST", "/api/records/view", {"record": record})["view"]["left"] == 3
    rematch = ann.act(table, do="rematch")["table"]["rematch"]
    assert ann.look(rematch)["view"] == {"left": 4, "seat": "trinculo"}


def test_its_bot_takes_the_empty_seat(server):
    ann = guest(server)
    table = ann.table("pebbles_with_bots", options={"pebbles": 3})
    ann.sit(table, "Ann")
    ann.start(table)
    ann.move(table, move="take", pebbles=1)
    assert eventually(lambda: ann.look(table)["winners"]) == ["trinculo"]


def test_a_client_can_ask_what_each_game_has(server):
    facts = {game["name"]: game for game in guest(server).ask("GET", "/api/games")}
    assert (facts["pebbles"]["characters"], facts["pebbles"]["bots"]) == (["stephano", "trinculo"], False)
    assert facts["pebbles_with_bots"]["stand_ins"]
    assert [name for name in facts if facts[name]["script"]] == ["exiles"]
    assert "PebblesMove" in guest(server).ask("GET", "/openapi.json")["components"]["schemas"]


def test_a_class_plays_it_and_exports_it(server):
    teacher, ann, ben = guest(server), guest(server), guest(server)
    made = teacher.ask("POST", "/api/classes", {"game": "pebbles", "tables": 1})
    teacher.headers["Authorization"] = f"Bearer {made['key']}"
    table = teacher.ask("GET", f"/api/classes/{made['id']}")["tables"][0]["game"]["id"]
    ann.sit(table, "Ann")
    ben.sit(table, "Ben")
    ann.start(table)
    ann.move(table, move="take", pebbles=1)
    assert teacher.ask("GET", f"/api/classes/{made['id']}")["tables"][0]["act"] is None
    files = ZipFile(io.BytesIO(teacher.get(f"/api/classes/{made['id']}/scripts").content))
    assert files.read("table-01.txt") == b"stephano: take\n"


def test_the_python_api_plays_it(register):
    register(PebblesWithBots(), "PERFECT")
    game = revels.start("pebbles_with_bots")
    while not game.over:
        game = game.apply(game.bot_move())
    assert revels.read_record(game.record()).winners == ["stephano"]


@pytest.mark.parametrize("bot", ["SILENT", "CHEATING"])
def test_a_bot_that_overruns_or_cheats_makes_the_first_legal_move(register, monkeypatch, caplog, bot):
    register(PebblesWithBots(), bot)
    monkeypatch.setattr(bot_moves, "DEADLINE_SECONDS", 0 if bot == "SILENT" else 60)
    draft = creation.new_table("pebbles_with_bots", {"pebbles": 1}, {}, {})
    joining.sit(draft, joining.newcomer("Ann", "token", "device"), "trinculo")
    lobby.start(draft)
    workers = bot_moves.WorkerPool("bot", 1)
    move = run_async(bot_moves.bot_move(draft.table, "stephano", workers))
    workers.close()
    assert move.pebbles == 1
    assert "A bot failed" in caplog.text
