import json

import pytest

from revels.bots.gambit.loader import kernel
from revels.records.jsonl import Record, write_record
from tests.bots.games import played
from tests.harness import eventually, guest


@pytest.fixture(autouse=True)
def compiled():
    kernel()


def seated(player, **body):
    """One device holds every seat, so that no bot moves."""
    table = player.table("gambit", options={"recitation": "off", "act3_turns": 4}, **body)
    for seat in ("prospero", "miranda", "ariel", "caliban"):
        player.sit(table, "Ann", seat)
    return table


def refused(reply):
    return reply.status_code, reply.json()["error"]["code"]


@pytest.mark.slow
def test_hints_can_play_a_whole_game_and_then_it_can_be_reviewed(server):
    ann = guest(server)
    table = ann.table("gambit", options={"recitation": "off", "act3_turns": 8})
    ann.sit(table, "Ann", "ariel")
    ann.start(table)
    assert refused(ann.get(f"/api/tables/{table}/review")) == (403, "forbidden")
    while not eventually(lambda: (seen := ann.look(table)) and (seen["legal"] or seen["over"]) and seen)[
        "over"
    ]:
        hint = ann.ask("GET", f"/api/tables/{table}/hint")
        assert hint["reason"].endswith(".")
        ann.move(table, **hint["move"])
    assert refused(ann.get(f"/api/tables/{table}/hint")) == (409, "no_choice")
    review = guest(server).ask("GET", f"/api/tables/{table}/review")
    record = ann.get(f"/api/tables/{table}/record").text
    assert len(review["steps"]) == len(record.splitlines())
    assert review["steps"][0]["hands"] == json.loads(record.splitlines()[0])["deal"]
    assert review == ann.ask("POST", "/api/records/review", {"record": record})


def test_a_hint_is_only_for_the_seat_whose_choice_it_is(server):
    ann = guest(server)
    table = seated(ann)
    assert refused(ann.get(f"/api/tables/{table}/hint")) == (409, "no_choice")
    ann.start(table)
    turn = ann.look(table)["view"]["turn"]
    other = "ariel" if turn != "ariel" else "miranda"
    assert ann.ask("GET", f"/api/tables/{table}/hint", seat=turn)["move"]["card"] == "KC"
    assert refused(ann.get(f"/api/tables/{table}/hint?seat={other}")) == (409, "no_choice")
    assert refused(guest(server).get(f"/api/tables/{table}/hint?seat={turn}")) == (401, "not_seated")
    assert refused(ann.get("/api/tables/nowhere/hint")) == (404, "no_such_table")


def test_a_table_can_turn_hints_off(server):
    ann = guest(server)
    table = seated(ann, settings={"hints": False})
    ann.start(table)
    assert refused(ann.get(f"/api/tables/{table}/hint")) == (403, "hints_off")


def test_an_unfinished_record_is_reviewed_and_a_bad_one_is_refused_with_its_line(server):
    ann, whole = guest(server), played(1)
    for moves in (0, 9):
        begun = write_record(Record(whole.game, whole.header, whole.moves[:moves]))
        assert len(ann.ask("POST", "/api/records/review", {"record": begun})["steps"]) == moves + 1
    assert ann.post("/api/records/review", json={"record": begun + "{}"}).json()["error"]["line"] == 11


def test_a_table_and_its_record_tell_every_event_from_the_first(server):
    ann, whole = guest(server), played(1)
    record = write_record(Record(whole.game, whole.header, whole.moves[:30]))
    table = ann.table(record=record)
    for seat in ("prospero", "miranda", "ariel", "caliban"):
        ann.sit(table, "Ann", seat)
    ann.start(table)
    told, latest = guest(server).ask("GET", f"/api/tables/{table}/events"), ann.look(table)["view"]["events"]
    assert [event["n"] for event in told] == list(range(1, latest[-1]["n"] + 1))
    assert told[-len(latest) :] == latest
    assert ann.ask("POST", "/api/records/events", {"record": record}) == told
    assert ann.ask("POST", "/api/records/events", {"record": record, "step": 2}) == told[:2]
    assert ann.ask("GET", f"/api/tables/{ann.table('gambit')}/events") == []
    assert refused(ann.get(f"/api/tables/{ann.table('exiles')}/events")) == (404, "no_events")


def test_exiles_has_no_coach(server):
    ann = guest(server)
    table = ann.table("exiles")
    ann.sit(table, "Ann")
    header = json.dumps({"revels": 1, "game": "exiles", "seats": ["ann", "ben", "cat"]})
    assert refused(ann.post("/api/records/review", json={"record": header})) == (422, "no_review")
    assert refused(ann.get(f"/api/tables/{table}/review")) == (422, "no_review")
    assert refused(ann.get(f"/api/tables/{table}/hint")) == (409, "no_choice")


def test_each_preset_has_its_odds(server):
    printed, balanced = guest(server).ask("GET", "/api/gambit/odds")
    assert (printed["preset"], balanced["preset"]) == ("printed", "balanced")
    assert printed["win_rate"]["caliban"] < balanced["win_rate"]["caliban"]
