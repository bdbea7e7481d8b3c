"""How much one server holds: moves per CPU second beside boardgame.io, a thousand live tables, and a
very long game of Exiles. docs/benchmarks/tables.md has the method and the figures."""

import argparse
import asyncio
import json
import operator
import random
import resource
import statistics
import sys
import time

import aiohttp
import table_servers
from table_clients import BoardgameTable, PostingTable, RevelsTable, UncompressedTable

CARDS = 48
PING_SECONDS = 15
WORDS = "the isle is full of noises and I would give a thousand furlongs of sea for an acre of ground"


def session():
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), cookie_jar=aiohttp.DummyCookieJar())


async def open_tables(kind, client, server, count):
    tables = []
    while len(tables) < count:
        tables += await asyncio.gather(
            *(kind(client, server).open() for _ in range(min(25, count - len(tables))))
        )
    return tables


async def one_round(players, count):
    """For each server, its CPU seconds and bytes for a move. Its tables play as fast as they are answered.

    The servers take turns a trick at a time, since a shared machine's speed drifts from second to second.
    """

    async def play(table, cards):
        while table.cards_played < cards:
            await table.play()

    def totals(name):
        own = tables[name]
        return players[name][1].cpu(), sum(t.received for t in own), sum(t.version for t in own)

    async with session() as client:
        tables = {
            name: await open_tables(kind, client, server, count) for name, (kind, server) in players.items()
        }
        before = {name: totals(name) for name in players}
        for cards in range(4, CARDS + 1, 4):
            for own in tables.values():
                await asyncio.gather(*(play(table, cards) for table in own))
        spent = {name: list(map(operator.sub, totals(name), before[name])) for name in players}
        await asyncio.gather(*(table.close() for own in tables.values() for table in own))
    return {name: (cpu / moves, sent / moves) for name, (cpu, sent, moves) in spent.items()}


def against(rival, rounds):
    figures = {}
    for name in rounds[0]:
        figures[f"{name}_moves_per_cpu_second"] = statistics.median(1 / each[name][0] for each in rounds)
        figures[f"{name}_bytes_per_move"] = rounds[-1][name][1]
        if name != rival:
            ratios = [each[rival][0] / each[name][0] for each in rounds]
            figures[f"{name}_ratio"] = statistics.median(ratios)
            figures |= {f"{name}_lowest_ratio": min(ratios), f"{name}_highest_ratio": max(ratios)}
    return figures


async def beside_boardgame(options):
    with (
        table_servers.revels() as one,
        table_servers.revels() as other,
        table_servers.granian() as granian,
        table_servers.boardgame() as theirs,
    ):
        players = {
            "socket": (RevelsTable, one),
            "http": (PostingTable, other),
            "granian": (RevelsTable, granian),
            "boardgame": (BoardgameTable, theirs),
        }
        # The first round warms Node's compiler.
        rounds = [await one_round(players, options.busy_tables) for _ in range(1 + options.rounds)][1:]
    return against("boardgame", rounds)


async def beside_earlier(options):
    """Moves for each CPU second, against those of another checkout, such as the last release."""
    if not options.earlier:
        return {}
    with (
        table_servers.revels() as one,
        table_servers.revels() as other,
        table_servers.revels(source=options.earlier) as earlier,
    ):
        players = {
            "socket": (RevelsTable, one),
            "uncompressed": (UncompressedTable, other),
            "earlier": (RevelsTable, earlier),
        }
        rounds = [await one_round(players, options.busy_tables) for _ in range(1 + options.rounds)][1:]
    return against("earlier", rounds)


