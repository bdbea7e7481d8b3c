"""`revels seat`."""

from functools import partial
from typing import Annotated

import typer

from revels.cli import studies


def command(
    url: Annotated[str, typer.Argument(metavar="URL", help="The table’s invitation, or a rejoin link.")],
    agent: Annotated[
        str, typer.Argument(metavar="AGENT", help="module:function, or 1, 2, 3, greedy, canny or random.")
    ],
    seat: Annotated[
        str | None,
        typer.Option(
            "--seat", metavar="SEAT", help="prospero, miranda, ariel or caliban.", show_default="any"
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="To show at the table.", show_default="the agent’s"),
    ] = None,
    start: Annotated[
        bool, typer.Option("--start", help="Start at once, with bots in the empty chairs.")
    ] = False,
    lines: Annotated[
        int, typer.Option(min=1, max=3, metavar="LEVEL", help="The bot that recites for the agent.")
    ] = 2,
    timeout: studies.Timeout = 10,
) -> None:
    """Sit an agent at a live table of Miranda’s Gambit, and play to the end."""
    from revels.games.gambit.cast import SEATS
    from revels.lab.outside import AgentError
    from revels.lab.remote import Refused, RemoteTable, Unreachable
    from revels.lab.seat import Seated

    try:
        table = RemoteTable(url)
    except ValueError as error:
        studies.stop(str(error))
    if seat is not None and (seat := seat.strip().lower()) not in SEATS:
        studies.stop(f"“{seat[:40]}” is not a seat: choose {', '.join(SEATS)}.")
    (player,) = studies.read_players([agent], timeout)
    if isinstance(player, int):
        studies.load_kernel()
    tell = partial(typer.echo, err=True)
    try:
        snapshot = table.latest()
        if snapshot["table"]["game"] != "gambit":
            studies.stop("Agents play Miranda’s Gambit, and that table is for another game.", 1)
        if not table.token:
            shown = name or (f"Level {player}" if isinstance(player, int) else player[-60:])
            asked = {"name": shown, "seat": seat, "program": True}
            table.token = table.call("/seats", asked)["token"]
            snapshot = table.latest()
        if not (own := snapshot["table"]["seat"]):
            studies.stop("That rejoin link no longer proves a seat at this table.", 1)
        tell(f"Seated as {own.title()}. To take this seat up again: {table.invitation}#rejoin={table.token}")
        if not snapshot["table"]["started"]:
            if start:
                table.call("/start", {})
            else:
                tell("Waiting for a player to start the game.")
        seated = Seated(table, player, lines, timeout, tell)
        ending = seated.play()["view"]["ending"]
    except (Refused, AgentError) as error:
        studies.stop(str(error), 1)
    except Unreachable as error:
        studies.stop(f"{table.invitation} cannot be reached: {error}", 1)
    typer.echo(f"{ending['headline']} {ending['whys'][own]}")
    if seated.faults:
        tell(f"Faults: {seated.faults:,}.")
