"""How long bots take over their moves, and going straight to the ending."""

from revels.games.contract import TableContext
from revels.games.errors import Refusal
from revels.games.gambit import goals, tricks
from revels.games.gambit.cards import RANKS
from revels.games.gambit.cast import NAME, SEATS, Seat
from revels.games.gambit.moves import Finish, Pass, PlayCard
from revels.games.gambit.options import GambitAids
from revels.games.gambit.state import State
from revels.games.gambit.turns import TRICKS

BRISK = 0.55
"""For a lone player, who may have seven bots' moves between two of their own."""
READING = 2.5
GUESSING = 5.5
"""Where several people guess along. Play does not wait for them, so the bot thinks as a person would."""


def dwell(state: State, context: TableContext[GambitAids]) -> float:
    resting, request = dict(state.resting), state.request
    if all(seat in resting or seat in context.bots for seat in SEATS):
        return 0
    alone = context.people == 1
    usual = BRISK if alone and (state.phase != "play" or state.trick) else 1
    if not context.aids.guessing or state.options.recitation != "prompted":
        return READING if request or _follows_a_line(state) else usual
    # The line stays on the screen until it has been guessed at, so it needs no time to be read.
    if request and request.guessers:
        return GUESSING
    if request:
        return BRISK
    return READING if not alone and _follows_a_line(state) else usual


def _follows_a_line(state: State) -> bool:
    acts = [event.kind for event in state.events if event.kind in ("play", "pass", "trade", "no_trade")]
    return state.options.recitation != "off" and acts[-1:] in (["trade"], ["no_trade"])


def is_settled(state: State, seat: Seat) -> bool:
    """Whether a seat has won, or can no longer win whatever anyone does."""
    if seat in state.winners:
        return True
    won, options, tricks_left = state.won[seat], state.options, TRICKS - len(state.tricks)
    trades = goals.distance(seat, won, options)
    if trades is None:
        return goals.standing(None, len(won), options, tricks_left=tricks_left) == goals.OUT_OF_REACH
    turns = trades / options.most_pairs
    if state.winners:
        return turns > 1 + len(state.last_turns)
    limit = options.act3_turns
    return state.act == 3 and limit is not None and turns > limit - state.turns + len(SEATS) - 1


def check_finish(state: State, context: TableContext[GambitAids]) -> None:
    for seat in SEATS:
        if seat not in context.bots and not is_settled(state, seat):
            raise Refusal("G11", f"{NAME[seat]} can still win, so the game must be played out.")


def finish(state: State, move: Finish) -> State:
    seats = [seat for seat in SEATS if seat == move.seat and seat not in dict(state.resting)]
    return state._replace(resting=(*state.resting, *((seat, len(state.requests)) for seat in seats)))


def resting_move(state: State) -> PlayCard | Pass | None:
    """For a seat that has gone on to the ending: its lowest card, and no trade or answer."""
    if state.phase == "over" or state.turn not in dict(state.resting):
        return None
    if state.phase != "play":
        return Pass(seat=state.turn)
    return PlayCard(seat=state.turn, card=min(tricks.playable(state), key=lambda card: RANKS.index(card[0])))
