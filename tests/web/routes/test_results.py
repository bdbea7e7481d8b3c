"""Matches, the daily deal, and a player's own results."""

import datetime
import io
import time
import zipfile

import pytest

from revels.bots.gambit.player import BOT
from revels.games.gambit import GAME
from revels.results import daily
from revels.tables.model.dealing import begins_somewhere, ends_everywhere
from tests.evening import CHARACTERS, gambit, play_out, refusal
from tests.harness import eventually, first_choice, guest
from tests.in_process import App
from tests.players.people import link_of, sign_in
from tests.store.services import sql

DAY = datetime.timedelta(days=1)
TODAY = datetime.datetime.now(datetime.UTC).date()
PATH = f"/api/daily/{TODAY}"


@pytest.fixture
def site(local_app, monkeypatch):
    """Picking has its own tests, and takes a second, so here the day's deal is random."""
    BOT.prepare()
    monkeypatch.setattr(BOT, "pick", lambda seat, options, rng: GAME.set_up(options, CHARACTERS, rng))
    return local_app


def begin(server, name="Ann", path=PATH):
    player = guest(server)
    table = player.ask("POST", path, {"name": name})["id"]
    player.act(table, do="configure", settings={"pace": 0})
    return player, table


def hand(player, table):
    return player.look(table)["view"]["hand"]


def set_clock(monkeypatch, moment):
    real, shift = time.time, moment - time.time()
    monkeypatch.setattr(time, "time", lambda: real() + shift)


@pytest.mark.slow
def test_a_match_has_standings_that_follow_each_player_round_the_table(site):
    party = gambit(site, 2, settings={"match": True})
    table, scores = party.id, []
    for number in range(1, 6):
        seat = play_out(table, *party.guests) and party[0].look(table)["table"]["seat"]
        match = party[0].ask("GET", f"/api/tables/{table}/match")
        scores.append(party[0].ask("GET", f"/api/tables/{table}/scores")["scores"][seat])
        ann = next(row for row in match["standings"] if row["names"] == ["Ann"])
        expected = scores if number <= 4 else scores[4:]
        assert (seat, match["played"]) == (CHARACTERS[(number - 1) % 4], len(expected))
        assert (ann["seat"], ann["scores"], ann["total"]) == (seat, expected, sum(expected))
        assert sorted(row["names"] for row in match["standings"]) == [[], [], ["Ann"], ["Ben"]]
        assert {row["chair"]: row["names"] for row in match["standings"]} == {
            1: ["Ann"],
            2: ["Ben"],
            3: [],
            4: [],
        }
        totals = [row["total"] for row in match["standings"]]
        assert totals == sorted(totals, reverse=True)
        table = party[0].act(table, do="rematch")["table"]["rematch"]
    assert party[0].ask("GET", party.path("/match"))["played"] == 1

    own = party[0].ask("GET", "/api/you/results")
    assert [each["games"] for each in own["characters"]] == [2, 1, 1, 1]
    assert [each["score"] for each in own["scores"]] == scores
    party[0].act(table, do="delete")
    party[1].act(table, do="vote", vote=party[1].look(table)["table"]["votes"][0]["id"], agree=True)
    assert party[0].ask("GET", "/api/you/results") == own
    assert "results.json" in zipfile.ZipFile(io.BytesIO(party[0].get("/api/you/download").content)).namelist()


def test_a_game_that_ended_just_before_a_stop_is_scored_at_the_next_start(site, monkeypatch):
    async def stopped(table):
        pass

    monkeypatch.setattr(site.service.scores, "on_game_over", stopped)
    party = gambit(site)
    play_out(party.id, *party.guests)
    assert sql(site.database, "SELECT score FROM results") == [(None,)] * 4
    site.stop()
    site.start()
    eventually(lambda: not sql(site.database, "SELECT * FROM results WHERE score IS NULL"))
    assert party[2].ask("GET", "/api/you/results")["characters"][2]["games"] == 1


