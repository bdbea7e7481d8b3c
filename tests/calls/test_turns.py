"""When a player is called, and when they are not."""

import json
import time
from contextlib import contextmanager

import pytest

from revels.bots.gambit.player import BOT
from revels.calls import queue
from revels.calls.hosts import Hosts
from revels.games.gambit import GAME
from revels.tables.runtime.housekeeping import tidy
from tests.calls.conftest import CallingApp
from tests.calls.services import Phone
from tests.evening import CHARACTERS, exiles, gambit, hero, play_out, refusal, seated
from tests.harness import eventually, guest
from tests.store.services import cluster
from tests.web.party import hear

POST = {"meeting": "post"}


def table_with_phones(host, service, **settings):
    """Four at Gambit, in the order of play. The leader's turn began before anyone asked to be called."""
    party = gambit(host, settings=settings)
    first = party.guests.index(party.next_move()[0])
    for each in (party.guests, party.seats):
        each[:] = each[first:] + each[:first]
    return party, [Phone(service).of(player) for player in party.guests]


def play(party):
    player, move = party.next_move()
    player.move(party.id, **move)


def let_pass(monkeypatch, seconds):
    monkeypatch.setattr(time, "time", lambda before=time.time: before() + seconds)


def say(live, **frame):
    live.send(json.dumps({**frame, "ping": True}))
    hear(live, lambda heard: "online" in heard)


@contextmanager
def tab(party, index, **frame):
    with party[index].socket(party.id) as live:
        say(live, **frame)
        yield live


def test_a_turn_calls_its_player_once_whatever_else_happens_meanwhile(host, service):
    party, phones = table_with_phones(host, service, **POST)
    play(party)
    phones[1].wait()
    party[0].act(party.id, do="talk", text="A secret word")
    party[2].act(party.id, do="configure", settings={"hints": False})
    party[2].act(party.id, do="lock", locked=True)
    phones[1].of(party[1], party.id)
    host.stop()
    host.start()
    host.settle()
    call = {"title": "Your turn", "body": "Miranda’s Gambit", "table": party.id}
    assert [phone.calls for phone in phones] == [[], [call], [], []]


def test_a_player_who_has_already_moved_is_not_called(host, service, monkeypatch):
    party, phones = table_with_phones(host, service, **POST)
    monkeypatch.setattr(queue, "GRACE_SECONDS", 3600)
    play(party)
    play(party)
    let_pass(monkeypatch, 3600)
    phones[2].wait()
    host.settle()
    assert [len(phone.titles) for phone in phones] == [0, 0, 1, 0]


@pytest.mark.parametrize(
    ("settings", "frame"), [(POST, {}), (POST, {"looking": False}), ({}, {"looking": False})]
)
def test_a_forgotten_tab_stops_no_call(host, service, settings, frame):
    party, phones = table_with_phones(host, service, **settings)
    with tab(party, 1, **frame):
        play(party)
        assert phones[1].wait() == ["Your turn"]


@pytest.mark.parametrize(
    ("settings", "frame"), [({}, {}), ({}, {"looking": True}), (POST, {"looking": True})]
)
def test_someone_who_is_looking_is_called_only_if_they_leave_without_moving(host, service, settings, frame):
    party, phones = table_with_phones(host, service, **settings)
    with tab(party, 1, **frame) as live:
        play(party)
        host.settle()
        assert phones[1].titles == []
        say(live, looking=False)
        assert phones[1].wait() == ["Your turn"]


@pytest.mark.parametrize(("settings", "titles"), [({}, []), (POST, ["Your turn"])])
def test_a_game_against_bots_calls_only_by_post(host, service, settings, titles):
    party = gambit(host, 1, start=False, settings={**settings, "level": 1})
    phone = Phone(service).of(party[0])
    party[0].start(party.id)
    party.next_move()
    host.settle()
    assert phone.titles == titles


def test_a_vote_calls_its_voters_and_an_undo_calls_back_whoever_must_move_again(host, service):
    party = seated(host, "exiles", 3, settings=POST)
    phones = [Phone(service).of(player, party.id) for player in party.guests]
    host.settle()
    party[0].move(party.id, **hero("Hero"))
    party[0].act(party.id, do="undo")
    for index in (1, 2):
        phones[index].wait(2)
        party.vote(index)
    host.settle()
    assert [phone.titles for phone in phones] == [["Your turn"] * 2, *[["Your turn", "Your vote"]] * 2]


def test_a_call_waits_out_the_x_card(host, service):
    party = seated(host, "exiles", 3, settings=POST)
    called = Phone(service).of(party[2], party.id)
    called.wait()
    party[0].act(party.id, do="x_card", raised=True)
    waiting = Phone(service).of(party[1], party.id)
    host.settle()
    assert waiting.titles == []
    party[0].act(party.id, do="x_card", raised=False)
    host.settle()
    assert (waiting.titles, called.titles) == (["Your turn"], ["Your turn"])


