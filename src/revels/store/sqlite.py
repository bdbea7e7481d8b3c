"""SQLite: one file, in WAL mode, flushed to the disk at every commit."""

import errno
import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from sqlalchemy import Connection, Engine, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from revels.store import migrations
from revels.store.database import DAMAGED, FULL, UNREACHABLE, Database, cause, execute_raw, first_line
from revels.store.errors import StoreError

OLDEST = (3, 24)
"""The first SQLite with `ON CONFLICT`."""
BUSY_MILLISECONDS = 3000
START_SECONDS = 60
MAX_PAGES_TO_COMPACT_AT_ONCE = 512
"""Pages, of 4 kB. No move can be stored during a rewrite, so a larger file waits for a lull."""
MAX_PAGES_IN_MEMORY = 16_384
SETTINGS = (
    "foreign_keys = ON",
    "synchronous = FULL",
    "fullfsync = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
    "journal_size_limit = 8388608",
)


def _text(stored: bytes) -> str:
    """Reads corrupt text as empty. The driver's own error would quote it, hidden cards included."""
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return ""


def uri(path: PurePath) -> str:
    """`Path.as_uri` would make the server of a Windows share the URI's host, which SQLite refuses."""
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{text}" if text.startswith("/") else f"file:///{text}"


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{uri(path)}?mode={mode}", uri=True, timeout=BUSY_MILLISECONDS / 1000, isolation_level=None
    )
    connection.text_factory = _text
    try:
        for setting in SETTINGS:
            connection.execute(f"PRAGMA {setting}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def engine_for(path: Path, mode: str = "rw") -> Engine:
    return create_engine(
        "sqlite://",
        creator=lambda: connect(path, mode),
        poolclass=NullPool,
        isolation_level="AUTOCOMMIT",
        paramstyle="named",
        hide_parameters=True,
    )


def reading_engine(path: Path) -> Engine:
    """Leaves the files as they are: closing a writable connection would fold in a waiting WAL."""
    return engine_for(path, "ro" if Path(f"{path}-wal").exists() else "rw")


def _code(error: BaseException) -> int:
    return int(getattr(cause(error), "sqlite_errorcode", 0)) & 0xFF


class SQLite(Database):
    begin = begin_alone = "BEGIN IMMEDIATE"
    snapshot = "BEGIN"
    errors = (sqlite3.Error, DBAPIError)

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path)
        self.engine = engine_for(path)

    def prepare(self) -> None:
        if sqlite3.sqlite_version_info < OLDEST:
            raise StoreError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and Revels needs {OLDEST[0]}.{OLDEST[1]}: "
                "install Python from python.org or with uv, or give --database a PostgreSQL URL."
            )
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # It holds everyone's hand, so it is for its owner alone.
            with suppress(FileExistsError):
                self.path.touch(0o600, exist_ok=False)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise self._no_room(error.strerror) from None
            raise StoreError(
                f"The database {self.name} cannot be made ({error.strerror}): choose another with --database."
            ) from None
        deadline = time.monotonic() + START_SECONDS
        while True:
            try:
                return self._migrate()
            except self.errors as error:
                if self.explain(error) == FULL:
                    raise self._no_room(first_line(error)) from None
                # Switching to WAL ignores the busy timeout when another server is starting too.
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise StoreError(
                        f"The database {self.name} cannot be opened ({first_line(error)}): "
                        "mend that, use `revels restore`, or choose another with --database."
                    ) from None
                time.sleep(0.05)

    def _no_room(self, reason: str | None) -> StoreError:
        # Even to read, SQLite must write the index of its WAL, so the server cannot start and wait.
        return StoreError(
            f"The disk that holds {self.name} is full, or cannot be written ({reason}). No game is lost: "
            "make room and start again. Delete none of the files whose names start with the database’s."
        )

    def _migrate(self) -> None:
        with reading_engine(self.path).connect() as connection:
            current = migrations.is_current(connection, self.name)
        with self.engine.connect() as connection:
            if not current:
                connection.exec_driver_sql(self.begin)
                if not migrations.is_current(connection, self.name):
                    migrations.upgrade(connection)
                execute_raw(connection, "COMMIT")
            execute_raw(connection, "PRAGMA journal_mode = WAL").fetchall()

    def explain(self, error: BaseException) -> str:
        code = _code(error)
        # A quota shows as a failed write.
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return FULL
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return DAMAGED
        return UNREACHABLE

    def note_erasure(self, connection: Connection) -> None:
        execute_raw(connection, "PRAGMA user_version = 1")

    def compact(self, connection: Connection, wanted: Callable[[], bool] | None) -> bool:
        # secure_delete misses the odd copy that was left behind when a row moved between pages.
        erased, pages = (
            execute_raw(connection, f"PRAGMA {n}").fetchall()[0][0] for n in ("user_version", "page_count")
        )
        if not erased or (pages > MAX_PAGES_TO_COMPACT_AT_ONCE and wanted is None):
            return not erased
        driver: Any = connection.connection.driver_connection
        driver.set_progress_handler(wanted, 1000)
        # The copy is as large as the file.
        driver.execute(f"PRAGMA temp_store = {'FILE' if pages > MAX_PAGES_IN_MEMORY else 'MEMORY'}")
        try:
            driver.execute("VACUUM")
        except sqlite3.Error as error:
            if _code(error) == sqlite3.SQLITE_INTERRUPT:
                return False
            raise
        finally:
            driver.set_progress_handler(None, 0)
            driver.execute("PRAGMA temp_store = MEMORY")
        driver.execute("PRAGMA user_version = 0")
        return True

    def scrub(self, connection: Connection) -> bool:
        # secure_delete has blanked the words in the newest pages; older copies lie in the WAL.
        # A backup may be reading those, and moves must not wait for it.
        execute_raw(connection, "PRAGMA busy_timeout = 50")
        try:
            return not execute_raw(connection, "PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]
        finally:
            execute_raw(connection, f"PRAGMA busy_timeout = {BUSY_MILLISECONDS}")

    def interrupt(self, connection: Connection) -> None:
        """Nothing hangs: a wait for the lock ends by itself."""

    def notify(self, connection: Connection, notices: list[str]) -> None:
        """SQLite carries no notices; a second server on the file learns of changes by polling."""

    def listen(self, on_notice: Callable[[str], None]) -> Callable[[], None]:
        return lambda: None
