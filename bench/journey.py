"""Measures the journey's stages, and how many lines a lone player meets in a usual game.

    python bench/journey.py [--tries N] [--top N] [STAGE...]
    python bench/journey.py --usual [--tries N]
    python bench/journey.py --pick RATE STAGE

Exits 1 if a target is missed. docs/benchmarks/balance.md gives the method.
"""

import argparse
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from random import Random
from statistics import mean, median
from typing import Any

import numpy as np

from revels import referee
from revels.bots.gambit.levels import SIMULATIONS
from revels.bots.gambit.lines import say
from revels.bots.gambit.player import BOT, budget, searched
from revels.bots.gambit.replays import masks, replay
from revels.games.contract import Json, TableContext, each_move
from revels.games.gambit import GAME, guessing
from revels.games.gambit.cast import SEATS, Seat
from revels.games.gambit.moves import GambitHeader
from revels.games.gambit.options import GambitAids, Options
from revels.games.gambit.pace import is_settled
from revels.games.gambit.passages import cue_named
from revels.games.gambit.state import State
from revels.journey.stages import Stage, stages
from revels.journey.stars import earned
from revels.lab.intervals import interval

SECONDS = {"play": 4, "trade": 10, "recite": 8, "choose": 12, "type": 25, "read": 6}
"""What a person is taken to spend on each kind of step."""


def remember(name: str, key: Callable[..., object]) -> None:
    """A stage has few lines, and judging each afresh would take most of the time."""
    function, known = getattr(referee, name), dict[object, Any]()

    def remembered(*arguments: Any, **options: Any) -> Any:
        if (asked := key(*arguments)) not in known:
            known[asked] = function(*arguments, **options)
        return known[asked]

    setattr(referee, name, remembered)


@dataclass
class Try:
    state: State
    seconds: float
    lines: int
    """Recited before the player is offered the ending."""
    longest_wait: float
    """Between two of the player's own choices. A forced card is not one, and plays itself."""


