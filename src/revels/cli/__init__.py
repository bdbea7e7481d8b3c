"""The `revels` command. Each module here with a function `command` is one of its commands."""

import pkgutil
import sys
from importlib import import_module

import typer

app = typer.Typer(
    help="Two Shakespearean table games. With no command, serves them and opens your browser.",
    add_completion=False,
    pretty_exceptions_enable=False,
)

for found in pkgutil.iter_modules(__path__):
    if command := getattr(import_module(f"{__name__}.{found.name}"), "command", None):
        app.command(found.name)(command)


@app.callback()
def _group() -> None:
    pass


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments = ["serve", "--open", *arguments]
    app(arguments, prog_name="revels")
