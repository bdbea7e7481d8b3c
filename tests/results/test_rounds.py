"""Rounds of four deals, which the members of a series play in their own time."""

import io
import time
import zipfile

import pytest

import revels
from revels.bots.gambit.player import BOT
from revels.games.gambit import GAME
from revels.results import rounds
from revels.tables.runtime.housekeeping import tidy
from tests.evening import CHARACTERS, exiles, gambit, play_out, refusal
from tests.harness import guest
from tests.in_process import App
from tests.players.people import link_of, sign_in

SHORT = {"recitation": "off", "act3_turns": 4}


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Picking has its own tests, and takes a second, so here the deals are random."""
    BOT.prepare()
    monkeypatch.setattr(BOT, "pick", lambda seat, options, rng: GAME.set_up(options, CHARACTERS, rng))
    app = App(tmp_path)
    yield app
    app.stop()


class Series:
    def __init__(self, site, **options):
        self.party = gambit(site, 1, start=False, options=SHORT | options, settings={"level": 1})
        self.host, self.path = self.party[0], self.party.path
        self.host.ask("PUT", self.path("/rounds/1"))

    def begin(self, device, name, deal):
        return device.ask("POST", self.path(f"/deals/{deal}"), {"name": name})["id"]

    def play(self, device, name, deal):
        """Gives the score, as the table's own record has it."""
        device.act(table := self.begin(device, name, deal), do="configure", settings={"pace": 0})
        seat = play_out(table, device)["table"]["seat"]
        assert seat == CHARACTERS[(deal - 1) % 4]
        return device.ask("GET", f"/api/tables/{table}/scores")["scores"][seat]

    def standings(self, device):
        return {row["name"]: row for row in device.ask("GET", self.path("/rounds"))["standings"]}


def test_three_people_finish_a_round_on_different_days_and_the_next_adds_to_it(site, monkeypatch):
    series, scores, now = Series(site), {}, time.time
    people = {"Ann": series.host, "Ben": guest(site), "Cat": guest(site)}
    for day, (name, device) in enumerate(people.items()):
        site.stop()
        monkeypatch.setattr(time, "time", lambda day=day: now() + day * 2 * 86400)
        site.start()
        scores[name] = [series.play(device, name, deal) for deal in (1, 2, 3, 4)]
    for name, device in people.items():
        rows = series.standings(device)
        assert {who: [each["score"] for each in row["results"]] for who, row in rows.items()} == scores
        assert [row["total"] for row in rows.values()] == sorted(map(sum, scores.values()), reverse=True)
        assert [who for who, row in rows.items() if row["you"]] == [name]
        assert next(iter(rows.values()))["place"] == 1

    for _ in range(2):
        series.host.ask("PUT", series.path("/rounds/2"))
    assert people["Ben"].ask("GET", "/api/rounds") == [{"series": series.party.id, "round": 2, "left": 4}]
    more = series.play(people["Ben"], "Ben", 6)
    assert series.standings(people["Ben"])["Ben"]["total"] == sum(scores["Ben"]) + more
    assert series.standings(people["Cat"])["Ben"]["total"] == sum(scores["Ben"])


def test_a_deals_results_and_replays_open_only_to_those_who_have_played_it(site):
    series, ben = Series(site), guest(site)
    score, replay = series.play(series.host, "Ann", 1), series.path("/deals/1/records/1")
    hers, his = series.begin(series.host, "Ann", 1), series.begin(ben, "ann", 1)
    for device in (ben, guest(site)):
        row = series.standings(device)["Ann"]
        assert (row["finished"], row["results"], row["total"]) == ([1], [], 0)
        refusal(device.get(replay), 403)
        refusal(device.get(f"/api/tables/{hers}"), 403, "locked")
    code = series.host.ask("GET", f"/api/tables/{hers}/deal")["code"]
    assert code not in ben.get(series.path()).text + ben.get(series.path("/rounds")).text
    for action in (
        {"do": "undo"},
        {"do": "lock", "locked": False},
        {"do": "configure", "settings": {"hints": True}},
    ):
        refusal(ben.try_act(his, **action), 403)

    hand = ben.look(his)["view"]["hand"]
    ben.act(his, do="delete")
    refusal(ben.post(series.path("/deals/1"), json={"name": "Ben"}), 403)
    assert {name: row["total"] for name, row in series.standings(ben).items()} == {"Ann": score, "ann (2)": 0}
    record = ben.get(replay).text
    assert revels.read_record(record).over and all(f'"{card}"' in record for card in hand)
    refusal(ben.get(series.path("/deals/1/records/2")), 404)


