"""The copies that a server makes of its SQLite file: one a day, and one before each migration."""

import logging
import re
import shutil
import threading
from datetime import datetime, timedelta
from hashlib import sha256
from pathlib import Path

from revels.store import migrations
from revels.store.backup import back_up
from revels.store.errors import StoreError
from revels.store.sqlite import SQLite, reading_engine

log = logging.getLogger("revels.store")

KEPT_DAYS = 7
CHECK_SECONDS = 600


class Backups:
    def __init__(self, database: SQLite, folder: Path | None = None) -> None:
        beside = database.path.parent / "backups"
        self.folder = folder.expanduser().absolute() if folder else beside
        self._database = database
        # Another folder may be shared with a database of the same name.
        place = "" if self.folder == beside else f"{sha256(bytes(database.path)).hexdigest()[:6]}-"
        self._name = place + database.path.name
        self._stopping = threading.Event()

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
            self._prune(f"{now - timedelta(days=KEPT_DAYS - 1):%Y-%m-%d}")
        except (StoreError, OSError) as error:
            log.warning("The daily backup failed, and will be tried again. %s", error)

    def _copy(self, label: str) -> Path:
        path = self.folder / f"{label}-{self._name}"
        if not path.is_file():
            back_up(self._database.name, str(path))
        return path

    def _prune(self, first_day: str) -> None:
        name = rf"(?:daily|upgrade)-(\d{{4}}-\d\d-\d\d)(?:-\d{{6}})?-{re.escape(self._name)}"
        for path in self.folder.iterdir():
            if (copy := re.fullmatch(name, path.name)) and copy[1] < first_day:
                path.unlink(missing_ok=True)
            # What a server leaves if it is killed in the middle of a copy.
            elif (draft := re.fullmatch(rf"\.{name}-\w+", path.name)) and draft[1] < first_day:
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
