"""A bar is the reason why a move cannot be made now.

Each rule states its bars once, as functions that return one or None. Applying a move raises the
bar, the list of legal moves asks the same function, and the view shows its sentence beforehand.
"""

from revels.games.errors import Refusal
from revels.games.exiles.script import name_of
from revels.games.exiles.state import State, numeral

Bar = Refusal | None


class Waivable(Refusal):
    """A bar that the table may lift for one move. It is reported only when no other stands."""


def allows(state: State, bar: Bar) -> bool:
    return bar is None or (isinstance(bar, Waivable) and bar.rule in state.act.waivers)


def require(state: State, bar: Bar) -> State:
    """Raises `bar` if there is one, unless a waiver lifts it. Returns the state with that waiver spent."""
    if bar is None:
        return state
    if not allows(state, bar):
        raise bar
    return state._replace(act=state.act._replace(waivers=state.act.waivers - {bar.rule}))


def unless_playing(state: State) -> Bar:
    match state.phase:
        case "casting":
            return Refusal("X4", "Act I begins when every player has a hero and every hero has an Exile.")
        case "crowning":
            return Refusal("X24", "The last scene has been played: the table must now name the ruler.")
        case "over":
            return Refusal("X24", "The play is over.")
    return None


def unless_in_scene(state: State) -> Bar:
    return unless_playing(state) or (None if state.scene else Refusal("X5", "No scene is open."))


def unless_on_stage(state: State, seat: str, rule: str = "X7") -> Bar:
    return unless_playing(state) or (None if seat in state.stage else Refusal(rule, "You are not on stage."))


def unless_alive(state: State, seat: str, rule: str) -> Bar:
    """The seat needs a living hero who has come into the story."""
    hero = state.heroes.get(seat)
    if hero is None:
        return Refusal(rule, "That takes a hero, and this seat has none.")
    if hero.dead:
        return Refusal("X18", f"{name_of(state, seat)} is dead. You play on as other characters.")
    if hero.exile is None:
        return Refusal("X4", f"{name_of(state, seat)} has no Exile yet.")
    if not state.in_play(seat):
        return Refusal(rule, f"{name_of(state, seat)} comes ashore in Act {numeral(state.late[seat])}.")
    return None
