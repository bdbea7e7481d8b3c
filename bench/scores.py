"""Whether the fair score is fair to every seat, and whether picked deals are worth playing."""

import argparse
import json
import time
from random import Random
from statistics import fmean

from revels.bots.gambit.agents import level_2
from revels.bots.gambit.loader import kernel
from revels.bots.gambit.picking import pick_deal
from revels.games.contract import TableContext, each_move
from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS
from revels.games.gambit.moves import Deal, GambitHeader
from revels.games.gambit.options import PRESETS
from revels.lab.arena import Round, play_round
from revels.lab.games import Setup
from revels.lab.intervals import clustered_interval, mean_interval
from revels.lab.pool import cores, run_all

GAMES_A_PICK = 8


def scores(arguments):
    """Each level in each seat among level 2 bots, by the readable rules and with luck of its own."""
    options = PRESETS[arguments.preset]
    setups = (Setup(options, (2,) * 4, 0.3, f"{arguments.seed} {n}") for n in range(arguments.deals))
    rounds = [Round(setup, entrants=(1,)) for setup in setups]
    games = [each.games for each in run_all(play_round, rounds, arguments.jobs)]
    found = {}
    for n, seat in enumerate(SEATS):
        one, two = ([each[level][n].score for each in games] for level in (1, 2))
        gaps = [high - low for low, high in zip(one, two, strict=True)]
        found[seat] = {"level_2_wins": round(fmean(each[2][n].won for each in games), 3)}
        for name, values in (("level_2", two), ("level_1", one), ("gap", gaps)):
            found[seat][name] = round(fmean(values), 1)
            found[seat][f"{name}_interval"] = mean_interval(values, -100, 100)
    return found


def prompted_game(header, seat, rng):
    """Whether a level 2 bot won in that seat, and how many lines it had to give or answer, as at a table."""
    state, lines = GAME.begin(header), 0
    context = TableContext(GAME.aids(), frozenset(SEATS) - {seat}, people=1)
    while state.phase != "over":
        while offer := GAME.chance(state, context, rng):
            state = GAME.apply(state, offer)
        lines += state.turn == seat and state.request is not None
        view = GAME.view(state, state.turn, history=True)
        move = level_2(view, each_move(GAME.legal(state, state.turn)), rng)
        for made in GAME.submit(state, GAME.read_move(move), context).moves:
            state = GAME.apply(state, made)
    return seat in state.winners, lines


def try_pick(task):
    preset, seat, seed = task
    options, rng = PRESETS[preset].model_copy(update={"recitation": "prompted"}), Random(f"{seat} {seed}")
    kernel()
    began = time.process_time()
    header = GambitHeader(options=options, deal=Deal(**pick_deal(seat, options, rng)))
    seconds = time.process_time() - began
    games = [prompted_game(header, seat, rng) for _ in range(GAMES_A_PICK)]
    return fmean(won for won, _ in games), fmean(lines >= 3 for _, lines in games), seconds


def picks(arguments):
    numbers, found = range(arguments.picks), {}
    tasks = [(arguments.preset, seat, f"{arguments.seed} {n}") for seat in SEATS for n in numbers]
    results = run_all(try_pick, tasks, arguments.jobs)
    for seat in SEATS:
        wins, lines, seconds = zip(*(next(results) for _ in numbers), strict=True)
        found[seat] = {"cpu_seconds": round(fmean(seconds), 2)}
        for name, rates in (("wins", wins), ("three_lines", lines)):
            interval = clustered_interval(rates, GAMES_A_PICK)
            found[seat] |= {name: round(fmean(rates), 3), f"{name}_interval": interval}
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=400, help="for the score; 0 leaves it out")
    parser.add_argument("--picks", type=int, default=16, help="for each character; 0 leaves them out")
    parser.add_argument("--preset", choices=PRESETS, default="printed")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=cores())
    arguments = parser.parse_args()
    kernel()
    found = {"scores": scores(arguments) if arguments.deals else None}
    found["picks"] = picks(arguments) if arguments.picks else None
    print(json.dumps(found, indent=1))


if __name__ == "__main__":
    main()
