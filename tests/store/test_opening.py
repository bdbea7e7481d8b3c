import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import inspect

from revels.store import Store, StoreError, migrations
from revels.store.schema import metadata
from revels.store.store import locate
from tests.store.services import cluster, free_port, sql

STARTER = """
import sys, alembic.command, psycopg
from revels.store import Store
print(flush=True)
while url := sys.stdin.readline().strip():
    Store(url)
    print("open", flush=True)
"""


def described(connection):
    """Alembic's own comparison overlooks primary keys, defaults and the conditions of indexes."""
    found = inspect(connection)
    return {
        name: (
            {c["name"]: (str(c["type"]), c["nullable"], c["default"]) for c in found.get_columns(name)},
            found.get_pk_constraint(name)["constrained_columns"],
            sorted(str(key | {"name": None}) for key in found.get_foreign_keys(name)),
            {
                i["name"]: (i["column_names"], i["unique"], [*map(str, i["dialect_options"].values())])
                for i in found.get_indexes(name)
            },
        )
        for name in found.get_table_names()
        if name != "alembic_version"
    }


def test_the_migrations_make_the_schema_that_the_queries_assume(url):
    Store(url)
    with locate(url).engine.connect() as connection:
        assert migrations.revision(connection) == migrations.REVISIONS[-1]
        migrated = described(connection)
        metadata.drop_all(connection)
        metadata.create_all(connection)
        assert migrated == described(connection)


@pytest.mark.slow
def test_servers_starting_at_once_on_a_new_database_all_start(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    servers = [subprocess.Popen([sys.executable, "-c", STARTER], **pipes) for _ in range(3)]
    try:
        for server in servers:
            server.stdout.readline()
        for url in [*(f"sqlite:///{tmp_path}/{n}.db" for n in range(6)), cluster().database()]:
            for server in servers:
                print(url, file=server.stdin, flush=True)
            assert [server.stdout.readline() for server in servers] == ["open\n"] * 3
            assert sql(url, "SELECT version_num FROM alembic_version") == [(migrations.REVISIONS[-1],)]
    finally:
        for server in servers:
            server.communicate()


def test_a_migration_that_fails_half_way_leaves_nothing(url):
    sql(url, "CREATE TABLE documents (theirs TEXT)")
    with pytest.raises(StoreError, match="already exists"):
        Store(url)
    sql(url, "DROP TABLE documents")
    assert Store(url).name


def test_a_newer_database_is_refused(url):
    Store(url)
    sql(url, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer version of Revels"):
        Store(url)
    assert sql(url, "SELECT version_num FROM alembic_version") == [("9999",)]


@pytest.mark.parametrize("killed", [False, True])
def test_a_newer_sqlite_file_is_untouched_to_the_byte(tmp_path, killed):
    Store(str(tmp_path / "a/revels.db"))
    with closing(sqlite3.connect(tmp_path / "a/revels.db", isolation_level=None)) as newer:
        newer.execute("UPDATE alembic_version SET version_num = '9999'")
        shutil.copytree(tmp_path / "a", tmp_path / "killed")
    folder = tmp_path / ("killed" if killed else "a")

    def contents():
        return {path.name: path.read_bytes() for path in folder.iterdir() if not path.name.endswith("-shm")}

    before = contents()
    assert ("revels.db-wal" in before) == killed
    with pytest.raises(StoreError, match="newer version"):
        Store(str(folder / "revels.db"))
    assert contents() == before


def test_a_new_file_is_made_anywhere_and_for_its_owner_alone(tmp_path):
    path = tmp_path / "Año 9 #2?" / "100% revels.db"
    assert Store(str(path)).name == str(path)
    assert path.stat().st_mode & 0o777 == 0o600
    assert sql(f"sqlite:///{shutil.copy(path, tmp_path / 'copy.db')}", "PRAGMA journal_mode") == [("wal",)]


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    essay = tmp_path / "essay.txt"
    essay.write_text("Our revels now are ended. " * 100)
    with pytest.raises(StoreError, match="not a database"):
        Store(str(essay))
    assert essay.read_text() == "Our revels now are ended. " * 100
    with pytest.raises(StoreError, match="cannot be made"):
        Store(str(essay / "revels.db"))
    with pytest.raises(StoreError, match="cannot be opened"):
        Store(str(tmp_path))


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("sqlite://", "in memory"),
        ("sqlite:///:memory:", "in memory"),
        ("sqlite://revels.db", "sqlite:///revels.db"),
        ("mysql://127.0.0.1/revels", "SQLite or PostgreSQL"),
        ("://", "not a database URL"),
        ("postgresql://127.0.0.1:port/revels", "not a database URL"),
    ],
)
def test_a_wrong_url_says_what_to_give(address, advice):
    with pytest.raises(StoreError, match=advice):
        Store(address)


def test_postgres_that_cannot_be_opened_is_one_line_with_no_password():
    wrong_password = cluster().url("postgres").replace(cluster().password, "sycorax")
    for address in (f"postgres://revels:sycorax@127.0.0.1:{free_port()}/revels", wrong_password):
        with pytest.raises(StoreError, match="check that PostgreSQL is running") as refusal:
            Store(address)
        assert "sycorax" not in str(refusal.value)
        assert "\n" not in str(refusal.value)


def test_postgres_that_cannot_hold_every_name_is_refused():
    with pytest.raises(StoreError, match="UTF8"):
        Store(cluster().database("ENCODING LATIN1 TEMPLATE template0"))


def test_postgres_without_its_extra_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "revels.store.postgres", raising=False)
    with pytest.raises(StoreError, match=r"\[postgres\]"):
        Store(cluster().url("postgres"))


def test_a_url_with_several_hosts_opens_the_one_that_answers(postgres_url):
    several = postgres_url.replace("@", f"@127.0.0.1:{free_port()},", 1)
    assert several != postgres_url
    assert "host=127.0.0.1,127.0.0.1" in Store(several).name


def test_a_sqlite_that_is_too_old_is_refused_at_the_start(sqlite_url, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    with pytest.raises(StoreError, match=r"needs 3\.24: install Python"):
        Store(sqlite_url)
