"""Ideas for one player, which bind nobody. Each belongs to one act, so none comes twice in a play."""

from collections.abc import Iterator
from typing import cast
from zlib import crc32

from revels.games.exiles import course, facts
from revels.games.exiles.plots.catalog import load
from revels.games.exiles.plots.model import Speech
from revels.games.exiles.plots.reading import SLOT
from revels.games.exiles.questions import PROMPTS, filled, seed, sheet_refs
from revels.games.exiles.script import has_bots, quotes, render
from revels.games.exiles.shapes import Inspiration, Suggestion
from revels.games.exiles.state import AMANDA, DUKE, Ref, State, Story, hero_of
from revels.games.exiles.subjects import is_clear_of

INSPIRATION: dict[str, list[str]] = load("inspiration")


def _due(state: State, seat: str) -> Iterator[tuple[str, dict[str, Ref]]]:
    if seat not in state.stage:
        royals = [("duke", state.cast[DUKE]), ("amanda", state.cast[AMANDA])]
        for kind, royal in sorted(royals, key=lambda each: each[1].last_act):
            if royal.last_act < state.act.number:
                yield kind, {}
    if seat not in state.living():
        return
    yield "lost_token" if state.heroes[seat].fallen else "token", sheet_refs(seat)
    # X23: not one's own Exile, nor the one that one wrote.
    place = state.seats.index(seat)
    for other in (*state.seats[place + 1 :], *state.seats[:place]):
        hero = state.heroes.get(other)
        if hero and other in state.present_heroes() and hero.exiled_by != seat and not hero.redeemed_by:
            yield "way_home", {"other": hero_of(other), "exile": Ref("exile", other)}
            break


def speeches_due(story: Story, act: int) -> list[Speech]:
    return [beat.speech for beat in course.beats(story, act) if beat.speech]


def cue(state: State, who: str | None) -> str | None:
    """What one of the plot's characters might say now."""
    speeches = speeches_due(state.story, state.act.number) if state.story else ()
    return next((SLOT.sub("friend", each.says) for each in speeches if each.who == who), None)


def _from_the_facts(state: State, story: Story, seat: str) -> Iterator[tuple[str, str]]:
    act, plot = state.act.number, story.plot
    quarrels = [scene.quarrel for scene in plot.scenes if scene.act == act]
    stakes = [stake for stake in facts.open_stakes(story, act) if stake.fact in quarrels]
    if stakes and seat in state.living():
        yield "stakes", f"Still to be fought for: {', or '.join(stake.aim for stake in stakes)}."
    for speech in speeches_due(story, act) if seat not in state.stage else ():
        if name := plot.islanders.get(speech.who):
            yield speech.who, f"Somebody has news. Enter as {name}, and you will be told what it is."
            break


def suggestions(state: State, seat: str) -> list[Suggestion]:
    if state.phase != "play":
        return []
    act, story = state.act.number, state.story
    # Bots will bring the plot on themselves, and an idea would spoil it.
    ideas = _from_the_facts(state, story, seat) if story and not has_bots(state) else ()
    found: list[Suggestion] = [{"id": f"{act} {kind}", "text": text, "quotes": []} for kind, text in ideas]
    for kind, refs in _due(state, seat):
        if templates := PROMPTS["suggestions"][kind][act - 1]:
            note = filled(
                templates[crc32(f"{state.seats.index(seat)} {seed(state)}".encode()) % len(templates)], refs
            )
            found.append({"id": f"{act} {kind}", "text": render(state, note), "quotes": quotes(state, note)})
    return found


def inspiration(state: State) -> Inspiration:
    """The suggestions for each blank that this play has not used and does not avoid, its plot's first."""
    lists = dict(INSPIRATION)
    if story := state.story:
        plot, act = story.plot, state.act.number
        own = {
            "places": [s.where.rstrip(".") for s in plot.scenes if s.act == act and facts.holds(story, s)],
            "npcs": [plot.islanders[s.who] for s in speeches_due(story, act) if s.who in plot.islanders],
            "titles": [plot.title],
        }
        lists |= {topic: list(dict.fromkeys([*entries, *lists[topic]])) for topic, entries in own.items()}
    used = "\n".join(
        [
            *(f"{line.text}\n{line.want}" for line in state.script if line.kind not in ("speech", "aside")),
            *(npc.name for npc in state.cast),
            *(f"{h.name}\n{h.loyalty}\n{h.legacy}\n{h.token}" for h in state.heroes.values()),
        ]
    )
    fresh = {
        topic: [entry for entry in entries if entry not in used and is_clear_of(entry, state.avoided)]
        for topic, entries in lists.items()
    }
    return cast(Inspiration, fresh)
