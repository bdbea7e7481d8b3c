"""The HTTP routes that other people's programs rely on."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from revels.records.jsonl import read_record
from tests.evening import DEAL, exiles, gambit, gambit_record, play_out, refusal, seated
from tests.harness import PATIENCE, guest

both_games = pytest.mark.parametrize("setting", [gambit, exiles])


def test_a_program_plays_a_whole_game_with_a_token_alone(server):
    host, program = guest(server), guest(server)
    table = host.table("gambit", options={"recitation": "off"})
    program.headers["Authorization"] = f"Bearer {host.sit(table, 'Ann', 'ariel')['token']}"
    assert len(program.start(table)["view"]["hand"]) == 12
    refusal(program.get(f"/api/tables/{table}/record"), 403)
    ended = play_out(table, program)
    record = read_record(guest(server).get(f"/api/tables/{table}/record").content)
    assert list(record.game.outcome(record.state).winners) == ended["winners"]


@both_games
def test_every_change_is_pushed_as_the_get_gives_it(server, setting):
    party, spectator = setting(server), guest(server)
    with party[1].socket(party.id) as own, spectator.socket(party.id) as watching:
        for _ in range(3):
            assert json.loads(own.recv(PATIENCE)) == party[1].look(party.id)
            assert json.loads(watching.recv(PATIENCE)) == spectator.look(party.id)
            player, move = party.next_move()
            player.move(party.id, **move)


@both_games
def test_a_spectator_can_look_but_not_move_start_or_talk(server, setting):
    party, spectator = setting(server), guest(server)
    before = spectator.look(party.id)
    assert (before["legal"], before["table"]["seat"], before["view"].get("hand", [])) == ([], None, [])
    refusal(spectator.try_move(party.id, **party.next_move()[1]), 401)
    refusal(spectator.try_act(party.id, do="talk", text="Boo"), 401)
    refusal(spectator.post(party.path("/start")), 401)
    assert spectator.look(party.id) == before


def test_an_illegal_move_names_its_rule_and_changes_nothing(server):
    party = gambit(server, record=gambit_record(recitation="off"))
    before = party[0].look(party.id)
    refusal(party[0].try_move(party.id, move="play", card="3C"), 422, "illegal", "G2")
    for_another = party[1].try_move(party.id, seat="prospero", move="play", card="KC")
    assert "own" in refusal(for_another, 422, "illegal")["message"]
    assert party[0].look(party.id) == before


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (b"{", "JSON"),
        (b"\xff\xfe\x00", "JSON"),
        (b"[]", "object"),
        (b'{"move": {"move": "pass"}}', "“id”"),
        (b'{"id": "a", "move": "pass"}', "“move”"),
        (b'{"id": "a", "move": {"move": "dance"}}', "“dance”"),
        (b'{"id": "a", "move": {"move": "play"}}', "“card”"),
        (b'{"id": "a", "move": {"move": "play", "card": "KC", "twice": true}}', "“twice”"),
        (b'{"id": "a", "move": {"move": "play", "card": "KC"}, "version": "new"}', "“version”"),
    ],
)
def test_a_malformed_move_names_the_cause(server, body, named):
    party = gambit(server, 1, record=gambit_record(recitation="off"))
    assert named in refusal(party[0].post(party.path("/moves"), content=body), 422, "malformed")["message"]


def test_half_a_character_is_refused_wherever_it_is_sent(server):
    party = exiles(server)
    for path, body in [
        ("/moves", {"id": "a", "move": {"move": "speak", "text": "\ud83d"}}),
        ("/moves", {"id": "\ud83d", "move": {"move": "speak", "text": "Hail."}}),
        ("/moves", {"id": "a", "move": {"move": "\ud83d"}}),
        ("/actions", {"id": "a", "action": {"do": "talk", "text": "\ud83d"}}),
        ("/seats", {"name": "\ud83d"}),
    ]:
        refusal(party[0].post(party.path(path), content=json.dumps(body)), 422, "malformed")


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({}, "“game”"),
        ({"game": "chess"}, "“chess”"),
        ({"game": "gambit", "options": {"recitation": "sung"}}, "“recitation”"),
        ({"game": "gambit", "options": {"jokers": 2}}, "“jokers”"),
        ({"game": "gambit", "pace": -1}, "“pace”"),
        ({"record": "hello"}, "JSON"),
    ],
)
def test_a_table_that_cannot_be_made_says_why(server, body, named):
    code = "bad_record" if "record" in body else "malformed"
    assert named in refusal(guest(server).post("/api/tables", json=body), 422, code)["message"]


@pytest.mark.parametrize("table", ["nowhere", "A" * 16, "%00"])
def test_an_unknown_table_is_not_found(server, table):
    visitor = guest(server)
    refusal(visitor.get(f"/api/tables/{table}"), 404)
    refusal(visitor.post(f"/api/tables/{table}/seats", json={"name": "Ann"}), 404)
    with visitor.socket(table) as socket, pytest.raises(ConnectionClosed) as closed:
        socket.recv(PATIENCE)
    assert closed.value.rcvd.code == 4404


def test_a_device_chooses_among_its_seats(server):
    device = guest(server)
    table = device.table(record=gambit_record(recitation="off"))
    device.sit(table, "Ann", "ariel")
    device.sit(table, "Ben", "prospero")
    assert device.start(table)["table"]["seat"] == "prospero"
    assert device.look(table, "ariel")["view"]["hand"] == DEAL["ariel"]
    assert device.look(table, "miranda")["view"]["hand"] == []
    with device.socket(table) as socket:
        socket.recv(PATIENCE)
        socket.send(json.dumps({"seat": "ariel"}))
        assert json.loads(socket.recv(PATIENCE))["view"]["hand"] == DEAL["ariel"]


def test_the_home_list_holds_only_this_devices_tables(server):
    party = gambit(server, record=gambit_record(recitation="off"))
    waiting = [[(t["id"], t["your_turn"]) for t in g.ask("GET", "/api/tables")] for g in party.guests[:2]]
    assert waiting == [[(party.id, True)], [(party.id, False)]]
    assert guest(server).ask("GET", "/api/tables") == []


def test_x1_exiles_needs_three_to_six(server):
    pair = seated(server, "exiles", 2, start=False)
    refusal(pair[0].post(pair.path("/start")), 422, "illegal", "X1")
    full = seated(server, "exiles", 6, start=False)
    refusal(guest(server).post(full.path("/seats"), json={"name": "Gus"}), 409)


def test_a_record_can_be_stepped_through_and_taken_up(server):
    party = exiles(server)
    party[0].move(party.id, move="speak", text="Who goes there?")
    text = party[0].get(party.path("/record")).text
    steps = [party[0].ask("POST", "/api/records/view", {"record": text, "step": step}) for step in (0, None)]
    assert ["Who goes there?" in json.dumps(step) for step in steps] == [False, True]
    again = seated(server, None, 3, record=text)
    assert again.seats == party.seats
    assert again[0].look(again.id)["view"] == party[0].look(party.id)["view"]
    broken = party[0].post(
        "/api/records/view", json={"record": text + '{"seat": "table", "move": "end_act"}'}
    )
    assert refusal(broken, 422, "bad_record", "X9")["line"] == 11


def test_the_invitation_says_that_only_this_computer_can_reach_it(server):
    party = gambit(server, 1, start=False)
    local = party[0].ask("GET", party.path("/invitation"))
    assert (local["reach"], local["url"]) == ("computer", f"{server.url}/t/{party.id}")


@pytest.mark.slow
def test_the_invitation_gives_the_public_url(serve):
    party = gambit(serve("--public-url", "https://revels.example/games/"), 1, start=False)
    public = party[0].ask("GET", party.path("/invitation"))
    assert (public["reach"], public["url"]) == ("internet", f"https://revels.example/games/t/{party.id}")


def test_talk_is_paged_and_the_snapshot_keeps_only_its_end(server):
    party = gambit(server)
    for number in range(25):
        party[0].act(party.id, do="talk", text=f"Remark {number}")
    recent = party.table()["talk"]
    earlier = party[1].ask("GET", party.path(f"/talk?before={recent[0]['id']}"))
    assert len(recent) == 20
    assert [line["text"] for line in earlier + recent] == [f"Remark {number}" for number in range(25)]


def test_a_bookmark_belongs_to_its_device(server):
    party = exiles(server)
    party[0].ask("PUT", party.path("/bookmark"), {"moves": 7})
    assert [g.ask("GET", party.path("/bookmark"))["moves"] for g in party.guests[:2]] == [7, 0]
