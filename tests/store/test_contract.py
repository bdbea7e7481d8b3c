"""What the store promises, on SQLite and on PostgreSQL alike."""

import asyncio
from contextlib import suppress

import pytest
from sqlalchemy import insert, select

from revels.store import Change, Conflict, Unavailable
from revels.store.schema import players, tables
from tests.harness import PATIENCE
from tests.store.rows import create, delete, versions
from tests.store.services import sql

AWKWARD = "Ariel’s 🎭 米兰达 '); DROP TABLE entries; -- %s :name \\ <script>"


async def test_a_log_reads_back_in_order_from_any_version(store):
    await create(store, Change("t", 1, "1"))
    for version in range(2, 13):
        await store.append(Change("t", version, str(version)))
    assert await store.read("t") == [str(version) for version in range(1, 13)]
    assert await store.read("t", after=10) == ["11", "12"]
    assert await store.read("t", after=12) == []
    assert await store.read("other") is None
    assert await versions(store) == {"t": 12}


async def test_a_lost_entry_is_never_passed_over(store, url):
    await create(store, Change("t", 1, "1"))
    for version in range(2, 6):
        await store.append(Change("t", version, str(version)))
    sql(url, "DELETE FROM entries WHERE version IN (2, 5)")
    assert await store.read("t") == ["1", "", "3", "4"]
    assert await store.read("t", after=2) == ["3", "4", ""]
    assert await store.read("t", after=4) == [""]


async def test_only_the_next_version_of_a_table_that_exists_can_be_written(store):
    await create(store, Change("t", 1, "first"))
    await store.append(Change("t", 2, "second"))
    for table_id, version in [("t", 1), ("t", 2), ("t", 4), ("other", 1), ("other", 2)]:
        with pytest.raises(Conflict):
            await store.append(Change(table_id, version, "late", holders=["phone"], erasures={1: "gone"}))
    with pytest.raises(Conflict):
        await create(store, Change("t", 1, "again", ["phone"]))
    assert await store.read("t") == ["first", "second"]


async def test_of_servers_racing_for_a_version_exactly_one_wins(store, opened, url):
    stores = [store, await opened(url), await opened(url)]
    ids = [f"t{number}" for number in range(12)]
    await asyncio.gather(*(create(store, Change(table_id, 1, "first")) for table_id in ids))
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
    await asyncio.gather(*(create(store, Change(table_id, 1, "first")) for table_id in "abc"))
    outcomes = await asyncio.gather(
        store.append(Change("a", 2, "good")),
        store.append(Change("b", 2, "half a character \ud800")),
        store.append(Change("c", 2, "good")),
        return_exceptions=True,
    )
    assert [type(outcome) for outcome in outcomes] == [type(None), UnicodeEncodeError, type(None)]
    assert await versions(store) == {"a": 2, "b": 1, "c": 2}


async def test_more_than_a_batch_of_tables(store, monkeypatch):
    monkeypatch.setattr("revels.store.group_commit.TIMEOUT_SECONDS", PATIENCE)
    ids = [f"t{number}" for number in range(600)]
    await asyncio.gather(*(create(store, Change(table_id, 1, "first")) for table_id in ids))
    assert await versions(store) == dict.fromkeys(ids, 1)


async def test_an_erasure_replaces_older_entries_of_its_own_table(store):
    for table_id in "ab":
        await create(store, Change(table_id, 1, "first"))
        await store.append(Change(table_id, 2, "rude words"))
    await store.append(Change("a", 3, "strike", erasures={2: "struck"}))
    assert await store.read("a") == ["first", "struck", "strike"]
    assert await store.read("b") == ["first", "rude words"]


def add_player(writing, player, name=None):
    writing.db.execute(insert(players).values(id=player, name=name))


async def test_deleting_a_table_leaves_nothing_of_it(store, url):
    await store.write(lambda writing: add_player(writing, "phone"))
    await create(store, Change("t", 1, "first", ["phone", "erased since"]))
    assert sql(url, "SELECT * FROM holders") == [("t", "phone")]
    await delete(store, "t")
    await delete(store, "t")
    with pytest.raises(Conflict):
        await store.append(Change("t", 2, "late"))
    for name in ("series", "tables", "entries", "summaries", "holders"):
        assert sql(url, f"SELECT * FROM {name}") == []


async def test_a_transaction_that_fails_is_undone_and_those_committed_with_it_stand(store, url):
    await create(store, Change("t", 1, "first"))

    def refused(writing):
        add_player(writing, "refused")
        store.logs.create(writing.db, Change("half made", 1, "first"))
        raise KeyError

    def broken(writing):
        add_player(writing, "twice")
        add_player(writing, "twice")

    outcomes = await asyncio.gather(
        store.write(lambda writing: add_player(writing, "before")),
        store.write(refused),
        store.append(Change("t", 2, "second")),
        store.write(broken),
        store.write(lambda writing: add_player(writing, "after")),
        return_exceptions=True,
    )
    assert [outcome and type(outcome) for outcome in outcomes] == [None, KeyError, None, Unavailable, None]
    assert sql(url, "SELECT id FROM players ORDER BY id") == [("after",), ("before",)]
    assert await versions(store) == {"t": 2}


async def test_transactions_on_several_servers_never_overlap_each_other_or_a_move(store, opened, url):
    stores = [store, await opened(url), await opened(url)]
    await create(store, Change("t", 1, "first"))

    def next_entry(writing):
        version = writing.db.scalar(select(tables.c.version))
        store.logs.append(writing.db, Change("t", version + 1, "counted"))

    async def move(each):
        with suppress(Conflict):
            await each.append(Change("t", (await versions(each))["t"] + 1, "moved"))

    await asyncio.gather(*(work for each in stores * 10 for work in (each.write(next_entry), move(each))))
    assert (await store.read("t")).count("counted") == 30


async def test_an_entry_that_was_decided_before_its_class_changed_is_refused(store, url):
    await create(store, Change("t", 1, "first"))
    sql(url, "INSERT INTO classes VALUES ('9B', 'Class', 2, 0, true, false, false, 0)")
    for stale in (("9B", 1), ("deleted", 1)):
        with pytest.raises(Conflict):
            await store.append(Change("t", 2, "late", class_revision=stale))
    await store.append(Change("t", 2, "second", class_revision=("9B", 2)))


async def test_e17_any_text_stays_text(store):
    await create(store, Change("t", 1, AWKWARD))
    await store.write(lambda writing: add_player(writing, AWKWARD, AWKWARD * 5000))
    assert await store.read("t") == [AWKWARD]
    assert (
        await store.query(lambda db: db.scalar(select(players.c.name).filter_by(id=AWKWARD)))
        == AWKWARD * 5000
    )


async def test_a_key_that_no_database_could_hold_is_just_not_found(store):
    for key in ("\0", "a\ud800", "", "x" * 20_000):
        assert await store.read(key) is None
        assert (
            await store.query(lambda db, key=key: db.scalar(select(players.c.id).filter_by(id=key))) is None
        )
        await delete(store, key)


async def test_closing_finishes_what_was_asked_and_refuses_the_rest(store, opened, url):
    await create(store, Change("t", 1, "first"))
    writing = asyncio.ensure_future(store.append(Change("t", 2, "last")))
    await asyncio.sleep(0)
    await store.close()
    await writing
    with pytest.raises(Unavailable, match="restarting"):
        await store.append(Change("t", 3, "too late"))
    assert await (await opened(url)).read("t") == ["first", "last"]
