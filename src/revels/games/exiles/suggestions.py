"""Ideas for one player, which bind nobody. Each belongs to one act, so none comes twice in a play."""

from collections.abc import Iterator
from typing import cast
from zlib import crc32

from revels.games.exiles.plots import PLOTS, load
from revels.games.exiles.questions import PROMPTS, filled, seed, sheet_refs
from revels.games.exiles.script import quotes, render
from revels.games.exiles.shapes import Inspiration, Suggestion
from revels.games.exiles.state import AMANDA, DUKE, Ref, State, hero_of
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


def suggestions(state: State, seat: str) -> list[Suggestion]:
    if state.phase != "play":
        return []
    act, found = state.act.number, list[Suggestion]()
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
    if state.plot:
        plot = PLOTS[state.plot]
        own = {
            "places": plot.places,
            "npcs": plot.npcs,
            "openings": (plot.openings[state.act.number - 1],),
            "titles": (plot.title,),
            "wants": (plot.stake[0].upper() + plot.stake[1:],),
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
