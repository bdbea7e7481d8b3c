"""Judges a solver's moves. Nothing is stored: the same moves always lead to the same position."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from revels.games.errors import Refusal
from revels.games.gambit import GAME
from revels.games.gambit.moves import Pass, PlayCard, Trade
from revels.games.gambit.state import State
from revels.puzzles.collection import Puzzle
from revels.puzzles.defence import Defence, PuzzleMove, Step, step
from revels.puzzles.reasons import ending, why_beaten
from revels.puzzles.solver import has_ended


class Try(NamedTuple):
    state: State
    """After the last reply."""
    right: bool
    steps: list[Step]
    """The last move, and the replies to it."""
    refutation: list[Step]
    """After a wrong move, that move and the play from it to the first look."""
    reason: str | None

    @property
    def solved(self) -> bool:
        return self.right and has_ended(self.state)


@lru_cache(maxsize=16)
def _defence(puzzle: Puzzle) -> Defence:
    """Kept for the next move. Threads may share it, since whatever it remembers is final."""
    return Defence(puzzle.seat)


def judge(puzzle: Puzzle, moves: Sequence[Mapping[str, Any]]) -> Try:
    """Raises Malformed and Refusal. Play may go on after a wrong move, but never becomes right again."""
    defence, state = _defence(puzzle), puzzle.state
    steps: list[Step] = []
    wrong: Step | None = None
    for sent in moves:
        move = GAME.read_move({"seat": puzzle.seat, **sent})
        if has_ended(state):
            raise Refusal(None, "The tricks have ended, and the puzzle with them.")
        if not isinstance(move, PlayCard | Trade | Pass):
            raise Refusal(None, "A puzzle has no lines: play a card, trade or pass.")
        made = step(state, move)
        wrong = wrong or (None if defence.solver.wins(made.after) else made)
        steps = [made, *defence.replies(made.after)]
        state = steps[-1].after
    if not wrong:
        return Try(state, True, steps, [], ending(puzzle.seat, state) if has_ended(state) else None)
    refutation = [wrong, *defence.line(wrong.after)]
    return Try(state, False, steps, refutation, why_beaten(defence, refutation))


def winning_move(puzzle: Puzzle, moves: Sequence[Mapping[str, Any]]) -> PuzzleMove:
    """After those moves. Raises Malformed and Refusal."""
    tried = judge(puzzle, moves)
    if tried.solved or not tried.right:
        raise Refusal(None, "The puzzle is solved." if tried.solved else "No move wins now. Take one back.")
    return _defence(puzzle).best(tried.state).move
