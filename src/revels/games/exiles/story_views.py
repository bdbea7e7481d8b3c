"""The story as one seat may know it: the plot so far, what is true, and what can be said or fought for."""

from revels.games.exiles import facts, reckoning, story
from revels.games.exiles.conflicts import bar_dispute
from revels.games.exiles.dialogue import awaited_reply
from revels.games.exiles.plots.catalog import CRISIS_ACT, SECRET_ACT, TURN_ACT
from revels.games.exiles.plots.model import Answer, Plot, Stake
from revels.games.exiles.script import name_of, quotation, quotes, render
from revels.games.exiles.shapes import (
    EndingView,
    FactOffer,
    PlotEntry,
    PlotView,
    Remembered,
    ReplyView,
    StakeView,
    StoryView,
)
from revels.games.exiles.state import Ref, State
from revels.games.exiles.subjects import SUBJECTS

_OWN_WINS = 3


def plot_entry(key: str, plot: Plot) -> PlotEntry:
    return {"key": key, "title": plot.title, "premise": plot.premise, "subjects": list(plot.subjects)}


def _plot(key: str, plot: Plot, act: int) -> PlotView:
    return {
        **plot_entry(key, plot),
        "secret": plot.secret if act >= SECRET_ACT else None,
        "turn": plot.turn if act >= TURN_ACT else None,
        "crisis": plot.crisis if act >= CRISIS_ACT else None,
    }


def _news(plot: Plot | None, act: int) -> str | None:
    if plot is None:
        return None
    return {1: plot.premise, SECRET_ACT: plot.secret, TURN_ACT: plot.turn, CRISIS_ACT: plot.crisis}.get(act)


def _remembered(state: State) -> list[Remembered]:
    found: list[Remembered] = []
    for conflict, _ in reckoning.recent(state):
        if conflict.winner == conflict.challenger and reckoning.in_own_words(state, conflict):
            want, seat = Ref("want", number=conflict.line), conflict.challenger
            text = f"{name_of(state, seat)} fought for {quotation(state, want)}, and won."
            found.append({"text": text, "quotes": quotes(state, (want,)), "seat": seat})
    found = found[-_OWN_WINS:]
    told = state.story
    for name, lie in told.plot.named.items() if told else ():
        if told and isinstance(lie, Answer) and lie.found and {name, lie.about} <= told.marks:
            text = f"Found out as a lie: “{' '.join(lie.says.replace('{you}', 'friend').split())}”"
            found.append({"text": text, "quotes": [], "seat": None})
    return found


def _ending(state: State) -> EndingView | None:
    """Before the crown is given, only the ruler whom the facts favour."""
    if state.phase == "crowning" and (favoured := story.ending(state)):
        return {"ruler": favoured.ruler, "title": None, "speech": None}
    if story.ending(state) and (chosen := story.crowned_ending(state)):
        speech = render(state, story.last_words(state)[0])
        return {"ruler": chosen.ruler, "title": chosen.title, "speech": speech or None}
    return None


def story_view(state: State, seat: str | None) -> StoryView:
    told = state.story
    return {
        "plot": _plot(state.plot, told.plot, state.act.number) if state.plot and told else None,
        "facts": [
            {"id": fact, "value": told.facts[fact], "text": facts.sentence(told, fact)}
            for fact in facts.known(state, seat)
            if told
        ],
        "remembered": _remembered(state),
        "openings": [
            {
                "act": act,
                "chorus": render(state, opening.chorus) or None,
                "news": _news(opening.plot, act),
                "question": render(state, opening.question),
                "quotes": quotes(state, opening.question),
            }
            for act, opening in enumerate(state.openings, 1)
        ],
        "ending": _ending(state),
        "last_words": render(state, story.last_words(state)[1]) or None,
        "avoided": [subject for subject in SUBJECTS if subject in state.avoided],
    }


def replies(state: State, seat: str | None) -> list[ReplyView]:
    question = awaited_reply(state, seat)
    return [{"id": reply.id, "text": reply.text} for reply in question.replies] if question else []


def stake_view(stake: Stake) -> StakeView:
    return {"id": stake.id, "text": stake.text, "fact": stake.fact, "value": stake.value}


def stakes(state: State, seat: str | None) -> list[StakeView]:
    if seat is None or bar_dispute(state, seat):
        return []
    return [stake_view(stake) for stake in facts.open_stakes(state.story, state.act.number)]


def fact_offers(state: State, seat: str) -> list[FactOffer]:
    """A value is listed from the act in which the plot could bring it about, so that none spoils it."""
    if not (told := state.story):
        return []
    known, plot = facts.known(state, seat), told.plot
    return [
        {
            "id": name,
            "ask": fact.ask,
            "values": [
                {"value": value, "text": text}
                for value, text in fact.values.items()
                if name in known
                and plot.first_acts.get((name, value), 1) <= state.act.number
                and (value != told.facts[name] or not facts.is_public(told, name))
            ],
        }
        for name, fact in plot.facts.items()
    ]
