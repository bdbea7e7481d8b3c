"""Whether anyone in a lesson waits on anyone else. Each figure is a ratio from one run.
docs/benchmarks/lesson.md has the method and the figures. Linux only."""

import argparse
import asyncio
import json
import resource
import sqlite3
import statistics
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager, closing

import aiohttp
import lesson_costs
import lesson_delays
import lesson_year
import table_servers
from lesson_setup import (
    Device,
    compared,
    cpu_of,
    exiles_record,
    finished_table,
    gambit_record,
    played_class,
    refused_bodies,
)

USUAL_RECORD = 81_000
"""Bytes: about the length of the bundled play."""
PUPILS_PER_GAME = 4


@asynccontextmanager
async def serving(**limits):
    """A server, and a function that makes its devices."""
    async with AsyncExitStack() as stack:
        server = stack.enter_context(table_servers.revels(**limits))
        connector = await stack.enter_async_context(aiohttp.TCPConnector(limit=0))

        def device():
            made = Device(server, connector)
            stack.push_async_callback(made.session.close)
            return made

        yield server, device


async def pages(options):
    """The class page and the home page at one game for each table and at ten, with no table in memory."""
    async with serving(idle_seconds=1) as (server, device):
        asks = {"class_page": [], "home_page": [], "every_game": []}
        for games in (1, 10):
            pupil = device()
            path, key = await played_class(pupil, options.class_tables, games)
            asks["class_page"].append((pupil, path, key, []))
            asks["home_page"].append((pupil, "/api/tables?latest=true", {}, []))
            asks["every_game"].append((pupil, "/api/tables", {}, []))
        for _ in range(5):
            for pair in asks.values():
                await asyncio.sleep(2.5)
                for pupil, path, key, spent in pair:
                    await pupil.ask("GET", "/api/health")
                    spent.append(await cpu_of(server, pupil.ask("GET", path, **key)))
    return {k: v for name, (one, ten) in asks.items() for k, v in compared(name, one[-1], ten[-1]).items()}


async def year(options):
    async with serving() as (server, device):
        return await lesson_year.measure(server, device, options.weeks)


async def answers(options):
    async with serving() as (server, device):
        return await lesson_costs.answers(server, device)


async def daily(options):
    async with serving() as few, serving() as many:
        return await lesson_costs.daily([few, many])


async def rosters(options):
    async with serving() as (server, device):
        return await lesson_costs.rosters(server, device)


async def reviews(options):
    """The same games on two servers at once: each asked for once in turn, and by four pupils all together."""
    records = [gambit_record(seed) for seed in range(options.review_games)]

    async def measure(together):
        async with serving() as (server, device):
            tables = [await finished_table(device(), record) for record in records]
            pupil = device()
            await pupil.wake_coach()
            paths, before = [f"/api/tables/{table}/review" for table in tables], server.cpu()
            if together:
                asks = (pupil.send("GET", p, Accept="application/x-ndjson") for p in paths * PUPILS_PER_GAME)
                replies = await asyncio.gather(*asks)
            else:
                replies = [await pupil.send("GET", path) for path in paths]
            return server.cpu() - before, [reply for _, reply in replies]

    (alone, _), (together, replies) = await asyncio.gather(measure(False), measure(True))
    return {
        "pupils": len(replies),
        "refused": sum("result" not in json.loads(reply.splitlines()[-1]) for reply in replies),
        "shown_progress": sum(reply.startswith(b'{"progress":{') for reply in replies),
        "cpu_seconds_in_turn": alone,
        "cpu_seconds_together": together,
        "ratio": together / alone,
    }


async def delays(options):
    async with serving(upload=16_000_000) as (_, device):
        return await lesson_delays.measure(device, options)


