"""`revels lab`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

if TYPE_CHECKING:
    from revels.games.gambit.options import Options
    from revels.lab.games import Player
    from revels.lab.report import Report


class Preset(StrEnum):
    printed = "printed"
    balanced = "balanced"


def command(
    games: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many to play.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same report.")] = 0,
    preset: Annotated[Preset, typer.Option(help="The rules to start from.")] = Preset.printed,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Change a rule, as in suit_target=8. May be repeated."),
    ] = None,
    level: Annotated[
        str,
        typer.Option(
            metavar="LEVELS",
            help="1, 2, 3, greedy or canny; or four with commas, for Prospero, Miranda, Ariel and Caliban.",
        ),
    ] = "2",
    simulations: Annotated[
        int | None,
        typer.Option(
            min=1, max=2_000_000, metavar="N", help="For each move, in place of the level’s own number."
        ),
    ] = None,
    failure: Annotated[
        float | None,
        typer.Option(
            metavar="SHARE",
            help="Of requests that fail, from 0 to 1.",
            show_default="0.3; 0 with recitation=off",
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=256, metavar="N", help="Processes to use.", show_default="one a core"),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")] = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a page of charts.")] = None,
) -> None:
    """Have bots play many games of Miranda’s Gambit, and report who wins."""
    from rich.console import Console
    from rich.progress import track

    from revels.bots.compiling import KernelError, kernel
    from revels.lab import charts
    from revels.lab.games import Match, cores, play_all
    from revels.lab.report import report

    options, players = _options(preset, option or []), _players(level)
    if failure is None:
        failure = 0 if options.recitation == "off" else 0.3
    if not 0 <= failure <= 1:
        _stop(f"--failure is a share from 0 to 1, such as 0.3, not {failure:g}.")
    if html:
        _write(html, "", "a")

    console = Console(stderr=True)
    if any(isinstance(player, int) for player in players):
        try:
            with console.status("Loading the bots (the first time, compiling them)"):
                kernel()
        except KernelError as error:
            _stop(str(error))
    matches = [Match(options, players, failure, f"{seed} {number}", simulations) for number in range(games)]
    playing = play_all(matches, jobs or cores())
    results = list(
        track(playing, "Playing", games, console=console, transient=True, disable=not console.is_terminal)
    )
    found = report(matches[0], seed, results)
    if as_json:
        print(json.dumps(found))
    else:
        _show(found)
    if html:
        _write(html, charts.page(found), "w")
        typer.echo(f"The charts are in {html}.", err=True)


def _stop(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(2)


def _write(path: Path, text: str, mode: str) -> None:
    try:
        with path.open(mode, encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        _stop(f"{path} cannot be written: {(error.strerror or 'unknown cause').lower()}.")


def _options(preset: Preset, changes: list[str]) -> "Options":
    from revels.games.contract import read
    from revels.games.errors import Malformed
    from revels.games.gambit.options import PRESETS, Options

    chosen: dict[str, Any] = PRESETS[preset].as_json()
    for change in changes:
        name, equals, value = (part.strip() for part in change.partition("="))
        name = name.replace("-", "_")
        if not equals or name not in chosen:
            _stop(f"--option takes NAME=VALUE, not “{change}”. The names are {', '.join(chosen)}.")
        try:
            chosen[name] = json.loads(value.lower().replace("none", "null"))
        except (ValueError, RecursionError):
            chosen[name] = value
    try:
        return read(Options, chosen, "options")
    except Malformed as error:
        _stop(str(error))


def _players(levels: str) -> tuple["Player", ...]:
    from revels.lab.games import PLAYERS

    given = [level.strip().lower() for level in levels.split(",")]
    if len(given) not in (1, 4) or not set(given) <= set(PLAYERS):
        _stop(f"--level takes 1, 2, 3, greedy or canny, or four of them with commas, not “{levels}”.")
    return tuple(PLAYERS[level] for level in given) * (4 // len(given))


def _show(found: "Report") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    from revels.lab.report import conditions, house_rules, lengths, share_rows, win_rows

    table = Table(
        "", Column("Games", justify="right"), Column("95% interval", justify="right"), box=box.SIMPLE
    )
    for rows, verb in ((win_rows(found), " wins"), (share_rows(found), "")):
        for label, rate, low, high in rows:
            table.add_row(label + verb, f"{rate:.1%}", f"{100 * low:.1f} to {100 * high:.1f}")
        table.add_section()
    console = Console(highlight=False, markup=False)
    console.print(house_rules(found), style="bold")
    console.print(conditions(found), table, lengths(found), sep="\n")
