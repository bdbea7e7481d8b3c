"""Undo, locks, deletion, rematches, late seats, clocks and the safety tools."""

import json
import sqlite3

import pytest
from websockets.exceptions import ConnectionClosed

from tests.evening import exiles, gambit, gambit_record, hero, play_out, refusal
from tests.harness import PATIENCE, eventually, guest

both_games = pytest.mark.parametrize("setting", [gambit, exiles])


def stored_log(server, table):
    with sqlite3.connect(server.path) as database:
        return [line for line in database.iterdump() if table in line and '"events"' in line]


def test_undo_needs_everyone_and_leaves_the_record_as_if_the_move_was_never_made(server):
    party = exiles(server)
    record = party[0].get(party.path("/record")).text
    party[0].move(party.id, move="die")
    party[0].act(party.id, do="undo")
    party.vote(1)
    party.vote(2, agree=False)
    assert '"die"' in party[0].get(party.path("/record")).text
    party[0].act(party.id, do="undo")
    party.vote(1)
    party.vote(2)
    assert party[0].get(party.path("/record")).text == record


def test_undo_in_gambit_takes_back_a_card_only_among_bots(server):
    friends = gambit(server, 2, record=gambit_record(recitation="off"))
    friends[0].move(friends.id, move="play", card="KC")
    refusal(friends[0].try_act(friends.id, do="undo"), 422, "illegal", "G1")
    alone = gambit(server, 1, record=gambit_record(recitation="off"))
    dealt = alone[0].look(alone.id)["view"]
    alone[0].move(alone.id, move="play", card="KC")
    eventually(lambda: alone[0].look(alone.id)["legal"])
    assert alone[0].act(alone.id, do="undo")["view"] == dealt


@both_games
def test_a_locked_table_puts_out_its_spectators(server, setting):
    party, spectator = setting(server), guest(server)
    with spectator.socket(party.id) as socket:
        socket.recv(PATIENCE)
        party[0].act(party.id, do="lock", locked=True)
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(PATIENCE)
    assert closed.value.rcvd.code == 4403
    for path in ("", "/record", "/talk", "/invitation"):
        refusal(spectator.get(party.path(path)), 403)
    for path in ("/seats", "/claims"):
        refusal(spectator.post(party.path(path), json={"name": "Gus", "seat": party.seats[0]}), 403)
    party[1].act(party.id, do="lock", locked=False)
    assert spectator.look(party.id)["view"]


@both_games
def test_deleting_takes_every_players_consent_and_erases_the_log(server, setting):
    party = setting(server, 3)
    party[0].act(party.id, do="delete")
    party.vote(1)
    assert stored_log(server, party.id)
    assert party.vote(2) is None
    refusal(party[0].get(party.path()), 404)
    assert stored_log(server, party.id) == []


def test_a_rematch_moves_everyone_on_one_character_and_keeps_the_tally(server):
    party = gambit(server, 2, aids={"prompted": ["miranda"]})
    reply = party[0].try_act(party.id, do="rematch")
    assert "once this game is over" in refusal(reply, 422, "illegal")["message"]
    ended = play_out(party.id, *party.guests)
    following = {player.act(party.id, do="rematch")["table"]["rematch"] for player in party.guests}
    assert len(following) == 1
    table = party[1].look(following.pop())["table"]
    assert (table["seat"], table["games"], table["aids"]["prompted"]) == ("ariel", 1, ["ariel"])
    before, after = ([(seat["name"], seat["wins"]) for seat in t["seats"]] for t in (ended["table"], table))
    assert after == [before[-1], *before[:-1]]
    assert sum(wins for _, wins in after) == len(ended["winners"])


def test_a_late_player_joins_exiles_at_once_and_takes_an_npc(server):
    party, late = exiles(server), guest(server)
    seat = late.sit(party.id, "Gus")["seat"]
    assert seat in [
        role["seat"] for role in late.move(party.id, move="enter", **{"as": "Duke"})["view"]["stage"]
    ]


def test_a_late_player_needs_a_vote_for_a_bots_hand(server):
    party, late = gambit(server, 1, record=gambit_record(recitation="off")), guest(server)
    refusal(late.post(party.path("/seats"), json={"name": "Gus", "seat": "ariel"}), 409)
    refusal(party[0].post(party.path("/claims"), json={"name": "Ann", "seat": "ariel"}), 409)
    late.ask("POST", party.path("/claims"), {"name": "Gus", "seat": "ariel"})
    assert late.look(party.id)["view"]["hand"] == []
    party.vote(0)
    assert len(late.look(party.id)["view"]["hand"]) == 12


def test_options_change_in_the_lobby_and_are_fixed_after(server):
    party = gambit(server, 2, start=False)
    changed = party[1].act(party.id, do="configure", options={"suit_target": 7}, settings={"level": 1})[
        "table"
    ]
    assert (changed["options"]["suit_target"], changed["options"]["recitation"]) == (7, "off")
    assert party[0].start(party.id)["view"]["options"]["suit_target"] == 7
    reply = party[0].try_act(party.id, do="configure", options={"suit_target": 3})
    assert "are fixed" in refusal(reply, 422, "illegal")["message"]


