"""A PostgreSQL of the tests' own on loopback, and a relay that can break the way to it."""

import atexit
import os
import pwd
import secrets
import selectors
import shutil
import signal
import socket
import sqlite3
import subprocess
import tempfile
import threading
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import psycopg
from sqlalchemy import make_url

from tests.harness import eventually


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def postgres_programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = debian[-1] if debian else shutil.which("initdb")
    assert initdb, "PostgreSQL is not installed; scripts/test installs it."
    return Path(initdb).resolve().parent


class Cluster:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="revels-postgres-"))
        self.port = free_port()
        self.password = secrets.token_hex(8)
        (self.folder / "password").write_text(self.password)
        options = {"cwd": self.folder, "env": {**os.environ, "LC_ALL": "C"}}
        if os.geteuid() == 0:  # PostgreSQL will not run as root.
            nobody = pwd.getpwnam("nobody")
            for path in (self.folder, self.folder / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        programs = postgres_programs()
        creation = ["-D", "data", "-U", "revels", "-A", "password", "--pwfile=password", "-E", "UTF8", "-N"]
        subprocess.run([programs / "initdb", *creation], check=True, stdout=subprocess.DEVNULL, **options)
        settings = [
            "listen_addresses=127.0.0.1",
            "unix_socket_directories=",
            "fsync=off",
            "shared_buffers=16MB",
        ]
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [programs / "postgres", "-D", "data", "-p", str(self.port), *(f"--{s}" for s in settings)],
                stderr=log,
                **options,
            )
        atexit.register(self.stop)
        eventually(self.ready)

    def url(self, name):
        return f"postgresql://revels:{self.password}@127.0.0.1:{self.port}/{name}"

    def ready(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        with suppress(psycopg.OperationalError):
            return sql(self.url("postgres"), "SELECT 1")
        return False

    def database(self, options=""):
        """The URL of a new, empty one."""
        name = f"test_{secrets.token_hex(6)}"
        sql(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def stop(self):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)


@cache
def cluster():
    return Cluster()


def sql(url, statement):
    """Runs one statement behind Revels' back, on either kind of database."""
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(make_url(url).database, isolation_level=None, timeout=30)) as connection:
            return connection.execute(statement).fetchall()
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else []


LISTENERS = "FROM pg_stat_activity WHERE datname = current_database() AND query = 'LISTEN revels'"


class Relay:
    """Stands between Revels and PostgreSQL, as a network does, and fails as one does."""

    def __init__(self, url):
        address = make_url(url)
        self.target = (address.host, address.port)
        self.door = socket.create_server(("127.0.0.1", 0))
        self.url = address.set(port=self.door.getsockname()[1]).render_as_string(hide_password=False)
        self.refusing = False
        self.cut_after = None
        """Bytes whose passing to the database ends that connection before the answer."""
        self.peers = {}
        self.silent = set()
        self.open = True
        self.thread = threading.Thread(target=self.carry, daemon=True)
        self.thread.start()

    def cut(self):
        """Ends every connection and refuses new ones until `mend`."""
        self.refusing = True
        for end in list(self.peers):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self.refusing = False

    def silence(self):
        """The connections now open stay open and carry nothing more, as when a firewall forgets them."""
        self.silent = set(self.peers)

    def carry(self):
        with selectors.DefaultSelector() as selector:
            selector.register(self.door, selectors.EVENT_READ)
            while self.open:
                for key, _ in selector.select(0.1):
                    if key.fileobj is self.door:
                        self.admit(selector)
                    elif key.fileobj in self.peers and not self.forward(key.fileobj):
                        self.drop(key.fileobj, selector)

    def admit(self, selector):
        near, _ = self.door.accept()
        if self.refusing:
            near.close()
            return
        far = socket.create_connection(self.target)
        self.peers |= {near: far, far: near}
        for end in (near, far):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            selector.register(end, selectors.EVENT_READ)

    def forward(self, end):
        try:
            data = end.recv(65536)
            # Decided first: once an answer has passed, the test may set bytes that it happens to hold.
            cutting = self.cut_after and self.cut_after in data
            if end not in self.silent:
                self.peers[end].sendall(data)
        except OSError:
            return False
        if cutting:
            self.cut_after = None
            self.peers[end].recv(65536)
            return False
        return bool(data)

    def drop(self, end, selector):
        for each in (end, self.peers[end]):
            selector.unregister(each)
            del self.peers[each]
            each.close()

    def close(self):
        self.open = False
        self.thread.join()
        for end in (self.door, *self.peers):
            end.close()