async def crowd(options):
    """Every table moves at a steady pace. Then the server is killed, and a new one must have each move."""
    delays, peak, rng = [], 0.0, random.Random(1)

    async def play(table, due):
        nonlocal peak
        for turn in range(options.crowd_moves):
            await asyncio.sleep(due + options.crowd_pace * turn - time.monotonic())
            delays.append(await table.play())
            if turn % max(1, PING_SECONDS // options.crowd_pace) == 0:
                await table.ping()
            if table is tables[0]:
                peak = max(peak, server.megabytes())

    async with session() as client:
        with table_servers.revels() as server:
            tables = await open_tables(RevelsTable, client, server, options.live_tables)
            first = [table.version for table in tables]
            began, cpu = time.monotonic(), server.cpu()
            await asyncio.gather(
                *(play(table, began + options.crowd_pace * rng.random()) for table in tables)
            )
            load = (server.cpu() - cpu) / (time.monotonic() - began)
            peak = max(peak, server.megabytes())
            sockets = sum(not socket.closed for table in tables for socket in table.sockets)
            server.process.kill()
            lost = 0
            with table_servers.revels(server.folder) as again:
                for table, version in zip(tables, first, strict=True):
                    async with client.get(again.url + table.path) as reply:
                        lost += version + options.crowd_moves - (await reply.json())["version"]
    return {
        "tables": len(tables),
        "sockets_still_open": sockets,
        "moves": len(delays),
        "moves_lost": lost,
        "megabytes": peak,
        "share_of_a_core": load,
        "median_ms": 1000 * statistics.median(delays),
        "p99_ms": 1000 * statistics.quantiles(delays, n=100)[98],
    }


def exiles_moves(seats):
    """Four heroes, then scene after scene of talk, each with a conflict, and an oath in every fifth."""
    rng = random.Random(1)

    def words():
        return " ".join(rng.choices(WORDS.split(), k=16))

    for seat in range(4):
        gifts = {
            "blade": 1 + seat,
            "policy": 4 - seat,
            "temper": 1 + (seat + 2) % 4,
            "divine": 1 + (5 - seat) % 4,
        }
        story = {"loyalty": words(), "legacy": words(), "token": words()}
        yield seat, {"move": "create", "name": f"Hero {seat}", **gifts, **story}
    for seat in range(4):
        yield seat, {"move": "exile", "hero": seats[(seat + 1) % 4], "text": words()}
    for scene in range(10**9):
        pair = [scene % 4, (scene + 1) % 4]
        yield pair[0], {"move": "open", "text": words()}
        yield pair[1], {"move": "enter"}
        for line in range(13):
            yield pair[line % 2], {"move": "speak", "text": words()}
        yield pair[0], {"move": "speak" if scene % 5 else "swear", "text": words()}
        yield pair[0], {"move": "dispute", "target": seats[pair[1]], "gift": "blade"}
        yield pair[1], {"move": "defend", "gift": "blade"}
        yield min(pair), {"move": "narrate", "text": words()}
        yield pair[0], {"move": "close"}


async def long_game(options):
    """The last 200 moves of a game of 500 and of one of 5,000, one at a time, taking turns by fifties."""
    cpu, delays, moves, earlier = {}, {}, {}, {}
    async with session() as client:
        with table_servers.revels() as server:
            games = {length: await RevelsTable(client, server).open("exiles") for length in (500, 5000)}
            for length, table in games.items():
                moves[length], cpu[length], delays[length] = exiles_moves(table.seats), 0.0, []
                for _ in range(length - 200):
                    await table.move(*next(moves[length]))
                earlier[length] = table.received
            for length in (500, 5000) * 4:
                before = server.cpu()
                delays[length] += [await games[length].move(*next(moves[length])) for _ in range(50)]
                cpu[length] += server.cpu() - before
            sent = {length: table.received - earlier[length] for length, table in games.items()}
    measures = {
        "cpu_ms": lambda length: 1000 * cpu[length] / 200,
        "median_ms": lambda length: 1000 * statistics.median(delays[length]),
        "bytes": lambda length: sent[length] / 200,
    }
    figures = {}
    for name, measure in measures.items():
        short, long = measure(500), measure(5000)
        figures |= {f"{name}_at_500": short, f"{name}_at_5000": long, f"{name}_ratio": long / short}
    return figures


PARTS = {"moves": beside_boardgame, "earlier": beside_earlier, "crowd": crowd, "long": long_game}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part alone")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--earlier", metavar="SRC", help="the src folder of a built checkout to compare with")
    parser.add_argument("--rounds", type=int, default=5, help="turns that each server takes")
    parser.add_argument("--busy-tables", type=int, default=100, help="tables playing flat out")
    parser.add_argument("--live-tables", type=int, default=1000, help="tables in the crowd")
    parser.add_argument("--crowd-moves", type=int, default=24, help="moves at each table of the crowd")
    parser.add_argument("--crowd-pace", type=int, default=5, help="seconds between one table's moves")
    options = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 65536), most))
    figures = {}
    for name in options.only or PARTS:
        print(f"Measuring: {name}", file=sys.stderr)
        figures[name] = {key: round(value, 2) for key, value in asyncio.run(PARTS[name](options)).items()}
        if not options.json:
            print(
                "\n".join(f"  {key.replace('_', ' '):32}{value:>12,}" for key, value in figures[name].items())
            )
    if options.json:
        print(json.dumps(figures))


if __name__ == "__main__":
    main()
