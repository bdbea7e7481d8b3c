"""PostgreSQL: shared by any number of servers, with LISTEN and NOTIFY carrying their changes."""

import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

import psycopg
from sqlalchemy import URL, Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from revels.store import migrations
from revels.store.database import DAMAGED, FULL, UNREACHABLE, Database, cause, execute_raw, first_line
from revels.store.errors import StoreError

log = logging.getLogger("revels.store")

MIGRATION_LOCK = int.from_bytes(b"revels")
WRITING_LOCK = MIGRATION_LOCK + 1
HEARTBEAT_SECONDS = 5.0
DEFAULTS = {
    "connect_timeout": "3",
    "application_name": "revels",
    "client_encoding": "utf8",
    # Of several hosts, passes over any standby.
    "target_session_attrs": "read-write",
}
# A server that freezes or loses its network in mid-transaction must let go of its tables' rows.
BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '4s'"


class Postgres(Database):
    # Moves share this lock. Any other change has the database to itself, as in SQLite.
    begin = f"{BEGIN}; SELECT pg_advisory_xact_lock_shared({WRITING_LOCK})"
    begin_alone = f"{BEGIN}; SELECT pg_advisory_xact_lock({WRITING_LOCK})"
    snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    errors = (psycopg.Error, DBAPIError)

    def __init__(self, url: URL) -> None:
        hosts = {key: value for key, value in url.query.items() if key in ("host", "port")}
        self.name = unquote(
            url.set(drivername="postgresql", query=hosts).render_as_string(hide_password=True)
        )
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
                if execute_raw(connection, "SHOW server_encoding").fetchone()[0] not in ("UTF8", "SQL_ASCII"):
                    raise StoreError(
                        f"The database {self.name} cannot hold every alphabet: "
                        "make one with `createdb --encoding UTF8 --template template0`."
                    )
                # The lock comes before the transaction, which must see what the last holder made.
                execute_raw(connection, f"SELECT pg_advisory_lock({MIGRATION_LOCK})")
                if not migrations.is_current(connection, self.name):
                    connection.exec_driver_sql("BEGIN")
                    migrations.upgrade(connection)
                    execute_raw(connection, "COMMIT")
        except self.errors as error:
            advice = "check that PostgreSQL is running and that --database is right"
            if isinstance(cause(error), psycopg.errors.InsufficientPrivilege):
                advice = "make its role the owner, with `ALTER DATABASE name OWNER TO role`"
            raise StoreError(
                f"The database {self.name} cannot be opened ({first_line(error)}): {advice}."
            ) from None

    def explain(self, error: BaseException) -> str:
        state = getattr(cause(error), "sqlstate", None)
        return FULL if state == "53100" else DAMAGED if state in ("XX001", "XX002") else UNREACHABLE

    def note_erasure(self, connection: Connection) -> None:
        """PostgreSQL vacuums old rows itself."""

    def compact(self, connection: Connection, wanted: Callable[[], bool] | None) -> bool:
        return True

    def scrub(self, connection: Connection) -> bool:
        return True

    def interrupt(self, connection: Connection) -> None:
        with suppress(Exception):  # The call may have failed by itself meanwhile.
            driver: Any = connection.connection.driver_connection
            with socket.socket(fileno=socket.dup(driver.fileno())) as duplicate:
                duplicate.shutdown(socket.SHUT_RDWR)

    def notify(self, connection: Connection, notices: list[str]) -> None:
        execute_raw(
            connection, "SELECT pg_notify('revels', notice) FROM unnest(%s::text[]) notice", [notices]
        )

    def listen(self, on_notice: Callable[[str], None]) -> Callable[[], None]:
        listener = Listener(self, on_notice)
        listener.start()
        listener.tried.wait()
        return listener.stopped.set


class Listener(threading.Thread):
    """Receives notices on a connection of its own, which it replaces when it breaks or falls silent."""

    def __init__(self, database: Postgres, on_notice: Callable[[str], None]) -> None:
        super().__init__(name="revels-listener", daemon=True)
        self.database = database
        self.on_notice = on_notice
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
                        self._listen(connection)
                    finally:
                        connection.invalidate()
            except (*self.database.errors, OSError) as error:
                if not lost and not self.stopped.is_set():
                    log.warning("Not hearing the other servers (%s); reconnecting.", first_line(error))
                lost = True
            self.tried.set()
            self.stopped.wait(0.5)

    def _listen(self, connection: Connection) -> None:
        driver: Any = connection.connection.driver_connection
        while not self.stopped.is_set():
            # LISTEN is idempotent, so it doubles as a heartbeat. psycopg has no client-side timeout.
            timeout = threading.Timer(HEARTBEAT_SECONDS, self.database.interrupt, [connection])
            timeout.daemon = True
            timeout.start()
            try:
                driver.execute("LISTEN revels", prepare=False)
            finally:
                timeout.cancel()
            self.tried.set()
            for notice in driver.notifies(timeout=HEARTBEAT_SECONDS):
                self.on_notice(notice.payload)
