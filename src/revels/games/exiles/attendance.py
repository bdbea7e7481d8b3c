"""Waivers, absent players and late ones."""

from revels.games.errors import Refusal
from revels.games.exiles.bars import Bar, require, unless_playing
from revels.games.exiles.conflicts import withdrawn
from revels.games.exiles.heroes import check_seats
from revels.games.exiles.moves import Attendance, SceneRule, Waive
from revels.games.exiles.scenes import offstage
from revels.games.exiles.script import write
from revels.games.exiles.state import State, hero_of

WAIVERS: dict[SceneRule, str] = {
    "X5": "the same hero open two acts running",
    "X6": "the scene close without a second hero",
    "X7": "another character enter before two heroes have met",
    "X8": "a character who is not a hero speak to someone who is not a hero",
    "X9": "the act end without all that it needs",
}


def bar_waive(state: State, rule: SceneRule) -> Bar:
    if rule in state.act.waivers:
        return Refusal(rule, "The table has waived that rule already, and the waiver is still unused.")
    return unless_playing(state)


def waive(state: State, move: Waive) -> State:
    require(state, bar_waive(state, move.rule))
    state = state._replace(act=state.act._replace(waivers=state.act.waivers | {move.rule}))
    return write(state, move.seat, "book", f"This once, the table lets {WAIVERS[move.rule]} ({move.rule}).")


def _latecomer(state: State, seat: str) -> State:
    """A player who arrives without a hero, once the play has begun, has one from the next act."""
    if not state.begun or seat in state.heroes or seat in state.late:
        return state
    return state._replace(late={**state.late, seat: state.act.number + 1})


def attend(state: State, move: Attendance) -> State:
    seat, part = move.player, hero_of(move.player)
    if move.move == "join":
        if state.phase == "over":
            require(state, unless_playing(state))
        check_seats((*state.seats, seat))
        state = _latecomer(state._replace(seats=(*state.seats, seat)), seat)
        return write(state, move.seat, "book", "A new player joins the company.")
    if seat not in state.seats:
        raise Refusal("X1", f"There is no seat “{seat}”.")
    if move.move == "back":
        if seat not in state.away:
            raise Refusal(None, "That player is not away.")
        state = _latecomer(state._replace(away=state.away - {seat}), seat)
        return write(state, move.seat, "book", "The player of ", part, " is back.")
    if seat in state.away:
        raise Refusal(None, "That player is away already.")
    state = state._replace(away=state.away | {seat})
    if seat not in state.stage:
        return write(state, move.seat, "book", "The player of ", part, " is away.")
    state, quarrel = withdrawn(state, seat)
    state = write(state, move.seat, "direction", state.stage[seat].part, f" is called away.{quarrel}")
    return offstage(state, seat)
