"""What a study found."""

import json
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from typing_extensions import TypedDict

from revels.games.contract import Json
from revels.games.gambit.cast import NAME, SEATS, Seat, names
from revels.games.gambit.options import Options
from revels.lab.games import Fault, Result, Setup, first_faults
from revels.lab.intervals import interval
from revels.lab.players import Player

VERSION = 1
SHARES = {"shared": "Shared wins", "no_winner": "No winner", "before_act3": "Won before Act III"}


class Length(TypedDict):
    moves: float
    trades: float
    act3_turns: float
    games_by_act3_turns: dict[str, int]


class Ending(TypedDict):
    winners: list[Seat]
    games: int


class Report(TypedDict):
    version: int
    games: int
    seed: int
    options: Json
    levels: dict[Seat, Player]
    simulations: int | None
    failure: float
    win_rate: dict[Seat, float]
    shared: float
    no_winner: float
    before_act3: float
    intervals: dict[str, tuple[float, float]]
    """For each seat's win rate, and for the three shares above."""
    length: Length
    endings: list[Ending]
    faults: int
    """Moves that an outside agent failed to make."""
    fault_reports: list[Fault]


def report(setup: Setup, seed: int, results: Sequence[Result]) -> Report:
    """`setup` is any of those played, which differ only in their seeds."""
    games = len(results)
    hits: dict[str, int] = {seat: sum(seat in result.winners for result in results) for seat in SEATS}
    hits["shared"] = sum(len(result.winners) > 1 for result in results)
    hits["no_winner"] = sum(not result.winners for result in results)
    hits["before_act3"] = sum(bool(result.winners) and not result.turns for result in results)
    rate = {name: round(number / games, 4) for name, number in hits.items()}
    turns = Counter(result.turns for result in results)
    endings = Counter(result.winners for result in results)
    efforts = [effort for result in results for effort in result.efforts.values()]
    return {
        "version": VERSION,
        "games": games,
        "seed": seed,
        "options": setup.options.as_json(),
        "levels": dict(zip(SEATS, setup.players, strict=True)),
        "simulations": setup.simulations,
        "failure": setup.failure,
        "win_rate": {seat: rate[seat] for seat in SEATS},
        "shared": rate["shared"],
        "no_winner": rate["no_winner"],
        "before_act3": rate["before_act3"],
        "intervals": {name: interval(number, games) for name, number in hits.items()},
        "length": {
            "moves": round(fmean(result.moves for result in results), 2),
            "trades": round(fmean(result.trades for result in results), 2),
            "act3_turns": round(fmean(result.turns for result in results), 2),
            "games_by_act3_turns": {str(number): turns[number] for number in sorted(turns)},
        },
        "endings": [{"winners": list(winners), "games": number} for winners, number in endings.most_common()],
        "faults": sum(effort.faults for effort in efforts),
        "fault_reports": first_faults(efforts),
    }


Row = tuple[str, float, float, float]
"""A label, a rate, and the ends of its interval."""


def win_rows(found: Report) -> list[Row]:
    return [(NAME[seat], found["win_rate"][seat], *found["intervals"][seat]) for seat in SEATS]


def share_rows(found: Report) -> list[Row]:
    rates = found["shared"], found["no_winner"], found["before_act3"]
    return [(SHARES[key], rate, *found["intervals"][key]) for key, rate in zip(SHARES, rates, strict=True)]


def ending_rows(found: Report) -> list[Row]:
    rows = []
    for ending in found["endings"]:
        label, games = names(ending["winners"]) if ending["winners"] else "Nobody", ending["games"]
        rows.append((label, games / found["games"], *interval(games, found["games"])))
    return rows


def conditions(found: Report) -> str:
    told = {
        seat: level if isinstance(level, str) else f"level {level}" for seat, level in found["levels"].items()
    }
    bots = ", ".join(f"{NAME[seat]} {level}" for seat, level in told.items())
    if len(set(told.values())) == 1:
        bots = f"four {told[SEATS[0]]} bots"
    if found["simulations"]:
        bots += f", with {found['simulations']:,} simulations a move"
    games = f"{found['games']:,} game{'s' if found['games'] > 1 else ''}"
    return f"{games} from seed {found['seed']}; {bots}; {found['failure']:.0%} of requests fail."


def house_rules(options: Json) -> str:
    usual = Options().as_json()
    changed = [f"{key}={json.dumps(value)}" for key, value in options.items() if value != usual[key]]
    return ", ".join(changed) or "As printed"


def lengths(found: Report) -> str:
    length = found["length"]
    return (
        f"An average game has {length['moves']:.1f} moves, {length['trades']:.1f} trades made, "
        f"and {length['act3_turns']:.1f} turns of Act III."
    )
