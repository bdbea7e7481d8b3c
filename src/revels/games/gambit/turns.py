"""Who moves after a trade step, Act III, and the ending (G10 to G13)."""

from revels.games.contract import Outcome
from revels.games.gambit import goals
from revels.games.gambit.cards import counted
from revels.games.gambit.cast import NAME, ROUND, SEATS, Seat, left_of, names
from revels.games.gambit.requests import can_request
from revels.games.gambit.state import State

TRICKS = 12


def end_turn(state: State, seat: Seat) -> State:
    """Moves on from `seat`'s trade step or turn to the next one in which somebody has a choice."""
    if len(state.tricks) < TRICKS:
        return state._replace(phase="play", turn=seat)
    for _ in SEATS:
        state = _next_turn(state, seat)
        seat = state.turn
        if state.phase == "over" or can_request(state, seat):
            return state
        state = state.note("skip", seat, f"{NAME[seat]} has no trade to ask for.")
    if state.winners or _wins_alone(state, seat):
        return _next_turn(state, seat)
    # Nobody can trade, so every turn from here on would be skipped, limit or no limit.
    return _end(state._replace(turns=state.options.act3_turns or state.turns + 1))


def _next_turn(state: State, seat: Seat) -> State:
    if state.act == 3 and not state.winners:
        state = state._replace(turns=state.turns + 1)
    owed = state.last_turns if state.winners else ROUND[seat]
    opening = state.act == 2
    if _wins_alone(state, seat):
        return _end(_crown(state, seat))
    if not state.options.sole_winner:
        state = _check_goals(state)
    limit = state.options.act3_turns
    if state.winners:
        owed = tuple(other for other in owed if other not in state.winners)
        if not owed:
            return _end(state)
        return state._replace(act=3, phase="trade", turn=owed[0], last_turns=owed[1:])
    if limit is not None and state.turns >= limit:
        return _end(state)
    if opening:
        text = "Act III: the tricks are over, and each player in turn may trade."
        if state.options.sole_winner:
            text += " The first to end their own turn on target wins."
        state = state.note("act", None, text)
    return state._replace(act=3, phase="trade", turn=left_of(seat))


def _wins_alone(state: State, seat: Seat) -> bool:
    return state.options.sole_winner and state.act == 3 and goals.is_met(seat, state.won[seat], state.options)


def _crown(state: State, seat: Seat) -> State:
    winners = tuple(other for other in SEATS if other == seat or other in state.winners)
    text = f"{goals.why_won(seat, state.won[seat])} That wins."
    return state._replace(winners=winners).note("goal", seat, text)


def _check_goals(state: State) -> State:
    first = not state.winners
    for seat in SEATS:
        if seat not in state.winners and goals.is_met(seat, state.won[seat], state.options):
            state = _crown(state, seat)
    if first and 0 < len(state.winners) < len(SEATS):
        return state.note("act", None, "Everyone else has one last turn to share the win.")
    return state


def _end(state: State) -> State:
    state = state._replace(phase="over", last_turns=())
    return state.note("end", None, headline(state))


def headline(state: State) -> str:
    if state.winners:
        return f"{names(state.winners)} {'share the win' if len(state.winners) > 1 else 'wins'}."
    if not any(can_request(state, seat) for seat in SEATS):
        return "Nobody wins: no goal is met and no trade is possible."
    if not state.turns:
        return "Nobody wins: no goal was met when the tricks ended."
    return f"Nobody wins: no goal was met in {counted(state.turns, 'turn')} of Act III."


def ending_rule(state: State) -> str:
    """The rule under which a finished game ended. With a sole winner there are no last turns (G12)."""
    if not state.winners:
        return "G13"
    return "G11" if state.options.sole_winner else "G12"


def outcome(state: State) -> Outcome | None:
    if state.phase != "over":
        return None
    whys = [goals.why_won(seat, state.won[seat]) for seat in state.winners]
    return Outcome(state.winners, " ".join(whys) or headline(state))
