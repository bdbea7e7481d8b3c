"""Real servers that fail, or are killed, at a chosen write. They are forked, so a restart is quick."""

import multiprocessing
import os
import signal
import socket

import uvicorn
from sqlalchemy import Engine, event

from revels.store import Store, database, group_commit, log_writer
from revels.web.app import create_app, routed
from revels.web.config import Config
from revels.web.limits import Limits

WRITES = ("INSERT", "UPDATE", "DELETE", "WITH")
PLACES = (None, "write", "reply")
FORKING = multiprocessing.get_context("forkserver")
FORKING.set_forkserver_preload([__name__])
routed()


class Fuse:
    """Shared with the server. Each statement that writes is a step, as is each commit, and the reply."""

    def __init__(self):
        self._state = FORKING.RawArray("i", [-1, 0, 0])

    def set(self, steps, *, kill):
        self._state[:] = [steps, kill, 0]

    def clear(self):
        """Tells where it had blown, if it had."""
        place = PLACES[self._state[2]]
        self._state[:] = [-1, 0, 0]
        return place

    def blows(self, place):
        steps, kill, blown = self._state
        # A request writes less once its tables are in memory, so its reply may come before the count is up.
        steps = min(steps, 0) if place == "reply" else steps
        if steps > 0:
            self._state[0] = steps - 1
        elif steps == 0:
            self._state[2] = blown or PLACES.index(place)
            if kill:
                os.kill(os.getpid(), signal.SIGKILL)
        return steps == 0


def serve(url, door, fuse):
    written = set()

    def write(connection):
        if fuse.blows("write"):
            raise connection.dialect.loaded_dbapi.OperationalError("The fuse has blown")

    @event.listens_for(Engine, "before_cursor_execute")
    def before(connection, cursor, statement, *_):
        if statement.lstrip().startswith(WRITES):
            written.add(connection)
            write(connection)

    def execute_raw(connection, statement, parameters=None):
        before(connection, None, statement)
        if statement == "COMMIT" and connection in written:
            written.remove(connection)
            write(connection)
        return database.execute_raw(connection, statement, parameters)

    async def losing_replies(scope, receive, send):
        async def reply(message):
            if message.get("status", 500) < 300 and fuse.blows("reply"):
                message = {**message, "status": 502, "headers": []}
            await send(message)

        await app(scope, receive, reply)

    group_commit.execute_raw = log_writer.execute_raw = execute_raw
    app = create_app(Config(url, limits=Limits.from_env()), Store(url))
    uvicorn.Server(uvicorn.Config(losing_replies, log_level="error", timeout_keep_alive=600)).run([door])


class Fragile:
    """It keeps its socket, so a request that comes during a restart waits."""

    def __init__(self, url):
        self.database, self.fuse = url, Fuse()
        self._door = socket.create_server(("127.0.0.1", 0))
        self._door.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{self._door.getsockname()[1]}"
        self._start()

    def _start(self):
        self._process = FORKING.Process(target=serve, args=(self.database, self._door, self.fuse))
        self._process.start()

    def restart(self):
        self._process.kill()
        self._process.join()
        self._start()

    def close(self):
        self._process.kill()
        self._process.join()
        self._door.close()
