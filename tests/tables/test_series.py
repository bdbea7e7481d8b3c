"""What belongs to a group follows it through its rematches."""

import json
import sqlite3
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from tests.evening import gambit, play_out, refusal
from tests.fixtures.make import PLAY
from tests.harness import PATIENCE, eventually, first_choice, guest
from tests.web.routes.test_classes import Teacher

SHORT = {"recitation": "off", "act3_turns": 1}


def finish(party, table):
    """As `play_out`, but where the app is in this process, in one entry and with no requests."""

    def every_move(draft):
        while waits := draft.table.waits:
            game, seat = draft.table.game, waits[0].seat
            move = first_choice(game.legal(draft.table.state, seat)[-1])
            draft.play([game.read_move({**move, "seat": seat})])

    if app := party[0].app:
        app.call(app.service.change_series, table, every_move)
    return play_out(table, *party.guests)


def rematch(party, table):
    finish(party, table)
    return party[0].act(table, do="rematch")["table"]["rematch"]


def link_token(player, table):
    return player.ask("POST", f"/api/tables/{table}/link")["url"].partition("#rejoin=")[2]


def said(talk):
    return [line["text"] for line in talk if line["name"]]


def test_every_key_works_at_every_game_whichever_game_it_was_made_at(server):
    party = gambit(server, options=SHORT)
    before = link_token(party[1], party.id)
    second = rematch(party, party.id)
    after, later = link_token(party[1], party.id), link_token(party[1], second)
    games = [party.id, second, rematch(party, second)]
    for token in (party.tokens[1], before, after, later):
        program, phone = guest(server), guest(server)
        program.headers["Authorization"] = f"Bearer {token}"
        assert phone.ask("POST", party.path("/rejoin"), {"token": token}) == {"seat": "miranda"}
        for ben in (program, phone):
            assert [ben.look(game)["table"]["seat"] for game in games] == ["miranda", "ariel", "caliban"]

    stranger = guest(server)
    assert stranger.get(f"/t/{party.id}?screen").headers["location"] == f"{games[2]}?screen"
    assert stranger.get(f"/t/{party.id}?earlier").status_code == 200
    assert stranger.ask("GET", party.path("/invitation"))["url"].endswith(games[2])
    listed = phone.ask("GET", party.path("/games"))
    assert [(game["id"], game["number"], game["over"]) for game in listed] == [
        (game, number, number < 3) for number, game in enumerate(games, 1)
    ]
    assert [game["id"] for game in phone.ask("GET", "/api/tables")] == games[::-1]
    assert [game["id"] for game in phone.ask("GET", "/api/tables?latest=true")] == games[2:]
    assert party[2].act(party.id, do="rematch")["table"]["rematch"] == second


def test_talk_lock_and_deletion_cover_every_game(own_app):
    party, spectator = gambit(own_app, options=SHORT), guest(own_app)
    remarks = [f"Remark {number}" for number in range(25)]
    for text in remarks:
        party[0].act(party.id, do="talk", text=text)
    second = rematch(party, party.id)
    assert said(party[0].look(second)["table"]["talk"]) == remarks[5:]
    with spectator.socket(party.id) as socket:
        socket.recv(PATIENCE)
        party[1].act(second, do="talk", text="From the second")
        eventually(lambda: "From the second" in socket.recv(PATIENCE))
        party[2].act(party.id, do="talk", text="From the first")
        for game in (party.id, second):
            talk = spectator.ask("GET", f"/api/tables/{game}/talk")
            assert said(talk) == [*remarks, "From the second", "From the first"]
        party[0].act(second, do="lock", locked=True)
        with pytest.raises(ConnectionClosed) as closed:
            eventually(lambda: not socket.recv(PATIENCE))
    assert closed.value.rcvd.code == 4403
    for path in ("", "/record", "/talk", "/games"):
        refusal(spectator.get(party.path(path)), 403)

    assert "both its games" in party[0].act(second, do="delete")["table"]["votes"][0]["text"]
    for index in (1, 2, 3):
        party.vote(index)
    for game in (party.id, second):
        refusal(party[0].get(f"/api/tables/{game}"), 404)
    assert party[0].ask("GET", "/api/tables") == []
    disk = b"".join(file.read_bytes() for file in own_app.path.parent.glob("revels.db*"))
    assert not [word for word in (party.id, second, "Remark") if word.encode() in disk]


