"""What the store promises, on SQLite and on PostgreSQL alike."""

import asyncio

import pytest

from revels.store import Change, Conflict, Unavailable
from tests.harness import PATIENCE
from tests.store.services import sql

AWKWARD = "Ariel’s 🎭 米兰达 '); DROP TABLE entries; -- %s :name \\ <script>"


async def test_a_log_reads_back_in_order_from_any_version(store):
    await store.create(Change("t", 1, "1"))
    for version in range(2, 13):
        await store.append(Change("t", version, str(version)))
    assert await store.read("t") == [str(version) for version in range(1, 13)]
    assert await store.read("t", after=10) == ["11", "12"]
    assert await store.read("t", after=12) == []
    assert await store.read("other") is None
    assert await store.versions(["t", "other"]) == {"t": 12}


async def test_a_lost_entry_is_never_passed_over(store, url):
    await store.create(Change("t", 1, "1"))
    for version in range(2, 6):
        await store.append(Change("t", version, str(version)))
    sql(url, "DELETE FROM entries WHERE version IN (2, 5)")
    assert await store.read("t") == ["1", "", "3", "4"]
    assert await store.read("t", after=2) == ["3", "4", ""]
    assert await store.read("t", after=4) == [""]


async def test_only_the_next_version_of_a_table_that_exists_can_be_written(store):
    await store.create(Change("t", 1, "first"))
    await store.append(Change("t", 2, "second"))
    for table_id, version in [("t", 1), ("t", 2), ("t", 4), ("other", 1), ("other", 2)]:
        with pytest.raises(Conflict):
            await store.append(Change(table_id, version, "late", holders=["phone"], erasures={1: "gone"}))
    with pytest.raises(Conflict):
        await store.create(Change("t", 1, "again", ["phone"]))
    assert await store.read("t") == ["first", "second"]
    assert await store.tables_of("phone") == []


async def test_of_servers_racing_for_a_version_exactly_one_wins(store, opened, url):
    stores = [store, await opened(url), await opened(url)]
    ids = [f"t{number}" for number in range(12)]
    await asyncio.gather(*(store.create(Change(table_id, 1, "first")) for table_id in ids))
    for version in range(2, 8):
        # Opposite orders, which would deadlock if rows were locked as they came.
        tries = [(n, table_id) for n in range(3) for table_id in ids[:: -1 if n % 2 else 1]]
        outcomes = await asyncio.gather(
            *(stores[n].append(Change(table_id, version, f"by {n}")) for n, table_id in tries),
            return_exceptions=True,
        )
        assert {type(outcome) for outcome in outcomes} == {type(None), Conflict}
        winners = [each for each, outcome in zip(tries, outcomes, strict=True) if outcome is None]
        assert sorted(table_id for _, table_id in winners) == sorted(ids)
        for n, table_id in winners:
            assert await store.read(table_id, after=version - 1) == [f"by {n}"]


async def test_one_bad_write_does_not_sink_those_committed_with_it(store):
    await asyncio.gather(*(store.create(Change(table_id, 1, "first")) for table_id in "abc"))
    outcomes = await asyncio.gather(
        store.append(Change("a", 2, "good")),
        store.append(Change("b", 2, "half a character \ud800")),
        store.append(Change("c", 2, "good")),
        return_exceptions=True,
    )
    assert [type(outcome) for outcome in outcomes] == [type(None), UnicodeEncodeError, type(None)]
    assert await store.versions("abc") == {"a": 2, "b": 1, "c": 2}


async def test_more_than_a_batch_and_more_than_a_query_of_tables(store, monkeypatch):
    monkeypatch.setattr("revels.store.group_commit.TIMEOUT_SECONDS", PATIENCE)
    ids = [f"t{number}" for number in range(600)]
    await asyncio.gather(*(store.create(Change(table_id, 1, "first")) for table_id in ids))
    assert await store.versions(ids) == dict.fromkeys(ids, 1)
    assert await store.count() == 600


