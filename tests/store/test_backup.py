import asyncio
from datetime import date
from pathlib import Path

from sqlalchemy import select
from typer.testing import CliRunner

from revels.cli import app
from revels.store import Change, Store, backup
from revels.store.schema import daily_deals, holders, players
from tests.store.rows import create, versions
from tests.store.services import cluster, sql


def run(*arguments, **environment):
    return CliRunner().invoke(app, ["backup", *map(str, arguments)], env=environment)


async def test_a_backup_taken_during_play_is_one_moment_of_it(store, opened, url, tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "PAGE", 7)
    ids = ["a", "B", "c-1"]
    sql(url, """INSERT INTO players VALUES ('phone', 'Zoë 🎭', '{"size": 2}')""")
    sql(url, "INSERT INTO daily_deals VALUES ('2030-03-09', 'code')")
    for table_id in ids:
        await create(store, Change(table_id, 1, "1", ["phone"]))
    version = 1

    async def play():
        nonlocal version
        version += 1
        await asyncio.gather(*(store.append(Change(table_id, version, str(version))) for table_id in ids))

    while version < 20:
        await play()
    copying = asyncio.ensure_future(asyncio.to_thread(run, tmp_path / "copy.db", "--database", url))
    while not copying.done():
        await play()
    assert copying.result().output == f"Copied 3 tables to {tmp_path / 'copy.db'}.\n"
    assert [path.name for path in tmp_path.iterdir() if "revels.db" not in path.name] == ["copy.db"]
    assert (tmp_path / "copy.db").stat().st_mode & 0o777 == 0o600

    copy = await opened(str(tmp_path / "copy.db"))
    (last,) = set((await versions(copy)).values())
    assert last >= 20
    for table_id in ids:
        assert await copy.read(table_id) == [str(number) for number in range(1, last + 1)]
    copied = await copy.query(
        lambda db: [db.execute(select(each)).all() for each in (players, daily_deals, holders)]
    )
    assert copied[:2] == [[("phone", "Zoë 🎭", {"size": 2})], [(date(2030, 3, 9), "code")]]
    assert sorted(copied[2]) == [(each, "phone") for each in sorted(ids)]
    await copy.append(Change("a", last + 1, "play goes on"))


async def test_a_backup_can_fill_an_empty_postgres_and_no_other(store, opened, url):
    await create(store, Change("t", 1, "first"))
    target = cluster().database()
    assert run(target, "--database", url).output == "Copied 1 table to the new database.\n"
    await store.append(Change("t", 2, "second"))
    again = run(target, "--database", url)
    assert (again.exit_code, "holds games already" in again.output) == (1, True)
    assert await (await opened(target)).read("t") == ["first"]


def test_a_folder_gets_a_dated_file_of_the_database_that_is_served(sqlite_url, tmp_path):
    Store(sqlite_url)
    assert run(f"{tmp_path}/nightly/", REVELS_DATABASE=sqlite_url).exit_code == 0
    assert len(list(tmp_path.glob("nightly/revels-2???-??-??-??????.db"))) == 1


def test_a_backup_that_cannot_be_made_says_why_and_changes_nothing(sqlite_url, tmp_path):
    def refusal(destination):
        before = {path: path.read_bytes() for path in tmp_path.iterdir()}
        result = run(destination, "--database", sqlite_url)
        assert (result.exit_code, result.output.count("\n")) == (1, 1)
        assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
        return result.output

    assert "There is no database" in refusal(tmp_path / "copy.db")
    sql(sqlite_url, "CREATE TABLE marks (pupil TEXT)")
    assert "not a Revels database" in refusal(tmp_path / "copy.db")
    path = Path(Store(sqlite_url).name)
    assert "exists already" in refusal(path)
    assert "was not copied" in refusal(path / "copy.db")
    sql(sqlite_url, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer version" in refusal(tmp_path / "copy.db")
