"""A public address for one evening: Cloudflare's quick tunnel, run by its own program."""

import logging
import os
import platform
import re
import secrets
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import httpx

from revels.calls.certificates import trusted_certificates

log = logging.getLogger("revels.tunnel")

ADDRESS_SECONDS = ANSWER_SECONDS = 60.0
ADDRESS = re.compile(r"\|\s+(https?://[\w.:-]+)/?\s+\|")
"""It is printed in a box. The other addresses in the output are Cloudflare's own."""
RELEASES = "https://github.com/cloudflare/cloudflared/releases/latest/download"


class TunnelError(Exception):
    """The message tells the host what to do."""


def install_command() -> str:
    if sys.platform == "win32":
        return "winget install --id Cloudflare.cloudflared"
    if sys.platform == "darwin":
        return "brew install cloudflared"
    machine = platform.machine()
    build = {"x86_64": "amd64", "aarch64": "arm64", "armv7l": "armhf", "i686": "386"}.get(machine, machine)
    target = "/usr/local/bin/cloudflared"
    return f"sudo sh -c 'curl -fLo {target} {RELEASES}/cloudflared-linux-{build} && chmod +x {target}'"


def installed_program() -> str | None:
    # winget's installer adds this folder to the PATH of new terminals only.
    winget = os.environ.get("PROGRAMFILES(X86)")
    return shutil.which("cloudflared") or (
        winget and shutil.which("cloudflared", path=f"{winget}/cloudflared")
    )


def find_program() -> str:
    if program := installed_program():
        return program
    raise TunnelError(f"A tunnel needs the program cloudflared. Install it with: {install_command()}")


class _Program:
    """One run of cloudflared, and what it has said."""

    def __init__(self, port: int) -> None:
        # A named tunnel's configuration file, if the host has one, would override --url.
        flags = ["--config", os.devnull, "--no-autoupdate", "--url", f"http://127.0.0.1:{port}"]
        self._process = subprocess.Popen(
            [sys.executable, "-I", Path(__file__).with_name("tether.py"), find_program(), "tunnel", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self.url: str | None = None
        self.last_line = "nothing"
        self.answered = False
        self.addressed, self.connected, self.ended = (threading.Event() for _ in range(3))
        threading.Thread(target=self._read, name="revels-tunnel", daemon=True).start()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for line in output:
                self.last_line = line.strip()[:300] or self.last_line
                if self.url is None and (found := ADDRESS.search(line)):
                    self.url = found[1]
                    self.addressed.set()
                if "Registered tunnel connection" in line:
                    self.connected.set()
        if self.answered:
            # Not its last line, which may by now hold a table's address.
            log.warning(
                "cloudflared has ended, so friends elsewhere are cut off until a new tunnel is opened."
            )
        self.answered = False
        for event in (self.ended, self.addressed, self.connected):
            event.set()

    def check(self) -> str:
        """Gives its address once that leads to a server that is ready, or raises `TunnelError`."""
        self.addressed.wait(ADDRESS_SECONDS)
        # A resolver that is asked for the name too soon remembers that there was none.
        self.connected.wait(5)
        deadline = time.monotonic() + ANSWER_SECONDS
        with httpx.Client(verify=trusted_certificates(), trust_env=False, timeout=5) as client:
            while self.url and not self.ended.is_set() and time.monotonic() < deadline:
                with suppress(httpx.HTTPError, ValueError):
                    if client.get(f"{self.url}/api/health").json() == {"ready": True}:
                        self.answered = True
                        return self.url
                self.ended.wait(1)
        fault = f"{self.url} did not answer" if self.url else "cloudflared gave no address"
        raise TunnelError(
            f"The tunnel did not open: {fault}. This network may block it. "
            f"The program last said: {self.last_line}"
        )

    def stop(self) -> None:
        assert self._process.stdin
        self.answered = False
        self._process.stdin.close()
        self._process.wait()


class Tunnel:
    def __init__(self, port: int) -> None:
        self.secret = secrets.token_urlsafe(24)
        """Whoever holds it may open the tunnel. An address proves nothing, since a proxy's is local too."""
        self.host_link = f"http://127.0.0.1:{port}/host/{self.secret}"
        self.failure: str | None = None
        """Why the last attempt failed."""
        self._port = port
        self._program: _Program | None = None
        self._opening = threading.Lock()

    @property
    def url(self) -> str | None:
        program = self._program
        return program.url if program and program.answered and not program.ended.is_set() else None

    @property
    def opening(self) -> bool:
        return self._opening.locked()

    def start(self, on_open: Callable[[str], None] = lambda url: None) -> None:
        """Opens it in the background, which can take a minute, unless it is open or opening."""
        if not self.url and self._opening.acquire(blocking=False):
            self.failure = None
            threading.Thread(target=self._open, args=[on_open], daemon=True).start()

    def _open(self, on_open: Callable[[str], None]) -> None:
        try:
            self.close()
            self._program = program = _Program(self._port)
            on_open(program.check())
        except TunnelError as error:
            self.close()
            self.failure = str(error)
            log.warning("%s", error)
        finally:
            self._opening.release()

    def close(self) -> None:
        if program := self._program:
            program.stop()
