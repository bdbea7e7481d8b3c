"""What each seat may send now, why it may not send the rest, and whom the play is waiting for."""

from revels.games.contract import Json, Wait
from revels.games.exiles import conflicts, ending, heroes, oaths, scenes
from revels.games.exiles.attendance import bar_waive
from revels.games.exiles.bars import Bar, allows, unless_in_scene
from revels.games.exiles.moves import GIFTS, SCENE_RULES, Gift
from revels.games.exiles.state import AMANDA, DUKE, State

RECENT_OATHS = 6


def bars(state: State, seat: str) -> dict[str, Bar]:
    """The bar, if any, to each move that needs no choice of target. "enter_as" is entering as an NPC."""
    return {
        "create": heroes.bar_create(state, seat),
        "ask_another": heroes.bar_ask_another(state, seat),
        "open": scenes.bar_open(state, seat),
        "close": scenes.bar_close(state, seat),
        "enter": scenes.bar_enter(state, seat),
        "enter_as": scenes.bar_enter_as(state, seat),
        "exit": scenes.bar_exit(state, seat),
        "speak": scenes.bar_speak(state, seat),
        "aside": scenes.bar_aside(state, seat),
        "direct": unless_in_scene(state),
        "dispute": conflicts.bar_dispute(state, seat),
        "swear": oaths.bar_swear(state, seat),
        "die": heroes.bar_die(state, seat),
        "end_act": scenes.bar_end_act(state),
        "epilogue": ending.bar_epilogue(state, seat),
    }


def attack_gifts(state: State) -> list[Gift]:
    """X10: Blade and Policy come first."""
    return [gift for gift in GIFTS if gift in state.options.attack_gifts]


def legal(state: State, seat: str) -> list[Json]:
    """Words are left out, and so are `amend` and `object`, which each line of the view offers for itself."""
    if seat not in state.seats or seat in state.away:
        return []
    standing = bars(state, seat)
    others = [other for other in state.stage if other != seat]
    moves = _conflict_moves(state, seat)
    for move, bar in standing.items():
        if not allows(state, bar):
            continue
        if move == "dispute":
            moves.append({"move": move, "target": others, "gift": attack_gifts(state)})
        elif move == "enter_as":
            moves.append({"move": "enter", "as": _npcs_in_wings(state)})
        else:
            moves.append({"move": move})
    choices: dict[tuple[str, str], list[str]] = {
        ("speak", "to"): [to for to in others if allows(state, scenes.bar_speak(state, seat, to))],
        ("exile", "hero"): [hero for hero in state.heroes if not heroes.bar_exile(state, seat, hero)],
        ("demand", "target"): [to for to in others if not oaths.bar_demand(state, seat, to)],
        ("waive", "rule"): [rule for rule in SCENE_RULES if not bar_waive(state, rule)],
    }
    moves += [{"move": move, field: values} for (move, field), values in choices.items() if values]
    if seat in state.demands and state.phase == "play":
        moves.append({"move": "refuse"})
    numbers = range(max(0, len(state.oaths) - RECENT_OATHS), len(state.oaths))
    if open_oaths := [n + 1 for n in numbers if not oaths.bar_forsworn(state, state.oaths[n])]:
        moves.append({"move": "forsworn", "oath": open_oaths, "how": ["broken", "false"]})
    for rescuer in filter(state.plays_hero, state.stage):
        if lost := [hero for hero in state.heroes if not oaths.bar_redeem(state, rescuer, hero)]:
            moves.append({"move": "redeem", "rescuer": rescuer, "hero": lost})
    if state.phase == "crowning":
        moves.append({"move": "crown", "ruler": ["duke", "amanda"]})
    moves.append({"move": "title"})
    if seat in state.heroes:
        moves.append({"move": "rewrite"})
    return [{"seat": seat, **move} for move in moves]


def _conflict_moves(state: State, seat: str) -> list[Json]:
    conflict = state.conflict
    if conflict is None or conflict.asked != seat:
        return []
    if conflict.step == "defend":
        return [{"move": "defend", "gift": list(conflicts.answers_to(conflict.gift))}]
    return [{"move": "ascend"}, {"move": "decline"}] if conflict.step == "tie" else [{"move": "narrate"}]


def _npcs_in_wings(state: State) -> list[str]:
    """Those most lately seen. Any other name will do as well."""
    known = {DUKE: "Duke", AMANDA: "Amanda"} | {
        number: state.cast[number].name for number in reversed(state.lately)
    }
    busy = {role.part.number for role in state.stage.values() if not role.is_hero}
    return [name for number, name in known.items() if number not in busy] or [scenes.unused_name(state)]


def waits(state: State) -> list[Wait]:
    """The most pressing first. A scene that is simply being played waits for nobody."""
    if state.conflict:
        return [Wait(state.conflict.asked, "turn", state.conflict_cue)]
    cues: dict[str, int] = {}
    if state.phase == "casting":
        cues = {seat: 0 for seat in state.seats if seat not in state.heroes}
        for seat, hero in state.heroes.items():
            if hero.exile is None:
                for writer in heroes.exile_writers(state, seat):
                    cues.setdefault(writer, hero.sheet)
    elif state.phase == "play":
        cues = {seat: by.since for seat, by in state.demands.items()}
        if state.scene is None:
            openers = [s for s in state.at_hand() if allows(state, scenes.bar_open(state, s))]
            owing = [seat for seat in scenes.owing(state) if seat in openers]
            wanted = owing or (openers if scenes.bar_end_act(state) else [])
            cues = dict.fromkeys(wanted, state.stage_cue)
        elif scenes.lacks_second_hero(state):
            wings = [seat for seat in state.at_hand() if seat not in state.scene.entered]
            wings.sort(key=lambda seat: seat in state.act.served)
            cues |= dict.fromkeys(wings, state.stage_cue)
    return [Wait(seat, "turn", cue) for seat, cue in cues.items() if seat not in state.away]


def awaits_proposal(state: State) -> bool:
    """The act can end (X9), or the ruler is to be named (X24)."""
    return state.phase == "crowning" or allows(state, scenes.bar_end_act(state))