def play(
    header: GambitHeader, aids: GambitAids, seat: Seat, level: int, top: int, rng: Random, *, skilled: bool
) -> Try:
    """One game by a live table's rules. A skilled player is a level 2 bot that knows half the lines."""
    context = TableContext(aids, frozenset(SEATS) - {seat}, people=1)
    known = {
        cue_named(name).text for name in rng.sample(aids.lines, (len(aids.lines) + rng.randrange(2)) // 2)
    }
    state, seconds, waited, longest = GAME.begin(header), 0.0, 0.0, 0.0
    lines = 0
    while state.phase != "over":
        if not is_settled(state, seat):
            lines = sum(bool(request.line) for request in state.requests)
        if drawn := GAME.chance(state, context, rng):
            state = GAME.apply(state, drawn)
            continue
        mover = GAME.waits(state)[0].seat
        legal = GAME.legal(state, mover)
        pause = GAME.dwell(state, context)
        only = GAME.forced(state)
        if mover == seat and not (only and state.tricks):
            seconds, waited = seconds + thinking(state), 0
        else:
            seconds, waited, longest = seconds + pause, waited + pause, max(longest, waited + pause)
        if mover == seat and state.request:
            move = words(state, legal, known if skilled else None, rng)
        elif only:
            move = only.model_dump()
        elif mover == seat and not skilled:
            move = rng.choice(each_move(legal))
        else:
            view, strength = GAME.view(state, mover, history=True), 2 if mover == seat else level
            if state.request:
                move = say(view, legal, level=strength, rng=rng)
            else:
                move = searched(view, strength, min(top, budget(strength, min(1, pause))), rng)
        made = GAME.submit(state, GAME.read_move({**move, "seat": mover}), context).moves
        state = reduce(GAME.apply, made, state)
    return Try(state, seconds, lines, longest)


def thinking(state: State) -> int:
    if state.phase == "answer":
        return SECONDS["choose" if state.offer else "type"] + SECONDS["read"]
    return SECONDS[state.phase]


def words(state: State, legal: list[Json], known: set[str] | None, rng: Random) -> Json:
    """A line, an answer or a guess. Without `known`, any of those offered."""
    assert state.request
    kind, choices, line = legal[0]["move"], list(state.offer or ()), state.request.line
    if known is not None and not line:
        heard = {past.line.text for past in state.requests if past.line}
        choices = [text for text in choices if text not in heard] or choices
    elif known is not None and line and line.verdict:
        if kind == "answer" and GAME.view(state, None)["request"]["effect"] == "helps":
            return {"move": "pass"}
        if line.text in known:
            verdict: Any = line.verdict
            right = [text for text in choices if referee.judge_answer(verdict, text)["ruling"]["accepted"]]
            choices = right or [verdict["secret"]["sequel"]["text"]]
    if not choices:
        return {"move": "guess" if kind == "guess" else "pass"}
    return {"move": kind, "text": rng.choice(choices)}


def tries(stage: Stage, count: int, top: int, *, skilled: bool = True, seed: str = "") -> list[Try]:
    """A retuned stage gets new seeds, so it is never measured on the games that prompted the change."""
    header = GAME.set_up_named(stage.rules, stage.deal)
    dice = (Random(f"{stage.deal} {stage.options} {seed} {number}") for number in range(count))
    return [play(header, stage.aids, stage.seat, stage.level, top, rng, skilled=skilled) for rng in dice]


def share(stage: Stage, played: list[Try], star: int = 0) -> float:
    return mean(earned(stage, one.state) >> star & 1 for one in played)


def minutes(played: list[Try]) -> float:
    return median(one.seconds for one in played) / 60


def measure(chosen: list[Stage], count: int, top: int) -> bool:
    print("| Stage | Bots | Cleared | By a random player | Second star | Third | Lines | Minutes |")
    print("|---|---|---|---|---|---|---|---|")
    met, rates = True, []
    for stage in chosen:
        played = tries(stage, count, top)
        rate, luck = share(stage, played), share(stage, tries(stage, count // 4, top, skilled=False))
        low, high = interval(rate * count, count)
        lines = mean(len(list(guessing.attempts(one.state, stage.seat))) for one in played)
        print(
            f"| {stage.id} | {stage.level} | {rate:.0%} ({100 * low:.0f} to {100 * high:.0f}) | {luck:.0%} "
            f"| {share(stage, played, 1):.0%} | {share(stage, played, 2):.0%} | {lines:.1f} "
            f"| {minutes(played):.1f} |",
            flush=True,
        )
        met &= 0.4 <= rate <= 0.85 and luck < 0.15 and 5 <= minutes(played) <= 8
        rates.append(rate)
    return met and all(early > late for early, late in pairwise(rates))


def usual(count: int) -> bool:
    """The game that Play now starts."""
    options, aids, met = Options(recitation="prompted"), GambitAids(guessing=True), True
    for seat in SEATS:
        rng, played = Random(seat), []
        for _ in range(count // 10):
            header = BOT.pick(seat, options, rng)
            played += [play(header, aids, seat, 2, SIMULATIONS[2], rng, skilled=True) for _ in range(10)]
        lines = [one.lines for one in played]
        waits = [one.longest_wait for one in played]
        print(
            f"{seat}: median {median(lines):.0f} lines, eight or more in {mean(n >= 8 for n in lines):.0%}; "
            f"longest wait {max(waits):.2f} s, and {median(waits):.2f} s in the median game",
            flush=True,
        )
        met &= median(lines) >= 8 and max(waits) <= 5
    return met


def pick(stage: Stage, rate: float, top: int) -> None:
    """Prints deals on which the stage is cleared at about that rate. The kernel alone screens them."""
    rng, dice, seat = Random(stage.id), np.random.default_rng(0), SEATS.index(stage.seat)
    headers = [GAME.set_up(stage.rules, SEATS, rng) for _ in range(1500)]

    def screen(own: int, most: int, games: int) -> tuple[Any, Any]:
        hands = np.array([masks(header.deal.model_dump()) for header in headers])
        thought = [own if each == stage.seat else min(SIMULATIONS[stage.level], most) for each in SEATS]
        seeds = dice.integers(1 << 64, size=(len(headers), games), dtype=np.uint64)
        found = replay(hands, seeds, stage.rules, thought, 0.4)
        return found.won[:, :, seat].mean(axis=1), found.requests.sum(axis=(2, 3)).mean(axis=1)

    def keep(faults: Any, count: int) -> list[GambitHeader]:
        return [headers[index] for index in np.argsort(faults)[:count]]

    for own, games, count in ((12, 4, 250), (40, 12, 50), (200, 20, 16)):
        wins, requests = screen(own, own, games)
        luck, _ = screen(1, own, games)
        headers = keep(abs(wins - rate) + luck / 2 + abs(requests - 12) / 30, count)
    found = [stage.model_copy(update={"deal": GAME.deal_code(header)}) for header in headers]
    for count, kept in ((24, 6), (150, 3), (1000, 3)):
        rows = []
        for one in found:
            played = tries(one, count, top, seed="pick")
            luck = share(one, tries(one, count // 2, top, skilled=False, seed="pick"))
            cleared, feat, length = share(one, played), share(one, played, 2), minutes(played)
            faults = abs(cleared - rate) + 2 * max(0, luck - 0.08) + max(0, abs(length - 6.5) - 1.1) / 4
            faults += 2 * max(0, 0.12 - feat) + max(0, feat - 0.8 * cleared)
            rows.append(
                (faults, f"{cleared:.0%}, at random {luck:.0%}, feat {feat:.0%}, {length:.1f} min", one)
            )
        rows.sort(key=lambda row: row[0])
        found = [one for _, _, one in rows[:kept]]
    for _, figures, one in rows:
        print(stage.id, one.deal, figures, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("stages", nargs="*", metavar="STAGE")
    parser.add_argument("--tries", type=int, default=1000)
    parser.add_argument(
        "--top", type=int, default=SIMULATIONS[3], help="simulations for a level 3 bot's move"
    )
    parser.add_argument("--usual", action="store_true")
    parser.add_argument("--pick", type=float, metavar="RATE")
    asked = parser.parse_args()
    remember("judge_recitation", lambda seat, text: (seat, text))
    remember("judge_answer", lambda verdict, text: (verdict["match"]["passage"], text))
    remember("offer_sequels", lambda verdict, rng: verdict["match"]["passage"])
    remember("who_speaks", lambda verdict: verdict["match"]["passage"])
    chosen = [stages()[name] for name in asked.stages or stages()]
    if asked.pick:
        for stage in chosen:
            pick(stage, asked.pick, asked.top)
    elif not (usual(asked.tries) if asked.usual else measure(chosen, asked.tries, asked.top)):
        sys.exit(1)


if __name__ == "__main__":
    main()
