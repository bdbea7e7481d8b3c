"""Whole plays of Exiles between bots and one scripted person: docs/benchmarks/exiles-bots.md.

python -m bench.exiles_bots [--plays 200] [--bots 2] [--plot KEY|draw|none] [--print SEED]
"""

import argparse
import time
from collections import Counter
from itertools import combinations
from statistics import mean

import revels
from revels.games.exiles import GAME
from revels.records.playscript import written
from tests.bots.exiles_play import Play, passages, played, speeches


def gambit_move_seconds(seed: int) -> list[float]:
    """Each level 2 move of one game, from the state to the move, as for Exiles."""
    game, spent = revels.start("gambit", seed=seed, recitation="off"), []
    while not game.over:
        began = time.process_time()
        move = game.bot_move(2, seed=seed)
        spent.append(time.process_time() - began)
        game = game.apply(move)
    return spent


def shared(sets: list[set[str]]) -> str:
    shares = [len(one & other) / min(len(one), len(other)) for one, other in combinations(sets, 2)]
    return f"mean {mean(shares):.1%}, worst pair {max(shares):.1%}"


def report(plays: list[Play], gambit: list[float]) -> None:
    said = [speeches(play.state) for play in plays]
    presence = [play.share_of_scenes() for play in plays]
    rulers = Counter(play.state.ruler for play in plays)
    exiles = [seconds for play in plays for seconds in play.seconds]
    print(f"Reach the curtain: {sum(play.state.phase == 'over' for play in plays)} of {len(plays)}")
    print(f"Speeches in a play: {mean(map(len, said)):.0f}")
    print(f"Speeches that come twice in a play: {sum(len(each) - len(set(each)) for each in said)}")
    print(f"Speeches shared by two plays: {shared([set(each) for each in said])}")
    print(f"Passages shared by two plays: {shared([passages(play.state) for play in plays])}")
    print(f"Scenes with the person's hero: mean {mean(presence):.0%}, least {min(presence):.0%}")
    print(f"Crowned: the Duke {rulers['duke']}, Amanda {rulers['amanda']}")
    print(f"Plays in which the person's hero pays a price: {sum(play.hero.paid > 0 for play in plays)}")
    print(f"CPU for a move: {mean(exiles) * 1000:.2f} ms; Gambit level 2: {mean(gambit) * 1000:.2f} ms")
    print(f"Ratio: {mean(exiles) / mean(gambit):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plays", type=int, default=200)
    parser.add_argument("--bots", type=int, default=2)
    parser.add_argument("--plot", default="draw")
    parser.add_argument("--print", type=int, metavar="SEED", help="Print one playscript instead.")
    asked = parser.parse_args()
    plot = None if asked.plot == "none" else asked.plot
    if asked.print is not None:
        print(written(GAME.playscript(played(asked.print, asked.bots, plot).state, {}), "md"))
        return
    gambit_move_seconds(0)
    plays, gambit = [], []
    for seed in range(asked.plays):
        plays.append(played(seed, asked.bots, plot))
        if seed % 5 == 0:
            gambit += gambit_move_seconds(seed)
    report(plays, gambit)


if __name__ == "__main__":
    main()
