"""The puzzles in `puzzles.txt`: on each line a difficulty, a seat, a deal's code and the moves so far.

A move is a card, `-` for a pass, or the cards given and taken joined by `/`.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import cast

from revels.games.gambit import GAME, rules
from revels.games.gambit.cast import Seat
from revels.games.gambit.deals import deal_named
from revels.games.gambit.moves import GambitHeader, Pass, PlayCard, Trade
from revels.games.gambit.options import Options
from revels.games.gambit.state import State
from revels.puzzles.defence import PuzzleMove
from revels.records.jsonl import Record

OPTIONS = Options(recitation="off")


@dataclass(frozen=True)
class Puzzle:
    difficulty: int
    seat: Seat
    deal: str
    """No two puzzles share one, so a player's results are kept by it, and outlast a new numbering."""
    moves: str

    def __str__(self) -> str:
        return f"{self.difficulty} {self.seat} {self.deal} {self.moves}"

    @cached_property
    def record(self) -> Record:
        header = GambitHeader(options=OPTIONS, deal=deal_named(self.deal))
        state, moves = rules.begin(header), []
        for word in self.moves.split():
            moves.append(_move(state, word))
            state = rules.apply(state, moves[-1])
        return Record(GAME, header, tuple(moves))

    @property
    def state(self) -> State:
        """Without the trades that came before, the last of which the table would show as news."""
        state: State = self.record.state
        return state._replace(requests=())


def _move(state: State, word: str) -> PuzzleMove:
    if state.phase == "play":
        return PlayCard(seat=state.turn, card=word)
    if word == "-":
        return Pass(seat=state.turn)
    give, take = word.split("/")
    target = next(seat for seat, pile in state.won.items() if take in pile)
    return Trade(seat=state.turn, target=target, give=give, take=take)


def word_for(move: PuzzleMove) -> str:
    if isinstance(move, Trade):
        return f"{move.give}/{move.take}"
    return move.card if isinstance(move, PlayCard) else "-"


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """The easiest first. Puzzle N is at N - 1."""
    lines = files(__package__).joinpath("puzzles.txt").read_text("utf-8").splitlines()
    rows = (line.split(maxsplit=3) for line in lines)
    return tuple(Puzzle(int(difficulty), cast(Seat, seat), *rest) for difficulty, seat, *rest in rows)
