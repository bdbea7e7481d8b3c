"""`revels plot`"""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from revels.cli.speaking import fail, printable

app = typer.Typer(help="Work with plots for Exiles.", rich_markup_mode=None, no_args_is_help=True)


def _faults(file: Path, read: Callable[[Path], object]) -> list[str]:
    from revels.games.exiles.plots.reading import PlotError

    try:
        read(file)
    except OSError as error:
        return [f"{file}: It cannot be read ({error.strerror})."]
    except PlotError as error:
        return [printable(f"{file}: line {fault.line}: {fault.message}") for fault in error.faults]
    return []


@app.command()
def check(files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Plots, in TOML.")]) -> None:
    """Find each fault in a plot, with its line. Exits with 1 if there is any."""
    from revels.games.exiles.plots.catalog import source_in

    sound = True
    for file in files:
        faults = _faults(file, source_in)
        typer.echo("\n".join(faults) or f"{file}: The plot is sound.")
        sound = sound and not faults
    raise typer.Exit(0 if sound else 1)


def add_plots(folder: Path) -> None:
    """For `revels serve --plots`, which does not start with a faulty one."""
    from revels.games.exiles.plots.catalog import add_own

    files = sorted(file for file in folder.glob("*.toml") if not file.name.startswith("."))
    if not files:
        fail(f"--plots must be a folder of .toml files, and {folder} is not.")
    if faults := [fault for file in files for fault in _faults(file, add_own)]:
        fail("\n".join(faults))
