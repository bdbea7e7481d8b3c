"""What a real server puts on the wire."""

import asyncio
import json
import random
import socket

import pytest
import uvicorn
from uvicorn.server import ServerState
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory, PerMessageDeflate
from websockets.frames import Frame, Opcode

from revels.web.compression import Deflate
from revels.web.deadlines import with_deadlines
from tests.harness import eventually, run_async
from tests.web.party import GAMES, Party, hear_version


class Counting(socket.socket):
    received = 0

    def recv(self, size):
        self.received += len(data := super().recv(size))
        return data


@pytest.mark.parametrize("game", GAMES)
def test_a_move_costs_a_phone_less_than_a_kilobyte(server, game):
    party = Party(game, server.url).open_scene()
    party.play(40 if game == "exiles" else 1)
    wire, phone = Counting(), party.players[2]
    wire.connect(("127.0.0.1", server.port))
    with phone.socket(party.id, sock=wire) as live:
        hear_version(live, party.look()["version"])
        before = wire.received
        for _ in range(20):
            live.send(json.dumps({"ping": True}))
            assert hear_version(live, party.play()["version"]) == phone.look(party.id)
    assert 0 < (wire.received - before) / 20 < 1000


@pytest.mark.parametrize("asked", [None, {"server_no_context_takeover": True}, {"server_max_window_bits": 9}])
def test_a_client_with_no_compression_or_little_memory_reads_the_same(server, asked):
    party = Party("gambit", server.url)
    extensions = asked and [ClientPerMessageDeflateFactory(**asked)]
    with party.players[0].socket(party.id, compression=None, extensions=extensions) as live:
        for _ in range(3):
            assert hear_version(live, party.play()["version"]) == party.look()


@pytest.mark.parametrize("bits", [9, 12, 15])
def test_any_run_of_messages_unpacks_within_the_agreed_window(bits):
    rng, message = random.Random(bits), b""
    server = Deflate(PerMessageDeflate(True, False, 15, bits))
    client = PerMessageDeflate(False, True, bits, 15)
    for _ in range(150):
        cut = rng.randint(0, len(message))
        new = rng.randbytes(rng.choice([1, 40, 3000, 30_000])).hex().encode()
        message = (message[:cut] + new + message[cut + rng.randrange(50) :])[
            : rng.choice([300, 5000, 90_000])
        ]
        assert client.decode(server.encode(Frame(Opcode.TEXT, message))).data == message


def test_replies_are_not_held_back_without_uvloop():
    async def no_delay():
        settings = uvicorn.Config(lambda: None, log_config=None)
        protocol = with_deadlines(60)(config=settings, server_state=(state := ServerState()), app_state={})
        listener = socket.create_server(("127.0.0.1", 0))
        async with await asyncio.get_running_loop().create_server(lambda: protocol, sock=listener):
            with socket.create_connection(listener.getsockname()):
                (accepted,) = await asyncio.to_thread(eventually, lambda: list(state.connections))
                return accepted.transport.get_extra_info("socket").getsockopt(
                    socket.IPPROTO_TCP, socket.TCP_NODELAY
                )

    assert run_async(no_delay())