async def test_an_erasure_replaces_older_entries_of_its_own_table(store):
    for table_id in "ab":
        await store.create(Change(table_id, 1, "first"))
        await store.append(Change(table_id, 2, "rude words"))
    await store.append(Change("a", 3, "strike", erasures={2: "struck"}))
    assert await store.read("a") == ["first", "struck", "strike"]
    assert await store.read("b") == ["first", "rude words"]


async def test_deleting_a_table_leaves_nothing_of_it(store, url):
    await store.create(Change("t", 1, "first", ["phone"]))
    await store.set_bookmark("t", "phone", 3)
    await store.delete("t")
    await store.delete("t")
    await store.set_bookmark("t", "phone", 4)
    with pytest.raises(Conflict):
        await store.append(Change("t", 2, "late"))
    for name in ("series", "tables", "entries", "summaries", "holders", "bookmarks"):
        assert sql(url, f"SELECT * FROM {name}") == []


async def test_a_devices_tables_come_latest_change_first(store):
    await store.create(Change("a", 1, "first", ["phone"]))
    await store.create(Change("b", 1, "first"))
    await store.create(Change("c", 1, "first", ["phone", "laptop"]))
    await store.append(Change("b", 2, "sits twice", holders=["phone", "phone"]))
    await store.append(Change("a", 2, "moves"))
    assert [row.id for row in await store.tables_of("phone")] == ["a", "b", "c"]
    assert [row.id for row in await store.tables_of("phone", limit=1)] == ["a"]
    assert [row.id for row in await store.tables_of("laptop")] == ["c"]


async def test_a_bookmark_belongs_to_one_device_at_one_table(store):
    await store.create(Change("t", 1, "first"))
    await store.set_bookmark("t", "phone", 3)
    await store.set_bookmark("t", "phone", 9)
    await store.set_bookmark("t", "greedy", 10**30)
    assert [await store.bookmark("t", device) for device in ("phone", "laptop")] == [9, 0]
    assert await store.bookmark("other", "phone") == 0


async def test_a_document_changes_only_from_the_revision_that_was_read(store):
    assert await store.get("class", "k") is None
    await store.put("class", "k", "one", 0)
    await store.put("rehearsal", "k", "apart", 0)
    await store.put("class", "k", "two", 1)
    for stale in (0, 1, 3):
        with pytest.raises(Conflict):
            await store.put("class", "k", "lost", stale)
    assert await store.get("class", "k") == ("two", 2)
    await store.remove("class", "k")
    with pytest.raises(Conflict):
        await store.put("class", "k", "lost", 2)
    assert [await store.get(kind, "k") for kind in ("class", "rehearsal")] == [None, ("apart", 1)]


async def test_e17_any_text_stays_text(store):
    await store.create(Change("t", 1, AWKWARD, [AWKWARD]))
    await store.put("class", AWKWARD, AWKWARD * 5000, 0)
    assert await store.read("t") == [AWKWARD]
    assert [row.id for row in await store.tables_of(AWKWARD)] == ["t"]
    assert await store.get("class", AWKWARD) == (AWKWARD * 5000, 1)


async def test_a_key_that_no_database_could_hold_is_just_not_found(store):
    for key in ("\0", "a\ud800", "", "x" * 20_000):
        assert await store.read(key) is None
        assert await store.get("class", key) is None
        assert await store.versions([key]) == {}
        assert await store.tables_of(key) == []
        await store.delete(key)


async def test_closing_finishes_what_was_asked_and_refuses_the_rest(store, opened, url):
    await store.create(Change("t", 1, "first"))
    writing = asyncio.ensure_future(store.append(Change("t", 2, "last")))
    await asyncio.sleep(0)
    await store.close()
    await writing
    with pytest.raises(Unavailable, match="restarting"):
        await store.append(Change("t", 3, "too late"))
    assert await (await opened(url)).read("t") == ["first", "last"]


async def test_a_tables_document_is_made_once_and_never_after_the_table_has_gone(store):
    await store.create(Change("t", 1, "first"))
    for body in ("one", "two"):
        await store.put_for_table("scores", "t", body)
    assert await store.get("scores", "t") == ("one", 1)
    await store.delete("t")
    await store.put_for_table("scores", "t", "late")
    assert await store.get("scores", "t") is None
