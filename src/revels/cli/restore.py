"""`revels restore`"""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from revels.cli.speaking import fail


def command(
    backup: Annotated[
        Path | None,
        typer.Argument(
            help="A file, or the name of one in the backups' folder. Without it, they are listed."
        ),
    ] = None,
    database: Annotated[
        str | None,
        typer.Option(
            envvar="REVELS_DATABASE",
            metavar="URL",
            help="The SQLite database to replace. By default, the one that `revels serve` uses.",
        ),
    ] = None,
    folder: Annotated[
        Path | None,
        typer.Option("--backups", envvar="REVELS_BACKUPS", metavar="DIR", help="As for `revels serve`."),
    ] = None,
) -> None:
    """Put a backup in the database's place. Stop Revels first."""
    from revels.store import StoreError, default_url
    from revels.store.daily_backups import Backups
    from revels.store.sqlite import SQLite
    from revels.store.store import locate

    try:
        if not isinstance(found := locate(database or default_url()), SQLite):
            fail("This is for SQLite. To fill an empty PostgreSQL database, use `revels backup`.")
        backups = Backups(found, folder)
        if backup is None:
            names = [f"  {path.name}" for path in backups.copies()] or ["  none"]
            typer.echo("\n".join([f"Name the one to put back. The backups in {backups.folder} are:", *names]))
            return
        if not (copy := backup if backup.is_file() else backups.folder / backup).is_file():
            fail(f"There is no backup {backup}: `revels restore` lists them.")
        count, aside = backups.restore(copy, datetime.now())
    except StoreError as error:
        fail(str(error))
    typer.echo(f"Restored {count:,} {'table' if count == 1 else 'tables'} to {found.name}.")
    if aside:
        typer.echo(f"As it was, it is kept for a week in {aside}.")
