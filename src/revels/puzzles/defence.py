"""How the other three answer, on the readable rules. The same position always gets the same answer."""

from collections.abc import Iterator
from typing import NamedTuple

from revels.bots.gambit.greedy import wanted
from revels.games.gambit import rules, tricks
from revels.games.gambit.cards import FERDINAND, ORDER
from revels.games.gambit.cast import Seat
from revels.games.gambit.moves import Pass, PlayCard, Trade
from revels.games.gambit.nearness import shortfall
from revels.games.gambit.requests import requestable
from revels.games.gambit.state import State
from revels.puzzles.solver import Solver, has_ended

PuzzleMove = PlayCard | Trade | Pass


class Step(NamedTuple):
    before: State
    move: PuzzleMove
    after: State


def step(state: State, move: PuzzleMove) -> Step:
    return Step(state, move, rules.apply(state, move))


def different_cards(state: State) -> list[str]:
    """One playable card of each run that no card in another hand, or heading the trick, divides."""
    rivals = [card for seat, hand in state.hands.items() if seat != state.turn for card in hand]
    rivals += [tricks.highest(state.trick)[1]] if state.trick else []
    runs = {
        (card[1], sum(other[1] == card[1] and ORDER[other] > ORDER[card] for other in rivals)): card
        for card in tricks.playable(state)
    }
    return list(runs.values())


def _trades(state: State) -> Iterator[Trade]:
    """One of each kind: won cards differ only by suit, or by being Ferdinand."""

    def kinds(cards: list[str] | tuple[str, ...]) -> list[str]:
        return list({(card[1], card == FERDINAND): card for card in reversed(cards)}.values())

    for target, cards in requestable(state, state.turn).items():
        for give in kinds(state.won[state.turn]):
            for take in kinds(cards):
                yield Trade(seat=state.turn, target=target, give=give, take=take)


def _gain(seat: Seat, move: PuzzleMove) -> int:
    """The cards by which a move brings that seat nearer its goal."""
    if not isinstance(move, Trade) or seat not in (move.seat, move.target):
        return 0
    gain = wanted(seat, move.take) - wanted(seat, move.give)
    return gain if seat == move.seat else -gain


class Defence:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.solver = seat, Solver(seat)

    def off(self, state: State) -> int:
        return shortfall(self.seat, state.won[self.seat], state.options)

    def moves(self, state: State) -> list[PuzzleMove]:
        """Every move that differs, the most natural first: a defender makes no trade that is not needed."""
        turn = state.turn
        if state.phase == "play":
            cards = sorted(tricks.playable(state), key=lambda card: wanted(self.seat, card))
            return [PlayCard(seat=turn, card=card) for card in cards]
        if turn == self.seat:
            return sorted([Pass(seat=turn), *_trades(state)], key=lambda move: -_gain(self.seat, move))
        return [Pass(seat=turn), *sorted(_trades(state), key=lambda move: _gain(self.seat, move))]

    def likely_moves(self, state: State) -> list[PuzzleMove]:
        """Those that a person would weigh: any different card, or else the trades that do the most."""
        if state.phase == "play":
            return [PlayCard(seat=state.turn, card=card) for card in different_cards(state)]
        sign, moves = 1 if state.turn == self.seat else -1, self.moves(state)
        return [move for move in moves if sign * _gain(self.seat, move) > 0] or [Pass(seat=state.turn)]

    def holds(self, state: State, move: PuzzleMove) -> bool:
        """Whether the mover's side still gets its way after this move."""
        return self.solver.wins(rules.apply(state, move)) == (state.turn == self.seat)

    def best(self, state: State) -> Step:
        """For the side that gets its way with best play."""
        return step(state, next(move for move in self.moves(state) if self.holds(state, move)))

    def margin(self, state: State) -> float:
        """The share of the likely moves that hold, for the side that gets its way. It is never nothing."""
        moves = self.likely_moves(state)
        return sum(self.holds(state, move) for move in moves) / len(moves) or 1 / (len(moves) + 2)

    def replies(self, state: State) -> list[Step]:
        """The others' moves, up to the seat's next turn. They beat the seat if anything does."""
        if self._waits(state):
            return []
        if self.solver.wins(state):
            return self._most_testing(state)[1]
        first = self.best(state)
        return [first, *self.replies(first.after)]

    def _waits(self, state: State) -> bool:
        return has_ended(state) or state.turn == self.seat

    def _most_testing(self, state: State) -> tuple[tuple[float, int], list[Step]]:
        """The replies that leave the seat the least room for error, and then the furthest to go."""
        if self._waits(state):
            return (1 if has_ended(state) else self.margin(state), -self.off(state)), []
        moves = self.likely_moves(state)
        steps = [step(state, move) for move in (moves if state.phase == "play" else moves[:1])]
        lines = [(self._most_testing(first.after), first) for first in steps]
        (room, rest), first = min(lines, key=lambda line: line[0][0])
        return room, [first, *rest]

    def line(self, state: State) -> list[Step]:
        """Play to the first look. If the seat cannot win, it plays the cards that come nearest."""
        steps = self.replies(state)
        state = steps[-1].after if steps else state
        if has_ended(state):
            return steps
        if self.solver.wins(state):
            tries = [self.best(state)]
        else:
            moves = self.likely_moves(state)
            tries = [step(state, move) for move in (moves if state.phase == "play" else moves[:1])]
        lines = [[first, *self.line(first.after)] for first in tries]
        return steps + min(lines, key=lambda line: self.off(line[-1].after))
