"""How long a move, a hint and a prompter's line take in a busy lesson, while others ask for slow work."""

import asyncio
import contextlib
import itertools
import random
import statistics
import time
from collections import defaultdict

from lesson_setup import SHORT_GAME, exiles_record, gambit_record, played_class, refused_bodies

TABLES = 10
SECONDS_BETWEEN = {"move": 0.5, "hint": 1.0, "line": 0.2}
"""For each table's moves, and for the whole lesson's hints and lines."""
LINE = {"character": "ariel", "line": "Full fathom five thy father lies"}
PAUSE = 0.25
"""Seconds between one slow request and the next."""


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


async def slow_cases(devices, options):
    """By name, functions that each ask for one piece of slow work."""
    other, pupil = devices(), devices()
    bodies = refused_bodies()
    records = [gambit_record(seed) for seed in range(100, 110 + 10 * options.rounds)]
    megabyte = exiles_record(1_000_000)
    long_table = await other.table(record=exiles_record(12_000_000, long_speeches=True))
    await other.take_every_seat(long_table)
    class_path, key = await played_class(pupil, options.class_tables, 10)
    doomed = [await played_class(devices(), options.class_tables, 2) for _ in range(options.rounds)]
    tables = itertools.cycle(body for name, body in bodies.items() if not name.startswith("rehearsal"))
    edits = itertools.count()

    async def reviews():
        ten = [records.pop() for _ in range(10)]
        await asyncio.gather(*(other.ask("POST", "/api/records/review", {"record": r}) for r in ten * 4))

    async def slider():
        """A record that the server has not seen, dragged through for two seconds."""
        record = megabyte + "\n" * next(edits)
        key = (await other.ask("POST", "/api/records/view", {"record": record}))["key"]
        for step in range(60):
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(1 / 30):
                    await other.ask("POST", "/api/records/view", {"key": key, "step": 100 * step})
                    await asyncio.sleep(1)

    async def delete_class():
        if doomed:
            path, own_key = doomed.pop()
            await other.ask("DELETE", path, **own_key)
        await asyncio.sleep(options.seconds)

    return {
        "reviews": reviews,
        "refused_bodies": lambda: other.send("POST", *next(tables)),
        "slider": slider,
        "class_page": lambda: other.ask("GET", class_path, **key),
        "class_zip": lambda: other.send("GET", f"{class_path}/scripts", **key),
        "home_page": lambda: pupil.ask("GET", "/api/tables"),
        "delete_class": delete_class,
        "download_record": lambda: other.send("GET", f"/api/tables/{long_table}/record"),
        "download_playscript": lambda: other.send("GET", f"/api/tables/{long_table}/playscript"),
        "import_rehearsal": lambda: other.send("POST", *bodies["rehearsal_cards_8MB"]),
    }


async def measure(devices, options):
    """Each case takes turns with the lesson alone, since a shared machine's speed drifts."""
    cases, lesson = await slow_cases(devices, options), Lesson(devices)
    await lesson.device.wake_coach()

    async def repeat(ask):
        while True:
            await ask()
            await asyncio.sleep(PAUSE)

    playing = lesson.start()
    await asyncio.sleep(options.seconds)
    for _ in range(options.rounds):
        for name, ask in cases.items():
            lesson.case = f"before_{name}"
            await asyncio.sleep(options.seconds)
            lesson.case = name
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(repeat(ask), options.seconds)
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
