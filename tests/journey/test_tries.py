"""Playing the journey on a server."""

import json

from revels.bots.gambit.player import BOT
from revels.games.gambit.passages import cue_named
from revels.journey.stages import stages
from tests.evening import refusal
from tests.harness import guest
from tests.journey.playing import play
from tests.players.people import downloaded


def begin(player, stage):
    table = player.ask("POST", f"/api/journey/{stage}", {"name": "Ann"})["id"]
    player.act(table, do="configure", settings={"pace": 0})
    return table


def test_a_cleared_stage_keeps_its_stars_and_leads_to_the_next(server):
    BOT.prepare()
    player = guest(server)
    assert player.ask("GET", "/api/journey")["next"] == "1.1"
    for tries in range(1, 40):
        table = begin(player, "1.1")
        ending = play(player, table)
        earned = player.ask("GET", f"/api/tables/{table}/stage")["earned"]
        journey = player.ask("GET", "/api/journey")
        assert (journey["stages"][0]["stars"], journey["stages"][0]["tries"]) == (earned, tries)
        if "ariel" in ending["winners"]:
            break
        assert (journey["next"], journey["stars"]) == ("1.1", 0)
    assert (earned[:2], journey["next"]) == ([True, True], "1.2")
    assert ending["view"]["request"]["line"]["text"] in [cue_named(n).text for n in stages()["1.1"].lines]
    refusal(player.try_act(table, do="rematch"), 403)
    player.act(table, do="delete")
    assert player.ask("GET", "/api/journey") == journey
    assert guest(server).ask("GET", "/api/journey")["stars"] == 0
    assert json.loads(downloaded(player)["journey.json"])[-1] == {"stage": "1.1", "stars": earned}


def test_a_stage_is_played_on_its_own_terms(server):
    player = guest(server)
    table = begin(player, "3.1")
    seen = player.look(table)["table"]
    assert (seen["stage"], seen["seat"], seen["settings"]["level"]) == ("3.1", "miranda", 2)
    for change in ({"settings": {"level": 1}}, {"settings": {"hints": True}}, {"aids": {"lines": []}}):
        refusal(player.try_act(table, do="configure", **change), 403)
    assert "without taking moves back" in refusal(player.try_act(table, do="undo"), 403)["message"]
    assert not player.act(table, do="configure", aids={"guessing": False})["table"]["aids"]["guessing"]
    refusal(player.post("/api/journey/6.1", json={"name": "Ann"}), 404, "no_such_stage")


def test_starting_again_replaces_only_the_players_own_unfinished_try_at_that_stage(server):
    player, other = guest(server), guest(server)
    theirs, first, elsewhere = begin(other, "1.2"), begin(player, "1.2"), begin(player, "2.1")
    assert player.ask("GET", "/api/journey/1.2")["table"] == first
    second = begin(player, "1.2")
    assert {each["id"]: each["stage"] for each in player.ask("GET", "/api/tables")} == {
        second: "1.2",
        elsewhere: "2.1",
    }
    assert other.ask("GET", "/api/journey/1.2")["table"] == theirs


def test_a_stages_lines_are_withheld_while_one_is_awaited_by_heart(server):
    player = guest(server)
    assert sum(line["by_heart"] for line in player.ask("GET", "/api/journey/5.1")["lines"]) == 3
    seen = play(player, begin(player, "5.1"), until=lambda seen: seen["view"]["manner"] == "by_heart")
    assert not seen["over"] and not seen["view"]["offer"]
    assert player.ask("GET", "/api/journey/5.1")["lines"] == []
