"""Lines that bots made from their stock of words: noting them, asking for others, and striking quotations.

A bot has no memory but the game. So its move names the stock that it drew on, under `stock`, and that
stays when the words are struck or replaced. It quotes a player by reference, under `quotes`, so a strike has
nothing to find. Only older records, and a language model's words, can hold copies that must be searched for.
"""

import re
from collections.abc import Iterable, Sequence

from revels.games.errors import Refusal
from revels.games.exiles.bars import Bar, require
from revels.games.exiles.moves import Amend, AnyMove, Dispute, Reword, Stocked, Worded
from revels.games.exiles.script import STRUCK, line_at, place_of, quoted
from revels.games.exiles.state import Line, Ref, State


def reference(ref: Ref) -> str:
    """As a move's `quotes` has it."""
    return f"{ref.what}:{ref.number if ref.what in ('npc', 'want') else ref.seat}"


def source(state: State, name: str) -> Ref:
    what, _, which = name.partition(":")
    number = int(which) if which.isdecimal() else -1
    match what:
        case "hero" | "loyalty" | "legacy" | "token" | "exile" if which in state.heroes:
            return Ref(what, which)
        case "npc" if 0 <= number < len(state.cast):
            return Ref(what, number=number)
        case "want" if line_at(state, number).kind == "challenge":
            return Ref(what, number=number)
    raise Refusal(None, f"There is nothing to quote as “{name}”.")


def noted(state: State, move: AnyMove) -> State:
    """The state after a move, with the stock, the passage and the sources that it names added to its line."""
    if not isinstance(move, Stocked) or not move.stock:
        return state
    line = line_at(state, move.line if isinstance(move, Amend) else state.moves)
    line = line._replace(stock=(*line.stock, move.stock))
    if isinstance(move, Worded) and line.kind != "book":
        sources = tuple(source(state, name) for name in move.quotes)
        line = line._replace(sources=sources, passage=line.passage or move.passage)
    script = state.script.replaced(place_of(state, line.id), line)
    return state._replace(script=script, rewording=state.rewording - {line.id})


def bar_reword(line: Line) -> Bar:
    if not line.stock or not line.text or line.kind == "book":
        return Refusal(None, "Only a bot’s line in the play can be said another way.")
    if line.kind == "oath":
        return Refusal("X20", "The words of an oath are kept exactly as they were spoken.")
    if line.passage:
        return Refusal(None, "The story turns on that line, so the bot has no other words for it.")
    return None


def reword(state: State, move: Reword) -> State:
    """Nothing waits for the answer, which is the bot's own `amend`."""
    require(state, bar_reword(line_at(state, move.line)))
    return state._replace(rewording=state.rewording | {move.line})


def mentions(names: Iterable[str], phrases: Iterable[str]) -> re.Pattern[str] | None:
    """Finds these names, also as they would begin a sentence, and these phrases where they are quoted."""
    forms = [re.escape(quoted(phrase)) for phrase in phrases if phrase]
    spellings = {each for name in names if name for each in (name, name[0].upper() + name[1:])}
    forms += [rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(spellings, key=lambda n: (-len(n), n))]
    return re.compile("|".join(forms)) if forms else None


def _cleaned(struck: re.Pattern[str], text: str, quoting: bool) -> str:
    """The marks that stand for quotations stay, whatever is struck."""
    return "{}".join(struck.sub(STRUCK, piece) for piece in (text.split("{}") if quoting else [text]))


def scrubbed(state: State, struck: re.Pattern[str] | None) -> State:
    """With copies of struck words gone from the bots' lines."""
    script = state.script
    for place, line in enumerate(state.script):
        if struck and line.stock and line.text and struck.search(f"{line.text}\n{line.want}"):
            text = _cleaned(struck, line.text, bool(line.sources))
            want = line.want if line.want == line.given else struck.sub(STRUCK, line.want)
            script = script.replaced(place, line._replace(text=text, want=want))
    return state._replace(script=script)


def scrubbed_moves(moves: Sequence[AnyMove], struck: re.Pattern[str] | None) -> dict[int, AnyMove]:
    """As `scrubbed`, for the moves that wrote those lines, by index."""
    found: dict[int, AnyMove] = {}
    for index, move in enumerate(moves):
        if struck and isinstance(move, Worded) and move.stock:
            clean = {"text": _cleaned(struck, move.text, bool(move.quotes))}
            if isinstance(move, Dispute):
                clean["want"] = struck.sub(STRUCK, move.want)
            if any(text != getattr(move, field) for field, text in clean.items()):
                found[index] = move.model_copy(update=clean)
    return found
