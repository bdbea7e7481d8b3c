"""Speeches that do something: a bot's question, a reply to it, and a question about a fact."""

from revels.games.errors import Refusal
from revels.games.exiles import facts
from revels.games.exiles.bars import require, unless_in_scene
from revels.games.exiles.moves import Done, Speak
from revels.games.exiles.plots.model import Passage, Stake
from revels.games.exiles.scenes import bar_speak
from revels.games.exiles.script import line_at, write
from revels.games.exiles.state import Question, State, Story

MOST_EVASIONS = 2
"""A question lapses once its hearer has spoken this often without replying."""


def awaited_reply(state: State, seat: str | None) -> Question | None:
    question = state.question
    return question if question and question.hearer == seat else None


def still_open(state: State, after: Story) -> Question | None:
    """A question lapses if the story, in becoming `after`, rules out its speech or one of its replies."""
    question, before, act = state.question, state.story, state.act.number
    if not (question and before):
        return question
    names = line_at(state, question.line).passage, *(reply.id for reply in question.replies)
    parts = [part for name in names if isinstance(part := before.plot.named.get(name or ""), Passage)]
    lapsed = any(facts.may_say(before, each, act) and not facts.may_say(after, each, act) for each in parts)
    return None if lapsed else question


def _with_effects(state: State, name: str, seat: str) -> State:
    """Those of the plot's passage of this name. A bot's own stock has none."""
    story = state.story
    part = story.plot.named.get(name) if story else None
    if story and isinstance(part, Stake):
        by = {**story.by, name: seat} if state.plays_hero(seat) else story.by
        story = story._replace(stances={**story.stances, seat: name}, by=by)
    elif story and isinstance(part, Passage):
        if not facts.may_say(story, part, state.act.number):
            raise Refusal(None, "That cannot be said as things stand.")
        story = facts.enacted(story, part, seat if state.plays_hero(seat) else None)
        state = state._replace(question=still_open(state, story))
    return state._replace(story=story)


def _reply(state: State, move: Speak, name: str) -> tuple[State, str]:
    question = awaited_reply(state, move.seat)
    offered = next((each for each in question.replies if each.id == name), None) if question else None
    if offered is None or move.about:
        raise Refusal(None, "That is not one of the replies that you can give now.")
    state = _with_effects(state._replace(question=None), name, move.seat)
    story = state.story and state.story._replace(marks=state.story.marks | {name})
    return state._replace(story=story), offered.text


def _inquiry(state: State, fact: str, to: str | None) -> str:
    if not state.story or fact not in state.story.plot.facts:
        raise Refusal(None, "This table’s plot has no such fact to ask about.")
    about = state.story.plot.facts[fact]
    hearer = facts.character(state, state.stage[to].part) if to else None
    return about.ask_of.get(hearer or "", about.ask)


def speak(state: State, move: Speak) -> State:
    question, before = awaited_reply(state, move.seat), state.story
    to = question.asker if question and move.reply else move.to
    state, given = require(state, bar_speak(state, move.seat, to)), ""
    if move.reply:
        state, given = _reply(state, move, move.reply)
    elif move.about:
        given = _inquiry(state, move.about, to)
    elif question:
        evaded = question._replace(evasions=question.evasions + 1)
        state = state._replace(question=evaded if evaded.evasions < MOST_EVASIONS else None)
    if move.passage:
        state = _with_effects(state, move.passage, move.seat)
    if move.replies:
        if to is None:
            raise Refusal(None, "A question with replies is put to one character.")
        state = state._replace(question=Question(state.moves, move.seat, to, move.replies))
    return write(
        state,
        move.seat,
        "speech",
        text=move.text or given,
        speaker=state.stage[move.seat].part,
        to=None if to is None else state.stage[to].part,
        tack=move.tack,
        reply=move.reply,
        asked=move.about,
        given="" if move.text else given,
        news=facts.news(before, state.story) if before and state.story else (),
    )


def done(state: State, move: Done) -> State:
    require(state, unless_in_scene(state))
    assert state.scene
    return state._replace(scene=state.scene._replace(done=True), question=None)
