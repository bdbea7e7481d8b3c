"""The copies that a server makes of its SQLite file: one a day, and one before a migration or restore."""

import logging
import re
import shutil
import sqlite3
import tempfile
import threading
from contextlib import closing
from datetime import datetime, timedelta
from hashlib import sha256
from pathlib import Path

from revels.store import migrations
from revels.store.backup import back_up
from revels.store.database import DAMAGED
from revels.store.errors import StoreError
from revels.store.sqlite import SQLite, reading_engine, uri

log = logging.getLogger("revels.store")

KEPT_DAYS = 7
CHECK_SECONDS = 600


def _first_kept(now: datetime) -> str:
    return f"{now - timedelta(days=KEPT_DAYS - 1):%Y-%m-%d}"


class Backups:
    def __init__(self, database: SQLite, folder: Path | None = None) -> None:
        beside = database.path.parent / "backups"
        self.folder = folder.expanduser().absolute() if folder else beside
        self._database = database
        # Another folder may be shared with a database of the same name.
        place = "" if self.folder == beside else f"{sha256(bytes(database.path)).hexdigest()[:6]}-"
        self._name = place + database.path.name
        self._own = rf"(?:daily|upgrade|replaced)-(\d{{4}}-\d\d-\d\d)(?:-\d{{6}})?-{re.escape(self._name)}"
        self._stopping = threading.Event()

    def copies(self) -> dict[Path, str]:
        """Its own files with their dates, the oldest first."""
        named = ((re.fullmatch(self._own, path.name), path) for path in self.folder.glob("*"))
        return {path: day for day, path in sorted((found[1], path) for found, path in named if found)}

    def require_database(self, now: datetime) -> None:
        """Raises `StoreError` if the database is lost, and a new one's copy would displace every backup."""
        path, days = self._database.path, self.copies().values()
        if days and max(days) < _first_kept(now) and not (path.is_file() and path.stat().st_size):
            raise StoreError(
                f"The database {path} is missing or empty, but there are backups of it in {self.folder}: "
                "put one back with `revels restore`, or delete them to start afresh."
            )

    def restore(self, copy: Path, now: datetime) -> tuple[int, Path | None]:
        """Puts a copy in the database's place, or raises `StoreError`.

        Gives the number of its tables, and where the database that it replaces is kept.
        """
        path, aside = self._database.path, None
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}-") as folder:
                count = back_up(str(copy), str(draft := Path(folder) / "restored.db"))
                if path.exists():
                    self._fold_in_wal()
                    self.folder.mkdir(parents=True, exist_ok=True)
                    aside = self.folder / f"replaced-{now:%Y-%m-%d-%H%M%S}-{self._name}"
                    shutil.copy(path, aside)
                # SQLite would apply the old database's WAL to the new one.
                for suffix in ("-wal", "-shm"):
                    Path(f"{path}{suffix}").unlink(missing_ok=True)
                draft.replace(path)
        except OSError as error:
            raise StoreError(f"{path} has been left as it is: {error}.") from None
        return count, aside

    def _fold_in_wal(self) -> None:
        """SQLite leaves WAL mode only if nobody else has the file open, so this finds a running server."""
        database = self._database
        try:
            with closing(sqlite3.connect(uri(database.path), uri=True)) as connection:
                connection.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.Error as error:
            if database.explain(error) != DAMAGED:
                message = f"{database.name} cannot be replaced ({error}): stop Revels first."
                raise StoreError(message) from None

    def before_migration(self, now: datetime) -> Path | None:
        """Copies a database that is about to be migrated, or raises `StoreError`."""
        database = self._database
        try:
            with reading_engine(database.path).connect() as connection:
                if migrations.revision(connection) not in migrations.REVISIONS[:-1]:
                    return None
        except database.errors:
            # There is none yet, or else opening it will say what is wrong.
            return None
        try:
            return self._copy(f"upgrade-{now:%Y-%m-%d-%H%M%S}")
        except StoreError as error:
            raise StoreError(
                f"{error} It must be copied before it is upgraded, so it has been left as it is: "
                "make room, choose another folder with --backups, or go without by --no-backups."
            ) from None

    def daily(self, now: datetime) -> None:
        """Makes the day's copy if there is none, and only then deletes old ones. Logs any failure."""
        try:
            self._copy(f"daily-{now:%Y-%m-%d}")
            self._prune(_first_kept(now))
        except (StoreError, OSError) as error:
            log.warning("The daily backup failed, and will be tried again. %s", error)

    def _copy(self, label: str) -> Path:
        path = self.folder / f"{label}-{self._name}"
        if not path.is_file():
            back_up(self._database.name, str(path))
        return path

    def _prune(self, first_day: str) -> None:
        for path in self.folder.iterdir():
            if (copy := re.fullmatch(self._own, path.name)) and copy[1] < first_day:
                path.unlink(missing_ok=True)
            # What a server leaves if it is killed in the middle of a copy.
            elif (draft := re.fullmatch(rf"\.{self._own}-\w+", path.name)) and draft[1] < first_day:
                shutil.rmtree(path)

    def start(self) -> None:
        def keep_copying() -> None:
            while not self._stopping.is_set():
                self.daily(datetime.now())
                self._stopping.wait(CHECK_SECONDS)

        self._thread = threading.Thread(target=keep_copying, name="revels-backups", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Lets a copy that is under way finish."""
        self._stopping.set()
        self._thread.join()
