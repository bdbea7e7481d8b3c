"""The first state, who may make each move, and the function that applies it."""

from revels.games.contract import TABLE
from revels.games.errors import Refusal
from revels.games.exiles import (
    attendance,
    conflicts,
    dialogue,
    edits,
    ending,
    facts,
    heroes,
    oaths,
    scenes,
    stock,
    story,
)
from revels.games.exiles import moves as m
from revels.games.exiles.state import Phase, State

_MOVES_BY_RULE = {
    "X1": ("join",),
    "X2": ("create",),
    "X3": ("rewrite",),
    "X4": ("exile", "ask_another"),
    "X5": ("open",),
    "X6": ("close",),
    "X7": ("enter", "exit", "speak", "aside", "direct"),
    "X9": ("end_act",),
    "X10": ("dispute",),
    "X11": ("defend",),
    "X13": ("narrate",),
    "X15": ("ascend", "decline"),
    "X16": ("loss",),
    "X18": ("die",),
    "X19": ("object", "strike"),
    "X20": ("swear",),
    "X21": ("demand", "refuse"),
    "X22": ("forsworn",),
    "X23": ("offer", "reject", "redeem"),
    "X24": ("crown", "epilogue"),
}
RULE_NUMBERS = {move: number for number, moves in _MOVES_BY_RULE.items() for move in moves}

Decision = (
    m.EndAct
    | m.StrikeWords
    | m.Redeem
    | m.RejectWayHome
    | m.Crown
    | m.Waive
    | m.SetPlot
    | m.SetFact
    | m.Avoid
    | m.Attendance
)
"""Moves that only the table makes. `Forsworn` is the table's or the swearer's, and the rest a player's."""


def begin(header: m.ExilesHeader) -> State:
    heroes.check_seats(header.seats)
    key = header.options.plot
    if key == "draw":
        return State(header.options, header.seats, plot_settled=False)
    plot = story.plot_named(key, header.plot_file) if key else None
    if key and not plot:
        raise Refusal(None, "That plot needs its file, under “plot_file”.")
    return State(header.options, header.seats, plot=key, story=facts.beginning(plot) if plot else None)


def check_player(state: State, seat: str) -> None:
    if seat not in state.seats:
        raise Refusal("X1", f"There is no seat “{seat[:40]}”.")
    if seat in state.away:
        raise Refusal(None, "You are marked as away. Come back to the table first.")


def apply(state: State, move: m.AnyMove) -> State:
    if move.seat != TABLE:
        check_player(state, move.seat)
        if isinstance(move, Decision):
            raise Refusal(RULE_NUMBERS.get(move.move), "That is for the table to decide, not one player.")
    elif not isinstance(move, Decision | m.Forsworn):
        raise Refusal(RULE_NUMBERS.get(move.move), "The table cannot make that choice for a player.")
    state = stock.noted(_dispatch(state._replace(moves=state.moves + 1), move), move)
    if not state.begun:
        phase: Phase = "play" if heroes.cast_is_ready(state) else "casting"
        if phase != state.phase:
            anew = state.story and facts.beginning(state.story.plot, state.story.since)
            state = state._replace(phase=phase, stage_since=state.moves, openings=(), story=anew)
    if state.phase == "play" and len(state.openings) < state.act.number:
        state = story.open_act(state)
    return state


def _dispatch(state: State, move: m.AnyMove) -> State:
    match move:
        case m.CreateHero():
            return heroes.create(state, move)
        case m.RewriteSheet():
            return edits.rewrite(state, move)
        case m.WriteExile():
            return heroes.exile(state, move)
        case m.AskAnother():
            return heroes.ask_another(state, move)
        case m.OpenScene():
            return scenes.open_scene(state, move)
        case m.CloseScene():
            return scenes.close_scene(state, move)
        case m.Enter():
            return scenes.enter(state, move)
        case m.Exit():
            return scenes.exit_stage(state, move)
        case m.Speak():
            return dialogue.speak(state, move)
        case m.Done():
            return dialogue.done(state, move)
        case m.Aside():
            return scenes.aside(state, move)
        case m.Direct():
            return scenes.direct(state, move)
        case m.EndAct():
            return scenes.end_act(state, move)
        case m.Dispute():
            return conflicts.dispute(state, move)
        case m.Defend():
            return conflicts.defend(state, move)
        case m.Narrate():
            return conflicts.narrate(state, move)
        case m.Ascend():
            return conflicts.ascend(state, move)
        case m.Decline():
            return conflicts.decline(state, move)
        case m.TellLoss():
            return conflicts.tell_loss(state, move)
        case m.SetPlot():
            return story.set_plot(state, move)
        case m.SetFact():
            return facts.set_fact(state, move)
        case m.Avoid():
            return story.avoid(state, move)
        case m.Die():
            return heroes.die(state, move)
        case m.Objection():
            return edits.object_to(state, move)
        case m.StrikeWords():
            return edits.strike(state, move)
        case m.Swear():
            return oaths.swear(state, move)
        case m.DemandOath():
            return oaths.demand(state, move)
        case m.RefuseOath():
            return oaths.refuse(state, move)
        case m.Forsworn():
            return oaths.forsworn(state, move)
        case m.OfferWayHome():
            return oaths.offer(state, move)
        case m.RejectWayHome():
            return oaths.reject(state, move)
        case m.Redeem():
            return oaths.redeem(state, move)
        case m.Crown():
            return ending.crown(state, move)
        case m.Epilogue():
            return ending.epilogue(state, move)
        case m.Entitle():
            return edits.entitle(state, move)
        case m.Amend():
            return edits.amend(state, move)
        case m.Reword():
            return stock.reword(state, move)
        case m.Waive():
            return attendance.waive(state, move)
        case m.Attendance():
            return attendance.attend(state, move)
