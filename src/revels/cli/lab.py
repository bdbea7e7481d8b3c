"""`revels lab`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from revels.cli import studies

if TYPE_CHECKING:
    from revels.lab.report import Report


def command(
    games: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many to play.")] = 1000,
    seed: studies.Seed = 0,
    preset: studies.StartingRules = studies.Preset.printed,
    option: studies.Changes = None,
    level: Annotated[
        str,
        typer.Option(
            metavar="AGENTS",
            help="1, 2, 3, greedy, canny, random or module:function; "
            "or four with commas, for Prospero, Miranda, Ariel and Caliban.",
        ),
    ] = "2",
    simulations: Annotated[
        int | None,
        typer.Option(
            min=1, max=2_000_000, metavar="N", help="For each move, in place of the level’s own number."
        ),
    ] = None,
    failure: studies.Failure = None,
    timeout: studies.Timeout = 10,
    jobs: studies.Jobs = None,
    as_json: studies.AsJson = False,
    html: studies.Html = None,
) -> None:
    """Have bots play many games of Miranda’s Gambit, and report who wins."""
    from revels.lab import charts
    from revels.lab.games import Setup, play_all
    from revels.lab.pool import cores
    from revels.lab.report import report

    options, names = studies.read_options(preset, option or []), level.split(",")
    failure = studies.read_failure(failure, options)
    if len(names) not in (1, 4):
        studies.stop(f"--level takes one agent, or four of them with commas, not “{level}”.")
    players = tuple(studies.read_players(names, timeout)) * (4 // len(names))
    if html:
        studies.write(html, "", "a")

    if any(isinstance(player, int) for player in players):
        studies.load_kernel()
    setups = [
        Setup(options, players, failure, f"{seed} {number}", simulations, timeout=timeout)
        for number in range(games)
    ]
    found = report(setups[0], seed, studies.with_progress(play_all(setups, jobs or cores()), games))
    studies.tell_faults(found["faults"], found["fault_reports"])
    if as_json:
        print(json.dumps(found))
    else:
        _show(found)
    if html:
        studies.write(html, charts.page(found))
        typer.echo(f"The charts are in {html}.", err=True)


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
    console = Console(highlight=False, markup=False, emoji=False)
    console.print(house_rules(found["options"]), style="bold")
    console.print(conditions(found), table, lengths(found), sep="\n")
