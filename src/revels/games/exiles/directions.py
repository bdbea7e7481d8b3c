"""Conflicts as stage directions, for the playscript. The move's number varies the wording."""

from revels.games.exiles.options import Gift
from revels.games.exiles.state import Note, Ref, State

_CHALLENGES: dict[Gift, tuple[str, ...]] = {
    "blade": ("sets upon", "squares up to", "advances on"),
    "policy": ("reasons with", "goes to work on", "presses"),
    "temper": ("stands firm against", "quietly faces", "sets out to calm"),
    "divine": ("appeals to the conscience of", "calls on the better nature of"),
}


def challenge(state: State, gift: Gift, hero: Ref, target: Ref) -> Note:
    verbs = _CHALLENGES[gift]
    return hero, f" {verbs[state.moves % len(verbs)]} ", target, "."


def victory(state: State, winner: Ref, loser: Ref) -> Note:
    notes: tuple[Note, ...] = (
        (winner, " prevails."),
        (loser, " gives way."),
        (winner, " has the better of it."),
    )
    return notes[state.moves % len(notes)]