def test_a_shared_device_is_given_no_result(site):
    device = guest(site)
    table = device.table("gambit", options={"recitation": "off"})
    for name in ("Ann", "Ben"):
        device.sit(table, name)
    device.start(table)
    play_out(table, device)
    assert device.ask("GET", "/api/you/results")["games"] == 0


def test_everyone_has_one_try_at_the_same_deal_and_learns_how_the_others_did(site):
    (ann, hers), (ben, his) = begin(site), begin(site, "Ben")
    seen = ann.look(hers)["table"]
    assert (seen["deal"], seen["daily"], seen["seat"]) == ("daily", str(TODAY), daily.seat_on(TODAY))
    assert hers != his and hand(ann, hers) == hand(ben, his)
    assert ann.ask("POST", PATH, {"name": "Ann"}) == {"id": hers}

    play_out(hers, ann)
    first = ann.ask("GET", PATH)
    assert (first["state"], first["others"]["players"], first["days_in_a_row"]) == ("finished", 0, 1)
    assert first["score"] == ann.ask("GET", f"/api/tables/{hers}/scores")["scores"][seen["seat"]]
    assert (ben.ask("GET", PATH)["state"], ben.ask("GET", PATH)["others"]) == ("playing", None)
    play_out(his, ben)
    second = ben.ask("GET", PATH)
    others = second["others"]
    assert (others["players"], others["mean"], sum(others["bands"])) == (1, first["score"], 1)
    assert others["beaten"] == (first["score"] < second["score"])

    ann.act(hers, do="delete")
    refusal(ann.post(PATH, json={"name": "Ann"}), 403)
    assert ann.ask("GET", PATH)["score"] == first["score"]


@pytest.mark.parametrize("kept", [0, 1])
@pytest.mark.parametrize("finished", [True, False])
def test_a_try_that_is_known_to_be_a_second_leaves_the_comparison(site, kept, finished):
    (ben, his), *browsers = (begin(site) for _ in range(3))
    play_out(his, ben)
    (first, earlier), (second, later) = browsers
    play_out(earlier, first)
    if finished:
        play_out(later, second)
        assert ben.ask("GET", PATH)["others"]["players"] == 2
    sign_in(browsers[1 - kept][0], link_of(browsers[kept][0]), merge=True)
    if not finished:
        play_out(later, second)
    own = second.ask("GET", PATH)
    assert (own["table"], own["others"]["players"]) == (earlier, 1)
    assert ben.ask("GET", PATH)["others"]["players"] == 1
    assert first.ask("GET", "/api/you/results")["scores"][0]["daily"] == str(TODAY)


def test_a_run_of_days_outlasts_a_change_of_the_clocks(site, monkeypatch):
    """Half past midnight in summer time is the day before in winter time."""
    midnight, ann = begins_somewhere(TODAY + 2 * DAY) + 13 * 3600, guest(site)
    for hours, offset in ((0.5, 60), (36, 0)):
        set_clock(monkeypatch, midnight + hours * 3600)
        table = ann.table("gambit", options={"recitation": "off"})
        ann.sit(table, "Ann")
        ann.start(table)
        play_out(table, ann)
        ann.ask("GET", "/api/you/results")
        run = ann.ask("GET", f"/api/you/results?utc_offset={offset}")["days_in_a_row"]
    assert run == 2


def test_deleting_a_try_spends_it(site):
    ann, table = begin(site)
    ann.act(table, do="delete")
    assert ann.ask("GET", PATH)["state"] == "deleted"
    refusal(ann.post(PATH, json={"name": "Ann"}), 403)


