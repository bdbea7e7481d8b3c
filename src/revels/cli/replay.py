"""`revels replay`"""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from revels.cli.speaking import printable

if TYPE_CHECKING:
    from revels.records.jsonl import Record


def _read(file: Path) -> "Record":
    from revels.records.jsonl import RecordError, read_record

    try:
        return read_record(sys.stdin.buffer.read() if str(file) == "-" else file.read_bytes())
    except OSError as error:
        raise RecordError(0, None, f"Cannot read {file} ({error.strerror}): check its name.") from None


def _report(record: "Record") -> dict[str, object]:
    outcome = record.game.outcome(record.state)
    winners = list(outcome.winners) if outcome else []
    return {"over": outcome is not None, "winners": winners, **record.game.report(record.state)}


def command(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Game records; - is standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each file.")] = False,
) -> None:
    """Check game records against the rules, and tell each game in words."""
    from revels.records.jsonl import RecordError

    refused = False
    for file in files:
        try:
            record = _read(file)
        except RecordError as error:
            refused = True
            if as_json:
                typer.echo(
                    json.dumps({"error": {"line": error.line, "rule": error.rule, "message": error.message}})
                )
            else:
                typer.echo(printable(f"{file}: {error}" if error.line else error.message), err=True)
            continue
        if as_json:
            typer.echo(json.dumps(_report(record)))
            continue
        if len(files) > 1:
            typer.echo(f"\n== {printable(str(file))} ==")
        typer.echo(printable("\n".join(record.game.describe(record.header, record.moves))))
    if refused:
        raise typer.Exit(1)
