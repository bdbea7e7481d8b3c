"""Who may make each move, and the rule that applies it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from revels.games.contract import TABLE, Move
from revels.games.errors import Refusal
from revels.games.exiles import attendance, conflicts, edits, ending, heroes, oaths, scenes
from revels.games.exiles.state import Phase, State


class Rule(NamedTuple):
    number: str | None
    apply: Callable[[State, Any], State]
    by: Literal["player", "table", "either"] = "player"


RULES = {
    "create": Rule("X2", heroes.create),
    "rewrite": Rule("X3", edits.rewrite),
    "exile": Rule("X4", heroes.exile),
    "ask_another": Rule("X4", heroes.ask_another),
    "open": Rule("X5", scenes.open_scene),
    "close": Rule("X6", scenes.close_scene),
    "enter": Rule("X7", scenes.enter),
    "exit": Rule("X7", scenes.exit_stage),
    "speak": Rule("X7", scenes.speak),
    "aside": Rule("X7", scenes.aside),
    "direct": Rule("X7", scenes.direct),
    "end_act": Rule("X9", scenes.end_act, "table"),
    "dispute": Rule("X10", conflicts.dispute),
    "defend": Rule("X11", conflicts.defend),
    "narrate": Rule("X13", conflicts.narrate),
    "ascend": Rule("X15", conflicts.ascend),
    "decline": Rule("X15", conflicts.decline),
    "die": Rule("X18", heroes.die),
    "object": Rule("X19", edits.object_to),
    "strike": Rule("X19", edits.strike, "table"),
    "swear": Rule("X20", oaths.swear),
    "demand": Rule("X21", oaths.demand),
    "refuse": Rule("X21", oaths.refuse),
    "forsworn": Rule("X22", oaths.forsworn, "either"),
    "offer": Rule("X23", oaths.offer),
    "redeem": Rule("X23", oaths.redeem, "table"),
    "crown": Rule("X24", ending.crown, "table"),
    "epilogue": Rule("X24", ending.epilogue),
    "title": Rule(None, edits.entitle),
    "amend": Rule(None, edits.amend),
    "waive": Rule(None, attendance.waive, "table"),
    "away": Rule(None, attendance.attend, "table"),
    "back": Rule(None, attendance.attend, "table"),
    "join": Rule("X1", attendance.attend, "table"),
}


def check_player(state: State, seat: str) -> None:
    if seat not in state.seats:
        raise Refusal("X1", f"There is no seat “{seat[:40]}”.")
    if seat in state.away:
        raise Refusal(None, "You are marked as away. Come back to the table first.")


def apply(state: State, move: Move) -> State:
    rule = RULES[move.move]
    if move.seat != TABLE:
        check_player(state, move.seat)
        if rule.by == "table":
            raise Refusal(rule.number, "That is for the table to decide, not one player.")
    elif rule.by == "player":
        raise Refusal(rule.number, "The table cannot make that choice for a player.")
    state = rule.apply(replace(state, moves=state.moves + 1), move)
    if not state.begun:
        phase: Phase = "play" if heroes.cast_is_ready(state) else "casting"
        if phase != state.phase:
            state = replace(state, phase=phase, stage_cue=state.moves)
    return state
