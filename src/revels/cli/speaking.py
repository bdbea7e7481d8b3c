"""How commands speak to people."""

from typing import NoReturn

import typer


def fail(sentence: str) -> NoReturn:
    typer.echo(sentence, err=True)
    raise typer.Exit(1)


def printable(text: str) -> str:
    """Players' words must not reach a terminal as control codes."""
    return "".join(
        "\ufffd" if char not in "\n\t" and (char < " " or "\x7f" <= char <= "\x9f") else char for char in text
    )
