"""The same app on Granian, for bench/tables.py to measure beside uvicorn. Its argument is the database."""

import asyncio
import gc
import socket
import sys

import uvloop
from granian.constants import Interfaces
from granian.server.embed import Server

from revels.store import Store
from revels.web.app import create_app
from revels.web.config import Config
from revels.web.limits import Limits


async def serve(database):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    app = create_app(Config(database, port, limits=Limits.from_env()), Store(database))
    # As `revels serve` sets them.
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    server = Server(app, port=port, interface=Interfaces.ASGI, backlog=2048, backpressure=10_000)
    serving = asyncio.create_task(server.serve())
    while not serving.done():
        await asyncio.sleep(0.2)
        with socket.socket() as probe:
            if not probe.connect_ex(("127.0.0.1", port)):
                print(f"Granian is ready at http://127.0.0.1:{port}", flush=True)
                break
    await serving


uvloop.run(serve(f"sqlite:///{sys.argv[1]}"))
