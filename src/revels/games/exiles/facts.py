"""What is true in a plot, and how stakes, replies, the Chorus and votes change it. No rule reads a fact."""

from revels.games.errors import Refusal
from revels.games.exiles.bars import require, unless_playing
from revels.games.exiles.moves import SetFact
from revels.games.exiles.plots.model import SIDES, Conditional, Passage, Plot, Stake
from revels.games.exiles.script import write
from revels.games.exiles.state import ACTS, AMANDA, Conflict, Ref, State, Story


def beginning(plot: Plot, since: int = 0) -> Story:
    return Story(plot, since, {name: fact.start for name, fact in plot.facts.items()})


def holds(story: Story, part: Conditional) -> bool:
    return part.holds(story.facts, story.marks)


def is_public(story: Story, fact: str) -> bool:
    return fact in story.marks or not story.plot.facts[fact].secret


def sentence(story: Story, fact: str) -> str:
    return story.plot.facts[fact].values[story.facts[fact]]


def character(state: State, part: Ref) -> str | None:
    """The plot's name for an NPC, if it has one."""
    if part.what != "npc":
        return None
    if part.number <= AMANDA:
        return SIDES[part.number]
    name = state.cast[part.number].name.casefold()
    islanders = state.story.plot.islanders if state.story else {}
    return next((key for key, known_as in islanders.items() if known_as.casefold() == name), None)


def known(state: State, seat: str | None) -> list[str]:
    """The facts that everyone has been told, and the secrets of the character whom the seat plays now."""
    if not (story := state.story):
        return []
    who = character(state, state.stage[seat].part) if seat and seat in state.stage else None
    return [name for name, fact in story.plot.facts.items() if is_public(story, name) or who in fact.knows]


def is_settled(story: Story, fact: str, act: int) -> bool:
    return story.settled.get(fact, 0) >= act


def _credited(story: Story, names: list[str], seat: str | None) -> Story:
    by = {name: hero for name, hero in story.by.items() if name not in names}
    return story._replace(by=by | dict.fromkeys(names, seat) if seat else by)


def enacted(story: Story, passage: Passage, seat: str | None = None) -> Story:
    """After a passage has been said, by the hero of `seat` if by any."""
    name = story.plot.name_of(passage)
    story = story._replace(facts={**story.facts, **passage.sets}, marks=story.marks | {name, *passage.tells})
    return _credited(story, [name, *passage.sets], seat)


def may_say(story: Story, passage: Passage, act: int) -> bool:
    """Its conditions hold, and it would change nothing that has been settled."""
    changed = (fact for fact, value in passage.sets.items() if story.facts[fact] != value)
    return holds(story, passage) and not any(is_settled(story, fact, act) for fact in changed)


def news(before: Story, after: Story) -> tuple[str, ...]:
    """The sentences that everyone knows now, and did not before."""
    return tuple(
        sentence(after, fact)
        for fact in after.facts
        if is_public(after, fact)
        and not (is_public(before, fact) and before.facts[fact] == after.facts[fact])
    )


def open_stakes(story: Story | None, act: int) -> list[Stake]:
    """Those that would change a fact which everyone knows, and which is not settled."""
    return [
        stake
        for stake in (story.plot.stakes if story else ())
        if story
        and act in stake.act
        and holds(story, stake)
        and is_public(story, stake.fact)
        and story.facts[stake.fact] != stake.value
        and not is_settled(story, stake.fact, act)
    ]


def stake_named(state: State, name: str) -> Stake:
    stake = next((each for each in open_stakes(state.story, state.act.number) if each.id == name), None)
    if stake is None:
        raise Refusal("X10", "That is not among the stakes now. Choose another, or say what you want.")
    return stake


def counter_stakes(state: State, conflict: Conflict) -> list[Stake]:
    """What the defender could fight for instead. The one that they have spoken for, if any, comes first."""
    if not (state.story and (stake := conflict.stake)):
        return []
    stakes = open_stakes(state.story, state.act.number)
    stance = state.story.stances.get(conflict.defender)
    rivals = [each for each in stakes if each.fact == stake.fact and each.value != stake.value]
    return sorted(rivals, key=lambda each: each.id != stance)


def counter_stake(state: State, conflict: Conflict, name: str | None = None) -> Stake | None:
    """The one named, which may be the challenger's own, or else the one that the defender has spoken for."""
    if conflict.stake and name == conflict.stake.id:
        return conflict.stake
    wanted = name or (state.story and state.story.stances.get(conflict.defender))
    stake = next((each for each in counter_stakes(state, conflict) if each.id == wanted), None)
    if name and stake is None:
        raise Refusal("X11", "That is not a stake that can be set against this challenge.")
    return stake


def won(state: State, conflict: Conflict) -> State:
    """The winner's stake becomes true. The fact is settled for the act, or for good if a price bought it."""
    if not (state.story and conflict.stake):
        return state
    story, fact, gained = state.story, conflict.stake.fact, conflict.gained
    until = ACTS if conflict.paid else state.act.number
    story = story._replace(settled={**story.settled, fact: until})
    if gained:
        hero = conflict.winner if state.plays_hero(conflict.winner or "") else None
        story = _credited(story._replace(facts={**story.facts, **gained.sets}), [fact], hero)
    return state._replace(story=story)


def voted_sentence(state: State, move: SetFact) -> str:
    fact = state.story.plot.facts.get(move.fact) if state.story else None
    if fact is None or move.value not in fact.values:
        raise Refusal(None, "This table’s plot has no such fact, or the fact no such value.")
    return fact.values[move.value]


def set_fact(state: State, move: SetFact) -> State:
    if state.phase != "crowning":
        require(state, unless_playing(state))
    words, story = voted_sentence(state, move), state.story
    assert story
    if state.conflict and state.conflict.stake and state.conflict.stake.fact == move.fact:
        raise Refusal("X10", "That is being fought over. Let the conflict finish first.")
    story = _credited(story, [move.fact], None)._replace(
        facts={**story.facts, move.fact: move.value},
        marks=story.marks | {move.fact},
        settled={**story.settled, move.fact: max(state.act.number, story.settled.get(move.fact, 0))},
    )
    return write(
        state._replace(story=story, question=None), move.seat, "direction", f"So it falls out: {words}"
    )
