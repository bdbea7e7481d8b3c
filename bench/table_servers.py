"""The servers that bench/tables.py measures, each a process of its own on loopback."""

import ctypes
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

BOARDGAME = Path(__file__).parent / "boardgame"


def _cpu(process):
    # psutil counts in hundredths of a second, which is longer than most requests take.
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock))
    return time.clock_gettime(clock.value)


@dataclass
class Server:
    url: str
    process: psutil.Process
    folder: Path

    def cpu(self):
        """Seconds, user and system, on all its threads and in its worker processes."""
        ended = self.process.cpu_times()
        return ended.children_user + ended.children_system + sum(map(_cpu, self._family()))

    def megabytes(self):
        return sum(each.memory_info().rss for each in self._family()) / 1e6

    def _family(self):
        return [self.process, *self.process.children(recursive=True)]


@contextmanager
def _running(command, folder, **environment):
    log = folder / "log"
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, env={**os.environ, **environment})
    try:
        while not (found := re.search(r"ready at (http://127\.0\.0\.1:\d+)", log.read_text())):
            if process.poll() is not None:
                sys.exit(
                    f"{command[0]} did not start; has scripts/setup --bench been run?\n{log.read_text()}"
                )
            time.sleep(0.1)
        yield Server(found[1], psutil.Process(process.pid), folder)
    finally:
        process.kill()
        process.wait()


@contextmanager
def revels(folder=None, source=None, **limits):
    """As a host runs it, but for the request rate: here a thousand tables share one address.

    `source` is the `src` folder of another checkout, to run in place of this one.
    """
    with tempfile.TemporaryDirectory() as scratch:
        folder = folder or Path(scratch)
        command = [
            sys.executable,
            "-m",
            "revels",
            "serve",
            "--port",
            "0",
            "--database",
            f"{folder}/revels.db",
        ]
        limits = {f"REVELS_LIMIT_{name.upper()}": str(n) for name, n in {"rate": 10**6, **limits}.items()}
        with _running(command, folder, **limits, **({"PYTHONPATH": source} if source else {})) as server:
            yield server


@contextmanager
def granian():
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, Path(__file__).with_name("table_granian.py"), f"{folder}/revels.db"]
        with _running(command, Path(folder), REVELS_LIMIT_RATE="1000000") as server:
            yield server


@contextmanager
def boardgame():
    command = ["node", BOARDGAME / "server.cjs"]
    with (
        tempfile.TemporaryDirectory() as folder,
        _running(command, Path(folder), NODE_ENV="production") as server,
    ):
        yield server