def test_a_clock_that_is_running_out_warns_once(host, service, monkeypatch):
    party, phones = table_with_phones(host, service, **POST, turn_clock=86_400)
    play(party)
    phones[1].wait()
    for hours, count in ((17.9, 1), (0.2, 2), (5, 2)):
        let_pass(monkeypatch, hours * 3600)
        host.settle()
        assert len(phones[1].titles) == count
    assert phones[1].titles == ["Your turn", "Your time is running out"]


def test_by_post_a_clock_runs_out_and_calls_the_next_though_nobody_opens_the_table(
    host, service, monkeypatch
):
    _, phones = table_with_phones(host, service, **POST, turn_clock=86_400)
    host.stop()
    host.start()
    let_pass(monkeypatch, 86_401)
    host.call(tidy, host.service, time.time())
    assert phones[1].wait() == ["Your turn"]


def test_a_nudge_calls_again_once_an_hour_and_only_someone_who_is_awaited(host, service):
    party, phones = table_with_phones(host, service, **POST)

    def nudge(by, index):
        return by.post(party.path("/nudges"), json={"seat": party.seats[index]})

    assert party[2].ask("GET", party.path("/calls"))["nudgeable"] == [party.seats[0]]
    refusal(nudge(party[2], 1), 409, "stale")
    refusal(nudge(party[0], 0), 409, "stale")
    refusal(nudge(guest(host), 0), 401, "not_seated")
    assert nudge(party[2], 0).status_code == 204
    assert phones[0].wait() == ["A friend is waiting for you"]
    refusal(nudge(party[3], 0), 429, "too_many_requests")
    party[1].ask("DELETE", "/api/you/push")
    play(party)
    refusal(nudge(party[2], 1), 409, "not_called")


def test_by_post_a_speech_calls_the_others_once_until_they_answer(host, service):
    party = exiles(host, settings=POST)
    phones = [Phone(service).of(player) for player in party.guests]
    # The third was already behind when they asked to be called.
    for speaker, heard in ((0, [0, 1, 0]), (0, [0, 1, 0]), (1, [1, 1, 0]), (0, [1, 2, 0])):
        party[speaker].move(party.id, move="speak", text="Good morrow.")
        host.settle()
        assert [len(phone.titles) for phone in phones] == heard
    assert phones[0].calls == [{"title": "The story has moved on", "body": "Exiles", "table": party.id}]


@pytest.mark.slow
def test_a_rematch_calls_its_first_player(host, service):
    party = gambit(host, settings=POST)
    play_out(party.id, *party.guests)
    phones = [Phone(service).of(player) for player in party.guests]
    rematch = party[0].act(party.id, do="rematch")["table"]["rematch"]
    host.settle()
    expected = [[rematch] if player.look(rematch)["legal"] else [] for player in party.guests]
    assert [[call["table"] for call in phone.calls] for phone in phones] == expected


def test_two_servers_send_one_call_and_none_to_someone_looking_at_the_other(hurried, service, tmp_path):
    database, hosts = cluster().database(), Hosts([service.host])
    first, second = (CallingApp(tmp_path / name, database=database, notify_hosts=hosts) for name in "ab")
    try:
        party, phones = table_with_phones(first, service, **POST)
        with tab(party, 1, looking=True):
            eventually(lambda: second.service.presence.looking(party.id))
            play(party)
            for _ in range(5):
                second.settle()
            assert phones[1].titles == []
        for index in (1, 2, 3):
            phones[index].wait()
            first.settle()
            second.settle()
            assert [len(phone.titles) for phone in phones] == [0, *[1] * index, *[0] * (3 - index)]
            play(party)
    finally:
        first.stop()
        second.stop()
    assert "Traceback" not in first.log() + second.log()


def test_a_new_round_calls_the_chat_and_each_other_member_once(host, service, monkeypatch):
    monkeypatch.setattr(BOT, "pick", lambda seat, options, rng: GAME.set_up(options, CHARACTERS, rng))
    party, member, stranger = gambit(host, 3, start=False), guest(host), gambit(host, 1, start=False)[0]
    party[0].ask("PUT", party.path("/rounds/1"))
    for player in (party[0], party[1], member):
        player.ask("POST", party.path("/deals/1"), {"name": "A member"})
    phones = [Phone(service).of(player) for player in (party[1], member, party[0], party[2], stranger)]
    party[0].ask("PUT", party.path("/webhook"), {"url": f"{service.url}/hook"})
    with tab(party, 2, looking=True):
        for _ in range(2):
            party[0].ask("PUT", party.path("/rounds/2"))
            host.settle()
    party[0].start(party.id)
    host.stop()
    host.start()
    host.settle()
    call = {"title": "A new round is set", "body": "Miranda’s Gambit", "rounds": party.id}
    heard = [[each for each in phone.calls if "rounds" in each] for phone in phones]
    assert heard == [[call], [call], [], [], []]
    ((words, link),) = (
        each.body.decode().splitlines() for each in service.at("/hook") if b"Round" in each.body
    )
    assert (words, party.id in link) == ("Miranda’s Gambit: Round 2 is set.", False)
    for player in (party[2], member):
        assert player.get(link, follow_redirects=True).url.path == f"/t/{party.id}/rounds"
    refusal(stranger.get(link), 403, "forbidden")
