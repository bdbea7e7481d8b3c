"""Minimax on the readable rules, which shares nothing with the solver."""

from revels.games.contract import each_move
from revels.games.gambit import GAME


def _kind(card):
    return card if card == "JH" else card[1]


def different_moves(state):
    """Every legal move, but only one of the trades that differ by rank alone."""
    moves = {}
    for move in each_move(GAME.legal(state, state.turn)):
        kinds = (_kind(move[side]) for side in ("give", "take") if side in move)
        moves[move.get("card"), move.get("target"), *kinds] = move
    return [GAME.read_move(move) for move in moves.values()]


class Proof:
    def __init__(self, seat):
        self.seat, self.known = seat, {}

    def wins(self, state):
        if state.act == 3 or state.phase == "over":
            return self.seat in state.winners
        piles = tuple(tuple(sorted(map(_kind, pile))) for pile in state.won.values())
        flags = state.turn, state.phase, state.hearts_broken, state.ferdinand
        key = tuple(state.hands.values()), state.trick, piles, flags
        if key not in self.known:
            side = any if state.turn == self.seat else all
            self.known[key] = side(self.wins(GAME.apply(state, move)) for move in different_moves(state))
        return self.known[key]

    def winning_moves(self, state):
        return [move for move in different_moves(state) if self.wins(GAME.apply(state, move))]
