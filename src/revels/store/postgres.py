"""PostgreSQL: shared by any number of servers, with LISTEN and NOTIFY carrying their changes."""

import logging
import selectors
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psycopg
from sqlalchemy import URL, Connection, Insert, NullPool, Table, create_engine
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.exc import DBAPIError

from revels.store import migrations
from revels.store.database import DAMAGED, FULL, UNREACHABLE, Database, cause, drive, first_line
from revels.store.errors import StoreError

log = logging.getLogger("revels.store")

MIGRATION_LOCK = int.from_bytes(b"revels")
HEARTBEAT_SECONDS = 5.0
DEFAULTS = {"connect_timeout": "3", "application_name": "revels", "client_encoding": "utf8"}
# A server that freezes or loses its network in mid-transaction must let go of its tables' rows.
BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '4s'"


class Postgres(Database):
    begin = BEGIN
    snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    errors = (psycopg.Error, DBAPIError)

    def __init__(self, url: URL) -> None:
        self.name = url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
        self.engine = create_engine(
            url.set(query={**DEFAULTS, **url.query}),
            poolclass=NullPool,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            use_native_hstore=False,
        )

    def prepare(self) -> None:
        try:
            with self.engine.connect() as connection:
                if drive(connection, "SHOW server_encoding").fetchone()[0] not in ("UTF8", "SQL_ASCII"):
                    raise StoreError(
                        f"The database {self.name} cannot hold every alphabet: "
                        "make one with `createdb --encoding UTF8 --template template0`."
                    )
                # The lock comes before the transaction, which must see what the last holder made.
                drive(connection, f"SELECT pg_advisory_lock({MIGRATION_LOCK})")
                if not migrations.is_current(connection, self.name):
                    connection.exec_driver_sql("BEGIN")
                    migrations.upgrade(connection)
                    drive(connection, "COMMIT")
        except self.errors as error:
            raise StoreError(
                f"The database {self.name} cannot be opened ({first_line(error)}): "
                "check that PostgreSQL is running and that --database is right."
            ) from None

    def insert_new(self, table: Table) -> Insert:
        return insert(table).on_conflict_do_nothing()

    def explain(self, error: BaseException) -> str:
        state = getattr(cause(error), "sqlstate", None)
        return FULL if state == "53100" else DAMAGED if state in ("XX001", "XX002") else UNREACHABLE

    def repack(self, connection: Connection) -> None:
        """Old rows are PostgreSQL's own to vacuum."""

    def scrub(self, connection: Connection) -> bool:
        return True

    def interrupt(self, connection: Connection) -> None:
        with suppress(Exception):  # The call may have failed by itself meanwhile.
            driver: Any = connection.connection.driver_connection
            with socket.socket(fileno=socket.dup(driver.fileno())) as line:
                line.shutdown(socket.SHUT_RDWR)

    def announce(self, connection: Connection, notices: list[str]) -> None:
        drive(connection, "SELECT pg_notify('revels', notice) FROM unnest(%s::text[]) notice", [notices])

    def listen(self, hear: Callable[[str], None]) -> Callable[[], None]:
        listener = Listener(self, hear)
        listener.start()
        listener.tried.wait()
        return listener.stopped.set


class Listener(threading.Thread):
    """Hears notices on a connection of its own, which it replaces when it breaks or falls silent."""

    def __init__(self, database: Postgres, hear: Callable[[str], None]) -> None:
        super().__init__(name="revels-listener", daemon=True)
        self.database = database
        self.hear = hear
        self.tried = threading.Event()
        self.stopped = threading.Event()

    def run(self) -> None:
        lost = False
        while not self.stopped.is_set():
            try:
                with self.database.engine.connect() as connection:
                    try:
                        if lost:
                            log.info("Listening to the other servers again.")
                        lost = False
                        self._listen(connection.connection.driver_connection)
                    finally:
                        connection.invalidate()
            except (*self.database.errors, OSError) as error:
                if not lost and not self.stopped.is_set():
                    log.warning("Not hearing the other servers (%s); reconnecting.", first_line(error))
                lost = True
            self.tried.set()
            self.stopped.wait(0.5)

    def _listen(self, driver: Any) -> None:
        # libpq's own calls never block, so a database that has gone silent cannot hang this thread.
        link = driver.pgconn
        link.notify_handler = None
        asked, waiting = 0.0, False
        with selectors.DefaultSelector() as selector:
            selector.register(link.socket, selectors.EVENT_READ)
            while not self.stopped.is_set():
                if time.monotonic() - asked > HEARTBEAT_SECONDS:
                    if waiting:
                        raise TimeoutError("the database has gone silent")
                    # Listening twice is harmless, so it serves as the heartbeat too.
                    link.send_query(b"LISTEN revels")
                    asked, waiting = time.monotonic(), True
                selector.select(0.5)
                link.consume_input()
                while waiting and not link.is_busy():
                    if (result := link.get_result()) is None:
                        waiting = False
                        self.tried.set()
                    elif result.status != psycopg.pq.ExecStatus.COMMAND_OK:
                        raise psycopg.OperationalError(result.get_error_message())
                while notice := link.notifies():
                    self.hear(notice.extra.decode(errors="replace"))
