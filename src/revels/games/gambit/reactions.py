"""What the characters say of a trade or a win, in their own words from the play."""

from functools import cache
from importlib.resources import files

from revels.games.gambit import stakes
from revels.games.gambit.cards import DECK
from revels.games.gambit.cast import Seat
from revels.games.gambit.passages import cue_named
from revels.games.gambit.shapes import GambitReaction
from revels.games.gambit.state import State


@cache
def sayings() -> dict[tuple[str, str], list[str]]:
    """Passages' names, by character and occasion."""
    rows = files("revels.games.gambit").joinpath("reactions.txt").read_text("utf-8").splitlines()
    return {(seat, why): names for seat, why, *names in (row.split() for row in rows if row[0] != "#")}


def _saying(seat: Seat, why: str, choice: int) -> GambitReaction:
    names = sayings()[seat, why]
    cue = cue_named(names[choice % len(names)])
    text = cue.text.rstrip(",;:—")
    return {"seat": seat, "text": text[0].upper() + text[1:], "line": cue.id}


def reaction(state: State) -> GambitReaction | None:
    """To the last trade, until another is asked for. A game without lines has none."""
    if state.request or not state.requests or not (last := state.requests[-1]).line:
        return None
    choice = len(state.requests) + DECK.index(last.take)
    if last.result != "made":
        return _saying(last.by, "foiled", choice)
    if stakes.effect(last) == "harms":
        return _saying(last.target, "robbed", choice)
    return _saying(last.by, "gains", choice)


def last_words(state: State) -> list[GambitReaction]:
    winners = () if state.options.recitation == "off" else state.winners
    return [_saying(seat, "wins", len(state.requests)) for seat in winners]
