"""What the characters say of a trade or a win, in their own words from the play."""

from functools import cache
from importlib.resources import files

from revels.games.gambit import stakes
from revels.games.gambit.cards import DECK
from revels.games.gambit.cast import Seat
from revels.games.gambit.passages import cue_named
from revels.games.gambit.shapes import GambitReaction
from revels.games.gambit.state import Request, State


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


def reaction(request: Request, number: int) -> GambitReaction | None:
    """To a request that was decided by a line."""
    if not request.result or not request.line:
        return None
    choice = number + DECK.index(request.take)
    if request.result != "made":
        return _saying(request.by, "foiled", choice)
    if stakes.effect(request) == "harms":
        return _saying(request.target, "robbed", choice)
    return _saying(request.by, "gains", choice)


def last_words(state: State) -> list[GambitReaction]:
    winners = () if state.options.recitation == "off" else state.winners
    return [_saying(seat, "wins", len(state.requests)) for seat in winners]
