"""What each seat may send now, and why it may not send the rest."""

from revels.games.contract import Json
from revels.games.exiles import conflicts, ending, heroes, oaths, scenes
from revels.games.exiles.attendance import bar_waive
from revels.games.exiles.bars import Bar, allows, unless_in_scene
from revels.games.exiles.moves import SCENE_RULES
from revels.games.exiles.options import GIFTS, Gift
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
    """Words are left out, and so are `plot`, `fact`, and those that lines offer, such as `amend`."""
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
        ("loss", "cost"): list(conflicts.untold(state, seat)),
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
        number: state.cast[number].name for number in reversed(state.recent_npcs)
    }
    busy = {role.part.number for role in state.stage.values() if not role.is_hero}
    return [name for number, name in known.items() if number not in busy] or [scenes.unused_name(state)]
