"""The shape of the story: its plot, the subjects that it avoids, how each act opens, and how it ends."""

from random import Random

from revels.games.contract import TABLE
from revels.games.errors import Refusal
from revels.games.exiles import facts
from revels.games.exiles.bars import Bar, require, unless_playing
from revels.games.exiles.moves import Avoid, SetPlot
from revels.games.exiles.plots import catalog
from revels.games.exiles.plots.model import Ending, Plot
from revels.games.exiles.plots.reading import SLOT, read_plot
from revels.games.exiles.questions import question
from revels.games.exiles.script import in_words, write
from revels.games.exiles.state import ACTS, Note, Opening, State, Story, hero_of
from revels.games.exiles.subjects import SUBJECTS, Subject, mentioned

_OVERRULED = {
    "duke": "The story leaned one way. The isle, the other.\nHe keeps the crown, and wonders what it meant.",
    "amanda": "The story leaned one way. The isle, the other.\nShe has the crown, and all of it to learn.",
}


def plot_named(key: str | None, source: str | None) -> Plot | None:
    """A record holds its plot's file, unless it is from before plots had facts."""
    return read_plot(source) if source else catalog.FIRST_PLOTS.get(key or "")


def source_of(key: str) -> str:
    if key not in catalog.SOURCES:
        raise Refusal(None, f"This server has no plot “{key}”. Choose another.")
    return catalog.SOURCES[key]


def _verse(story: Story, says: str) -> Note:
    """Each slot names the hero who brought that fact or mark about."""
    pieces = SLOT.split(says)
    return tuple(
        piece
        if place % 2 == 0
        else hero_of(story.by[piece])
        if piece in story.by
        else ("A stranger" if pieces[place - 1][-1:] in "\n" else "a stranger")
        for place, piece in enumerate(pieces)
    )


def _joined(verses: list[Note]) -> Note:
    return tuple(piece for verse in verses for piece in ("\n", *verse))[1:]


def _chorus(story: Story, act: int) -> tuple[Story, Note]:
    """Every passage that holds, in order. Each sees what those before it have changed."""
    verses = []
    for passage in story.plot.chorus:
        if passage.act == act and facts.may_say(story, passage, act):
            verses.append(_verse(story, passage.says))
            story = facts.enacted(story, passage)
    return story, _joined(verses)


def open_act(state: State) -> State:
    """Settles the present act's Chorus and question."""
    story, chorus = _chorus(state.story, state.act.number) if state.story else (None, ())
    state = state._replace(story=story and story._replace(stances={}))
    opening = Opening(story and story.plot, chorus, *question(state))
    return state._replace(openings=(*state.openings, opening))


def _with_plot(state: State, key: str | None, plot: Plot | None, *, keeping_chorus: bool) -> State:
    """A plot that comes in late starts from what its Chorus would have told by now."""
    story, openings = facts.beginning(plot, state.moves) if plot else None, state.openings
    for act in range(1, len(openings) + 1):
        story, chorus = _chorus(story, act) if story else (None, ())
    if conflict := state.conflict:
        state = state._replace(conflict=conflict._replace(stake=None, counter=None))
    state = state._replace(plot=key, story=story, plot_settled=True, question=None)
    if not openings or keeping_chorus:
        return state
    opening = openings[-1]._replace(plot=plot, chorus=chorus)
    if any(each and each.questions for each in (plot, openings[-1].plot)):
        opening = Opening(plot, chorus, *question(state._replace(openings=openings[:-1])))
    return state._replace(openings=(*openings[:-1], opening))


def bar_plot(state: State) -> Bar:
    return None if state.phase == "casting" else unless_playing(state)


def set_plot(state: State, move: SetPlot) -> State:
    require(state, bar_plot(state))
    plot = plot_named(move.plot, move.plot_file) if move.plot else None
    if move.plot and not plot:
        raise Refusal(None, "That plot needs its file, under “plot_file”.")
    if plot and not suits(plot, state.avoided):
        raise Refusal(None, "That plot needs a subject which a line or a veil has switched off.")
    note = f"The plot is “{plot.title}”." if plot else "The play goes on without a plot."
    state = _with_plot(state, move.plot, plot, keeping_chorus=state.act.scenes > 0)
    return write(state, move.seat, "book", note)


def suits(plot: Plot, avoided: frozenset[Subject]) -> bool:
    return avoided.isdisjoint(plot.subjects)


def avoid(state: State, move: Avoid) -> State:
    state = state._replace(avoided=frozenset(move.subjects))
    note = "No subject is switched off."
    if move.subjects:
        note = f"The game’s own words will keep clear of {in_words(move.subjects)}."
    if state.story and not suits(state.story.plot, state.avoided):
        state = _with_plot(state, None, None, keeping_chorus=False)
        note = f"{note} The plot is set aside, since it cannot."
    return write(state, move.seat, "book", note)


def table_move(state: State, boundaries: tuple[str, ...], rng: Random) -> Avoid | SetPlot | None:
    """Notes what the lines and veils switch off, and then draws a plot that respects it."""
    if bar_plot(state):
        return None
    if (avoided := mentioned(boundaries)) != state.avoided:
        return Avoid(seat=TABLE, subjects=tuple(each for each in SUBJECTS if each in avoided))
    if not state.plot_settled:
        fit = [key for key, plot in catalog.plots().items() if plot.full and suits(plot, avoided)]
        key = rng.choice(fit) if fit else None
        return SetPlot(seat=TABLE, plot=key, plot_file=key and catalog.SOURCES[key])
    # A plot that was named without its file gains its facts, while no act has passed for them to contradict.
    unfiled = state.story and state.story.plot is catalog.FIRST_PLOTS.get(state.plot or "")
    if unfiled and state.act.number == 1 and (source := catalog.SOURCES.get(state.plot or "")):
        fits = suits(read_plot(source), avoided)
        return SetPlot(seat=TABLE, plot=state.plot, plot_file=source) if fits else None
    return None


def ending(state: State) -> Ending | None:
    """The one that the facts lead to. It supposes the crisis, so a play that ends before Act V has none."""
    story = state.story
    if not story or not story.plot.facts or state.act.number < ACTS:
        return None
    return next((each for each in story.plot.endings if facts.holds(story, each)), None)


def crowned_ending(state: State) -> Ending | None:
    """If the table has crowned the other ruler, only an ending without conditions can still be true."""
    if not (state.story and state.ruler and state.act.number == ACTS):
        return None
    plain = [each for each in state.story.plot.endings if not (each.when or each.after or each.unless)]
    return next((each for each in (ending(state), *plain) if each and each.ruler == state.ruler), None)


def last_words(state: State) -> tuple[Note, Note]:
    """The ruler's speech, and then the Chorus's."""
    story, chosen = state.story, crowned_ending(state)
    if not (story and state.ruler and state.act.number == ACTS):
        return (), ()
    codas = [coda.says for coda in story.plot.codas if facts.holds(story, coda)]
    verses = [*codas, chosen.says if chosen else _OVERRULED[state.ruler]]
    speech = _verse(story, chosen.speech) if chosen and chosen.speech else ()
    return speech, _joined([_verse(story, says) for says in verses])
