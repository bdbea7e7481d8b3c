"""What `revels lab` and `revels arena` share: their flags, their progress bar and their files."""

import json
import tempfile
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn, TypeVar

import typer

if TYPE_CHECKING:
    from revels.games.gambit.options import Options
    from revels.lab.games import Fault
    from revels.lab.players import Player

T = TypeVar("T")


class Preset(StrEnum):
    printed = "printed"
    balanced = "balanced"


Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same report.")]
StartingRules = Annotated[Preset, typer.Option(help="The rules to start from.")]
Changes = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=VALUE", help="Change a rule, as in suit_target=8. May be repeated."),
]
Failure = Annotated[
    float | None,
    typer.Option(
        metavar="SHARE", help="Of requests that fail, from 0 to 1.", show_default="0.3; 0 with recitation=off"
    ),
]
Timeout = Annotated[
    float, typer.Option(metavar="SECONDS", help="How long an agent of your own may take over a move.")
]
Jobs = Annotated[
    int | None, typer.Option(min=1, max=256, metavar="N", help="Processes to use.", show_default="one a core")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]
Html = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a page of charts.")]


def stop(message: str, status: int = 2) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(status)


def write(path: Path, text: str, mode: str = "w") -> None:
    try:
        with path.open(mode, encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        stop(f"{path} cannot be written: {(error.strerror or 'unknown cause').lower()}.")


def read_options(preset: Preset, changes: list[str]) -> "Options":
    from revels.games.contract import read
    from revels.games.errors import Malformed
    from revels.games.gambit.options import PRESETS, Options

    chosen: dict[str, Any] = PRESETS[preset].as_json()
    for change in changes:
        name, equals, value = (part.strip() for part in change.partition("="))
        name = name.replace("-", "_")
        if not equals or name not in chosen:
            stop(f"--option takes NAME=VALUE, not “{change}”. The names are {', '.join(chosen)}.")
        try:
            chosen[name] = json.loads(value.lower().replace("none", "null"))
        except (ValueError, RecursionError):
            chosen[name] = value
    try:
        return read(Options, chosen, "options")
    except Malformed as error:
        stop(str(error))


def read_failure(failure: float | None, options: "Options") -> float:
    from revels.bots.gambit.replays import usual_failure

    if failure is not None and not 0 <= failure <= 1:
        stop(f"--failure is a share from 0 to 1, such as 0.3, not {failure:g}.")
    return usual_failure(options) if failure is None else failure


def read_players(names: Iterable[str], timeout: float) -> list["Player"]:
    """Stops unless every one can be loaded."""
    from revels.lab.outside import AgentError
    from revels.lab.players import is_outside, outside, read_player

    if not 0 < timeout <= 86_400:
        stop(f"--timeout is a number of seconds, above 0 and up to 86400, not {timeout:g}.")
    try:
        players = [read_player(name) for name in names]
        for player in filter(is_outside, players):
            outside(str(player), timeout)
    except AgentError as error:
        stop(str(error))
    return players


def load_kernel() -> None:
    from rich.console import Console

    from revels.bots.gambit.loader import KernelError, kernel

    try:
        with Console(stderr=True).status("Loading the bots (the first time, compiling them)"):
            kernel()
    except KernelError as error:
        stop(str(error))


def with_progress(results: Iterable[T], total: int) -> list[T]:
    from rich.console import Console
    from rich.progress import track

    from revels.lab.outside import AgentError

    console = Console(stderr=True)
    try:
        return list(
            track(results, "Playing", total, console=console, transient=True, disable=not console.is_terminal)
        )
    except AgentError as error:
        stop(str(error))


def tell_faults(number: int, faults: Sequence["Fault"]) -> None:
    """Prints each agent's first fault, and saves all of these with their records."""
    if not faults:
        return
    folder, told = Path(tempfile.mkdtemp(prefix="revels-faults-")), set()
    for n, fault in enumerate(faults, 1):
        text = f"{fault['agent']}, as {fault['seat'].title()} ({fault['kind']}):\n{fault['traceback']}\n"
        write(folder / f"{n}.txt", text)
        write(folder / f"{n}.jsonl", fault["record"])
        if fault["agent"] not in told:
            told.add(fault["agent"])
            typer.echo(text, err=True)
    typer.echo(
        f"Faults: {number:,}. Each of those moves was made at random. "
        f"The tracebacks and records of {len(faults)} are in {folder}",
        err=True,
    )
