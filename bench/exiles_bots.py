"""Whole plays of Exiles between bots and one scripted person: docs/benchmarks/exiles-bots.md.

python -m bench.exiles_bots [--plays 200] [--bots 2] [--plot KEY|FILE|draw|none ...] [--short] [--print SEED]
"""

import argparse
import time
from collections import Counter
from functools import partial
from itertools import combinations
from operator import ne
from pathlib import Path
from statistics import mean

import revels
from revels.games.exiles import GAME
from revels.games.exiles.plots.catalog import add_own, plots
from revels.games.exiles.plots.model import SIDES
from revels.records.playscript import written
from tests.bots import exiles_measures as measures
from tests.bots.exiles_play import FULL_PLOTS, Play, played, speeches

ONE_SIDED_PLAYS = 40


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
    counts = sum(map(measures.audit, plays), Counter[str]())
    shapes = Counter(shape for play in plays for shape in measures.shapes(play))
    print(f"Reach the curtain: {sum(play.state.phase == 'over' for play in plays)} of {len(plays)}")
    print(f"In a play: {mean(map(len, said)):.0f} speeches")
    print(f"Speeches that come twice in a play: {sum(len(each) - len(set(each)) for each in said)}")
    print(f"Speeches shared by two plays: {shared([set(each) for each in said])}")
    print(f"Scenes with the person's hero: mean {mean(presence):.0%}, least {min(presence):.0%}")
    print(f"Crowned: the Duke {rulers['duke']}, Amanda {rulers['amanda']}")
    print(f"Passages said when false: {counts['false']} of {counts['passages']}")
    print(f"Settled facts fought over by a bot: {counts['refought']}")
    print(f"Challenges that the person can win or tie: {counts['winnable'] / counts['challenges']:.0%}")
    print(f"Plays in which all the heroes meet: {counts['met']}; an islander speaks: {counts['islander']}")
    print(f"The commonest shape of scene: {max(shapes.values()) / shapes.total():.0%}")
    print(f"CPU for a move, against Gambit level 2: {mean(exiles) / mean(gambit):.2f} times")


def report_length(plays: list[Play]) -> None:
    words, taps, minutes = zip(*map(measures.sitting, plays), strict=True)
    print(f"For the person: {mean(words):.0f} words to read, and {mean(taps):.0f} taps")
    print(f"Minutes: mean {mean(minutes):.1f}, from {min(minutes):.1f} to {max(minutes):.1f}")


def report_story(plays: list[Play], plot: str) -> None:
    endings = Counter(dict.fromkeys((each.title for each in plots()[plot].endings), 0))
    endings.update(map(measures.ending, plays))
    print("Endings:", ", ".join(f"{title} {n / len(plays):.1%}" for title, n in endings.most_common()))
    pairs = [[measures.later_words(seed, plot, side) for side in SIDES] for seed in range(len(plays))]
    changed = sum(any(map(ne, *pair)) for pair in pairs)
    print(f"Opposite choices in Act II change Acts III to V: {changed} of {len(pairs)}")
    faced = [measures.opponents(seed, plot) for seed in range(min(len(plays), ONE_SIDED_PLAYS))]
    print(
        f"Keeping to one side, a person has one opponent: {sum(len(e) == 1 for e in faced)} of {len(faced)}"
    )
    print(f"Challenges by their commonest opponent: {mean(max(e.values()) / e.total() for e in faced):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plays", type=int, default=200)
    parser.add_argument("--bots", type=int, default=2)
    parser.add_argument("--plot", nargs="+", default=FULL_PLOTS, help="Keys, files, draw or none.")
    parser.add_argument("--short", action="store_true")
    parser.add_argument("--print", type=int, metavar="SEED", help="Print one playscript instead.")
    asked = parser.parse_args()
    for name in asked.plot:
        plot = None if name == "none" else name
        if (file := Path(name)).suffix:
            add_own(file)
            plot = f"own:{file.stem}"
        play = partial(played, bots=asked.bots, plot=plot, short=asked.short)
        if asked.print is not None:
            print(written(GAME.playscript(play(asked.print).state, {}), "md"))
            return
        gambit_move_seconds(0)
        plays, gambit = [], []
        for seed in range(asked.plays):
            plays.append(play(seed))
            if seed % 10 == 0:
                gambit += gambit_move_seconds(seed)
        print(f"\n{name}")
        report(plays, gambit)
        if asked.short:
            report_length(plays)
        elif plot in plots() and plots()[plot].full:
            report_story(plays, plot)


if __name__ == "__main__":
    main()
