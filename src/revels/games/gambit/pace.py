"""How long bots take over their moves, and going straight to the ending."""

from revels.games.contract import TableContext
from revels.games.errors import Refusal
from revels.games.gambit import goals, tricks
from revels.games.gambit.cards import RANKS
from revels.games.gambit.cast import NAME, SEATS, Seat
from revels.games.gambit.moves import AnyMove, Finish, Pass, PlayCard
from revels.games.gambit.options import GambitAids
from revels.games.gambit.state import State
from revels.games.gambit.turns import TRICKS

BEAT, STEADY_BEATS, QUICKENING = 0.45, 6, 0.75
"""For a lone player, moves go by at a steady beat, and then ever faster until there is something to do.

However many there are, they add up to under BEAT * (STEADY_BEATS + QUICKENING / (1 - QUICKENING)), or 4.05.
That leaves time for the screen to show a trick that the player takes.
"""
READING = 2.5
GUESSING = 5.5
"""Where several people guess along. Play does not wait for them, so the bot thinks as a person would."""


def dwell(state: State, context: TableContext[GambitAids]) -> float:
    resting, request = dict(state.resting), state.request
    playing = [seat for seat in SEATS if seat not in resting and seat not in context.bots]
    if not playing:
        return 0
    guessing = context.aids.guessing and state.options.recitation == "prompted"
    if guessing and request and request.guessers:
        return GUESSING
    if context.people == 1:
        # A line that is guessed at stays on the screen until it is put away, so it needs no time to be read.
        reading = not guessing and (state.phase == "answer" or _follows_a_line(state))
        return READING if reading else beat(state, playing[0])
    if request:
        return BEAT if guessing else READING
    return READING if _follows_a_line(state) else 1


def beat(state: State, seat: Seat) -> float:
    """The pause before the next move, if `seat` plays alone. A trick just taken lies for two beats."""
    idle = _beats(state) - state.busy_at[SEATS.index(seat)]
    pause = _length(idle)
    if not state.trick and _last_act(state) == "play":
        pause += _length(idle - 1)
    return pause


def busy_at(state: State, move: AnyMove) -> tuple[int, ...]:
    """`State.busy_at` after a move. A line gives everyone something to do, and a forced card nobody."""
    now, busy = _beats(state) + 1, state.busy_at
    if state.phase == "answer" and state.request and not state.request.guesses:
        return (now,) * len(SEATS)
    if move.seat not in SEATS or (move.move == "play" and state.tricks and len(tricks.playable(state)) == 1):
        return busy
    index = SEATS.index(move.seat)
    return (*busy[:index], now, *busy[index + 1 :])


def _beats(state: State) -> int:
    return state.moves + len(state.tricks)


def _length(idle: int) -> float:
    return BEAT * QUICKENING ** max(0, idle + 1 - STEADY_BEATS)


def _last_act(state: State) -> str | None:
    acts = ("play", "pass", "request", "trade", "no_trade")
    return next((event.kind for event in reversed(state.events) if event.kind in acts), None)


def _follows_a_line(state: State) -> bool:
    return state.options.recitation != "off" and _last_act(state) in ("trade", "no_trade")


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
