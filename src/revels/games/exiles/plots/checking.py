"""Finds what is wrong with a plot that can be read: dead passages, idle facts, and states with no words.

Conditions are handled as *regions*, which give some facts and marks the values that they may have. So the
check never lists whole states, of which a plot has millions.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from revels.games.exiles.plots import model as m
from revels.games.exiles.plots.reading import Fault, Finding, PlotError, located, read_plot
from revels.games.exiles.subjects import mentioned

Region = Mapping[str, frozenset[str]]
_MADE, _UNMADE = frozenset({"made"}), frozenset({"unmade"})
_CURTAIN = 6


class _Step(NamedTuple):
    """Something that may happen, and the values that it leaves."""

    needs: Region
    leaves: Mapping[str, str]


def _mark(name: str) -> str:
    return f"+{name}"


def _both(one: Region, other: Region) -> Region | None:
    joint = {**one, **{name: values & one.get(name, values) for name, values in other.items()}}
    return joint if all(joint.values()) else None


def _region(*parts: m.Conditional) -> Region | None:
    """Where all of these hold."""
    region: Region | None = {}
    for part in parts:
        limits = [{fact: frozenset(values)} for fact, values in part.when.items()]
        limits += [{_mark(name): _MADE} for name in part.after]
        for limit in [*limits, *({_mark(name): _UNMADE} for name in part.unless)]:
            region = None if region is None else _both(region, limit)
    return region


def _before(goal: Region, step: _Step) -> Region | None:
    """Where the step leads into the goal."""
    if any(value not in goal[name] for name, value in step.leaves.items() if name in goal):
        return None
    return _both({name: values for name, values in goal.items() if name not in step.leaves}, step.needs)


class _Story:
    """What can come to be true, if the table sets no fact by vote."""

    def __init__(self, plot: m.Plot) -> None:
        self.plot = plot
        self.read = {name for _, part, _ in plot.parts() for name in _region(part) or {}}
        self.needs: dict[m.Path, Region | None] = {}
        self.steps: dict[int, list[_Step]] = {act: [] for act in range(1, _CURTAIN + 1)}
        self.chorus: dict[int, list[_Step]] = {act: [] for act in self.steps}
        parts = {path: part for path, part, _ in plot.parts()}
        for path, part, acts in plot.parts():
            # A reply needs its speech, and a speech its scene.
            needs = self.needs[path] = _region(*(parts[path[:end]] for end in range(2, len(path) + 1, 2)))
            if needs is not None and isinstance(part, m.Passage | m.Stake):
                marks = (plot.name_of(part), *getattr(part, "tells", ()))
                made = {_mark(name): "made" for name in marks if _mark(name) in self.read}
                # A stake is marked by speaking for it, whether or not it is then won.
                effects = [part.sets, made] if isinstance(part, m.Stake) else [part.sets | made]
                for act in acts:
                    steps = self.chorus[act] if isinstance(part, m.Chorus) else self.steps[act]
                    steps += [_Step(needs, each) for each in effects if each]

    def values(self, name: str) -> frozenset[str]:
        return frozenset(self.plot.facts[name].values) if name in self.plot.facts else _MADE | _UNMADE

    def outside(self, regions: Iterable[Region], taken: Region | None) -> list[Region]:
        """The regions, less `taken`."""
        left = []
        for region in regions:
            if taken is None or _both(region, taken) is None:
                left.append(region)
                continue
            for name, values in taken.items():
                if others := region.get(name, self.values(name)) - values:
                    left.append({**region, name: others})
                region = {**region, name: region.get(name, values) & values}
        return left

    def reaches(self, goals: list[Region], act: int, *, chorus: bool = False) -> bool:
        """Works back from the goals to the start. With `chorus`, they are for the act's very beginning."""
        for number in range(act, 0, -1):
            if not (chorus and number == act):
                goals = self._through_act(goals, number)
            for step in reversed(self.chorus[number]):
                said = [each for goal in goals if (each := _before(goal, step)) is not None]
                touched = [goal for goal in goals if not step.leaves.keys().isdisjoint(goal)]
                goals = [*(goal for goal in goals if goal not in touched), *self.outside(touched, step.needs)]
                goals = _widest([*goals, *said])
        start = {name: fact.start for name, fact in self.plot.facts.items()}
        return any(
            all(start.get(name, "unmade") in values for name, values in goal.items()) for goal in goals
        )

    def _through_act(self, goals: list[Region], act: int) -> list[Region]:
        found = _widest(goals)
        for goal in found:
            for step in self.steps[act]:
                earlier = None if step.leaves.keys().isdisjoint(goal) else _before(goal, step)
                if earlier is not None and not any(_within(earlier, each) for each in found):
                    found.append(earlier)
        return found

    def in_words(self, region: Region) -> str:
        told = [
            f"{name} is {min(values)}"
            if name in self.plot.facts
            else f"{'after' if values == _MADE else 'without'} {name[1:]}"
            for name, values in region.items()
        ]
        return f" when {', '.join(told)}" if told else ""


def _within(one: Region, other: Region) -> bool:
    return all(name in one and one[name] <= values for name, values in other.items())


def _widest(regions: list[Region]) -> list[Region]:
    kept: list[Region] = []
    for region in sorted(regions, key=len):
        if not any(_within(region, each) for each in kept):
            kept.append(region)
    return kept


