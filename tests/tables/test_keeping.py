"""What a server does with tables that nobody is looking at: summaries, deletion, expiry and limits."""

import re
import time

import pytest

from revels.store.sqlite import SQLite
from revels.tables.runtime import cached_table, housekeeping
from revels.tables.runtime.expiry import DAY
from revels.web.limits import Limits
from tests.evening import exiles, gambit, refusal
from tests.harness import eventually, guest
from tests.in_process import App
from tests.store.services import sql
from tests.tables.test_series import SHORT, rematch
from tests.web.routes.test_classes import Teacher


@pytest.fixture
def start(tmp_path):
    """Stops the app, if it is running, and starts it on the same database with these settings."""
    apps = []

    def restart(**settings):
        if apps:
            apps.pop().stop()
        apps.append(App(tmp_path, **settings))
        return apps[0]

    yield restart
    apps[0].stop()


def calls(monkeypatch, owner, name):
    made, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given, **named: made.append(given) or real(*given, **named))
    return made


def without_deadlines(lists):
    """Clocks start again with the server."""
    return re.sub(r"'deadline': [\d.]+", "", repr(lists))


def test_lists_replay_no_log_until_the_form_of_a_summary_changes(start, monkeypatch):
    app = start()
    teacher = Teacher(app, tables=2, options=SHORT, settings={"turn_clock": 3600})
    party = teacher.group(1, "Ann", "Ben", "Cat", "Dev")
    second = rematch(party, party.id)
    party[0].ask("GET", party.path("/scores"))
    app.stop()
    app.start()
    replays = calls(monkeypatch, cached_table, "replay")
    home, games = party[0].ask("GET", "/api/tables"), teacher.look()["tables"]
    party[0].ask("GET", "/api/play/scenes/1.1")
    assert replays == []

    app.stop()
    sql(app.database, "UPDATE summaries SET format = 0")
    app.start()
    for _ in range(2):
        again = party[0].ask("GET", "/api/tables"), teacher.look()["tables"]
        assert without_deadlines(again) == without_deadlines((home, games))
    assert len(replays) == 3
    for listed, table in zip(again[0], (second, party.id), strict=True):
        seen = party[0].look(table)["table"]
        assert (listed["id"], listed["seats"], listed["held"]) == (table, seen["seats"], seen["held"])


def test_deleting_a_class_rewrites_the_file_once(start, monkeypatch):
    app = start()
    teacher = Teacher(app, tables=5, options=SHORT)
    party = teacher.group(1, "Ann", "Ben", "Cat", "Dev")
    rematch(party, party.id)
    rewrites = calls(monkeypatch, SQLite, "compact")
    teacher.client.ask("DELETE", teacher.path)
    assert len(rewrites) == 1
    for name in ("series", "tables", "entries", "summaries", "holders", "classes", "pupils"):
        assert sql(app.database, f"SELECT * FROM {name}") == []


def test_nothing_expires_unless_the_host_says_so(start):
    app = start()
    party = gambit(app)
    assert party.table()["expires"] is None
    app.call(housekeeping.tidy, app.service, time.time() + 10_000 * DAY)
    assert party.table()["started"]


def test_a_series_is_deleted_on_the_date_that_its_players_were_told(start):
    app = start(expire_days=93)
    party = gambit(app, options=SHORT)
    second = rematch(party, party.id)
    date = party.table()["expires"]
    assert 93 * DAY - 600 < date - time.time() <= 94 * DAY
    assert {listed["expires"] for listed in party[0].ask("GET", "/api/tables")} == {date}
    app.call(housekeeping.tidy, app.service, date - 1)
    assert party.table()["started"]
    app.call(housekeeping.tidy, app.service, date + DAY)
    for game in (party.id, second):
        refusal(party[0].get(f"/api/tables/{game}"), 404)


def test_old_tables_get_a_months_notice_and_keeping_one_spares_it(start):
    first = start()
    old, kept = gambit(first).id, gambit(first)
    sql(first.database, f"UPDATE tables SET changed = changed - {999 * DAY}")
    app = start(expire_days=62)
    ann = guest(app)
    ann.cookies.update(kept[0].cookies)
    app.call(housekeeping.tidy, app.service, time.time() + 29 * DAY)
    assert ann.look(old)
    ann.act(kept.id, do="keep")
    app.call(housekeeping.tidy, app.service, time.time() + 32 * DAY)
    assert [ann.get(f"/api/tables/{table}").status_code for table in (old, kept.id)] == [404, 200]


def test_a_table_with_a_vote_that_has_run_out_is_loaded_though_nobody_opens_it(start):
    app = start()
    voting, _ = gambit(app), gambit(app)
    voting[0].act(voting.id, do="delete")
    app.stop()
    app.start()
    app.call(housekeeping.tidy, app.service, time.time() + 61)
    eventually(lambda: list(app.service.cache) == [voting.id])


def test_a_table_at_its_limit_still_takes_the_x_card_a_strike_and_a_deletion(start):
    party = exiles(start(limits=Limits(entries=20)))
    line = party[0].move(party.id, move="speak", text="Zounds")["view"]["moves"]
    eventually(lambda: party[0].try_act(party.id, do="talk", text="And more").status_code == 429)
    party[1].act(party.id, do="x_card", raised=True)
    assert "Zounds" not in str(party[1].act(party.id, do="strike", line=line))
    party[1].act(party.id, do="x_card", raised=False)
    party[0].act(party.id, do="delete")
    party.vote(1)
    assert party.vote(2) is None


def test_gambit_is_played_out_at_a_full_table_since_its_record_cannot_be_taken_up(start):
    party = gambit(start(limits=Limits(entries=8)), options=SHORT)
    eventually(lambda: party[0].try_act(party.id, do="talk", text="And more").status_code == 429)
    full = refusal(party[0].try_act(party.id, do="talk", text="More yet"), 429)
    assert "You can finish the game" in full["message"]
    player, move = party.next_move()
    player.move(party.id, **move)
    assert party[0].act(rematch(party, party.id), do="talk", text="Afresh")["table"]["number"] == 2