async def steps(options):
    """Steps through a usual record and one ten times as long, and what abandoned requests cost."""
    records = [exiles_record(USUAL_RECORD), exiles_record(10 * USUAL_RECORD)]
    async with serving() as (server, device):
        reader, figures = device(), {}

        def view(**body):
            return reader.ask("POST", "/api/records/view", body)

        opened = [await view(record=record) for record in records]
        for name, field, values in (
            ("by_key", "key", [o["key"] for o in opened]),
            ("whole", "record", records),
        ):
            spent = [], []
            for share in range(10, 100):
                for own, value, end in zip(spent, values, opened, strict=True):
                    own.append(await cpu_of(server, view(**{field: value}, step=end["steps"] * share // 100)))
            figures |= compared(f"step_{name}", *spent)

        async def abandon(record):
            waiting = asyncio.create_task(view(record=record))
            began = server.cpu()
            while server.cpu() - began < whole / 10:
                await asyncio.sleep(0.002)
            waiting.cancel()
            await asyncio.sleep(3)

        whole = await cpu_of(server, view(record=exiles_record(4_000_000)))
        figures["abandoned_at_a_tenth_ratio"] = (
            await cpu_of(server, abandon(exiles_record(4_000_001) + "\n")) / whole
        )
    return figures


async def refusals(options):
    """The server's CPU for each refusal, against this process's for `json.loads` of the same bytes."""
    async with serving() as (server, device):
        server.process.rlimit(resource.RLIMIT_DATA, (10**9, 10**9))
        sender, figures = device(), {}

        async def refuse(path, body):
            status, _ = await sender.send("POST", path, body)
            assert status in (413, 422), (path, status)
            # The rest of a body that was refused early is still read, and that counts.
            await asyncio.sleep(0.3)

        for name, (path, body) in refused_bodies().items():
            refusing, parsing = [], []
            for _ in range(3):
                refusing.append(await cpu_of(server, refuse(path, body)))
                began = time.process_time()
                json.loads(body)
                parsing.append(time.process_time() - began)
            figures[f"{name}_ms"] = 1000 * statistics.median(refusing)
            figures[f"{name}_ratio"] = statistics.median(refusing) / statistics.median(parsing)
        return figures | {"megabytes": server.megabytes()}


async def deletion(options):
    """SQLite raises its `schema_version` each time it rewrites the file."""
    async with serving() as (server, device):
        teacher, file = device(), server.folder / "revels.db"
        path, key = await played_class(teacher, options.class_tables, 10)

        def version():
            with closing(sqlite3.connect(file)) as database:
                return database.execute("PRAGMA schema_version").fetchone()[0]

        size = sum(part.stat().st_size for part in server.folder.glob("revels.db*"))
        before, written = version(), server.process.io_counters().write_chars
        await teacher.ask("DELETE", path, **key)
        written = server.process.io_counters().write_chars - written
        return {
            "games": 10 * options.class_tables,
            "rewrites": version() - before,
            "written_ratio": written / size,
        }


PARTS = {
    part.__name__: part
    for part in (answers, daily, rosters, pages, year, reviews, delays, steps, refusals, deletion)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part alone")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--class-tables", type=int, default=4, help="tables in a class")
    parser.add_argument("--weeks", type=int, default=39, help="weeks in a school year")
    parser.add_argument("--review-games", type=int, default=10, help="games whose reviews are opened")
    parser.add_argument("--rounds", type=int, default=3, help="turns that each slow case takes")
    parser.add_argument("--seconds", type=float, default=5, help="the length of a turn")
    parser.add_argument("--case", action="append", help="in delays, this slow case alone")
    options = parser.parse_args()
    figures = {}
    for name in options.only or PARTS:
        print(f"Measuring: {name}", file=sys.stderr)
        figures[name] = {key: round(value, 2) for key, value in asyncio.run(PARTS[name](options)).items()}
        if not options.json:
            rows = (f"  {key.replace('_', ' '):40}{value:>10,}" for key, value in figures[name].items())
            print("\n".join(rows), flush=True)
    if options.json:
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
