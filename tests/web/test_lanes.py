"""Slow work: lanes that do not starve each other, shared jobs, and work that nobody waits for."""

import asyncio
import sys
import threading

import pytest

from revels.tables.errors import OverLimit
from revels.tables.runtime.threads import SHORT_INTERVAL
from revels.tables.runtime.workers import Lane, Lanes, WorkerPool, checkpoint
from tests.harness import PATIENCE, eventually, run_async


class Work:
    """Runs until it is released or dropped."""

    def __init__(self):
        self.began, self.released, self.ended = threading.Event(), threading.Event(), threading.Event()
        self.runs = 0

    def __call__(self):
        self.runs += 1
        checkpoint(0.5)
        self.began.set()
        try:
            while not self.released.wait(0.005):
                checkpoint()
        finally:
            self.ended.set()
        return "done"


async def reach(event):
    assert await asyncio.to_thread(event.wait, PATIENCE)


def one_worker(queue=5):
    return WorkerPool("test", queue, workers=1)


def test_a_full_lane_holds_up_no_other():
    async def main():
        lanes, work = Lanes.open(), Work()
        slow = (lanes.analysis, lanes.bulk, lanes.uploads, lanes.hints)
        waiting = asyncio.gather(*(lane.run(work) for lane in slow for _ in range(40)))
        await reach(work.began)
        assert await lanes.quick.run(lambda: "quick") == "quick"
        assert not work.ended.is_set()
        work.released.set()
        assert await waiting == ["done"] * 160

    run_async(main())


def test_the_same_work_is_done_once_though_its_first_caller_leaves():
    async def main():
        lane, work, cache = Lane(one_worker(queue=0)), Work(), {}
        first, *others = (asyncio.create_task(lane.run(work, key="game", cache=cache)) for _ in range(40))
        await reach(work.began)
        first.cancel()
        with pytest.raises(OverLimit):
            await lane.run(work, key="another game")
        work.released.set()
        assert await asyncio.gather(*others) == ["done"] * 39
        assert await lane.run(work, key="game", cache=cache) == "done"
        assert work.runs == 1

    run_async(main())


def test_work_is_dropped_with_its_last_caller_whether_running_or_queued():
    async def main():
        pool, running, queued, left = one_worker(), Work(), Work(), asyncio.Event()

        async def gone():
            await left.wait()
            raise ConnectionError

        first = asyncio.create_task(Lane(pool, gone).run(running, key="running"))
        await reach(running.began)
        second = asyncio.create_task(pool.run(queued, key="queued"))
        await asyncio.sleep(0)
        assert pool.progress("running") == {"ahead": 0, "done": 0.5}
        assert pool.progress("queued") == {"ahead": 1, "done": 0}
        second.cancel()
        left.set()
        with pytest.raises(ConnectionError):
            await first
        await reach(running.ended)
        assert await pool.run(lambda: "next", key="running") == "next"
        assert queued.runs == 0

    run_async(main())


def test_a_failure_reaches_every_caller_and_is_not_kept():
    async def main():
        lane, cache = Lane(one_worker()), {}
        asks = (lane.run(lambda: 1 / 0, key="sum", cache=cache) for _ in range(2))
        assert {type(end) for end in await asyncio.gather(*asks, return_exceptions=True)} == {
            ZeroDivisionError
        }
        assert await lane.run(lambda: 1, key="sum", cache=cache) == 1

    run_async(main())


def test_threads_yield_often_only_while_there_is_work():
    usual = eventually(lambda: (now := sys.getswitchinterval()) > 2 * SHORT_INTERVAL and now)

    async def main():
        return await one_worker().run(sys.getswitchinterval)

    assert run_async(main()) == pytest.approx(SHORT_INTERVAL, rel=0.01)
    eventually(lambda: sys.getswitchinterval() == pytest.approx(usual, rel=0.01), "the usual interval")
