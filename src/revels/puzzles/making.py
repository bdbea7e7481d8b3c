"""Finds the puzzles that ship. `scripts/puzzles` runs it, and the same seed finds the same ones.

Games are played by the canny player and steered: nobody asks the solver for a trade, and a game is dropped
once the solver's goal is too far off. One that stays near is finished in several ways. A position is
kept if it offers three or more different cards, one alone wins, and the greedy player would choose another.
"""

import argparse
import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean
from typing import cast

from revels.bots.gambit.greedy import canny, greedy, rank
from revels.games.gambit import GAME, rules, tricks
from revels.games.gambit.cast import GATHERERS, SEATS, Seat
from revels.games.gambit.deals import code_of
from revels.games.gambit.moves import GambitHeader, Pass, PlayCard
from revels.games.gambit.nearness import shortfall
from revels.games.gambit.state import State
from revels.puzzles.collection import OPTIONS, Puzzle, word_for
from revels.puzzles.defence import Defence, PuzzleMove, Step, different_cards, step

WANTED = {3: 45, 4: 15}
"""For each seat, by the cards left in its hand."""
MENDING = {3: 16, 4: 4}
"""More for Prospero and Ariel, whose piles are wrong at the start. For the other two, such are too rare."""
EMPTY_PILES = 6
"""The most for a seat and a length in which nothing is needed but to lose every trick."""
MOST_POSITIONS = 4000
"""A puzzle whose proof is longer would keep its player waiting."""
FURTHEST = 3
"""Cards off the goal, beyond which a game is dropped."""
FORK, ENDINGS, WHIMS = 6, 16, 0.4
"""A game that lasts this many tricks is finished this many times, with this share of its cards at random."""


def answer(defence: Defence, state: State) -> str | None:
    """The one card that wins, if the position is a puzzle."""
    if len(different_cards(state)) < 3:
        return None
    cards, seat = tricks.playable(state), state.turn
    # The greedy player breaks a tie of rank by chance, and must be wrong whichever way that falls.
    tempting = rank(greedy(GAME.view(state, seat), GAME.legal(state, seat), Random(0))["card"])
    right = None
    for card in sorted(cards, key=lambda card: rank(card) != tempting):
        if defence.holds(state, PlayCard(seat=seat, card=card)):
            if right or rank(card) == tempting:
                return None
            right = card
    return right


def difficulty(defence: Defence, state: State) -> int:
    """In tenths of a bit: the exact moves to be found, in the answer and in what beats the other cards."""

    def bits(line: list[Step], *, own: bool) -> float:
        turns = (each.before for each in line if (each.move.seat == defence.seat) == own)
        return -sum(math.log2(defence.margin(turn)) for turn in turns)

    wrong = [step(state, move) for move in defence.likely_moves(state) if not defence.holds(state, move)]
    lure = fmean(bits(defence.line(first.after), own=False) for first in wrong)
    line = defence.line(state)
    # Every card still to be played is more to hold in mind, and so is every trade.
    length = (sum(map(len, state.hands.values())) - 9) / 3 + sum(
        each.move.move == "trade" for each in line
    ) / 2
    return round(10 * (bits(line, own=True) + lure + length))


def _steered(seat: Seat, state: State, words: list[str], whims: float, rng: Random) -> Iterator[State]:
    """Plays on while the seat has a hope, adding each move to `words` after giving the state before it."""
    while not state.won[seat] or shortfall(seat, state.won[seat], OPTIONS) <= FURTHEST:
        yield state
        turn = state.turn
        move: PuzzleMove
        if state.phase == "play" and rng.random() < whims:
            move = PlayCard(seat=turn, card=rng.choice(tricks.playable(state)))
        else:
            chosen = canny(GAME.view(state, turn), GAME.legal(state, turn), rng)
            move = (
                Pass(seat=turn) if chosen.get("target") == seat else cast(PuzzleMove, GAME.read_move(chosen))
            )
        words.append(word_for(move))
        state = rules.apply(state, move)


def positions(seat: Seat, header: GambitHeader, rng: Random) -> Iterator[tuple[list[str], State]]:
    """The seat's turns to play in several endings of one game, each with the moves that lead to it."""
    opening: list[str] = []
    game = _steered(seat, rules.begin(header), opening, 0, rng)
    fork = next((state for state in game if len(state.tricks) == FORK), None)
    for _ in range(ENDINGS if fork else 0):
        assert fork
        words = opening.copy()
        for state in _steered(seat, fork, words, WHIMS, rng):
            if len(state.hands[seat]) < min(WANTED):
                break
            if (state.turn, state.phase) == (seat, "play"):
                yield words, state


def find(seat: Seat, wanted: dict[int, int], rng: Random, *, mending: bool = False) -> Iterator[Puzzle]:
    """At most one from a deal."""
    found, empty = Counter[int](), Counter[int]()
    while found.total() < sum(wanted.values()):
        header = rules.deal(OPTIONS, rng)
        for words, state in positions(seat, header, rng):
            left, ducks = len(state.hands[seat]), not (state.won[seat] or seat in GATHERERS)
            if found[left] >= wanted.get(left, 0) or (ducks and empty[left] >= EMPTY_PILES):
                continue
            defence = Defence(seat)
            if mending and not defence.off(state):
                continue
            if answer(defence, state) and defence.solver.positions <= MOST_POSITIONS:
                found[left] += 1
                empty[left] += ducks
                yield Puzzle(difficulty(defence, state), seat, code_of(header.deal), " ".join(words))
                break


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/puzzles", description="Remakes the puzzles that ship.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=Path(__file__).with_name("puzzles.txt"))
    arguments, made = parser.parse_args(), list[Puzzle]()
    for seat in SEATS:
        made += find(seat, WANTED, Random(f"{arguments.seed} {seat}"))
        if seat not in GATHERERS:
            made += find(seat, MENDING, Random(f"{arguments.seed} {seat} mending"), mending=True)
        print(f"{len(made)} puzzles, with those of {seat.title()}", flush=True)
    made.sort(key=lambda puzzle: (puzzle.difficulty, puzzle.deal))
    arguments.output.write_text("".join(f"{puzzle}\n" for puzzle in made), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
