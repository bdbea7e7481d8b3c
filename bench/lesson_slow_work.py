"""Asks a server for slow work, from a process of its own, so that its sending and parsing delay no timing.

It prints the cases' names, then runs each case that is named on its input and prints a line when done.
"""

import asyncio
import contextlib
import itertools
import json
import os
import sys
from argparse import Namespace

import aiohttp
from lesson_setup import Device, exiles_record, finished_table, gambit_record, played_class, refused_bodies

PAUSE = 0.25
"""Seconds between one slow request and the next."""


async def slow_cases(devices, options):
    """By name, functions that each ask for one piece of slow work."""
    other, pupil = devices(), devices()
    bodies = refused_bodies()
    seeds = range(100, 110 + 10 * options.rounds)
    finished = [await finished_table(devices(), gambit_record(seed)) for seed in seeds]
    megabyte = exiles_record(1_000_000)
    long_table = await other.table(record=exiles_record(12_000_000, long_speeches=True))
    await other.take_every_seat(long_table)
    class_path, key = await played_class(pupil, options.class_tables, 10)
    doomed = [await played_class(devices(), options.class_tables, 2) for _ in range(options.rounds)]
    texts = [bodies.pop(name) for name in ("list_in_a_record_8MB", "lines_in_a_record_8MB", "one_string_8MB")]
    texts = itertools.cycle(texts)
    values = itertools.cycle(body for name, body in bodies.items() if not name.startswith("rehearsal"))
    edits = itertools.count()

    async def reviews():
        ten = [f"/api/tables/{finished.pop()}/review" for _ in range(10)]
        await asyncio.gather(*(other.send("GET", path, Accept="application/x-ndjson") for path in ten * 4))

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
        "refused_values": lambda: other.send("POST", *next(values)),
        "refused_texts": lambda: other.send("POST", *next(texts)),
        "slider": slider,
        "class_page": lambda: other.ask("GET", class_path, **key),
        "class_zip": lambda: other.send("GET", f"{class_path}/scripts", **key),
        "home_page": lambda: pupil.ask("GET", "/api/tables"),
        "delete_class": delete_class,
        "download_record": lambda: other.send("GET", f"/api/tables/{long_table}/record"),
        "download_playscript": lambda: other.send("GET", f"/api/tables/{long_table}/playscript"),
        "import_rehearsal": lambda: other.send("POST", *bodies["rehearsal_cards_8MB"]),
    }


async def repeat(ask):
    while True:
        await ask()
        await asyncio.sleep(PAUSE)


async def main(url, options):
    async with aiohttp.TCPConnector(limit=0) as connector:
        made = []

        def device():
            made.append(Device(Namespace(url=url), connector))
            return made[-1]

        cases = await slow_cases(device, options)
        # It stands for other people's computers, so it yields the cores to the server.
        os.nice(19)
        print(*cases, flush=True)
        while name := (await asyncio.to_thread(sys.stdin.readline)).strip():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(repeat(cases[name]), options.seconds)
            print("done", flush=True)
        for each in made:
            await each.session.close()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], Namespace(**json.loads(sys.argv[2]))))
