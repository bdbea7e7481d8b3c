import json
import shutil
from datetime import datetime, timedelta
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from typer.testing import CliRunner

from revels.cli import app
from revels.store import Store, migrations
from revels.store.daily_backups import Backups
from revels.store.sqlite import SQLite, uri
from tests.fixtures.make import HERE, facts
from tests.harness import eventually, guest
from tests.store.services import cluster, sql
from tests.web.party import Party

MONDAY = datetime(2027, 1, 4, 9)
DEFAULTS = {"REVELS_NO_BACKUPS": "0"}


def backups_of(path, folder=None):
    Store(str(path))
    return Backups(SQLite(path), folder)


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def restore(path, *arguments):
    return CliRunner().invoke(app, ["restore", "--database", str(path), *map(str, arguments)])


def test_one_copy_is_made_each_day_and_the_last_seven_days_are_kept(tmp_path):
    backups = backups_of(tmp_path / "revels.db")
    for hours in range(0, 10 * 24, 12):
        backups.daily(MONDAY + timedelta(hours=hours))
    assert names(tmp_path / "backups") == [f"daily-2027-01-{day:02}-revels.db" for day in range(7, 14)]
    assert {path.stat().st_mode & 0o777 for path in backups.folder.iterdir()} == {0o600}


def test_only_its_own_files_are_pruned(tmp_path):
    shared = tmp_path / "shared"
    ours, theirs = (backups_of(tmp_path / name / "revels.db", shared) for name in "ab")
    theirs.daily(MONDAY)
    for name in ("revels-2020-01-01-120000.db", "daily-2020-01-01-revels.db", "notes.txt"):
        (shared / name).touch()
    others = names(shared)
    ours.daily(MONDAY)
    (own,) = set(names(shared)) - set(others)
    (shared / f"{own}.kept").touch()
    (shared / f".{own}-left_by_a_kill").mkdir()
    ours.daily(MONDAY + timedelta(days=30))
    assert names(shared) == sorted([*others, f"{own}.kept", own.replace("01-04", "02-03")])


def test_a_copy_that_fails_is_logged_and_prunes_nothing(tmp_path, caplog):
    path = tmp_path / "revels.db"
    backups = backups_of(path)
    backups.daily(MONDAY)
    whole = path.read_bytes()
    (page,) = sql(f"sqlite:///{path}", "SELECT rootpage FROM sqlite_master WHERE name = 'entries'")[0]
    path.write_bytes(whole[: (page - 1) * 4096] + b"\xff" * 4096 + whole[page * 4096 :])
    backups.daily(MONDAY + timedelta(days=30))
    assert names(backups.folder) == ["daily-2027-01-04-revels.db"]
    assert "The daily backup failed" in caplog.text


@pytest.mark.parametrize("left", [None, b""])
def test_a_lost_database_is_not_made_afresh_at_the_cost_of_its_last_backups(tmp_path, left):
    path = shutil.copy(HERE / "format-1/revels.db", tmp_path / "revels.db")
    backups, tables = Backups(SQLite(path)), sql(f"sqlite:///{path}", "SELECT id FROM tables")
    backups.daily(datetime(2020, 1, 6))
    path.unlink() if left is None else path.write_bytes(left)
    backups.require_database(datetime(2020, 1, 12))
    result = CliRunner().invoke(app, ["serve", "--port", "0", "--database", str(path)])
    assert (result.exit_code, "revels restore" in result.stderr) == (1, True)
    name = restore(path).stdout.split()[-1]
    assert f"Restored {len(tables)} tables" in restore(path, name).stdout
    assert sql(f"sqlite:///{path}", "SELECT id FROM tables") == tables


def test_a_restore_needs_a_sound_backup_and_keeps_what_it_replaces_for_a_week(tmp_path):
    backups = backups_of(path := tmp_path / "revels.db")
    backups.daily(MONDAY)
    (copy,) = backups.copies()
    path.write_bytes(damaged := b"Not a database. " * 500)
    (tmp_path / "notes.txt").write_text("Nor is this. " * 500)
    for wrong in ("nothing.db", tmp_path / "notes.txt"):
        result = restore(path, wrong)
        assert (result.exit_code, result.stderr.count("\n"), path.read_bytes()) == (1, 1, damaged)
    _, aside = backups.restore(copy, MONDAY)
    assert aside.read_bytes() == damaged
    backups.daily(MONDAY + timedelta(days=7))
    assert names(backups.folder) == ["daily-2027-01-11-revels.db"]


def test_a_backup_that_fails_stops_the_migration(tmp_path):
    path = shutil.copy(HERE / "format-1/revels.db", tmp_path / "revels.db")
    (tmp_path / "backups").write_text("In the way.")
    before = path.read_bytes()
    result = CliRunner().invoke(app, ["serve", "--port", "0", "--database", str(path)])
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "left as it is" in result.stderr
    assert path.read_bytes() == before


def test_postgres_is_not_silently_left_without_the_backups_that_were_asked_for(tmp_path):
    flags = ["--port", "0", "--database", cluster().url("postgres"), "--backups", str(tmp_path)]
    result = CliRunner().invoke(app, ["serve", *flags])
    assert (result.exit_code, "pg_dump" in result.stderr) == (1, True)


@pytest.mark.slow
def test_the_copy_from_before_a_migration_is_the_old_database_and_restores(serve, tmp_path):
    path = shutil.copy(HERE / "format-1/revels.db", tmp_path / "old.db")
    server = serve(database=str(path), env=DEFAULTS)
    (copy,) = tmp_path.glob("backups/upgrade-*-old.db")
    assert str(copy) in server.log()
    assert sql(f"sqlite:///{copy}", "SELECT * FROM alembic_version") == [(migrations.REVISIONS[0],)]
    restored = guest(serve(database=str(shutil.copy(copy, tmp_path / "restored.db"))))
    for table in json.loads((HERE / "format-1/facts.json").read_text())["tables"].values():
        restored.cookies = table["cookies"]
        assert facts(restored, table["id"]) == table["facts"]


@pytest.mark.slow
def test_play_goes_on_while_backups_fail_and_a_later_one_restores_it(serve, tmp_path):
    folder = tmp_path / "elsewhere"
    folder.write_text("In the way.")
    server = serve("--backups", str(folder), env=DEFAULTS)
    eventually(lambda: "The daily backup failed" in server.log())
    assert f"every day in {folder}" in server.log()
    party = Party("gambit", server.url)
    party.play(5)
    saved = party.look()
    server.kill()
    folder.unlink()
    server.start()
    (copy,) = eventually(lambda: list(folder.glob("daily-*")))
    party.play(2)
    assert "stop Revels first" in restore(server.path, copy, "--backups", folder).stderr
    party.play()
    server.kill()
    assert restore(server.path, copy.name, "--backups", folder).exit_code == 0
    server.start()
    assert party.look() == saved
    party.play()


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"\\server\share\Year 9\r.db"), "file:////server/share/Year%209/r.db"),
        (PureWindowsPath(r"C:\Zoë\r.db"), "file:///C:/Zo%C3%AB/r.db"),
        (PurePosixPath("/a?b/100%.db"), "file:///a%3Fb/100%25.db"),
    ],
)
def test_a_path_is_given_to_sqlite_with_no_host(path, address):
    assert uri(path) == address
