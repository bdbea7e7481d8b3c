"""How long a move, a hint and a prompter's line take in a busy lesson, while others ask for slow work."""

import asyncio
import json
import random
import statistics
import sys
import time
from collections import defaultdict
from pathlib import Path
from subprocess import PIPE

from lesson_setup import SHORT_GAME

TABLES = 10
SECONDS_BETWEEN = {"move": 0.5, "hint": 1.0, "line": 0.2}
"""For each table's moves, and for the whole lesson's hints and lines."""
LINE = {"character": "ariel", "line": "Full fathom five thy father lies"}
SETTLING = 0.5
"""Seconds after a slow case's turn that count for neither side."""


class Lesson:
    """It plays all the time. Each delay is filed under the case that was running when it began."""

    def __init__(self, devices):
        self.devices, self.device, self.case = devices, devices(), None
        self.delays = defaultdict(list)
        self.rng = random.Random(1)

    async def timed(self, kind, request):
        case, began = self.case, time.perf_counter()
        reply = await request
        self.delays[case, kind].append(time.perf_counter() - began)
        await asyncio.sleep(SECONDS_BETWEEN[kind] * self.rng.uniform(0.5, 1.5))
        return reply

    async def play(self, *, hints):
        device = self.devices()
        while True:
            table = await device.table(game="gambit", options=SHORT_GAME)
            seen = await device.take_every_seat(table)
            while not seen["over"]:
                if hints:
                    await self.timed("hint", device.ask("GET", f"/api/tables/{table}/hint"))
                seen = await self.timed("move", device.play_on(table, seen))

    async def prompt(self):
        while True:
            await self.timed("line", self.device.ask("POST", "/api/prompter/lines", LINE))

    def start(self):
        tables = [self.play(hints=number == 0) for number in range(TABLES)]
        return asyncio.gather(self.prompt(), *tables)

    def p99(self, case, kind):
        delays = self.delays[case, kind]
        return (
            statistics.quantiles(delays, n=100, method="inclusive")[98] if len(delays) > 1 else float("nan")
        )


async def measure(devices, options):
    """Each case takes turns with the lesson alone, since a shared machine's speed drifts."""
    lesson = Lesson(devices)
    program = Path(__file__).with_name("lesson_slow_work.py")
    others = await asyncio.create_subprocess_exec(
        sys.executable, program, lesson.device.server.url, json.dumps(vars(options)), stdin=PIPE, stdout=PIPE
    )
    cases = (await others.stdout.readline()).decode().split()
    cases = [name for name in cases if name in (options.case or cases)]
    assert cases, "There is no such case, or the slow work could not be set up."
    await lesson.device.wake_coach()
    playing = lesson.start()
    await asyncio.sleep(options.seconds)
    for _ in range(options.rounds):
        for name in cases:
            lesson.case = f"before_{name}"
            await asyncio.sleep(options.seconds)
            lesson.case = name
            others.stdin.write(f"{name}\n".encode())
            assert await others.stdout.readline(), f"The case {name} failed."
            lesson.case = None
            await asyncio.sleep(SETTLING)
    await others.communicate(b"\n")
    if playing.done():
        playing.result()
    playing.cancel()
    await asyncio.gather(playing, return_exceptions=True)
    figures = {}
    for kind in SECONDS_BETWEEN:
        lesson.delays["alone", kind] = [d for name in cases for d in lesson.delays[f"before_{name}", kind]]
        figures[f"{kind}_alone_p99_ms"] = 1000 * lesson.p99("alone", kind)
        figures[f"{kind}_fewest_samples"] = min(len(lesson.delays[name, kind]) for name in cases)
        for name in cases:
            figures[f"{kind}_{name}_ratio"] = lesson.p99(name, kind) / lesson.p99("alone", kind)
    return figures
