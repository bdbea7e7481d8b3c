"""Bots playing whole games by the real rules, on every core."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from random import Random
from typing import Literal

from revels.bots.compiling import kernel
from revels.bots.gambit.greedy import canny, greedy
from revels.bots.gambit.player import SIMULATIONS, searched
from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS, Seat
from revels.games.gambit.options import Options

Player = Literal["greedy", "canny", 1, 2, 3]
PLAYERS: dict[str, Player] = {"1": 1, "2": 2, "3": 3, "greedy": "greedy", "canny": "canny"}

PATIENCE = 400
"""Turns of Act III after which a game with no limit is given up, as one that nobody won."""


@dataclass(frozen=True, slots=True)
class Match:
    options: Options
    players: tuple[Player, ...]
    """Clockwise from Prospero."""
    failure: float
    """The chance that a request fails, which stands for all the reciting."""
    seed: str
    """Settles the deal and which turns' requests fail, whoever plays."""
    simulations: int | None = None
    """For each move of every searching bot, in place of its level's own number."""


@dataclass(frozen=True, slots=True)
class Result:
    winners: tuple[Seat, ...]
    turns: int
    """Of Act III, until the first goal was met."""
    moves: int
    """Cards, requests and passes."""
    trades: int


def play(match: Match) -> Result:
    options = match.options.model_copy(update={"recitation": "off"})
    state = GAME.begin(GAME.set_up(options, SEATS, Random(f"deal {match.seed}")))
    rng, trades = Random(f"bots {match.seed}"), 0
    while state.phase != "over" and (options.act3_turns is not None or state.turns < PATIENCE):
        seat, player = state.turn, match.players[SEATS.index(state.turn)]
        view = GAME.view(state, seat, history=True)
        if isinstance(player, str):
            move = (greedy if player == "greedy" else canny)(view, GAME.legal(state, seat), rng)
        else:
            simulations = match.simulations or SIMULATIONS[player]
            move = searched(view, player, simulations, rng, lambda by, target: match.failure)
        if move["move"] == "trade":
            turn = f"{match.seed} {seat} {len(state.tricks)} {state.act} {state.turns} {bool(state.winners)}"
            if Random(turn).random() < match.failure:
                move = {"seat": seat, "move": "pass"}
        trades += move["move"] == "trade"
        state = GAME.apply(state, GAME.read_move(move))
    return Result(state.winners, state.turns, state.moves, trades)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_all(matches: Sequence[Match], jobs: int) -> Iterator[Result]:
    """The results in order. They do not depend on the number of jobs."""
    if any(isinstance(player, int) for match in matches for player in match.players):
        kernel()
    jobs = min(jobs, len(matches))
    if jobs == 1:
        yield from map(play, matches)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), initializer=_follow_parent)
    try:
        yield from pool.map(play, matches)
    except BaseException:
        # A game at the top level takes many seconds, which is too long to wait after Ctrl-C.
        for worker in list(pool._processes.values()):
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
