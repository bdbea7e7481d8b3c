"""`PlayerData`, as later features use it, and merges that are cut short."""

import asyncio

import pytest
from anyio.from_thread import start_blocking_portal
from pydantic import BaseModel

from revels.players import PlayerData, PlayerService
from revels.store import Store, Unavailable
from tests.store.services import cluster


class Wins(BaseModel):
    count: int = 0


WINS = PlayerData.of("wins", Wins, merge=lambda a, b: Wins(count=a.count + b.count))


def one_more(wins):
    return Wins(count=wins.count + 1)


class Failing:
    """Belongings that cannot be merged until they are told that they can."""

    broken = True

    async def merge(self, old, new):
        if self.broken:
            raise Unavailable("The disk is full.")


@pytest.fixture(params=["sqlite", "postgres"])
def run(request, tmp_path):
    url = f"sqlite:///{tmp_path}/revels.db" if request.param == "sqlite" else cluster().database()

    async def with_store(story):
        store = Store(url)
        await store.start(print, print)
        try:
            await story(store)
        finally:
            await store.close()

    with start_blocking_portal() as portal:
        yield lambda story: portal.call(with_store, story)


def test_data_is_counted_once_through_races_and_merges_and_goes_with_its_player(run):
    @run
    async def _(store):
        players = PlayerService(store, [WINS], [])
        phone, laptop = [await players.create_for(device, None) for device in ("phone", "laptop")]
        await asyncio.gather(*(players.update(each, WINS, one_more) for each in [phone] * 5 + [laptop] * 2))
        await players.sign_in("phone", None, laptop, merge=True)
        await asyncio.gather(players.finish_merges(), players.finish_merges())
        assert await players.files(laptop) == {"wins.json": '{"count":7}'}
        await players.erase(laptop)
        await players.update(laptop, WINS, one_more)
        assert [await players.read(each, WINS) for each in (phone, laptop, None)] == [Wins()] * 3


def test_a_merge_that_was_cut_short_is_finished_by_opening_the_link_again(run):
    @run
    async def _(store):
        players = PlayerService(store, [WINS], [seats := Failing()])
        phone, laptop = [await players.create_for(device, None) for device in ("phone", "laptop")]
        await players.update(phone, WINS, one_more)
        with pytest.raises(Unavailable):
            await players.sign_in("phone", None, laptop, merge=True)
        seats.broken = False
        await players.sign_in("phone", None, laptop, merge=True)
        assert (await players.read(laptop, WINS), await store.players.merging()) == (Wins(count=1), {})


def test_data_that_cannot_be_read_is_left_untouched(run):
    @run
    async def _(store):
        players = PlayerService(store, [WINS], [])
        await store.put("wins", player := await players.create(), '{"count": "many"}', 0)
        with pytest.raises(Unavailable, match="untouched"):
            await players.update(player, WINS, one_more)
        assert await store.get("wins", player) == ('{"count": "many"}', 1)
