"""What goes wrong at real tables, in both games."""

import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.evening import DEAL, exiles, gambit, gambit_record, play_out, refusal
from tests.harness import PATIENCE, eventually, guest

both_games = pytest.mark.parametrize("setting", [gambit, exiles])


def everything_sent(server, deal):
    """All that Prospero and a spectator receive over a trick, less the table's id and the device's."""
    party, spectator = gambit(server, record=gambit_record(deal, recitation="prompted")), guest(server)
    sent = []
    with party[0].socket(party.id) as own, spectator.socket(party.id) as watching:
        for player, card in zip(party.guests, ["KC", "2H", "2D", "2S"], strict=True):
            sent += [own.recv(PATIENCE), watching.recv(PATIENCE)]
            sent += [
                party[0].try_move(party.id, move="play", card=other).text for other in ("AH", "AD", "AS")
            ]
            for viewer in (party[0], spectator):
                paths = ["", "/record", "/talk", "?seat=miranda", "/review"]
                sent += [viewer.get(party.path(path)).text for path in paths]
                sent.append(viewer.get(f"/t/{party.id}").text)
            player.move(party.id, move="play", card=card)
    return [re.sub(f'{party.id}|<meta name="revels-device".*?>', "", text) for text in sent]


def test_e1_swapping_unseen_cards_changes_nothing_that_is_sent(server):
    swap = {"AH": "AD", "AD": "AS", "AS": "AH", "9H": "9S", "9S": "9H"}
    swapped = {seat: [swap.get(card, card) for card in hand] for seat, hand in DEAL.items()}
    assert everything_sent(server, DEAL) == everything_sent(server, swapped)


def test_e1_a_stand_in_does_not_let_a_lone_player_peek_and_undo(server):
    party = gambit(server, 2, record=gambit_record(recitation="off"))
    party[1].act(party.id, do="away")
    party[0].move(party.id, move="play", card="KC")
    eventually(lambda: party[0].look(party.id)["legal"])
    refusal(party[0].try_act(party.id, do="undo"), 422, "illegal", "G1")


@both_games
def test_e2_a_name_never_proves_a_seat(server, setting):
    party, impostor = setting(server), guest(server)
    refusal(impostor.post(party.path("/seats"), json={"name": "Ann", "seat": party.seats[0]}), 409)
    impostor.post(party.path("/seats"), json={"name": "Ann"})
    assert party.seats[0] not in impostor.look(party.id, party.seats[0])["table"]["held"]
    impostor.headers["Authorization"] = "Bearer Ann"
    refusal(impostor.try_move(party.id, **party.next_move()[1]), 401)


@both_games
def test_e3_a_rejoin_link_gives_the_seat_to_a_new_phone(server, setting):
    party, phone = setting(server), guest(server)
    token = party[1].ask("POST", party.path("/link"))["url"].partition("#rejoin=")[2]
    refusal(phone.post(party.path("/rejoin"), json={"token": token[::-1]}), 401)
    assert phone.ask("POST", party.path("/rejoin"), {"token": token}) == {"seat": party.seats[1]}
    lent, own = phone.look(party.id), party[1].look(party.id)
    assert lent == own | {"table": own["table"] | {"borrowed": [party.seats[1]]}}


@both_games
def test_e3_the_others_vote_a_seat_over_which_revokes_the_old_keys(server, setting):
    party, phone, old_token = setting(server, 3), guest(server), guest(server)
    old_token.headers["Authorization"] = f"Bearer {party.tokens[1]}"
    view = party[1].look(party.id)["view"]
    phone.ask("POST", party.path("/claims"), {"name": "Ben again", "seat": party.seats[1]})
    party.vote(0)
    assert phone.look(party.id)["table"]["seat"] is None
    party.vote(2)
    assert phone.look(party.id)["table"]["seat"] == party.seats[1]
    assert phone.look(party.id)["view"].get("hand") == view.get("hand")
    for revoked in (party[1], old_token):
        refusal(revoked.try_act(party.id, do="talk", text="Still here?"), 401)


@both_games
def test_e3_a_seats_holder_can_refuse_a_claim(server, setting):
    party, stranger = setting(server, 3), guest(server)
    stranger.ask("POST", party.path("/claims"), {"name": "Ben", "seat": party.seats[1]})
    party.vote(0)
    assert party.vote(1, agree=False)["table"]["votes"] == []
    assert stranger.look(party.id)["table"]["held"] == []


@both_games
def test_e4_a_seat_may_have_several_connections(server, setting):
    party = setting(server)
    with party[0].socket(party.id) as lingering, party[0].socket(party.id) as new:
        assert lingering.recv(PATIENCE) == new.recv(PATIENCE)
        party[1].act(party.id, do="talk", text="Hail")
        assert "Hail" in lingering.recv(PATIENCE)
        assert "Hail" in new.recv(PATIENCE)


@both_games
def test_e5_e6_a_game_that_everyone_left_resumes_as_it_was(own_app, setting):
    party = setting(own_app)
    party[1].act(party.id, do="talk", text="Back in a month")
    party[1].act(party.id, do="delete")
    before = [player.look(party.id) for player in party.guests]
    own_app.kill()
    own_app.start()
    after = [player.look(party.id) for player in party.guests]
    for seen in before + after:
        # A restart gives an open vote its full time again.
        del seen["table"]["votes"][0]["deadline"]
    assert after == before
    player, move = party.next_move()
    assert player.move(party.id, **move)["version"] == before[0]["version"] + 1