def test_a_seat_that_is_voted_over_is_lost_in_every_game_and_who_played_stays(server):
    party, gus = gambit(server, options=SHORT), guest(server)
    link, second = link_token(party[1], party.id), rematch(party, party.id)
    assert gus.ask("POST", party.path("/claims"), {"name": "Gus", "seat": "ariel"})["table"] == second
    vote = party[0].look(second)["table"]["votes"][0]["id"]
    for index in (0, 2):
        party[index].act(second, do="vote", vote=vote, agree=True)
    assert (party.table(1)["held"], gus.look(party.id)["table"]["held"]) == ([], [])
    assert "no longer works" in refusal(gus.post(party.path("/rejoin"), json={"token": link}), 401)["message"]
    seat = gus.look(second)["table"]["seats"][2]
    assert (seat["name"], seat["played_by"], seat["wins"]) == ("Gus", ["Ben", "Gus"], 0)
    assert party.table()["seats"][1]["name"] == "Ben"


def test_a_slip_works_after_a_rematch_a_lock_and_a_freed_seat_and_the_pupil_keeps_their_games(server):
    teacher = Teacher(server, tables=1, options=SHORT)
    party, ben = teacher.group(1, "Ann", "Ben", "Cat", "Dev"), guest(server)
    second = rematch(party, party.id)
    wins = party.table()["seats"][1]["wins"]
    teacher.act(do="lock", locked=True)
    teacher.act(do="free", table=1, seat="ariel")
    assert ben.ask("GET", party.path("/seats")) == [{"id": "ariel", "part": "Ariel", "initial": "B"}]
    assert ben.sit(party.id, "ben")["table"] == second
    assert ben.look(party.id)["table"]["seat"] == "miranda"
    assert ben.look(second)["table"]["seats"][2]["wins"] == wins
    assert teacher.act(do="add")["tables"][1]["game"]["locked"]
    teacher.act(do="lock", locked=False)
    assert not teacher.act(do="add")["tables"][2]["game"]["locked"]


def test_seats_freed_at_a_finished_game_start_the_next_and_do_not_change_who_played(server):
    teacher = Teacher(server, tables=1, options=SHORT)
    party, eve = teacher.group(1, "Ann", "Ben", "Cat", "Dev"), guest(server)
    winners = finish(party, party.id)["winners"]
    teacher.act(do="lock", locked=True)
    for seat in party.seats:
        teacher.act(do="free", table=1, seat=seat)
    eve.sit(party.id, "Eve", (winners or party.seats)[0])
    assert (
        "Ann as Prospero, Ben as Miranda, Cat as Ariel, Dev as Caliban" in teacher.scripts()["contents.txt"]
    )
    earlier = eve.act(party.id, do="rematch")["table"]
    assert [seat["name"] for seat in earlier["seats"]] == ["Ann", "Ben", "Cat", "Dev"]
    seats = eve.look(earlier["rematch"])["table"]["seats"]
    assert [(seat["name"], seat["wins"]) for seat in seats if not seat["free"]] == [("Eve", 0)]


def test_an_earlier_play_keeps_its_credits_and_its_words_can_still_be_struck(server):
    device, lines = guest(server), PLAY.read_text("utf-8").splitlines()
    crown = next(n for n, line in enumerate(lines) if json.loads(line).get("move") == "crown")
    first = device.table(record="\n".join(lines[:crown]))
    for seat in json.loads(lines[0])["seats"]:
        device.sit(first, f"Player {seat}", seat)
    device.start(first)
    for line in lines[crown:]:
        ended = device.move(first, **json.loads(line))
    spoken = next(line for line in ended["view"]["script"]["lines"] if line["text"])
    second = device.act(first, do="rematch")["table"]["rematch"]
    device.act(first, do="x_card", raised=True)
    struck = device.act(first, do="strike", line=spoken["id"])
    assert spoken["text"] not in json.dumps(struck, ensure_ascii=False)
    assert (struck["table"]["paused"], device.look(second)["table"]["paused"]) == (True, False)
    too_late = device.try_act(first, do="away")
    assert "the next one has begun" in refusal(too_late, 422, "illegal")["message"]
    with closing(sqlite3.connect(server.path)) as database:
        assert database.execute("SELECT latest FROM series WHERE id = ?", [first]).fetchall() == [(second,)]
