import asyncio
import random
import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from revels.store import Change, Unavailable, sqlite
from tests.harness import eventually
from tests.store.rows import create, delete, versions
from tests.store.services import sql


def on_disk(folder):
    # Another process reads them: closing a file here would release SQLite's locks on it.
    return subprocess.check_output(["cat", *folder.iterdir()])


async def test_erased_and_deleted_words_leave_the_files_at_once(opened, sqlite_url, tmp_path):
    store, rng = await opened(sqlite_url), random.Random(1)
    said, erased = {}, []
    for round_number in range(6):
        for table_id in (f"{round_number}{letter}" for letter in "abcd"):
            await create(store, Change(table_id, 1, "first"))
            said[table_id] = [None]
        writes = []
        for table_id in rng.choices(list(said), k=400):
            said[table_id].append(word := f"<{rng.getrandbits(64):016x}>")
            writes.append(
                store.append(Change(table_id, len(said[table_id]), word * rng.choice([1, 3, 9, 9, 300])))
            )
        await asyncio.gather(*writes)
        assert word.encode() in on_disk(tmp_path)
        for table_id in rng.sample(list(said), 2):
            erased += said.pop(table_id)
            await delete(store, table_id)
        for table_id, words in said.items():
            struck = rng.sample(range(1, len(words)), len(words) // 4)
            erased += [words[index] for index in struck]
            words.append(None)
            erasures = {index + 1: "struck" * rng.randrange(1, 40) for index in struck}
            await store.append(Change(table_id, len(words), "strike", erasures=erasures))
        left = set(re.findall(rb"<[0-9a-f]{16}>", on_disk(tmp_path)))
        assert [word for word in erased if word and word.encode() in left] == []


async def test_a_long_read_delays_the_scrubbing_but_not_the_strike(opened, sqlite_url, tmp_path):
    store = await opened(sqlite_url)
    await create(store, Change("t", 1, "rude words"))
    with closing(sqlite3.connect(tmp_path / "revels.db", isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM entries").fetchall()
        await store.append(Change("t", 2, "strike", erasures={1: "struck"}))
        assert b"rude words" in on_disk(tmp_path)
    eventually(lambda: b"rude words" not in on_disk(tmp_path))


async def test_a_full_disk_refuses_the_write_whole(opened, sqlite_url, monkeypatch):
    store = await opened(sqlite_url)
    await create(store, Change("t", 1, "first"))
    await store.close()
    with monkeypatch.context() as patch:
        patch.setattr(sqlite, "SETTINGS", (*sqlite.SETTINGS, "max_page_count = 100"))
        store = await opened(sqlite_url)
        with pytest.raises(Unavailable, match="disk is full"):
            await store.append(Change("t", 2, "long " * 150_000, holders=["phone"]))
        assert await versions(store) == {"t": 1}
    await store.append(Change("t", 2, "long " * 150_000))


async def test_a_database_locked_by_another_program_refuses_and_then_heals(opened, sqlite_url, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_MILLISECONDS", 50)
    store = await opened(sqlite_url)
    await create(store, Change("t", 1, "first"))
    with closing(sqlite3.connect(store.name, isolation_level=None, timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unavailable, match="try again"):
            await store.append(Change("t", 2, "refused"))
        assert await store.read("t") == ["first"]
    await store.append(Change("t", 2, "second"))


async def test_an_entry_that_is_no_longer_text_reads_as_lost(opened, sqlite_url):
    store = await opened(sqlite_url)
    await create(store, Change("t", 1, "first"))
    sql(sqlite_url, "UPDATE entries SET body = 'a secret hand' || CAST(x'ff' AS TEXT)")
    assert await store.read("t") == [""]


@pytest.mark.parametrize("closing_at_once", [False, True])
async def test_a_larger_file_is_rewritten_in_a_lull_or_on_closing(opened, sqlite_url, closing_at_once):
    store = await opened(sqlite_url)
    await create(store, Change("long", 1, "words " * 3_000_000))
    await create(store, Change("gone", 1, "first"))

    def rewrites():
        return sql(sqlite_url, "PRAGMA schema_version")[0][0]

    before = rewrites()
    await delete(store, "gone")
    if closing_at_once:
        await store.close()
    else:
        eventually(lambda: rewrites() > before, "a rewrite")
    assert rewrites() == before + 1


async def test_a_rewrite_gives_way_to_a_write_and_is_left_to_the_next_server(opened, sqlite_url):
    store = await opened(sqlite_url)
    await store.write(
        lambda w: [store.logs.create(w.db, Change(f"t{n}", 1, "words " * 2000)) for n in range(300)]
    )
    await store.close()
    database = sqlite.SQLite(Path(store.name))
    with database.engine.connect() as connection:
        database.note_erasure(connection)
        assert not database.compact(connection, lambda: True)
    before = sql(sqlite_url, "PRAGMA schema_version")[0][0]
    await (await opened(sqlite_url)).close()
    assert sql(sqlite_url, "SELECT * FROM pragma_schema_version, pragma_user_version") == [(before + 1, 0)]
