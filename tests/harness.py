"""Real servers, and guests who reach them over HTTP and in a browser."""

import asyncio
import itertools
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from websockets.sync.client import connect

from tests.in_process import App

PATIENCE = 150
"""Seconds. Long, because tests share a small machine; a passing test never waits it out."""
OFFLINE = {"HF_HUB_OFFLINE": "1"}
"""So that no test can start the download of a real speech model."""
_ids = itertools.count()


def eventually(check, what="the expected state"):
    """Waits for `check` to give something true, and returns it."""
    deadline = time.monotonic() + PATIENCE
    while not (result := check()):
        assert time.monotonic() < deadline, f"Never reached {what}"
        time.sleep(0.03)
    return result


def run_async(coroutine):
    """On a thread of its own: once a browser test has run, Playwright has this thread's event loop."""
    with ThreadPoolExecutor(1) as apart:
        return apart.submit(asyncio.run, coroutine).result()


def in_stages(cases, quick):
    """Parameters of which the first stage runs the first `quick`, and the second stage the rest."""
    return [pytest.param(case, marks=pytest.mark.slow if n >= quick else ()) for n, case in enumerate(cases)]


class Server:
    """`revels serve` in a process of its own. It keeps its port and database when it is started again."""

    def __init__(
        self, folder: Path, *flags, database=None, env=None, program=(sys.executable, "-m", "revels")
    ):
        folder.mkdir(parents=True, exist_ok=True)
        self.path = folder / "revels.db"
        self.database = database or f"sqlite:///{self.path}"
        self.program, self.flags, self.env, self.port = program, flags, {**OFFLINE, **(env or {})}, 0
        # Many tests search the folder for words that should be gone.
        self.env.setdefault("REVELS_NO_BACKUPS", "1")
        self._log = folder / "server.log"
        self._log.touch()
        self.start()

    def start(self):
        earlier = len(self.log())
        command = [*self.program, "serve", "--port", str(self.port), "--database", self.database]
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, *self.flags], stdout=log, stderr=log, env={**os.environ, **self.env}
            )

        def announced():
            assert self.process.poll() is None, self.log()
            return re.search(r"ready at http://127\.0\.0\.1:(\d+)", self.log()[earlier:])

        self.port = int(eventually(announced, "a server that is ready")[1])
        self.url = f"http://127.0.0.1:{self.port}"
        httpx.get(
            f"{self.url}/api/health", timeout=PATIENCE, trust_env=False, verify=False
        ).raise_for_status()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.kill()

    def log(self):
        return self._log.read_text(errors="replace")


class Guest(httpx.Client):
    """One device, with its own cookies. Its shortcuts expect success; use `post` to see a refusal."""

    def __init__(self, url, app=None):
        # Plain HTTP on loopback, so there is no need to spend time loading certificates.
        super().__init__(base_url=url, timeout=PATIENCE, trust_env=False, verify=False, transport=app)
        self.app = app

    def ask(self, method, path, body=None, seat=None):
        reply = self.request(method, path, json=body, params={"seat": seat} if seat else None)
        assert reply.is_success, f"{method} {path}: {reply.status_code} {reply.text}"
        return reply.json() if reply.content else None

    def table(self, game=None, **body):
        return self.ask("POST", "/api/tables", {"game": game, "pace": 0, **body})["id"]

    def sit(self, table, name, seat=None):
        return self.ask("POST", f"/api/tables/{table}/seats", {"name": name, "seat": seat})

    def start(self, table):
        return self.ask("POST", f"/api/tables/{table}/start")

    def look(self, table, seat=None):
        return self.ask("GET", f"/api/tables/{table}", seat=seat)

    def move(self, table, /, **move):
        return self.ask("POST", f"/api/tables/{table}/moves", {"id": f"m{next(_ids)}", "move": move})

    def act(self, table, /, **action):
        return self.ask("POST", f"/api/tables/{table}/actions", {"id": f"a{next(_ids)}", "action": action})

    def try_move(self, table, /, version=None, **move):
        body = {"id": f"m{next(_ids)}", "move": move, "version": version}
        return self.post(f"/api/tables/{table}/moves", json=body)

    def try_act(self, table, /, **action):
        return self.post(f"/api/tables/{table}/actions", json={"id": f"a{next(_ids)}", "action": action})

    def socket(self, table, **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        url = f"{str(self.base_url).rstrip('/').replace('http', 'ws', 1)}/api/tables/{table}/live"
        headers = {"Cookie": cookies, "Authorization": self.headers.get("Authorization", "")}
        headers = {name: value for name, value in headers.items() if value}
        if self.app:
            return self.app.connect(url, headers)
        return connect(url, additional_headers=headers, proxy=None, open_timeout=PATIENCE, **options)


def guest(server):
    return Guest(server.url, server if isinstance(server, App) else None)


def first_choice(entry):
    """A move from an entry of `legal`, in which a list stands for any of its values."""
    return {name: value[0] if isinstance(value, list) else value for name, value in entry.items()}


def assert_accessible(page):
    """No axe violation, and no sideways scroll."""
    # Colours caught in the middle of a fade would fail on contrast.
    page.evaluate("""() => Promise.allSettled(document.getAnimations()
        .filter((a) => a.effect.getComputedTiming().endTime < 5000).map((a) => a.finished))""")
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth") <= 0
