"""The question that opens each act, made from the plot's facts, the heroes' sheets and the act before.

The choice never depends on a player's words, so striking them cannot change it.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from revels.games.exiles.heroes import FEWEST
from revels.games.exiles.plots.catalog import load
from revels.games.exiles.plots.reading import SLOT
from revels.games.exiles.script import has_bots, made_by_bot
from revels.games.exiles.state import Note, Ref, State, hero_of

PROMPTS = load("prompts")
_AFTER_PAYING = ("betrayed", "exposed", "fallen")


class Topic(NamedTuple):
    kind: str
    """A key of `questions` in prompts.toml."""
    seat: str
    refs: dict[str, Ref]


def sheet_refs(seat: str) -> dict[str, Ref]:
    refs = hero_of(seat), Ref("loyalty", seat), Ref("legacy", seat), Ref("token", seat), Ref("exile", seat)
    return {ref.what: ref for ref in refs}


def filled(template: str, refs: dict[str, Ref]) -> Note:
    return tuple(refs[piece] if n % 2 else piece for n, piece in enumerate(SLOT.split(template)) if piece)


def _events(state: State) -> Iterator[Topic]:
    """Of the act just ended, the weightiest first."""
    since = state.previous_act_since
    heroes = [(seat, state.heroes[seat]) for seat in state.seats if state.in_play(seat)]
    for seat, hero in heroes:
        if hero.dead and hero.changed_at > since:
            yield Topic("dead", seat, {})
    for seat, hero in heroes:
        if not hero.dead and hero.losses and hero.losses[-1].price > since:
            yield Topic(_AFTER_PAYING[hero.paid - 1], seat, {})
    for seat, hero in heroes:
        if not hero.dead and hero.redeemed_by and hero.changed_at > since:
            yield Topic("redeemed", seat, {"other": hero_of(hero.redeemed_by)})
    for oath in reversed(state.oaths.before(len(state.oaths), 2)):
        if oath.line > since and oath.seat in state.living():
            yield Topic(
                "forsworn" if oath.found else "sworn", oath.seat, {"oath": Ref("line", number=oath.line)}
            )
    if (defeat := state.last_defeat) and defeat.line > since and defeat.seat in state.living():
        yield Topic("beaten", defeat.seat, {"other": defeat.winner, "want": Ref("want", number=defeat.line)})


def seed(state: State) -> str:
    """Differs from play to play, and is fixed throughout an act."""
    ranked = [(hero.blade, hero.policy) for hero in state.heroes.values()][:FEWEST]
    return f"{ranked} {state.act.since}"


def question(state: State) -> tuple[str, Note]:
    """The hero whom the present act's question is about, and the question. Heroes take turns."""
    act, asked = state.act.number, [opening.seat for opening in state.openings]
    rng = Random(seed(state))
    seats = state.present_heroes() or state.living() or list(state.heroes)
    sheets = [Topic("sheet", seat, {}) for seat in rng.sample(seats, len(seats))]
    events = [topic for topic in _events(state) if topic.seat not in state.away] if act > 1 else []
    # A price or a death is always worth asking about. Otherwise, whoever has been asked least comes first.
    grave = ("dead", *_AFTER_PAYING)
    topic = min([*events, *sheets], key=lambda each: (each.kind not in grave, asked.count(each.seat)))
    templates = PROMPTS["questions"][topic.kind]
    template = rng.choice(templates[act - 1]) if topic.kind == "sheet" else templates[act - 2]
    asking = filled(template, sheet_refs(topic.seat) | topic.refs)
    story = state.story
    for own in story.plot.questions if story else ():
        if story and own.act == act and own.holds(story.facts, story.marks):
            # The plot's choices are the people's to make, and bots would not take up a second question.
            people = [each.seat for each in (topic, *sheets) if not made_by_bot(state, each.seat)]
            seat = next(iter(people), topic.seat)
            also = topic.kind in grave and not has_bots(state)
            return seat, (*filled(own.says, sheet_refs(seat)), *((" ", *asking) if also else ()))
    return topic.seat, asking
