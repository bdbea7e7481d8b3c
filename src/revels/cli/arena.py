"""`revels arena`."""

import json
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from revels.cli import studies

if TYPE_CHECKING:
    from revels.lab.arena import ArenaReport, Margin, Standing


def command(
    agents: Annotated[
        list[str],
        typer.Argument(metavar="AGENT...", help="module:function, or 1, 2, 3, greedy, canny or random."),
    ],
    against: Annotated[str, typer.Option(metavar="AGENT", help="Who takes the other three seats.")] = "2",
    deals: Annotated[
        int, typer.Option(min=1, max=250_000, metavar="N", help="Each is played in all four seats.")
    ] = 100,
    preset: studies.StartingRules = studies.Preset.printed,
    option: studies.Changes = None,
    seed: studies.Seed = 0,
    failure: studies.Failure = None,
    timeout: studies.Timeout = 10,
    top: Annotated[
        int | None,
        typer.Option(min=1, max=2_000_000, metavar="N", help="Hold level 3 to N simulations a move."),
    ] = None,
    jobs: studies.Jobs = None,
    as_json: studies.AsJson = False,
    html: studies.Html = None,
) -> None:
    """Compare agents at Miranda’s Gambit. Each plays every deal in every seat."""
    from revels.lab import arena, charts
    from revels.lab.games import Setup
    from revels.lab.pool import cores, run_all

    options = studies.read_options(preset, option or [])
    failure = studies.read_failure(failure, options)
    *entrants, opponent = studies.read_players([*agents, against], timeout)
    if html:
        studies.write(html, "", "a")

    studies.load_kernel()
    setup = Setup(options, (opponent,) * 4, failure, "", top=top, timeout=timeout)
    rounds = [arena.Round(replace(setup, seed=f"{seed} {n}"), tuple(entrants)) for n in range(deals)]
    results = studies.with_progress(run_all(arena.play_round, rounds, jobs or cores()), deals)
    found = arena.report(setup, seed, dict(zip(agents, entrants, strict=True)), against, results)
    standings = {**found["agents"], against: found["baseline"]}.values()
    faults = [fault for standing in standings for fault in standing["fault_reports"]]
    studies.tell_faults(sum(standing["faults"] for standing in standings), faults)
    if as_json:
        print(json.dumps(found))
    else:
        _show(found)
    if html:
        studies.write(html, charts.arena_page(found))
        typer.echo(f"The charts are in {html}.", err=True)


def _show(found: "ArenaReport") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    from revels.lab.arena import conditions, labelled, with_interval
    from revels.lab.report import house_rules

    def table(first: str, *others: str) -> Table:
        columns = (Column(name, justify="right", no_wrap=True) for name in others)
        return Table(
            Column(first, overflow="fold"), *columns, box=box.SIMPLE, pad_edge=False, padding=(0, 1, 0, 0)
        )

    def figures(row: "Standing | Margin", sign: str = "") -> tuple[str, str]:
        wins = with_interval(100 * row["win_rate"], [100 * end for end in row["interval"]], sign)
        return wins, with_interval(row["score"], row["score_interval"], sign)

    standings = table("Agent", "Wins, %", "Score", "ms/move", "Faults")
    margins = table("Paired by deal", "Wins, points", "Score")
    for name, row in labelled(found).items():
        standings.add_row(name, *figures(row), f"{1000 * row['seconds_per_move']:,.2f}", f"{row['faults']:,}")
    for margin in found["margins"]:
        margins.add_row(f"{margin['agent']} over {margin['over']}", *figures(margin, "+"))
    console = Console(highlight=False, markup=False, emoji=False)
    console.print(house_rules(found["options"]), style="bold")
    console.print(f"{conditions(found)} Brackets hold 95% intervals.", standings, sep="\n")
    if found["margins"]:
        console.print(margins)