def test_a_daily_deal_is_played_without_help(site):
    ann, table = begin(site)
    ann.move(table, **first_choice(eventually(lambda: ann.look(table)["legal"])[0]))
    refusal(ann.get(f"/api/tables/{table}/hint"), 403, "hints_off")
    refusal(ann.try_act(table, do="undo"), 403, "forbidden")
    for change in ({"settings": {"hints": True}}, {"settings": {"level": 1}}, {"aids": {"last_act": 1}}):
        refusal(ann.try_act(table, do="configure", **change), 403, "forbidden")


def test_a_daily_deal_gets_out_only_once_its_date_has_ended_everywhere(site, monkeypatch):
    (ann, table), stranger = begin(site), guest(site)
    path = f"/api/tables/{table}"
    dealt = hand(ann, table)
    play_out(table, ann)
    for route in ("", "/review", "/record", "/deal", "/scores", "/match"):
        refusal(stranger.get(path + route), 403, "locked")
    refusal(stranger.post(f"{path}/claims", json={"name": "Sly", "seat": "ariel"}), 403, "locked")
    set_clock(monkeypatch, ends_everywhere(TODAY) - 600)
    for route in ("/record", "/deal"):
        refusal(ann.get(path + route), 403, "forbidden")
    refusal(ann.try_act(table, do="lock", locked=False), 403, "forbidden")
    refusal(ann.try_act(table, do="rematch"), 403, "forbidden")
    files = zipfile.ZipFile(io.BytesIO(ann.get("/api/you/download").content)).namelist()
    assert not [name for name in files if name.startswith("games/")]
    assert ann.ask("GET", PATH)["code"] is None

    set_clock(monkeypatch, ends_everywhere(TODAY))
    code = ann.ask("GET", f"{path}/deal")["code"]
    assert stranger.ask("GET", PATH)["code"] == code
    assert ann.get(f"{path}/record").is_success
    refusal(stranger.post(PATH, json={"name": "Sly"}), 403, "forbidden")
    again = gambit(site, deal=code)
    assert set(dealt) <= set(hand(again[CHARACTERS.index(daily.seat_on(TODAY))], again.id))


def test_a_date_is_served_once_it_has_begun_somewhere(site, monkeypatch):
    date = TODAY + 2 * DAY
    assert begins_somewhere(datetime.date(2030, 1, 2)) == 1893492000, "10:00 UTC on the day before"
    path = f"/api/daily/{date}"
    set_clock(monkeypatch, begins_somewhere(date) - 600)
    refusal(guest(site).get(path), 403, "forbidden")
    refusal(guest(site).post(path, json={"name": "Ann"}), 403, "forbidden")
    set_clock(monkeypatch, begins_somewhere(date))
    begin(site, path=path)
    for bad in ("today", "2030-02-30", f"{date}?utc_offset=9999"):
        refusal(guest(site).get(f"/api/daily/{bad}"), 422, "malformed")


def test_another_server_has_another_deal(site, tmp_path):
    def code(each):
        begin(each)
        return each.call(each.service.store.query, lambda db: daily.code_on(db, TODAY))

    other = App(tmp_path / "other")
    try:
        assert code(site) != code(other)
    finally:
        other.stop()


def test_without_the_search_the_daily_deal_is_random_and_unscored(local_app, monkeypatch):
    monkeypatch.setattr(BOT, "readiness", lambda: "missing")
    ann, table = begin(local_app)
    play_out(table, ann)
    found = ann.ask("GET", PATH)
    assert (found["state"], found["score"], found["days_in_a_row"]) == ("finished", None, 1)


def test_bots_are_hurried_only_until_a_person_is_awaited(site):
    party = gambit(site, 1, pace=3600)

    def hurried_to_own_turn():
        party[0].ask("POST", party.path("/hurry"))
        return eventually(lambda: party[0].look(party.id)["legal"])

    party[0].move(party.id, **first_choice(hurried_to_own_turn()[0]))
    assert not site.service.cache[party.id].hurried.is_set()
    hurried_to_own_turn()
    refusal(guest(site).post(party.path("/hurry")), 401, "not_seated")
