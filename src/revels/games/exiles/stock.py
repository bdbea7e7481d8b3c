"""Lines that bots made from their stock of words: noting them, asking for others, and striking quotations.

A bot has no memory but the game. So its move names the stock that it drew on, under `stock`, and that
stays when the words are struck or replaced.
"""

import re
from collections.abc import Iterable, Sequence

from revels.games.errors import Refusal
from revels.games.exiles.bars import Bar, require
from revels.games.exiles.moves import Amend, AnyMove, Dispute, Reword, Stocked, Worded
from revels.games.exiles.script import line_at, place_of
from revels.games.exiles.state import Line, State

STRUCK = "…"


def noted(state: State, move: AnyMove) -> State:
    """The state after a move, with any stock that the move names added to its line."""
    if not isinstance(move, Stocked) or not move.stock:
        return state
    line = line_at(state, move.line if isinstance(move, Amend) else state.moves)
    script = state.script.replaced(place_of(state, line.id), line._replace(stock=(*line.stock, move.stock)))
    return state._replace(script=script, rewording=state.rewording - {line.id})


def bar_reword(line: Line) -> Bar:
    if not line.stock or not line.text or line.kind == "book":
        return Refusal(None, "Only a bot’s line in the play can be said another way.")
    if line.kind == "oath":
        return Refusal("X20", "The words of an oath are kept exactly as they were spoken.")
    return None


def reword(state: State, move: Reword) -> State:
    """Nothing waits for the answer, which is the bot's own `amend`."""
    require(state, bar_reword(line_at(state, move.line)))
    return state._replace(rewording=state.rewording | {move.line})


def quoted(words: str) -> str:
    """A player's words as a bot repeats them."""
    return f"“{' '.join(words.split()).rstrip('.,;: ')}”"


def mentions(names: Iterable[str], phrases: Iterable[str]) -> re.Pattern[str] | None:
    """Finds these names, and these phrases where they are quoted."""
    forms = [re.escape(quoted(phrase)) for phrase in phrases if phrase]
    forms += [rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(names, key=len, reverse=True) if name]
    return re.compile("|".join(forms)) if forms else None


def scrubbed(state: State, struck: re.Pattern[str] | None) -> State:
    """With struck words gone from the bots' lines too."""
    script = state.script
    for place, line in enumerate(state.script):
        if struck and line.stock and line.text and struck.search(f"{line.text}\n{line.want}"):
            clean = line._replace(text=struck.sub(STRUCK, line.text), want=struck.sub(STRUCK, line.want))
            script = script.replaced(place, clean)
    return state._replace(script=script)


def scrubbed_moves(moves: Sequence[AnyMove], struck: re.Pattern[str] | None) -> dict[int, AnyMove]:
    """As `scrubbed`, for the moves that wrote those lines, by index."""
    found: dict[int, AnyMove] = {}
    for index, move in enumerate(moves):
        if struck and isinstance(move, Worded) and move.stock:
            words = {"text": move.text} | ({"want": move.want} if isinstance(move, Dispute) else {})
            clean = {field: struck.sub(STRUCK, text) for field, text in words.items()}
            if clean != words:
                found[index] = move.model_copy(update=clean)
    return found
