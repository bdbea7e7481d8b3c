"""X5 to X9: acts, scenes, entrances and speech."""

import unicodedata
from itertools import count

from revels.games.errors import Refusal
from revels.games.exiles.bars import (
    Bar,
    Waivable,
    require,
    unless_alive,
    unless_in_scene,
    unless_on_stage,
    unless_playing,
)
from revels.games.exiles.moves import Aside, CloseScene, Direct, EndAct, Enter, Exit, OpenScene
from revels.games.exiles.script import in_words, name_of, write
from revels.games.exiles.state import ACTS, AMANDA, DUKE, Act, Npc, Ref, Role, Scene, State, hero_of, numeral

_ROYAL_NAMES = {
    **dict.fromkeys(("duke", "the duke", "orsino", "duke orsino", "the duke orsino"), DUKE),
    **dict.fromkeys(("amanda", "lady amanda", "the lady amanda"), AMANDA),
}
_RECENT_NPCS = 6


def _alone(state: State) -> bool:
    """X18: with one hero left, the rules that need a second lapse. So too when the rest are away."""
    return len(state.present_heroes()) <= 1


def bar_open(state: State, seat: str) -> Bar:
    if bar := unless_playing(state) or unless_alive(state, seat, "X5"):
        return bar
    if state.scene:
        return Refusal("X5", "A scene is open already.")
    if not state.act.scenes and seat == state.act.barred_opener and not _alone(state):
        return Waivable("X5", "You opened the last act, so someone else must open this one.")
    return None


def open_scene(state: State, move: OpenScene) -> State:
    state = require(state, bar_open(state, move.seat))
    seat, act = move.seat, state.act
    state = state._replace(
        act=act._replace(
            scenes=act.scenes + 1, first_opener=act.first_opener or seat, served=act.served | {seat}
        ),
        scene=Scene(state.moves, frozenset({seat})),
        stage={seat: Role(hero_of(seat), state.moves)},
        stage_since=state.moves,
        heroes={
            each: hero._replace(exile_fixed=True, wants_another=False) if state.in_play(each) else hero
            for each, hero in state.heroes.items()
        },
    )
    return write(state, seat, "scene", "Enter ", hero_of(seat), ".", text=move.text, asks="setting")


def lacks_second_hero(state: State) -> bool:
    return state.scene is not None and len(state.scene.entered) < 2 and not _alone(state)


def bar_close(state: State, seat: str) -> Bar:
    if not state.scene:
        return unless_in_scene(state)
    if state.stage and seat not in state.stage:
        return Refusal("X6", "Only a player on stage may close the scene.")
    if state.conflict:
        return Refusal("X6", "The scene cannot close while a conflict is unfinished.")
    if lacks_second_hero(state):
        return Waivable("X6", "The scene cannot close until a second hero has entered.")
    return None


def close_scene(state: State, move: CloseScene) -> State:
    state = require(state, bar_close(state, move.seat))
    note = ("The scene ends.", "Exit.", "Exeunt.")[min(len(state.stage), 2)]
    state = write(state, move.seat, "direction", note, text=move.text, asks="summary")
    return state._replace(scene=None, stage={}, demands={}, question=None, stage_since=state.moves)


def npc_key(name: str) -> str | int:
    """The same for every way of typing one NPC's name."""
    key = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return _ROYAL_NAMES.get(key, key)


def find_npc(state: State, name: str) -> int | None:
    key = npc_key(name)
    if isinstance(key, int):
        return key
    return next((number for number, npc in enumerate(state.cast) if npc.key == key), None)


def unused_name(state: State) -> str:
    names = ("A stranger" if number == 1 else f"Stranger {number}" for number in count(1))
    return next(name for name in names if find_npc(state, name) is None)


def _unless_in_wings(state: State, seat: str) -> Bar:
    if bar := unless_in_scene(state):
        return bar
    if seat in state.stage:
        return Refusal("X7", "You play one character at a time: exit before you enter as another.")
    return None


def bar_enter(state: State, seat: str) -> Bar:
    return _unless_in_wings(state, seat) or unless_alive(state, seat, "X7")


def bar_enter_as(state: State, seat: str, npc: int | None = None) -> Bar:
    if bar := _unless_in_wings(state, seat):
        return bar
    if npc is not None and any(role.part == Ref("npc", number=npc) for role in state.stage.values()):
        return Refusal("X7", f"{state.cast[npc].name} is on stage already.")
    if state.scene and not state.scene.met and not _alone(state):
        return Waivable("X7", "Other characters may enter once two heroes have met in the scene.")
    return None


