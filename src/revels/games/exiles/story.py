"""The shape of the story: its plot, the subjects that it avoids, and how each act opens."""

from random import Random

from revels.games.contract import TABLE
from revels.games.errors import Refusal
from revels.games.exiles.bars import Bar, require, unless_playing
from revels.games.exiles.moves import Avoid, SetPlot
from revels.games.exiles.plots import PLOTS
from revels.games.exiles.questions import question
from revels.games.exiles.script import in_words, write
from revels.games.exiles.state import Opening, State
from revels.games.exiles.subjects import SUBJECTS, Subject, mentioned


def open_act(state: State) -> State:
    """Settles the present act's plot and question."""
    return state._replace(openings=(*state.openings, Opening(state.plot, *question(state))))


def _with_plot(state: State, plot: str | None) -> State:
    openings = state.openings
    if openings:
        openings = (*openings[:-1], openings[-1]._replace(plot=plot))
    return state._replace(plot=plot, plot_settled=True, openings=openings)


def bar_plot(state: State) -> Bar:
    return None if state.phase == "casting" else unless_playing(state)


def set_plot(state: State, move: SetPlot) -> State:
    require(state, bar_plot(state))
    if move.plot and not suits(move.plot, state.avoided):
        raise Refusal(None, "That plot needs a subject which a line or a veil has switched off.")
    note = f"The plot is “{PLOTS[move.plot].title}”." if move.plot else "The play goes on without a plot."
    return write(_with_plot(state, move.plot), move.seat, "book", note)


def suits(plot: str, avoided: frozenset[Subject]) -> bool:
    return avoided.isdisjoint(PLOTS[plot].subjects)


def avoid(state: State, move: Avoid) -> State:
    state = state._replace(avoided=frozenset(move.subjects))
    note = "No subject is switched off."
    if move.subjects:
        note = f"The game’s own words will keep clear of {in_words(move.subjects)}."
    if state.plot and not suits(state.plot, state.avoided):
        state, note = _with_plot(state, None), f"{note} The plot is set aside, since it cannot."
    return write(state, move.seat, "book", note)


def table_move(state: State, boundaries: tuple[str, ...], rng: Random) -> Avoid | SetPlot | None:
    """Notes what the lines and veils switch off, and then draws a plot that respects it."""
    if bar_plot(state):
        return None
    if (avoided := mentioned(boundaries)) != state.avoided:
        return Avoid(seat=TABLE, subjects=tuple(each for each in SUBJECTS if each in avoided))
    if not state.plot_settled:
        return SetPlot(seat=TABLE, plot=rng.choice([key for key in PLOTS if suits(key, avoided)]))
    return None
