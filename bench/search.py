"""The kernel's speed, and the Python API's, beside OpenSpiel's C++ Hearts.

One core each, taking turns, by CPU time. Needs `scripts/setup --bench`; the PettingZoo environment is
measured too if its extra is installed.
"""

import argparse
import json
import time
from importlib.util import find_spec
from random import Random

import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation

import revels
from revels.batch import Games
from revels.bots.gambit.hidden import pools_of
from revels.bots.gambit.kernel.layout import DECK
from revels.bots.gambit.loader import kernel
from revels.bots.gambit.player import SIMULATIONS, searched
from revels.bots.gambit.positions import opening, rules_of
from revels.bots.gambit.search import Search
from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS
from revels.games.gambit.moves import PlayCard
from revels.games.gambit.options import Options

HEARTS = pyspiel.load_game("hearts", {"pass_cards": False})
FAILURE = 0.3
SIMULATIONS_EACH = 10_000
BATCH = 1024
STEPPERS = {"batch": f"batch.Games({BATCH})", "game": "revels.Game", "pettingzoo": "PettingZoo"}


def our_playouts(rng):
    """Each deals 48 cards, plays twelve tricks with their trades, and plays Act III to its end."""
    positions, endings = opening(), np.zeros(16, np.int64)
    positions["dice"] = rng.getrandbits(64)
    rules = rules_of(Options(), lambda by, target: FAILURE, 40)
    return lambda: kernel().random_games(positions, rules, pools_of(DECK), 100_000, endings) or endings.sum()


def their_deal(rng):
    state = HEARTS.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def their_playouts(rng):
    """MCTSBot cannot start before the deal, so OpenSpiel is let off dealing."""
    rollouts, state = 10_000, their_deal(rng)
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, rng.getrandbits(31))
    bot = pyspiel.MCTSBot(HEARTS, evaluator, 2.0, 2, 1000, False, rng.getrandbits(31), False)
    return lambda: bot.mcts_search(state).explore_count * rollouts


def our_opening(rng):
    """The first real choice of a game: the second card of the first trick."""
    while True:
        state = GAME.begin(GAME.set_up(Options(), SEATS, rng))
        state = GAME.apply(state, PlayCard(seat=state.turn, card="KC"))
        view = GAME.view(state, state.turn, history=True)
        if Search(view).choices.bit_count() > 1:
            return view


def our_search(rng):
    views = [our_opening(rng) for _ in range(10)]
    return lambda: sum(each.visits for view in views for each in Search(view).run(SIMULATIONS_EACH, rng))


def their_search(rng):
    state = their_deal(rng)
    while len(state.legal_actions()) < 2:
        state.apply_action(rng.choice(state.legal_actions()))
    bot = pyspiel.ISMCTSBot(
        rng.getrandbits(31),
        pyspiel.RandomRolloutEvaluator(1, rng.getrandbits(31)),
        2.0,
        SIMULATIONS_EACH,
        -1,
        pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        False,
        False,
    )

    def search():
        bot.step(state)
        return SIMULATIONS_EACH

    return search


def top_level_move(rng):
    view = our_opening(rng)
    return lambda: bool(searched(view, 3, SIMULATIONS[3], rng))


def their_steps(rng):
    """Each player's step has its observation. Dealing and choosing are on the clock, as ours are."""
    observer = make_observation(HEARTS, pyspiel.IIGObservationType(perfect_recall=True))

    def play():
        steps = 0
        for _ in range(400):
            state = their_deal(rng)
            while not state.is_terminal():
                observer.set_from(state, state.current_player())
                state.apply_action(rng.choice(state.legal_actions()))
                steps += 1
        return steps

    return play


def batch_steps(rng):
    games, bits = Games(BATCH, rng.getrandbits(32)), np.random.SFC64(rng.getrandbits(32))

    def play():
        _, masks, _ = games.reset()
        for _ in range(500):
            luck = bits.random_raw(masks.size // 8).view(np.uint8).reshape(masks.shape) | 1
            _, masks, _, _, _ = games.step((masks.view(np.uint8) * luck).argmax(axis=1))
        return 500 * BATCH

    return play


def game_steps(rng):
    def play():
        steps = 0
        for _ in range(30):
            game = revels.start(seed=rng.getrandbits(32), recitation="off")
            while seat := game.turn:
                game.view(seat)
                game = game.apply(rng.choice(game.legal_moves(seat)))
                steps += 1
        return steps

    return play


def pettingzoo_steps(rng):
    from revels.pettingzoo import env

    table = env()

    def play():
        steps = 0
        for _ in range(30):
            table.reset(seed=rng.getrandbits(32))
            for _ in table.agent_iter():
                seen, _, ended, _, _ = table.last()
                table.step(None if ended else rng.choice(seen["action_mask"].nonzero()[0].tolist()))
                steps += not ended
        return steps

    return play


def measure(rounds, seed):
    """Each task is set up outside the clock, and says how much it did."""
    tasks = {
        "revels_playouts": our_playouts,
        "openspiel_playouts": their_playouts,
        "revels_simulations": our_search,
        "openspiel_simulations": their_search,
        "top_level_moves": top_level_move,
        "openspiel_steps": their_steps,
        "batch_steps": batch_steps,
        "game_steps": game_steps,
    }
    if find_spec("pettingzoo"):
        tasks["pettingzoo_steps"] = pettingzoo_steps
    kernel()
    rng, done, spent = Random(seed), dict.fromkeys(tasks, 0), dict.fromkeys(tasks, 0.0)
    for _ in range(rounds):
        for name, prepare in tasks.items():
            task = prepare(rng)
            start = time.process_time()
            done[name] += int(task())
            spent[name] += time.process_time() - start
    rate = {name: done[name] / spent[name] for name in tasks}
    return {
        "playout_ratio": round(rate["revels_playouts"] / rate["openspiel_playouts"], 2),
        "search_ratio": round(rate["revels_simulations"] / rate["openspiel_simulations"], 2),
        **{
            f"{name}_ratio": round(rate[f"{name}_steps"] / rate["openspiel_steps"], 3)
            for name in STEPPERS
            if f"{name}_steps" in rate
        },
        "top_level_seconds": round(1 / rate.pop("top_level_moves"), 2),
        **{f"{name}_per_second": round(value) for name, value in rate.items()},
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    found = measure(arguments.rounds, arguments.seed)
    if arguments.json:
        print(json.dumps(found))
        return
    print(f"{'Per CPU second':<20}{'Revels':>12}{'OpenSpiel':>12}{'Ratio':>8}")
    for label, name, ratio in (
        ("Random games", "playouts", "playout"),
        ("Simulations", "simulations", "search"),
    ):
        ours, theirs = found[f"revels_{name}_per_second"], found[f"openspiel_{name}_per_second"]
        print(f"{label:<20}{ours:>12,}{theirs:>12,}{found[f'{ratio}_ratio']:>8.1f}")
    print("Steps from Python, each with an observation")
    for name, label in STEPPERS.items():
        if ours := found.get(f"{name}_steps_per_second"):
            theirs = found["openspiel_steps_per_second"]
            print(f"{label:<20}{ours:>12,}{theirs:>12,}{found[f'{name}_ratio']:>8.3g}")
    print(f"Level 3 takes {found['top_level_seconds']} CPU seconds over an opening move.")


if __name__ == "__main__":
    main()