def test_forty_can_join_and_the_lock_keeps_out_only_newcomers(site, monkeypatch):
    assert rounds.MOST_MEMBERS == 40
    monkeypatch.setattr(rounds, "MOST_MEMBERS", 2)
    series, (ben, cat, dev) = Series(site), (guest(site) for _ in range(3))
    series.begin(ben, "Ben", 1)
    series.host.act(series.party.id, do="lock", locked=True)
    refusal(cat.get(series.path("/rounds")), 403, "locked")
    refusal(cat.post(series.path("/deals/1"), json={"name": "Cat"}), 403, "locked")
    series.begin(ben, "Ben", 2)
    series.host.act(series.party.id, do="lock", locked=False)
    series.begin(cat, "Cat", 1)
    assert "2 players" in refusal(dev.post(series.path("/deals/1"), json={"name": "Dev"}), 403)["message"]


def test_only_a_seated_player_of_gambit_sets_the_next_round(site):
    series, play = Series(site, recitation="table"), exiles(site)
    assert guest(site).put(series.path("/rounds/2")).status_code in (401, 403)
    assert "round 2" in refusal(series.host.put(series.path("/rounds/3")), 422, "illegal")["message"]
    refusal(series.host.post(series.path("/deals/5"), json={"name": "Ann"}), 404)
    assert "no rounds" in refusal(play[0].put(play.path("/rounds/1")), 422, "illegal")["message"]
    own = series.begin(series.host, "Ann", 1)
    assert series.host.look(own)["table"]["options"]["recitation"] == "prompted"
    refusal(series.host.put(f"/api/tables/{own}/rounds/1"), 403)


def test_a_member_is_told_when_the_rounds_expire_and_a_try_puts_that_off(site, monkeypatch):
    series, ben, now, day = Series(site), guest(site), time.time, 86400
    site.service.expiry.days, site.service.expiry.since = 62, now()
    score, date = series.play(ben, "Ben", 1), ben.ask("GET", series.path("/rounds"))["expires"]
    assert 61 < (date - now()) / day < 63
    monkeypatch.setattr(time, "time", lambda: now() + 50 * day)
    series.begin(ben, "Ben", 2)
    site.call(tidy, site.service, date + day)
    assert ben.ask("GET", series.path("/rounds"))["expires"] >= date + 49 * day
    (result,) = series.standings(ben)["Ben"]["results"]
    assert (result["score"], result["replay"]) == (score, False)


def test_rounds_outlast_a_rematch_and_whoever_set_them(site):
    series, ben, spare = Series(site), guest(site), guest(site)
    first = series.begin(ben, "Ben", 1)
    series.begin(spare, "Ben again", 1)
    sign_in(ben, link_of(spare), merge=True)
    assert list(series.standings(ben)) == ["Ben"] and series.begin(ben, "Ben", 1) == first
    assert "rounds.json" in zipfile.ZipFile(io.BytesIO(ben.get("/api/you/download").content)).namelist()

    series.host.start(series.party.id)
    play_out(series.party.id, series.host)
    series.host.act(series.party.id, do="rematch")
    series.begin(series.host, "Ann", 1)
    series.host.ask("DELETE", "/api/you")
    assert list(series.standings(ben)) == ["Ben"]
    assert len(ben.ask("GET", series.path("/rounds"))["deals"]) == 4
    ben.ask("DELETE", "/api/you")
    assert guest(site).get(series.path("/rounds")).status_code == 404


def test_a_newcomer_cannot_clear_the_organisers_seat_and_delete_the_standings(site):
    series, newcomer = Series(site), guest(site)
    table = series.party.id
    newcomer.sit(table, "Eve")
    refusal(newcomer.try_act(table, do="away", seat=series.party.seats[0]), 403, "forbidden")
    newcomer.act(table, do="delete")
    assert len(series.host.ask("GET", series.path("/rounds"))["deals"]) == 4
