"""A puzzle's positions as its page draws them: the solver's view, with the other hands laid open."""

from typing_extensions import TypedDict

from revels.games.contract import Json
from revels.games.gambit import GAME
from revels.games.gambit.cast import Seat
from revels.games.gambit.shapes import GambitView
from revels.games.gambit.state import State
from revels.puzzles.solver import has_ended


class PuzzleFrame(TypedDict):
    view: GambitView
    legal: list[Json]
    hands: dict[Seat, list[str]]


def frame(state: State, seat: Seat) -> PuzzleFrame:
    if has_ended(state):
        # The game would go on into Act III, but the puzzle stops at the first look.
        events = tuple(event for event in state.events if event.kind not in ("act", "skip", "end"))
        state = state._replace(phase="over", act=2, last_turns=(), events=events)
    view = GAME.view(state, seat)
    # The warning guesses at unseen cards, and here there are none.
    view["ending"] = view["warning"] = None
    hands = {other: list(hand) for other, hand in state.hands.items()}
    return {"view": view, "legal": GAME.legal(state, seat), "hands": hands}
