"""Miranda's Gambit, a game by Tim Bryant: tricks, trades and lines from The Tempest, for four."""

from collections.abc import Iterable, Sequence
from random import Random

from revels.games.contract import Game, Json, Move, Outcome, Submission, TableContext, Wait
from revels.games.gambit import live, rules, telling, turns, undo, views
from revels.games.gambit.cast import SEATS
from revels.games.gambit.moves import AnyMove, GambitHeader, GambitMove, Pass, recorded
from revels.games.gambit.options import GambitAids, Options
from revels.games.gambit.shapes import GambitPrivate, GambitPublic, GambitView
from revels.games.gambit.state import State


class Gambit(Game[State]):
    name = "gambit"
    title = "Miranda’s Gambit"
    characters = SEATS
    seat_range = (1, 4)
    secret = True
    stand_ins = True
    options = Options
    aids = GambitAids
    header = GambitHeader
    move_type = GambitMove
    view_type = GambitView

    def set_up(self, options: Options, seats: Sequence[str], rng: Random) -> GambitHeader:
        return rules.deal(options, rng)

    def begin(self, header: GambitHeader) -> State:
        return rules.begin(header)

    def apply(self, state: State, move: AnyMove) -> State:
        return rules.apply(state, move)

    def seats(self, state: State) -> Sequence[str]:
        return SEATS

    def legal(self, state: State, seat: str) -> list[Json]:
        return rules.legal(state, seat)

    def public(self, state: State) -> GambitPublic:
        return views.public(state)

    def private(self, state: State, seat: str | None) -> GambitPrivate:
        return views.private(state, seat)

    def view(self, state: State, seat: str | None, *, history: bool = False) -> GambitView:
        return views.view(state, seat, history=history)

    def outcome(self, state: State) -> Outcome | None:
        return turns.outcome(state)

    def report(self, state: State) -> Json:
        return {
            "legal": rules.legal(state, state.turn),
            "won": {seat: list(state.won[seat]) for seat in SEATS},
        }

    def tell(self, header: GambitHeader, moves: Sequence[AnyMove]) -> Iterable[str]:
        return telling.tell(header, moves)

    def recorded(self, move: AnyMove) -> Move | None:
        return recorded(move)

    def taken_up(self, state: State, move: AnyMove) -> Move:
        return live.taken_up(state, move)

    def submit(self, state: State, move: AnyMove, context: TableContext) -> Submission:
        return live.submit(state, move, context)

    def cue(self, state: State, move: AnyMove) -> int:
        # One seat moves at a time, so every move sets a new prompt.
        return state.moves

    def waits(self, state: State) -> Sequence[Wait]:
        if state.phase == "over":
            return ()
        return (Wait(state.turn, "line" if state.request else "turn", state.moves),)

    def rewind(self, moves: Sequence[AnyMove], seats: frozenset[str], context: TableContext) -> int:
        return undo.rewind(moves, seats, context)

    def chance(self, state: State, context: TableContext, rng: Random) -> Move | None:
        return live.offer(state, context, rng)

    def time_out(self, state: State, seat: str) -> Move | None:
        """A line or a trade is passed up. A card cannot be, so a bot stands in."""
        return Pass(seat=seat) if seat == state.turn and state.phase not in ("play", "over") else None


GAME = Gambit()
