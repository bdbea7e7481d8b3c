"""The app under Starlette's plain test client, with no process and no network."""

import io
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.cookiejar import CookieJar, DefaultCookiePolicy

import httpx
from starlette.testclient import TestClient
from websockets.exceptions import ConnectionClosed
from websockets.frames import Close

from revels.store import Store
from revels.web.app import create_app
from revels.web.config import PORT, Config
from revels.web.limits import Limits


class App(httpx.BaseTransport):
    """Stands where a `Server` would, for guests who need no browser. `settings` go to `Config`."""

    def __init__(self, folder, *, database=None, **settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.path = folder / "revels.db"
        self.database = database or f"sqlite:///{self.path}"
        self.url = f"http://127.0.0.1:{PORT}"
        self._config = Config(self.database, **{"limits": Limits.from_env(), **settings})
        self._log = io.StringIO()
        self._running = ExitStack()
        self.start()

    def start(self):
        self._client = self._running.enter_context(
            TestClient(
                create_app(self._config, Store(self.database)),
                # Each guest keeps its own cookies.
                cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
                follow_redirects=False,
                client=("127.0.0.1", 50000),
            )
        )
        # Other apps in this process log to the same loggers, each from its own event loop.
        loop_thread = self._client.portal.call(threading.get_ident)
        handler = logging.StreamHandler(self._log)
        handler.addFilter(lambda record: record.thread == loop_thread)
        logging.getLogger().addHandler(handler)
        self._running.callback(logging.getLogger().removeHandler, handler)

    def stop(self):
        self._running.close()

    def kill(self):
        """Stops cleanly. The second stage runs the same test with a real server, which is killed."""
        self.stop()

    @property
    def service(self):
        return self._client.app.state.service

    def call(self, function, *arguments):
        """Runs a coroutine function on the app's event loop."""
        return self._client.portal.call(function, *arguments)

    def log(self):
        return self._log.getvalue()

    def handle_request(self, request):
        sent = self._client.build_request(
            request.method, str(request.url), headers=request.headers.raw, content=request.read()
        )
        reply = self._client.send(sent, stream=True)
        return httpx.Response(
            reply.status_code, headers=reply.headers.raw, stream=httpx.ByteStream(b"".join(reply.iter_raw()))
        )

    @contextmanager
    def connect(self, url, headers):
        with ThreadPoolExecutor(1) as reader, self._client.websocket_connect(url, headers=headers) as session:
            yield Socket(session, reader)


class Socket:
    """A test client's socket that is used as one from `websockets` is."""

    def __init__(self, session, reader):
        self._session, self._reader, self._awaited = session, reader, None

    def send(self, message):
        (self._session.send_text if isinstance(message, str) else self._session.send_bytes)(message)

    def recv(self, timeout=None):
        self._awaited = self._awaited or self._reader.submit(self._session.receive)
        message = self._awaited.result(timeout)
        if message["type"] == "websocket.close":
            raise ConnectionClosed(Close(message.get("code", 1000), message.get("reason", "")), None)
        self._awaited = None
        return message.get("text") or message["bytes"]

    def close(self):
        self._session.close()
