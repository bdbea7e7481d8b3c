"""Games to think about."""

from random import Random

from revels.bots.gambit.greedy import canny
from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS
from revels.games.gambit.options import Options
from revels.records.jsonl import Record
from tests.games.gambit.positions import random_move


def seen(state):
    return GAME.view(state, state.turn, history=True)


def legal(state):
    return GAME.legal(state, state.turn)


def greedy_move(state, rng):
    return GAME.read_move(canny(seen(state), legal(state), rng))


def played(seed, choose=random_move, **options):
    """A whole game's record."""
    rng, moves = Random(seed), []
    header = GAME.set_up(Options(**{"recitation": "off", **options}), SEATS, rng)
    state = GAME.begin(header)
    while state.phase != "over":
        moves.append(choose(state, rng))
        state = GAME.apply(state, moves[-1])
    return Record(GAME, header, tuple(moves))