def enter(state: State, move: Enter) -> State:
    if move.npc is not None:
        return _enter_as(state, move.seat, move.npc)
    require(state, bar_enter(state, move.seat))
    assert state.scene
    seat = move.seat
    met = state.scene.met or any(role.is_hero for role in state.stage.values())
    state = state.with_hero(
        seat, state.heroes[seat]._replace(exile_fixed=True, wants_another=False)
    )._replace(
        scene=state.scene._replace(entered=state.scene.entered | {seat}, met=met),
        stage={**state.stage, seat: Role(hero_of(seat), state.moves)},
    )
    return write(state, seat, "entrance", "Enter ", hero_of(seat), ".")


def _enter_as(state: State, seat: str, name: str) -> State:
    if not name:
        raise Refusal("X7", "Give the character a name.")
    number = find_npc(state, name)
    state = require(state, bar_enter_as(state, seat, number))
    if number is None:
        number, cast = (
            len(state.cast),
            state.cast.appended(Npc(name, str(npc_key(name)), last_act=state.act.number)),
        )
    else:
        cast = state.cast.replaced(number, state.cast[number]._replace(last_act=state.act.number))
    part, invented = Ref("npc", number=number), number > AMANDA
    lately = (
        (*(n for n in state.recent_npcs if n != number), number)[-_RECENT_NPCS:]
        if invented
        else state.recent_npcs
    )
    state = state._replace(
        cast=cast, recent_npcs=lately, stage={**state.stage, seat: Role(part, state.moves)}
    )
    return write(state, seat, "entrance", "Enter ", part, ".", names=part if invented else None)


def bar_exit(state: State, seat: str) -> Bar:
    if seat not in state.stage:
        return unless_on_stage(state, seat)
    if state.conflict and seat in (state.conflict.challenger, state.conflict.defender):
        return Refusal("X7", "You cannot leave an unfinished conflict.")
    return None


def offstage(state: State, seat: str) -> State:
    """Takes a seat's character off, and with it any oath demanded of it or by it, or question."""
    part, question = state.stage[seat].part, state.question
    return state._replace(
        question=None if question and seat in (question.asker, question.hearer) else question,
        stage={other: role for other, role in state.stage.items() if other != seat},
        demands={hero: by for hero, by in state.demands.items() if hero != seat and by.part != part},
    )


def exit_stage(state: State, move: Exit) -> State:
    require(state, bar_exit(state, move.seat))
    state = write(state, move.seat, "direction", "Exit ", state.stage[move.seat].part, ".")
    return offstage(state, move.seat)


def bar_speak(state: State, seat: str, to: str | None = None) -> Bar:
    if bar := unless_on_stage(state, seat):
        return bar
    if to is not None and (to == seat or to not in state.stage):
        return Refusal("X7", "You can speak only to another character on stage.")
    hearers = state.stage if to is None else (to,)
    if not state.plays_hero(seat) and not any(map(state.plays_hero, hearers)):
        return Waivable("X8", "A character who is not a hero speaks only to heroes.")
    return None


def bar_aside(state: State, seat: str) -> Bar:
    if bar := unless_on_stage(state, seat):
        return bar
    if not state.plays_hero(seat):
        return Waivable("X8", "A character who is not a hero speaks only to heroes, and has no asides.")
    return None


def aside(state: State, move: Aside) -> State:
    state = require(state, bar_aside(state, move.seat))
    return write(state, move.seat, "aside", text=move.text, speaker=state.stage[move.seat].part)


def direct(state: State, move: Direct) -> State:
    require(state, unless_in_scene(state))
    return write(state, move.seat, "direction", text=move.text)


def owing(state: State) -> list[str]:
    """X9: heroes who have still to open a scene or be party to a conflict. A short play waives that."""
    if state.options.short:
        return []
    return [seat for seat in state.present_heroes() if seat not in state.act.served]


def unseen_royals(state: State) -> list[str]:
    return [state.cast[royal].name for royal in (DUKE, AMANDA) if not state.cast[royal].appeared]


def bar_end_act(state: State) -> Bar:
    if bar := unless_playing(state):
        return bar
    if state.scene:
        return Refusal("X9", "The act cannot end while a scene is open.")
    if not state.act.had_conflict:
        return Waivable("X9", "The act cannot end until it has had a conflict.")
    if owed := owing(state):
        names = in_words(name_of(state, seat) for seat in owed)
        return Waivable("X9", f"{names} must first open a scene or be party to a conflict.")
    if state.act.number == ACTS and (unseen := unseen_royals(state)):
        return Waivable("X9", f"{in_words(unseen)} must appear on stage before the play can end.")
    return None


def end_act(state: State, move: EndAct) -> State:
    state = require(state, bar_end_act(state))
    act = state.act
    state = write(state, move.seat, "curtain", f"End of Act {numeral(act.number)}.")
    if act.number == ACTS:
        return state._replace(phase="crowning", stage_since=state.moves)
    following = Act(act.number + 1, since=state.moves, barred_opener=act.first_opener)
    return state._replace(act=following, previous_act_since=act.since, stage_since=state.moves)
