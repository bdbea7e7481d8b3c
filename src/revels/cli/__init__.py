"""The `revels` command."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from revels.cli import arena, backup, judge, lab, plot, replay, restore, seat, serve

app = typer.Typer(
    help="Two Shakespearean table games. With no command, serves them and opens your browser.",
    add_completion=False,
    pretty_exceptions_enable=False,
    # Plain help, since the boxed kind prints Python's type names beside the flags.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command("serve")(serve.command)
app.command("replay")(replay.command)
app.command("judge")(judge.command)
app.command("lab", short_help="Have bots play many games of Gambit, and report who wins.")(lab.command)
app.command("arena", short_help="Compare agents at Gambit, on the same deals.")(arena.command)
app.command("seat", short_help="Sit an agent at a live table of Gambit.")(seat.command)
app.add_typer(plot.app, name="plot")
app.command("backup")(backup.command)
app.command("restore")(restore.command)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"revels {version('revels')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    # Redirected, Windows would write its old code page, which has no suit signs and few players' names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments = ["serve", "--open", *arguments]
    app(arguments, prog_name="revels")
