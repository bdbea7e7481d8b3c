"""The arena: each agent plays every deal in every seat, against three of one opponent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from typing_extensions import TypedDict

from revels.bots.gambit.scores import field
from revels.games.contract import Json
from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS, Seat
from revels.lab.games import Effort, Fault, Setup, deal, first_faults, play
from revels.lab.intervals import Interval, clustered_interval, mean_interval
from revels.lab.players import Player

VERSION = 1


@dataclass(frozen=True, slots=True)
class Round:
    """One deal, for every entrant."""

    setup: Setup
    """With the opponent in all four seats."""
    entrants: tuple[Player, ...]


class Played(NamedTuple):
    """One entrant's game in one seat."""

    won: bool
    score: int
    effort: Effort


class RoundResult(NamedTuple):
    games: dict[Player, list[Played]]
    """By seat, for each entrant and for the opponent."""
    opponents: list[Effort]
    """Those of the other seats in the entrants' games that had faults."""


class Standing(TypedDict):
    win_rate: float
    interval: Interval
    score: float
    score_interval: Interval
    seats: dict[Seat, dict[str, float]]
    """Each seat's `win_rate` and `score`."""
    moves: int
    seconds_per_move: float
    cpu_seconds_per_move: float
    faults: int
    fault_reports: list[Fault]


class Margin(TypedDict):
    """One agent's results less another's, deal by deal."""

    agent: str
    over: str
    win_rate: float
    interval: Interval
    score: float
    score_interval: Interval


class ArenaReport(TypedDict):
    version: int
    deals: int
    seed: int
    options: Json
    failure: float
    top: int | None
    against: str
    agents: dict[str, Standing]
    baseline: Standing
    """The opponent against three of itself. Its faults are those of all its seats in every game."""
    margins: list[Margin]


def play_round(round_: Round) -> RoundResult:
    setup, header = round_.setup, deal(round_.setup)
    replays = field(GAME.begin(header).hands, setup.options, setup.failure)
    baseline, opponent = play(setup), setup.players[0]
    games: dict[Player, list[Played]] = {}
    opponents: list[Effort] = []
    for entrant in dict.fromkeys([opponent, *round_.entrants]):
        games[entrant] = []
        for seat in SEATS:
            result = baseline
            if entrant != opponent:
                players = tuple(entrant if each == seat else opponent for each in SEATS)
                result = play(replace(setup, players=players))
                opponents += [effort for other, effort in result.efforts.items() if other != seat]
            score = replays.scores(result.won, result.winners)[seat]
            games[entrant].append(Played(seat in result.winners, score, result.efforts[seat]))
    return RoundResult(games, [effort for effort in opponents if effort.faults])


def report(
    setup: Setup, seed: int, agents: Mapping[str, Player], against: str, rounds: Sequence[RoundResult]
) -> ArenaReport:
    """`agents` and `against` are by the names that were given. `setup` is any round's."""
    games = {name: [each.games[player] for each in rounds] for name, player in agents.items()}
    standings = {name: _standing(deals) for name, deals in games.items()}
    ranked = sorted(games, key=lambda name: -standings[name]["win_rate"])
    baseline = [each.games[setup.players[0]] for each in rounds]
    pairs = [*combinations(ranked, 2), *((name, against) for name in ranked if against not in agents)]
    return {
        "version": VERSION,
        "deals": len(rounds),
        "seed": seed,
        "options": setup.options.as_json(),
        "failure": setup.failure,
        "top": setup.top,
        "against": against,
        "agents": standings,
        "baseline": _standing(baseline, [effort for each in rounds for effort in each.opponents]),
        "margins": [_margin(one, other, games[one], games.get(other, baseline)) for one, other in pairs],
    }


def _wins(deals: Sequence[Sequence[Played]]) -> list[float]:
    return [fmean(game.won for game in games) for games in deals]


def _scores(deals: Sequence[Sequence[Played]]) -> list[float]:
    return [fmean(game.score for game in games) for games in deals]


def _standing(deals: Sequence[Sequence[Played]], elsewhere: Sequence[Effort] = ()) -> Standing:
    efforts = [game.effort for games in deals for game in games]
    moves, faulty = sum(effort.moves for effort in efforts), [*efforts, *elsewhere]
    return {
        "win_rate": round(fmean(_wins(deals)), 4),
        "interval": clustered_interval(_wins(deals), len(SEATS)),
        "score": round(fmean(_scores(deals)), 2),
        "score_interval": mean_interval(_scores(deals), 0, 100),
        "seats": {
            seat: {
                "win_rate": round(fmean(game.won for game in games), 4),
                "score": round(fmean(game.score for game in games), 2),
            }
            for seat, games in zip(SEATS, zip(*deals, strict=True), strict=True)
        },
        "moves": moves,
        "seconds_per_move": round(sum(effort.seconds for effort in efforts) / moves, 7),
        "cpu_seconds_per_move": round(sum(effort.cpu_seconds for effort in efforts) / moves, 7),
        "faults": sum(effort.faults for effort in faulty),
        "fault_reports": first_faults(faulty),
    }


def _margin(
    agent: str, over: str, one: Sequence[Sequence[Played]], other: Sequence[Sequence[Played]]
) -> Margin:
    wins, scores = ([a - b for a, b in zip(of(one), of(other), strict=True)] for of in (_wins, _scores))
    return {
        "agent": agent,
        "over": over,
        "win_rate": round(fmean(wins), 4),
        "interval": mean_interval(wins, -1, 1),
        "score": round(fmean(scores), 2),
        "score_interval": mean_interval(scores, -100, 100),
    }


def labelled(found: ArenaReport) -> dict[str, Standing]:
    """The agents from the best down, and then the opponent unless it is one of them."""
    ranked = dict(sorted(found["agents"].items(), key=lambda each: -each[1]["win_rate"]))
    if found["against"] not in ranked:
        ranked[f"{found['against']} (opponent)"] = found["baseline"]
    return ranked


def conditions(found: ArenaReport) -> str:
    against = f"level {found['against']}" if found["against"].isdigit() else found["against"]
    top = f"; level 3 is held to {found['top']:,} simulations a move" if found["top"] else ""
    return (
        f"{found['deals']:,} deal{'s' if found['deals'] > 1 else ''} from seed {found['seed']}, "
        f"in every seat, against three of {against}; {found['failure']:.0%} of requests fail{top}."
    )


def with_interval(value: float, ends: Sequence[float], sign: str = "") -> str:
    return f"{value:{sign}.1f} ({ends[0]:.1f} to {ends[1]:.1f})"
