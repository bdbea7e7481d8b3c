"""What the store needs of a database, beyond the SQL that both share."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from sqlalchemy import ClauseElement, Connection, Engine, Insert, Table
from sqlalchemy.dialects import postgresql, sqlite

FULL = "The server’s disk is full, so that was not saved. Try again once the host has made room."
DAMAGED = "This part of the server’s database is damaged. The host can restore it from a backup."
UNREACHABLE = "The server cannot reach its database just now. Your game is safe; try again in a moment."


def cause(error: BaseException) -> BaseException:
    """The driver's own error. SQLAlchemy's wrapper quotes the statement, which no log should hold."""
    return getattr(error, "orig", None) or error


def first_line(error: BaseException) -> str:
    return str(cause(error)).strip().partition("\n")[0].rstrip(".")


def execute_raw(connection: Connection, sql: str, parameters: Any = None) -> Any:
    """Runs SQL on the driver's own connection, at a tenth of the cost, and gives its cursor."""
    driver: Any = connection.connection.driver_connection
    return driver.execute(sql) if parameters is None else driver.execute(sql, parameters)


def insert_new(connection: Connection, table: Table) -> Insert:
    """An INSERT that does nothing where the key is taken."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table).on_conflict_do_nothing()
    return postgresql.insert(table).on_conflict_do_nothing()


class Database(ABC):
    """Connections are in autocommit mode: a write's transaction opens with `begin`."""

    name: str
    """For messages; it holds no password."""
    engine: Engine
    begin: str
    begin_alone: str
    """Opens a transaction during which no other server writes."""
    snapshot: str
    """Opens a transaction that reads everything as it stood at one moment."""
    errors: tuple[type[Exception], ...]
    """What the driver raises, bare or wrapped."""

    @abstractmethod
    def prepare(self) -> None:
        """Brings the schema up to date, or raises `StoreError`."""

    @abstractmethod
    def explain(self, error: BaseException) -> str:
        """A sentence for the player."""

    @abstractmethod
    def note_erasure(self, connection: Connection) -> None:
        """In its transaction, so that a server that is then killed leaves `compact` to the next."""

    @abstractmethod
    def compact(self, connection: Connection, wanted: Callable[[], bool] | None) -> bool:
        """After an erasure and before `scrub`, rewrites the database; false if that must wait for a lull.

        In a lull, `wanted` tells whether a write is waiting.
        """

    @abstractmethod
    def scrub(self, connection: Connection) -> bool:
        """Clears erased text out of the write-ahead log; false if that must be tried again later."""

    @abstractmethod
    def interrupt(self, connection: Connection) -> None:
        """From another thread, makes a call that hangs fail."""

    @abstractmethod
    def notify(self, connection: Connection, notices: list[str]) -> None:
        """Tells the other servers, once the transaction commits."""

    @abstractmethod
    def listen(self, on_notice: Callable[[str], None]) -> Callable[[], None]:
        """Calls `on_notice`, on another thread, with each notice. Gives a function that stops it."""

    def compile(self, statement: ClauseElement) -> str:
        """SQL for `execute_raw`."""
        return str(statement.compile(self.engine))
