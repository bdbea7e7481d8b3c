"""Agents playing whole games by the real rules, with chance in place of reciting."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from typing_extensions import TypedDict

from revels.bots.gambit.loader import kernel
from revels.bots.gambit.replays import PATIENCE
from revels.games.contract import each_move
from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS, Seat
from revels.games.gambit.moves import AnyMove, GambitHeader
from revels.games.gambit.options import Options
from revels.lab.outside import TIMEOUT, FaultKind
from revels.lab.players import Player, ask
from revels.lab.pool import run_all
from revels.records.jsonl import Record, write_record


@dataclass(frozen=True, slots=True)
class Setup:
    options: Options
    players: tuple[Player, ...]
    """Clockwise from Prospero."""
    failure: float
    """The chance that a request fails, which stands for all the reciting."""
    seed: str
    """Settles the deal and which turns' requests fail, whoever plays."""
    simulations: int | None = None
    """For each move of every searching bot, in place of its level's own number."""
    top: int | None = None
    """The same, for level 3 alone."""
    timeout: float = TIMEOUT
    """Seconds for an outside agent's move."""


class Fault(TypedDict):
    agent: str
    kind: FaultKind
    seat: Seat
    traceback: str
    record: str
    """The game up to the move that the agent failed to make."""


@dataclass(slots=True)
class Effort:
    """One seat's moves in one game."""

    moves: int = 0
    seconds: float = 0
    cpu_seconds: float = 0
    faults: int = 0
    first_fault: Fault | None = None


@dataclass(frozen=True, slots=True)
class Result:
    winners: tuple[Seat, ...]
    turns: int
    """Of Act III, until the first goal was met."""
    moves: int
    """Cards, requests and passes."""
    trades: int
    won: Mapping[Seat, Sequence[str]] = field(default_factory=dict)
    efforts: Mapping[Seat, Effort] = field(default_factory=dict)


def first_faults(efforts: Iterable[Effort]) -> list[Fault]:
    """The few that a report gives in full."""
    return [effort.first_fault for effort in efforts if effort.first_fault][:10]


def deal(setup: Setup) -> GambitHeader:
    options = setup.options.model_copy(update={"recitation": "off"})
    return GAME.set_up(options, SEATS, Random(f"deal {setup.seed}"))


def play(setup: Setup) -> Result:
    """A move that an agent fails to make is made at random."""
    header, rng = deal(setup), Random(f"bots {setup.seed}")
    state, efforts, trades = GAME.begin(header), {seat: Effort() for seat in SEATS}, 0
    made: list[AnyMove] = []
    while state.phase != "over" and (setup.options.act3_turns is not None or state.turns < PATIENCE):
        seat, player = state.turn, setup.players[SEATS.index(state.turn)]
        view, moves = GAME.view(state, seat, history=True), each_move(GAME.legal(state, seat))
        simulations = (player == 3 and setup.top) or setup.simulations
        reply = ask(
            player, view, moves, rng, timeout=setup.timeout, simulations=simulations, failure=setup.failure
        )
        effort = efforts[seat]
        effort.moves += 1
        effort.seconds += reply.seconds
        effort.cpu_seconds += reply.cpu_seconds
        if reply.fault:
            effort.faults += 1
            effort.first_fault = effort.first_fault or Fault(
                agent=str(player),
                kind=reply.fault,
                seat=seat,
                traceback=reply.traceback,
                record=write_record(Record(GAME, header, tuple(made))),
            )
        move = reply.move or rng.choice(moves)
        if move["move"] == "trade":
            turn = f"{setup.seed} {seat} {len(state.tricks)} {state.act} {state.turns} {bool(state.winners)}"
            if Random(turn).random() < setup.failure:
                move = {"seat": seat, "move": "pass"}
        trades += move["move"] == "trade"
        made.append(GAME.read_move(move))
        state = GAME.apply(state, made[-1])
    return Result(state.winners, state.turns, state.moves, trades, state.won, efforts)


def play_all(setups: Sequence[Setup], jobs: int) -> Iterator[Result]:
    """The results in order. But for their times, they do not depend on the number of jobs."""
    if any(isinstance(player, int) for setup in setups for player in setup.players):
        kernel()
    return run_all(play, setups, jobs)