def test_a_turn_clock_brings_in_a_stand_in(server):
    party = gambit(server, 2, record=gambit_record(recitation="off"), settings={"turn_clock": 1})
    eventually(lambda: party[1].look(party.id)["view"]["trick"] or party[1].look(party.id)["view"]["tricks"])
    assert party.table(1)["talk"][0]["text"] == "Ann ran out of time."


def test_a_clock_never_costs_a_hero_a_point(server):
    party = exiles(server)
    heroes = party[0].look(party.id)["view"]["heroes"]
    party[0].move(party.id, move="dispute", target=party.seats[1], gift="blade")
    party[1].move(party.id, move="defend", gift="blade")
    party[0].act(party.id, do="configure", settings={"turn_clock": 1})
    eventually(lambda: party.table(2)["seats"][0]["away"])
    after = party[2].look(party.id)["view"]["heroes"]
    assert [(h["divine"], h["paid"]) for h in after] == [(h["divine"], []) for h in heroes]


def test_one_device_holding_every_seat_decides_at_once(server):
    device = guest(server)
    table = device.table("exiles")
    seats = [device.sit(table, name)["seat"] for name in "ABC"]
    device.start(table)
    for number, seat in enumerate(seats):
        device.move(table, seat=seat, **hero(f"Hero {number}"))
    for number, seat in enumerate(seats):
        device.move(table, seat=seats[number - 1], move="exile", hero=seat)
    assert device.move(table, move="waive", rule="X6")["view"]["waivers"] == ["X6"]


def test_nothing_sent_or_stored_says_who_raised_the_x_card(server):
    def after_x_card(raiser):
        party = exiles(server)
        line = party[0].move(party.id, move="speak", text="Unkind words")["view"]["moves"]
        count = len(stored_log(server, party.id))
        party[raiser].act(party.id, do="boundary", kind="veil", text="Drowning")
        party[raiser].act(party.id, do="x_card", raised=True)
        reply = party[0].try_move(party.id, move="speak", text="But…")
        assert "X-card is up" in refusal(reply, 422, "illegal")["message"]
        party[raiser].act(party.id, do="strike", line=line)
        party[raiser].act(party.id, do="x_card", raised=False)
        stored = "".join(stored_log(server, party.id)[count:])
        assert "paused" in stored
        assert not any(name in stored for name in [*party.seats, "Ann", "Ben", "Cat", "receipt"])
        sent = json.dumps([player.look(party.id) for player in party.guests])
        for number, name in enumerate([party.id, *party.seats]):
            sent = sent.replace(name, str(number))
        return sent

    assert after_x_card(1) == after_x_card(2)


def test_struck_words_leave_the_log_the_record_and_the_disk_and_the_table_still_opens(own_app):
    party = exiles(own_app)
    line = party[0].move(party.id, move="speak", text="Zounds, a slip")["view"]["moves"]
    party[0].move(party.id, move="amend", line=line, text="Zounds, worse")
    party[0].move(party.id, move="speak", text="Kept words")
    reply = party[1].try_act(party.id, do="strike", line=line)
    assert "Raise the X-card" in refusal(reply, 422, "illegal")["message"]
    party[1].act(party.id, do="x_card", raised=True)
    struck = party[1].act(party.id, do="strike", line=line)
    own_app.kill()
    disk = b"".join(file.read_bytes() for file in own_app.path.parent.iterdir())
    own_app.start()
    assert party[1].look(party.id) == struck
    for kept in (disk.decode("latin-1"), json.dumps(struck), party[1].get(party.path("/record")).text):
        assert "Kept words" in kept
        assert "Zounds" not in kept


def test_a_strike_also_erases_the_same_words_where_they_were_undone(own_app):
    party = exiles(own_app)

    def take_back():
        party[0].act(party.id, do="undo")
        party.vote(1)
        party.vote(2)

    party[0].move(party.id, move="speak", text="Zounds, at first")
    party[0].move(party.id, move="speak", text="Zounds, at second")
    take_back()
    take_back()
    line = party[0].move(party.id, move="speak", text="Zounds, at last")["view"]["moves"]
    party[0].move(party.id, move="amend", line=line, text="Zounds, mended")
    take_back()
    party[0].move(party.id, move="speak", text="Kept words")
    party[1].act(party.id, do="x_card", raised=True)
    struck = party[1].act(party.id, do="strike", line=line)
    log = "".join(stored_log(own_app, party.id))
    assert "Kept words" in log
    assert "Zounds" not in log
    own_app.kill()
    own_app.start()
    assert party[1].look(party.id) == struck


def test_a_strike_erases_words_that_also_stood_in_a_vote(server):
    device = guest(server)
    play = exiles(server)
    table = device.table(record=play[0].get(play.path("/record")).text)
    for seat in play.seats:
        device.sit(table, "Ann", seat)
    device.start(table)
    proposal = {"rescuer": play.seats[0], "hero": play.seats[2]}
    line = device.move(table, move="redeem", **proposal, text="Zounds, a boat")["view"]["moves"]
    assert "".join(stored_log(server, table)).count("Zounds") == 2
    device.act(table, do="x_card", raised=True)
    device.act(table, do="strike", line=line)
    assert "Zounds" not in "".join(stored_log(server, table))
