"""Positions built by hand, and games played at random."""

from random import Random

import pytest

from revels.games.contract import TableContext
from revels.games.errors import Refusal
from revels.games.gambit import GAME
from revels.games.gambit.cards import in_order
from revels.games.gambit.cast import SEATS
from revels.games.gambit.options import GambitAids, Options
from revels.games.gambit.state import State, Trick

LINE = "Come unto these yellow sands,"
SEQUEL = "And then take hands:"
HAMLET = "To be, or not to be, that is the question"


def piles(*cards):
    return {seat: in_order(held.split()) for seat, held in zip(SEATS, cards, strict=True)}


def position(turn, *, hands=("",) * 4, won=("",) * 4, tricks=1, options=None, **more):
    """`hands` and `won` are in seat order: Prospero, Miranda, Ariel, Caliban."""
    past = (Trick(tuple(zip(SEATS, ("KC", "3C", "4C", "5C"), strict=True)), "prospero"),) * tricks
    chosen = Options(**{"recitation": "off", **(options or {})})
    return State(chosen, piles(*hands), piles(*won), turn, tricks=past, **more)


def trade_step(turn, *won, tricks=5, **more):
    return position(turn, won=won, tricks=tricks, phase="trade", **more)


def act_three(turn, *won, **more):
    return trade_step(turn, *won, tricks=12, act=3, **more)


def move(state, name, **fields):
    return GAME.read_move({"seat": state.turn, "move": name, **fields})


def do(state, name, **fields):
    return GAME.apply(state, move(state, name, **fields))


def play(state, cards):
    for card in cards.split():
        state = do(state, "play", card=card)
    return state


def trade(state, target, give, take):
    return do(state, "trade", target=target, give=give, take=take)


def refusal(attempt, *arguments, **fields):
    with pytest.raises(Refusal) as caught:
        attempt(*arguments, **fields)
    return caught.value


def context(people=4, bots=(), **aids):
    return TableContext(GambitAids(**aids), frozenset(bots), people)


def random_move(state, rng):
    entry = rng.choice(GAME.legal(state, state.turn))
    chosen = {name: rng.choice(value) if isinstance(value, list) else value for name, value in entry.items()}
    if chosen["move"] in ("recite", "answer"):
        chosen |= {"text": "Words, words, words", "accepted": rng.random() < 0.7}
    return GAME.read_move(chosen)


class Sitting:
    """Ariel has asked Prospero for a trade, at a table that treats moves as a live one does."""

    def __init__(self, present=None, seed=0, **options):
        self.context, self.rng = present or context(), Random(seed)
        self.start = trade_step(
            "ariel",
            "2S 3S 4S 5H",
            "6H 7H",
            "2D 3D 4D 5D",
            "6S 7S",
            options={"recitation": "by_heart", **options},
        )
        self.state, self.moves, self.motion = self.start, [], None
        self.ask()

    def ask(self):
        self.state = self.state._replace(phase="trade", turn="ariel")
        give, take = self.state.won["ariel"][-1], self.state.won["prospero"][0]
        self.send("trade", target="prospero", give=give, take=take)

    def make(self, moves):
        for made in moves:
            # Through JSON, as the store does.
            self.moves.append(GAME.read_move(made.as_json()))
            self.state = GAME.apply(self.state, self.moves[-1])
        if drawn := GAME.chance(self.state, self.context, self.rng):
            self.make([drawn])

    def send(self, name, **fields):
        submission = GAME.submit(self.state, move(self.state, name, **fields), self.context)
        self.make(submission.moves)
        self.motion = submission.motion

    def vote(self, agree):
        self.make(self.motion.carried if agree else self.motion.lost)

    def view(self, seat=None):
        return GAME.view(self.state, seat, history=True)

    @property
    def result(self):
        return self.view()["request"]["result"]

    @property
    def legal(self):
        return [entry["move"] for entry in GAME.legal(self.state, self.state.turn)]

    @property
    def record(self):
        return [kept.as_json() for made in self.moves if (kept := GAME.recorded(made))]
