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


class Group:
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
    group, scores, now = Group(site), {}, time.time
    people = {"Ann": group.host, "Ben": guest(site), "Cat": guest(site)}
    for day, (name, device) in enumerate(people.items()):
        site.stop()
        monkeypatch.setattr(time, "time", lambda day=day: now() + day * 2 * 86400)
        site.start()
        scores[name] = [group.play(device, name, deal) for deal in (1, 2, 3, 4)]
    for name, device in people.items():
        rows = group.standings(device)
        assert {who: [each["score"] for each in row["results"]] for who, row in rows.items()} == scores
        assert [row["total"] for row in rows.values()] == sorted(map(sum, scores.values()), reverse=True)
        assert [who for who, row in rows.items() if row["you"]] == [name]
        assert next(iter(rows.values()))["place"] == 1

    for _ in range(2):
        group.host.ask("PUT", group.path("/rounds/2"))
    assert people["Ben"].ask("GET", "/api/rounds") == [{"series": group.party.id, "round": 2, "left": 4}]
    more = group.play(people["Ben"], "Ben", 6)
    assert group.standings(people["Ben"])["Ben"]["total"] == sum(scores["Ben"]) + more
    assert group.standings(people["Cat"])["Ben"]["total"] == sum(scores["Ben"])


def test_a_deals_results_and_replays_open_only_to_those_who_have_played_it(site):
    group, ben = Group(site), guest(site)
    score, replay = group.play(group.host, "Ann", 1), group.path("/deals/1/records/1")
    hers, his = group.begin(group.host, "Ann", 1), group.begin(ben, "ann", 1)
    for device in (ben, guest(site)):
        row = group.standings(device)["Ann"]
        assert (row["finished"], row["results"], row["total"]) == ([1], [], 0)
        refusal(device.get(replay), 403)
        refusal(device.get(f"/api/tables/{hers}"), 403, "locked")
    code = group.host.ask("GET", f"/api/tables/{hers}/deal")["code"]
    assert code not in ben.get(group.path()).text + ben.get(group.path("/rounds")).text
    for action in (
        {"do": "undo"},
        {"do": "lock", "locked": False},
        {"do": "configure", "settings": {"hints": True}},
    ):
        refusal(ben.try_act(his, **action), 403)

    hand = ben.look(his)["view"]["hand"]
    ben.act(his, do="delete")
    refusal(ben.post(group.path("/deals/1"), json={"name": "Ben"}), 403)
    assert {name: row["total"] for name, row in group.standings(ben).items()} == {"Ann": score, "ann (2)": 0}
    record = ben.get(replay).text
    assert revels.read_record(record).over and all(f'"{card}"' in record for card in hand)
    refusal(ben.get(group.path("/deals/1/records/2")), 404)


def test_forty_can_join_and_the_lock_keeps_out_only_newcomers(site, monkeypatch):
    assert rounds.MOST_MEMBERS == 40
    monkeypatch.setattr(rounds, "MOST_MEMBERS", 2)
    group, (ben, cat, dev) = Group(site), (guest(site) for _ in range(3))
    group.begin(ben, "Ben", 1)
    group.host.act(group.party.id, do="lock", locked=True)
    refusal(cat.get(group.path("/rounds")), 403, "locked")
    refusal(cat.post(group.path("/deals/1"), json={"name": "Cat"}), 403, "locked")
    group.begin(ben, "Ben", 2)
    group.host.act(group.party.id, do="lock", locked=False)
    group.begin(cat, "Cat", 1)
    assert "2 players" in refusal(dev.post(group.path("/deals/1"), json={"name": "Dev"}), 403)["message"]


def test_only_a_seated_player_of_gambit_sets_the_next_round(site):
    group, play = Group(site, recitation="table"), exiles(site)
    assert guest(site).put(group.path("/rounds/2")).status_code in (401, 403)
    assert "round 2" in refusal(group.host.put(group.path("/rounds/3")), 422, "illegal")["message"]
    refusal(group.host.post(group.path("/deals/5"), json={"name": "Ann"}), 404)
    assert "no rounds" in refusal(play[0].put(play.path("/rounds/1")), 422, "illegal")["message"]
    own = group.begin(group.host, "Ann", 1)
    assert group.host.look(own)["table"]["options"]["recitation"] == "prompted"
    refusal(group.host.put(f"/api/tables/{own}/rounds/1"), 403)


def test_a_member_is_told_when_the_rounds_expire_and_a_try_puts_that_off(site, monkeypatch):
    group, ben, now, day = Group(site), guest(site), time.time, 86400
    site.service.expiry.days, site.service.expiry.since = 62, now()
    score, date = group.play(ben, "Ben", 1), ben.ask("GET", group.path("/rounds"))["expires"]
    assert 61 < (date - now()) / day < 63
    monkeypatch.setattr(time, "time", lambda: now() + 50 * day)
    group.begin(ben, "Ben", 2)
    site.call(tidy, site.service, date + day)
    assert ben.ask("GET", group.path("/rounds"))["expires"] >= date + 49 * day
    (result,) = group.standings(ben)["Ben"]["results"]
    assert (result["score"], result["replay"]) == (score, False)


def test_rounds_outlast_a_rematch_and_whoever_set_them(site):
    group, ben, spare = Group(site), guest(site), guest(site)
    first = group.begin(ben, "Ben", 1)
    group.begin(spare, "Ben again", 1)
    sign_in(ben, link_of(spare), merge=True)
    assert list(group.standings(ben)) == ["Ben"] and group.begin(ben, "Ben", 1) == first
    assert "rounds.json" in zipfile.ZipFile(io.BytesIO(ben.get("/api/you/download").content)).namelist()

    group.host.start(group.party.id)
    play_out(group.party.id, group.host)
    group.host.act(group.party.id, do="rematch")
    group.begin(group.host, "Ann", 1)
    group.host.ask("DELETE", "/api/you")
    assert list(group.standings(ben)) == ["Ben"]
    assert len(ben.ask("GET", group.path("/rounds"))["deals"]) == 4
    ben.ask("DELETE", "/api/you")
    assert guest(site).get(group.path("/rounds")).status_code == 404
