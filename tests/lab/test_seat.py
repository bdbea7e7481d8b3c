import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import revels
from revels.cli import app
from tests.games.gambit.set_deal import set_table, two_tricks
from tests.harness import PATIENCE, eventually, guest


@pytest.fixture
def seat(mine):
    started = []

    def sit(url, *arguments):
        command = [sys.executable, "-m", "revels", "seat", url, *arguments, "--timeout", str(PATIENCE)]
        started.append(subprocess.Popen(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE))
        return started[-1]

    yield sit
    for process in started:
        with process:
            process.kill()


def finished(process):
    said, told = process.communicate(timeout=4 * PATIENCE)
    assert process.returncode == 0, told
    return said, told


def record(visitor, table):
    return revels.read_record(visitor.get(f"/api/tables/{table}/record").content)


def test_an_agent_plays_to_the_end_with_the_views_and_moves_of_a_script(server, seat, mine):
    visitor = guest(server)
    table = set_table(visitor, two_tricks(), recitation="prompted")
    said, told = finished(seat(f"{server.url}/t/{table}", "mine:noting", "--seat", "Prospero", "--start"))
    assert "Tricks taken: " in told
    snapshot = visitor.look(table)
    assert said.startswith(snapshot["view"]["ending"]["headline"])
    assert [(s["id"], s["name"]) for s in snapshot["table"]["seats"] if s["program"]] == [
        ("prospero", "mine:noting")
    ]
    assert any(m["move"] == "recite" and m["seat"] == "prospero" for m in record(visitor, table).moves)
    for view, moves in map(json.loads, (mine / "seen.jsonl").read_text().splitlines()):
        game = revels.from_view(view)
        assert view["phase"] in ("play", "trade")
        assert (game.view("prospero"), game.legal_moves("prospero")) == (view, moves)


@pytest.mark.slow
def test_an_agent_that_recites_is_asked_and_a_bot_steps_in_when_its_line_is_spent(server, seat):
    visitor = guest(server)
    table = set_table(visitor, two_tricks(), recitation="by_heart", repeat_lines=False)
    process = seat(f"{server.url}/t/{table}", "mine:quoting", "--seat", "prospero", "--start")
    _, told = finished(process)
    lines = [m for m in record(visitor, table).moves if m["move"] == "recite" and m["seat"] == "prospero"]
    assert lines[0]["text"].startswith("We are such stuff")
    assert len({line["text"] for line in lines}) == len(lines)
    assert len(lines) == 1 or "A built-in player makes this move instead" in told


@pytest.mark.slow
def test_it_waits_for_a_person_and_outlasts_a_fault_and_a_restart(serve, seat):
    server = serve()
    ann = guest(server)
    table = ann.table("gambit", options={"recitation": "off", "act3_turns": 0})
    process = seat(f"{server.url}/t/{table}", "mine:raising", "--seat", "ariel", "--name", "Sprite")
    eventually(lambda: "Sprite" in [each["name"] for each in ann.look(table)["table"]["seats"]], "its seat")
    ann.sit(table, "Ann", "caliban")
    ann.start(table)

    def play_one():
        snapshot = eventually(lambda: (now := ann.look(table)) and (now["legal"] or now["over"]) and now)
        for entry in snapshot["legal"][-1:]:
            ann.move(table, **{k: v[0] if isinstance(v, list) else v for k, v in entry.items()})
        return not snapshot["over"]

    play_one()
    eventually(lambda: len(ann.look(table)["view"]["hand"]) < 11 or not play_one(), "a second trick")
    server.kill()
    server.start()
    while play_one():
        pass
    _, told = finished(process)
    for news in ("Waiting for a player", "connection was lost", "Connected again", "ZeroDivisionError"):
        assert news in told


def test_it_agrees_to_a_vote_and_stops_when_its_table_is_deleted(server, seat):
    ann = guest(server)
    table = ann.table("gambit")
    ann.sit(table, "Ann", "caliban")
    process = seat(f"{server.url}/t/{table}", "greedy", "--start")
    eventually(lambda: ann.look(table)["legal"], "Ann's first move")
    assert ann.act(table, do="delete")["table"]["votes"]
    assert process.wait(PATIENCE) == 1
    assert ann.get(f"/api/tables/{table}").status_code == 404


def test_a_rejoin_link_takes_a_seat_up_again(server):
    ann = guest(server)
    table = ann.table("gambit", options={"recitation": "off", "act3_turns": 0})
    token = ann.sit(table, "Ann", "miranda")["token"]
    result = CliRunner().invoke(app, ["seat", f"{server.url}/t/{table}#rejoin={token}", "canny", "--start"])
    assert (result.exit_code, ann.look(table)["over"]) == (0, True)
    assert "Seated as Miranda" in result.stderr


def test_what_stops_it_from_sitting_is_named(server):
    ann = guest(server)
    table, exiles = ann.table("gambit"), ann.table("exiles")
    ann.sit(table, "Ann", "ariel")
    for arguments, status, cause in [
        ([server.url], 2, "is not an invitation"),
        ([f"{server.url}/t/nothing"], 1, "table"),
        ([f"{server.url}/t/{exiles}"], 1, "another game"),
        ([f"{server.url}/t/{table}", "--seat", "ariel"], 1, "taken by Ann"),
        ([f"{server.url}/t/{table}", "--seat", "bob"], 2, "is not a seat"),
        ([f"{server.url}/t/{table}#rejoin=old"], 1, "seat"),
    ]:
        result = CliRunner().invoke(
            app, ["seat", arguments[0], "greedy", *arguments[1:]], catch_exceptions=False
        )
        assert (result.exit_code, result.stdout) == (status, "")
        assert cause in result.stderr