def test_e5_play_goes_on_without_whoever_made_the_table(server):
    party = gambit(server, 2, start=False)
    party[0].act(party.id, do="stand")
    party[1].start(party.id)
    assert play_out(party.id, party[1])["over"]


@both_games
def test_e7_a_move_sent_many_times_at_once_is_made_once(server, setting):
    party = setting(server)
    player, move = party.next_move()
    version = player.look(party.id)["version"]
    body = {"id": "click", "version": version, "move": move}
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: player.post(party.path("/moves"), json=body), range(4)))
    assert {(reply.status_code, reply.json()["version"]) for reply in replies} == {(200, version + 1)}
    assert player.post(party.path("/moves"), json=body | {"version": 0}).status_code == 200


def test_e7_a_second_click_does_not_answer_the_next_prompt(server):
    party = gambit(server, record=gambit_record(recitation="off"))
    version = party[0].look(party.id)["version"]
    for player, card in zip(party.guests, ["KC", "2H", "2D", "2S"], strict=True):
        player.move(party.id, move="play", card=card)
    assert refusal(party[0].try_move(party.id, version, move="play", card="AC"), 409)["code"] == "stale"


def test_e7_an_answer_to_an_earlier_conflict_is_stale(server):
    party = exiles(server)
    dispute = {"move": "dispute", "target": party.seats[1], "gift": "blade"}
    version = party[0].move(party.id, **dispute)["version"]
    party[1].move(party.id, move="defend", gift="temper")
    party[1].move(party.id, move="narrate")
    party[0].move(party.id, **dispute)
    refusal(party[1].try_move(party.id, version, move="defend", gift="temper"), 409)


@both_games
def test_e7_what_others_say_or_vote_never_makes_a_move_stale(server, setting):
    party = setting(server)
    player, move = party.next_move()
    version = player.look(party.id)["version"]
    party[1].act(party.id, do="talk", text="Take your time")
    party[1].act(party.id, do="delete")
    party.vote(2, agree=False)
    party[1].try_move(party.id, move="speak", text="Meanwhile…")
    assert player.try_move(party.id, version, **move).status_code == 200


def test_e11_a_bot_stands_in_until_the_player_is_back(server):
    party = gambit(server, 2, record=gambit_record(recitation="off"))
    party[0].move(party.id, move="play", card="KC")
    party[0].act(party.id, do="away", seat="miranda")
    eventually(lambda: party[0].look(party.id)["legal"], "the second trick")
    back = party[1].act(party.id, do="back")
    assert (len(back["view"]["hand"]), back["table"]["seats"][1]["bot"]) == (11, False)
    party[0].move(party.id, move="play", card="AC")
    assert party[1].look(party.id)["legal"]


def test_e11_an_absent_player_goes_offstage_and_their_conflict_is_withdrawn(server):
    party = exiles(server)
    party[0].move(party.id, move="dispute", target=party.seats[1], gift="blade")
    party[0].act(party.id, do="away", seat=party.seats[1])
    view = party.vote(2)["view"]
    assert (view["conflict"], len(view["stage"])) == (None, 1)
    assert len(party[1].move(party.id, move="enter")["view"]["stage"]) == 2


@both_games
def test_e11_nobody_is_sent_away_unheard_while_they_are_connected(server, setting):
    party = setting(server, 3)
    party[2].act(party.id, do="away")
    with party[1].socket(party.id) as socket:
        socket.recv(PATIENCE)
        assert party[0].act(party.id, do="away", seat=party.seats[1])["table"]["votes"]
    assert not party.vote(1, agree=False)["table"]["seats"][1]["away"]


@both_games
def test_e12_a_ping_is_answered_with_who_is_there_and_typing(server, setting):
    party = setting(server)
    with party[0].socket(party.id) as ann, party[1].socket(party.id) as ben, guest(server).socket(party.id):
        ann.send(json.dumps({"ping": True}))
        ben.send("not JSON")
        ben.send(json.dumps({"typing": True}))
        expected = {"online": sorted(party.seats[:2]), "typing": [party.seats[1]], "watchers": 1}
        eventually(lambda: expected.items() <= json.loads(ann.recv(PATIENCE)).items())


@both_games
def test_e17_any_name_survives_joining_and_saving(own_app, setting):
    names = ["🧜🏽‍♀️ Ariel", "ミランダ", "مِيرَندا", "O'Brien \"--; DROP TABLE", "<script>alert(1)</script>"]
    device = guest(own_app)
    tables = [device.table(setting.__name__) for _ in names]
    for table, name in zip(tables, names, strict=True):
        device.sit(table, name)
        device.act(table, do="talk", text=name)
    own_app.stop()
    own_app.start()
    for table, name in zip(tables, names, strict=True):
        assert [(line["name"], line["text"]) for line in device.look(table)["table"]["talk"]] == [
            (name, name)
        ]
        assert "<script>alert" not in device.get(f"/t/{table}").text


@both_games
def test_e20_the_seat_is_in_a_long_lived_server_set_cookie_and_stored_only_as_a_hash(server, setting):
    device = guest(server)
    reply = device.post(f"/api/tables/{device.table(setting.__name__)}/seats", json={"name": "Ann"})
    flags = reply.headers["set-cookie"].lower()
    assert all(flag in flags for flag in ("httponly", "samesite=lax", "max-age=34560000"))
    with sqlite3.connect(server.path) as database:
        stored = "\n".join(database.iterdump())
    assert "Ann" in stored
    assert reply.json()["token"] not in stored
    assert device.cookies["revels_device"] not in stored
