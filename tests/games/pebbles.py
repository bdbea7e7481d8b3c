"""A third game, to show what adding one takes: two players take one or two pebbles, and the last wins."""

import asyncio
from typing import Literal, NamedTuple

from revels.bots import Bot
from revels.games.contract import Game, Model, Move, Outcome, Wait
from revels.games.errors import Refusal

SEATS = ("stephano", "trinculo")


class Options(Model):
    pebbles: int = 7


class Header(Model):
    options: Options = Options()


class Take(Move):
    move: Literal["take"]
    pebbles: Literal[1, 2]


class State(NamedTuple):
    left: int
    moves: int = 0


class Pebbles(Game[State, Take, dict, Header]):
    name, title = "pebbles", "Pebbles"
    characters, seat_range = SEATS, (2, 2)
    options, header, move_type, view_type = Options, Header, Take, dict

    def set_up(self, options, seats, rng):
        return Header(options=options)

    def begin(self, header):
        return State(header.options.pebbles)

    def apply(self, state, move):
        if move.as_json() not in self.legal(state, move.seat):
            raise Refusal("P1", "Take your turn, and no more pebbles than there are.")
        return State(state.left - move.pebbles, state.moves + 1)

    def seats(self, state):
        return SEATS

    def legal(self, state, seat):
        most = min(2, state.left) if seat == SEATS[state.moves % 2] else 0
        return [{"seat": seat, "move": "take", "pebbles": n + 1} for n in range(most)]

    def outcome(self, state):
        return None if state.left else Outcome((SEATS[(state.moves - 1) % 2],), "The last pebble is taken.")

    def public(self, state):
        return {"left": state.left}

    def waits(self, state):
        return [Wait(SEATS[state.moves % 2], "turn", state.moves)] if state.left else []


class PebblesWithBots(Pebbles):
    name, seat_range, stand_ins = "pebbles_with_bots", (1, 2), True


class PerfectBot(Bot):
    def choose(self, turn):
        return {"move": "take", "pebbles": turn.view["left"] % 3 or 1}


class SilentBot(PerfectBot):
    async def answer(self, turn, offload):
        await asyncio.Event().wait()


class CheatingBot(Bot):
    def choose(self, turn):
        return {"move": "take", "pebbles": 2}


PERFECT, SILENT, CHEATING = PerfectBot(), SilentBot(), CheatingBot()

if __name__ == "__main__":
    import runpy

    from revels.games.registry import register

    register(Pebbles())
    register(PebblesWithBots(), bot="tests.games.pebbles:PERFECT")
    runpy.run_module("revels", run_name="__main__")
