"""The load: four players at a table, each with a socket, speaking as each server's browser client does."""

import asyncio
import itertools
import struct
import time
from socket import IPPROTO_TCP, TCP_INFO

from pydantic_core import from_json, to_json

PATIENCE = 120
IDS = itertools.count()
JSON = {"Content-Type": "application/json"}


class Table:
    """A move is finished when it has been acknowledged and every seat has its new view."""

    compress = 15

    def __init__(self, session, server):
        self.session, self.server = session, server
        self.sockets, self.readers = [], []
        self.seen = [(-1, [])] * 4
        """Each seat's latest version and legal moves."""
        self.changed = asyncio.Event()
        self.last_view = 0.0
        self.cards_played = 0
        self.replied = 0

    @property
    def received(self):
        """Bytes in the bodies of replies, and on the sockets as Linux counts them, which is compressed."""
        counters = (
            each.get_extra_info("socket").getsockopt(IPPROTO_TCP, TCP_INFO, 136) for each in self.sockets
        )
        return self.replied + sum(struct.unpack_from("Q", each, 128)[0] for each in counters)

    async def connect(self, path, **options):
        """Offers compression, as every browser does."""
        return await self.session.ws_connect(self.server.url + path, compress=self.compress, **options)

    @property
    def version(self):
        return min(version for version, _ in self.seen)

    async def post(self, path, body, headers=None):
        url, headers = self.server.url + path, {**JSON, **(headers or {})}
        async with self.session.post(url, data=to_json(body), headers=headers) as reply:
            content = await reply.read()
            assert reply.ok, content
            self.replied += len(content)
            return content, reply.cookies

    def attend(self, socket):
        async def read(seat):
            async for message in socket:
                if seen := await self.hear(socket, message.data):
                    self.seen[seat], self.last_view = seen, time.perf_counter()
                    self.changed.set()

        self.readers.append(asyncio.create_task(read(len(self.sockets))))
        self.sockets.append(socket)

    async def reach(self, version):
        async with asyncio.timeout(PATIENCE):
            while self.version < version:
                self.changed.clear()
                await self.changed.wait()

    async def move(self, seat, move):
        """Gives the seconds from sending it to the last seat's view."""
        version, began = self.version, time.perf_counter()
        await self.send(seat, move, version)
        await self.reach(version + 1)
        return self.last_view - began

    async def play(self):
        """The first legal card, and a pass in place of each trade."""
        seat, legal = next((seat, legal) for seat, (_, legal) in enumerate(self.seen) if legal)
        cards = next((entry["card"] for entry in legal if entry["move"] == "play"), None)
        self.cards_played += bool(cards)
        return await self.move(seat, {"move": "play", "card": cards[0]} if cards else {"move": "pass"})

    async def close(self):
        for socket in self.sockets:
            await socket.close()
        await asyncio.gather(*self.readers)


class RevelsTable(Table):
    """Each player is a device with a cookie, and has pinged, so it is sent presence too."""

    async def open(self, game="gambit"):
        self.id = from_json((await self.post("/api/tables", {"game": game}))[0])["id"]
        self.path = f"/api/tables/{self.id}"
        self.seats, self.headers = [], []
        for name in ("Ann", "Ben", "Cat", "Dev"):
            content, cookies = await self.post(f"{self.path}/seats", {"name": name})
            cookie = "; ".join(f"{key}={morsel.value}" for key, morsel in cookies.items())
            self.seats.append(from_json(content)["seat"])
            self.headers.append({"Cookie": cookie, "Origin": self.server.url})
        await self.post(f"{self.path}/start", {}, self.headers[0])
        for headers in self.headers:
            self.attend(await self.connect(f"{self.path}/live", headers=headers))
        await self.ping()
        await self.reach(0)
        return self

    async def ping(self):
        for socket in self.sockets:
            await socket.send_str('{"ping":true}')

    async def hear(self, socket, text):
        frame = from_json(text)
        if "status" in frame:
            assert frame["status"] == 200, frame
            self.receipted.set()
        return (frame["version"], frame["legal"]) if "version" in frame else None

    async def send(self, seat, move, version):
        body = {"id": f"{next(IDS):016x}", "version": version, "move": move}
        await self.deliver(seat, body)

    async def deliver(self, seat, body):
        self.receipted = asyncio.Event()
        await self.sockets[seat].send_str(to_json({**body, "seat": self.seats[seat]}).decode())
        async with asyncio.timeout(PATIENCE):
            await self.receipted.wait()


class UncompressedTable(RevelsTable):
    compress = 0


class PostingTable(RevelsTable):
    """As a program may play: each move is an HTTP request, answered with a fifth view."""

    async def deliver(self, seat, body):
        await self.post(f"{self.path}/moves?seat={self.seats[seat]}", body, self.headers[seat])


class BoardgameTable(Table):
    """Socket.IO, straight over a WebSocket, with the lobby's credentials."""

    async def open(self):
        self.id = from_json((await self.post("/games/tricks/create", {"numPlayers": 4}))[0])["matchID"]
        self.credentials = []
        for seat, name in enumerate(("Ann", "Ben", "Cat", "Dev")):
            body = {"playerID": str(seat), "playerName": name}
            content, _ = await self.post(f"/games/tricks/{self.id}/join", body)
            self.credentials.append(from_json(content)["playerCredentials"])
            socket = await self.connect("/socket.io/?EIO=4&transport=websocket")
            await socket.receive()
            await socket.send_str("40/tricks,")
            await socket.receive()
            self.attend(socket)
            await self.emit(seat, "sync", self.id, str(seat), self.credentials[seat], 4)
        await self.reach(0)
        return self

    async def emit(self, seat, *event):
        await self.sockets[seat].send_str(f"42/tricks,{to_json(event).decode()}")

    async def hear(self, socket, text):
        if text == "2":
            await socket.send_str("3")
        elif text.startswith("42"):
            event, _, state, *_ = from_json(text.partition(",")[2])
            if event in ("sync", "update"):
                state = state["state"] if event == "sync" else state
                return state["_stateID"], state["G"]["legal"]
        return None

    async def send(self, seat, move, version):
        payload = {
            "type": move["move"],
            "args": [move["card"]] if "card" in move else [],
            "playerID": str(seat),
            "credentials": self.credentials[seat],
        }
        await self.emit(
            seat, "update", {"type": "MAKE_MOVE", "payload": payload}, version, self.id, str(seat)
        )
