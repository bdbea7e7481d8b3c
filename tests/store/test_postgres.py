import asyncio

import pytest

from revels.store import Change, Conflict, Unavailable, postgres
from tests.harness import eventually
from tests.store.rows import create, delete
from tests.store.services import LISTENERS, cluster, sql


async def heard(store):
    return await asyncio.wait_for(store.heard.get(), 60)


async def until_heard(speaker, listener):
    async with asyncio.timeout(60):
        while listener.heard.empty():
            speaker.publish("t", "anyone?")
            await asyncio.sleep(0.05)
    return await heard(listener)


async def test_a_server_hears_of_its_own_transactions_and_of_all_that_the_others_commit(opened, postgres_url):
    here, there = await opened(postgres_url), await opened(postgres_url)
    for table_id in "abc":
        await create(here, Change(table_id, 1, "first"))
    await there.append(Change("c", 2, "its own"))
    with pytest.raises(Conflict):
        await here.append(Change("c", 2, "lost the race"))
    await here.append(Change("a", 2, "second"))
    await delete(here, "b")
    here.publish("a", "too long" * 1000)
    here.publish("a", '{"here": ["Zoë 🎭"]}')
    assert [await heard(there) for _ in range(3)] == ["a", "b", ("a", '{"here": ["Zoë 🎭"]}')]
    assert {await heard(here), await heard(here)} == {"b", "c"}
    assert here.heard.empty()


async def test_a_listener_that_is_cut_off_comes_back(opened, postgres_url):
    here, there = await opened(postgres_url), await opened(postgres_url)
    assert sql(postgres_url, f"SELECT pg_terminate_backend(pid, 30000) {LISTENERS}") == [(True,), (True,)]
    assert await until_heard(here, there) == ("t", "anyone?")


async def test_a_listener_that_falls_silent_is_replaced(opened, postgres_url, relay, monkeypatch):
    monkeypatch.setattr(postgres, "HEARTBEAT_SECONDS", 0.4)
    here, there = await opened(postgres_url), await opened(relay.url)
    relay.silence()
    assert await until_heard(here, there) == ("t", "anyone?")


async def test_an_unreachable_database_refuses_and_then_heals(opened, relay, caplog):
    store = await opened(relay.url)
    await create(store, Change("t", 1, "first"))
    relay.cut()
    for attempt in (
        store.append(Change("t", 2, "refused")),
        store.read("t"),
        store.append(Change("t", 2, "refused")),
    ):
        with pytest.raises(Unavailable, match="cannot reach its database"):
            await attempt
    store.publish("t", "lost without a fuss")
    relay.mend()
    await store.append(Change("t", 2, "second"))
    assert await store.read("t") == ["first", "second"]
    assert "failed" in caplog.text
    assert cluster().password not in caplog.text


async def test_a_restart_between_moves_goes_unnoticed(opened, relay):
    store = await opened(relay.url)
    await create(store, Change("t", 1, "first"))
    await store.read("t")
    relay.cut()
    eventually(lambda: not relay.peers)
    relay.mend()
    await store.append(Change("t", 2, "second"))
    assert await store.read("t") == ["first", "second"]


@pytest.mark.slow
async def test_a_database_that_hangs_is_given_up_on_and_the_refused_move_never_lands(opened, relay):
    store = await opened(relay.url)
    await create(store, Change("t", 1, "first"))
    relay.silence()
    with pytest.raises(Unavailable, match="cannot reach"):
        await store.append(Change("t", 2, "refused"))
    await store.append(Change("t", 2, "second"))
    assert await store.read("t") == ["first", "second"]


async def test_a_commit_whose_answer_is_lost_is_not_made_twice(opened, relay):
    store = await opened(relay.url)
    await create(store, Change("t", 1, "first"))
    relay.cut_after = b"COMMIT\0"
    with pytest.raises(Unavailable):
        await store.append(Change("t", 2, "second"))
    with pytest.raises(Conflict):
        await store.append(Change("t", 2, "second"))
    assert await store.read("t") == ["first", "second"]
