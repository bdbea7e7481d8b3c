"""Threads that run Python code without keeping the event loop waiting.

After each read or write, the loop waits for a busy thread to yield Python's lock, which by default takes
5 ms. A shorter interval costs a busy server a tenth of its CPU, so it holds only while there is work.
"""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
SHORT_INTERVAL = 0.0002


class _ShortInterval:
    """Holds while any thread is inside it."""

    def __init__(self) -> None:
        self._lock, self._inside, self._usual = threading.Lock(), 0, 0.0

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._usual = sys.getswitchinterval()
                sys.setswitchinterval(SHORT_INTERVAL)
            self._inside += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                sys.setswitchinterval(self._usual)


yielding_often = _ShortInterval()


class YieldingThreads(ThreadPoolExecutor):
    def submit(self, work: Callable[P, T], /, *arguments: P.args, **named: P.kwargs) -> Future[T]:
        def perform() -> T:
            with yielding_often:
                return work(*arguments, **named)

        return super().submit(perform)
