"""How often each level wins against three greedy players, as printed, on the same deals in every seat."""

import argparse
import json
from itertools import pairwise
from statistics import fmean

from rich.console import Console
from rich.progress import track

from revels.games.gambit.cast import SEATS
from revels.games.gambit.options import PRESETS
from revels.lab.games import Setup, play_all
from revels.lab.intervals import mean_interval
from revels.lab.players import read_player
from revels.lab.pool import cores


def estimate(values):
    """A mean in points with its 95% interval. A value is a deal, whose four games are not independent."""
    ends = mean_interval(values, -1, 1)
    return {"points": round(100 * fmean(values), 1), "interval": [round(100 * end, 1) for end in ends]}


def wins(challenger, arguments):
    """For each deal, whether the challenger won it in each seat."""
    setups = [
        Setup(
            PRESETS[arguments.preset],
            tuple(challenger if other == seat else arguments.against for other in SEATS),
            arguments.failure,
            f"{arguments.seed} {deal}",
            top=arguments.top,
        )
        for deal in range(arguments.deals)
        for seat in SEATS
    ]
    console = Console(stderr=True)
    playing = play_all(setups, arguments.jobs)
    results = list(track(playing, f"Level {challenger}", len(setups), console=console, transient=True))
    return [
        [seat in results[4 * deal + n].winners for n, seat in enumerate(SEATS)]
        for deal in range(arguments.deals)
    ]


def measure(arguments):
    players = list(dict.fromkeys([arguments.against, *arguments.levels]))
    won = {challenger: wins(challenger, arguments) for challenger in players}
    pairs = [(arguments.against, level) for level in players[1:]] + list(pairwise(arguments.levels))
    return {
        "deals": arguments.deals,
        "against": arguments.against,
        "wins": {
            str(challenger): {
                **estimate([fmean(deal) for deal in deals]),
                "seats": {
                    seat: round(100 * fmean(deal[n] for deal in deals), 1) for n, seat in enumerate(SEATS)
                },
            }
            for challenger, deals in won.items()
        },
        "margins": {
            f"{high} over {low}": estimate(
                [fmean(a) - fmean(b) for a, b in zip(won[high], won[low], strict=True)]
            )
            for low, high in pairs
            if low != high
        },
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--deals", type=int, default=100, help="each is played in all four seats by every level"
    )
    parser.add_argument("--levels", type=int, nargs="+", choices=(1, 2, 3), default=[1, 2, 3])
    parser.add_argument("--against", type=read_player, default="greedy")
    parser.add_argument("--top", type=int, help="simulations for level 3, fewer than its own for a quick run")
    parser.add_argument("--preset", choices=PRESETS, default="printed")
    parser.add_argument("--failure", type=float, default=0.3, help="the share of requests that fail")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    if arguments.deals < 2:
        parser.error("an interval needs at least two deals")
    found = measure(arguments)
    if arguments.json:
        print(json.dumps(found))
        return
    print(f"Wins in % of {4 * found['deals']} games, and margins in points, with 95% intervals")
    for name, row in (found["wins"] | found["margins"]).items():
        seats = "  ".join(f"{seat.title()} {rate}" for seat, rate in row.get("seats", {}).items())
        print(f"{name:<15}{row['points']:>6}  ({row['interval'][0]} to {row['interval'][1]})  {seats}")


if __name__ == "__main__":
    main()
