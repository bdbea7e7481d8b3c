import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer


def command(
    destination: Annotated[
        str,
        typer.Argument(
            help="A new file, a folder to put a dated file in, or the URL of an empty PostgreSQL database."
        ),
    ] = ".",
    database: Annotated[
        str | None,
        typer.Option(
            envvar="REVELS_DATABASE",
            metavar="URL",
            help="The database to copy. By default, the one that `revels serve` uses.",
        ),
    ] = None,
) -> None:
    """Copy every table, class and rehearsal. Safe while Revels is serving."""
    from revels.store import StoreError, default_url
    from revels.store.backup import back_up

    if "://" not in destination and (destination.endswith(("/", "\\")) or Path(destination).is_dir()):
        destination = str(Path(destination) / f"revels-{datetime.now():%Y-%m-%d-%H%M%S}.db")
    try:
        count = back_up(database or default_url(), destination)
    except StoreError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(1) from None
    place = "the new database" if "://" in destination else destination
    print(f"Copied {count:,} {'table' if count == 1 else 'tables'} to {place}.")
