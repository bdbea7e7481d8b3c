"""Alembic's migrations. Each is `versions/NNNN_what.py`, and its revision is its number."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from revels.store.errors import StoreError

HERE = Path(__file__).parent
REVISIONS = sorted(path.name[:4] for path in (HERE / "versions").glob("[0-9]*.py"))


def revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return found


def is_current(connection: Connection, name: str) -> bool:
    """Only reads. Refuses a database that this version cannot bring up to date."""
    found = revision(connection)
    if found is not None and found not in REVISIONS:
        raise StoreError(
            f"The database {name} was written by a newer version of Revels, or by another program, "
            "and has been left as it is: upgrade Revels, or choose another with --database."
        )
    return found == REVISIONS[-1]


def upgrade(connection: Connection) -> None:
    """Runs inside the caller's transaction, which must shut out other servers."""
    # Importing Alembic takes longer than the rest of an ordinary start.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(HERE).replace("%", "%%"))
    command.upgrade(config, "head")
