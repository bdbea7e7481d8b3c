"""What bench/lesson.py puts on a server: records, finished games and classes."""

import itertools
import json
import random
import statistics

import aiohttp
from sqlalchemy import select
from tables import WORDS, exiles_moves

import revels
from revels.store.schema import pupils
from revels.store.sqlite import engine_for

SHORT_GAME = {"recitation": "off", "act3_turns": 4}
HEROES = ["ann", "ben", "cat", "dev"]
IDS = itertools.count()


class Device:
    """One browser, with its own cookie."""

    def __init__(self, server, connector):
        self.server = server
        jar = aiohttp.CookieJar(unsafe=True)
        timeout = aiohttp.ClientTimeout(total=900)
        self.session = aiohttp.ClientSession(
            connector=connector, connector_owner=False, cookie_jar=jar, timeout=timeout
        )

    async def send(self, method, path, body=None, **headers):
        """The status and the reply's bytes. A body of bytes is sent as it is."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        async with self.session.request(method, self.server.url + path, data=data, headers=headers) as reply:
            return reply.status, await reply.read()

    async def ask(self, method, path, body=None, **headers):
        status, content = await self.send(method, path, body, **headers)
        assert status < 300, (path, status, content[:300])
        return json.loads(content) if content else None

    async def wake_coach(self):
        """Waits for the search to be compiled and loaded."""
        deal = {"record": gambit_record(0).splitlines()[0]}
        while (await self.send("POST", "/api/records/review", deal))[0] == 429:
            pass

    async def table(self, **body):
        return (await self.ask("POST", "/api/tables", body))["id"]

    async def take_every_seat(self, table):
        for name in HEROES:
            await self.ask("POST", f"/api/tables/{table}/seats", {"name": name})
        return await self.start(table)

    async def start(self, table):
        seen = await self.ask("GET", f"/api/tables/{table}")
        return seen if seen["table"]["started"] else await self.ask("POST", f"/api/tables/{table}/start")

    async def move(self, table, move):
        return await self.ask("POST", f"/api/tables/{table}/moves", {"id": f"m{next(IDS)}", "move": move})

    async def play_on(self, table, seen):
        """The first legal card, and a pass in place of each trade."""
        cards = next((entry["card"] for entry in seen["legal"] if entry["move"] == "play"), None)
        return await self.move(table, {"move": "play", "card": cards[0]} if cards else {"move": "pass"})

    async def play_series(self, table, games):
        seen = await self.take_every_seat(table)
        for game in range(games):
            if game:
                rematch = {"id": f"a{next(IDS)}", "action": {"do": "rematch"}}
                table = (await self.ask("POST", f"/api/tables/{table}/actions", rematch))["table"]["rematch"]
                seen = await self.start(table)
            while not seen["over"]:
                seen = await self.play_on(table, seen)


async def cpu_of(server, request):
    before = server.cpu()
    await request
    return server.cpu() - before


def compared(name, small, large):
    small, large = statistics.median(small), statistics.median(large)
    return {f"{name}_ms": 1000 * small, f"{name}_larger_ms": 1000 * large, f"{name}_ratio": large / small}


def _connected(server):
    return engine_for(server.folder / "revels.db").connect()


def read_value(server, query):
    with _connected(server) as database:
        return database.scalar(query)


def player_of(server, pupil):
    return read_value(server, select(pupils.c.player).filter_by(id=pupil["id"]))


def write_rows(server, table, rows):
    """Straight into a running server's database, where the routes would take too long."""
    with _connected(server) as database:
        database.exec_driver_sql("BEGIN IMMEDIATE")
        database.execute(table.insert(), rows)
        # Marks are counted again only when this has risen.
        database.execute(pupils.update().values(work=pupils.c.work + 1))
        database.exec_driver_sql("COMMIT")


def gambit_record(seed):
    """A whole game of random moves."""
    game, rng = revels.start("gambit", seed=seed, recitation="off", act3_turns=8), random.Random(seed)
    while not game.over:
        game = game.apply(rng.choice(game.legal_moves()))
    return game.record()


def exiles_record(size, *, long_speeches=False):
    """An unfinished play of about `size` bytes."""
    lines, length = [json.dumps({"revels": 1, "game": "exiles", "seats": HEROES})], 0
    for seat, move in exiles_moves(HEROES):
        if long_speeches and move["move"] == "speak":
            move["text"] = f"“{WORDS}” " * 40
        lines.append(json.dumps({"seat": HEROES[seat], **move}, ensure_ascii=False))
        if (length := length + len(lines[-1].encode())) >= size:
            break
    return "\n".join(lines)


async def finished_table(device, record):
    """A table at which that game has been played to its end."""
    *begun, last = record.splitlines()
    table = await device.table(record="\n".join(begun))
    await device.take_every_seat(table)
    await device.move(table, json.loads(last))
    return table


async def played_class(pupil, tables, games):
    """A class at each of whose tables `pupil` has played that many games. Gives its path and header."""
    made = await pupil.ask(
        "POST", "/api/classes", {"game": "gambit", "options": SHORT_GAME, "tables": tables}
    )
    path, key = f"/api/classes/{made['id']}", {"Authorization": f"Bearer {made['key']}"}
    for table in (await pupil.ask("GET", path, **key))["tables"]:
        await pupil.play_series(table["game"]["id"], games)
    return path, key


def refused_bodies():
    """By name: a route, and a body that it must refuse for its size or shape."""

    def ones(size):
        return [1] * (size // 2)

    def keys(size):
        return {f"k{number:06}": 1 for number in range(size // 12)}

    header = json.dumps({"revels": 1, "game": "exiles", "seats": HEROES})
    line = json.dumps({"revels": 1, "game": "exiles", "seats": ones(8_000_000)}, separators=(",", ":"))
    card = {"kind": "line", "line": "1.2.1"}
    bodies = {
        "list_240kB": ("/api/tables", {"game": "gambit", "aids": {"prompted": ones(240_000)}}),
        "list_2MB": ("/api/tables", {"game": "gambit", "aids": {"prompted": ones(2_000_000)}}),
        "list_8MB": ("/api/tables", {"game": "gambit", "aids": {"prompted": ones(8_000_000)}}),
        "unknown_keys_8MB": ("/api/tables", {"game": "gambit", "options": keys(8_000_000)}),
        "empty_lists_8MB": ("/api/tables", {"game": "gambit", "aids": {"prompted": [[]] * 2_600_000}}),
        "prompter_list_240kB": ("/api/prompter/lines", {"character": "ariel", "spent": ones(240_000)}),
        "too_large_2MB": ("/api/prompter/lines", {"character": "ariel", "spent": ones(2_000_000)}),
        "list_in_a_record_8MB": ("/api/records/view", {"record": line}),
        "lines_in_a_record_8MB": ("/api/records/view", {"record": header + "\n{}" * 2_000_000}),
        "one_string_8MB": ("/api/tables", {"game": "g" * 8_000_000}),
        "rehearsal_cards_8MB": ("/api/rehearsal/import", {"revels_rehearsal": 1, "cards": [card] * 250_000}),
        "rehearsal_list_8MB": ("/api/rehearsal/import", {"revels_rehearsal": 1, "cards": ones(8_000_000)}),
    }
    return {
        name: (path, json.dumps(body, separators=(",", ":")).encode())
        for name, (path, body) in bodies.items()
    }