def _rivals(plot: m.Plot, path: m.Path, part: m.Conditional, act: int, who: str) -> list[m.Conditional]:
    """Of questions, answers and endings, only the first that fits is used. These come before `part`."""
    earlier = getattr(plot, str(path[0]))[: path[1]]
    match part:
        case m.Question():
            return [each for each in earlier if each.act == act]
        case m.Answer():
            return [
                each
                for each in earlier
                if each.about == part.about and who in each.who and act in each.act and not each.found
            ]
        case m.Ending():
            return list(earlier)
    return []


def _dead_passages(story: _Story) -> Iterator[Finding]:
    for path, part, acts in story.plot.parts():
        needs, possible = story.needs[path], False
        for act, who in ((act, who) for act in acts for who in getattr(part, "who", "-")):
            goals = [] if needs is None else [needs]
            for rival in _rivals(story.plot, path, part, act, who):
                goals = story.outside(goals, _region(rival))
            possible = possible or story.reaches(goals, act, chorus=isinstance(part, m.Chorus | m.Question))
            if isinstance(part, m.Chorus) and not possible:
                # It may read what an earlier passage of the same Chorus changes, or a later one may undo it.
                possible = story.reaches(goals, act - 1) if act > 1 else story.reaches(goals, 0)
        if not possible:
            yield (
                path,
                "This can never appear: no play meets its conditions, or one above it always wins.",
            )


def _gaps(story: _Story) -> Iterator[Finding]:
    """Over every combination of facts, since a vote can bring any about."""
    plot = story.plot
    needed: list[tuple[str, str, list[tuple[int, m.Conditional]]]] = [
        (f"Act {act} has no Chorus", "chorus", [(n, c) for n, c in enumerate(plot.chorus) if c.act == act])
        for act in range(1, _CURTAIN)
    ]
    needed.append(("There is no ending", "endings", list(enumerate(plot.endings))))
    for lack, kind, parts in needed:
        left: list[Region] = [{}]
        for _, part in parts:
            left = story.outside(left, _region(part))
        if left:
            yield (kind, parts[-1][0]) if parts else (), f"{lack}{story.in_words(left[0])}."


def _idle_facts(story: _Story) -> Iterator[Finding]:
    plot = story.plot
    told = {name for _, part, _ in plot.parts() for name in getattr(part, "tells", ())}
    for name, fact in plot.facts.items():
        if name not in story.read and _mark(name) not in story.read:
            yield ("facts", name), f"Nothing reads the fact “{name}”: no passage has it in its conditions."
        if fact.secret and name not in told:
            yield ("facts", name), f"Nothing tells the secret “{name}”."
        for value in fact.values:
            if (name, value) not in plot.first_acts:
                yield ("facts", name, "values", value), f"Nothing sets the fact “{name}” to “{value}”."


def _unplayable(plot: m.Plot) -> Iterator[Finding]:
    won = {setting for stake in plot.stakes for setting in stake.sets.items()}
    quarrels = {scene.act for scene in plot.scenes if scene.quarrel}
    for path, part, _ in plot.parts():
        if isinstance(part, m.Scene) and part.act not in quarrels:
            yield path, f"Act {part.act} has scenes, so one of them needs a “quarrel”."
        if isinstance(part, m.Speech) and len(part.replies) == 1:
            yield path, "A question needs two to four replies."
        if isinstance(part, m.Answer) and part.found and not plot.facts[part.about].secret:
            yield (*path, "found"), "Only a secret can be lied about."
        if isinstance(part, m.Stake) and part.reply and not (part.welcome and part.retort):
            yield path, "A stake with a “reply” needs a “welcome” and a “retort”."
        if isinstance(part, m.Chorus):
            for fact in part.sets:
                if lost := [v for v in part.when.get(fact, plot.facts[fact].values) if (fact, v) in won]:
                    yield (*path, "sets"), f"The Chorus would undo a stake that set “{fact}” to “{lost[0]}”."
        if isinstance(part, m.Scene) and part.quarrel:
            stakes = [each for each in plot.stakes if each.fact == part.quarrel and part.act in each.act]
            for side in m.SIDES:
                if not any(each.side == side and each.plea and each.reply for each in stakes):
                    yield (*path, "quarrel"), f"It needs a stake with side “{side}”, a “plea” and a “reply”."
        elif isinstance(part, m.Scene) and part.aftermath:
            yield path, "Only a scene with a “quarrel” has an aftermath."


def _texts(value: object, path: m.Path = ()) -> Iterator[tuple[m.Path, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | tuple):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(each, (*path, key))


def _undeclared(plot: m.Plot) -> Iterator[Finding]:
    for path, text in _texts(plot.model_dump(exclude={"subjects"})):
        for subject in mentioned([text] if " " in text else []).difference(plot.subjects):
            yield path, f"This touches on {subject}, which a table can switch off. Add that to “subjects”."


def check(source: str) -> list[Fault]:
    """Every fault, in the order of the file."""
    try:
        plot = read_plot(source)
    except PlotError as error:
        return error.faults
    story = _Story(plot)
    findings = (*_dead_passages(story), *_gaps(story), *_idle_facts(story), *_unplayable(plot))
    return sorted(set(located(source, [*findings, *_undeclared(plot)])))
