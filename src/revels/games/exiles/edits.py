"""Changing words already written: the title, corrections, objections (X19) and strikes."""

import re
from collections.abc import Sequence
from typing import Any

from revels.games.contract import TABLE
from revels.games.errors import Refusal
from revels.games.exiles import stock
from revels.games.exiles.bars import Bar, require
from revels.games.exiles.conflicts import COSTS
from revels.games.exiles.moves import (
    PHRASE_LIMIT,
    SHEET_PARTS,
    Amend,
    AnyMove,
    CreateHero,
    Enter,
    Entitle,
    Objection,
    RewriteSheet,
    StrikeWords,
)
from revels.games.exiles.scenes import find_npc, npc_key, unused_name
from revels.games.exiles.script import line_at, place_of, write
from revels.games.exiles.state import Line, Ref, State, hero_of

_FILLED_BY_ANYONE = ("setting", "summary", "outcome", "way_home")
"""Blanks that tell what the whole table saw. The rest speak for one hero, or are one player's to choose."""


def entitle(state: State, move: Entitle) -> State:
    return write(state._replace(title=state.moves), move.seat, "book", "The play is named.", text=move.text)


def _corrected(state: State, line: Line, *, quoted: bool) -> State:
    """`quoted` says that other lines may show these words too, so that every loaded page is out of date."""
    return state._replace(
        script=state.script.replaced(place_of(state, line.id), line),
        corrections=state.corrections + 1,
        corrected=None if quoted else line.id,
    )


def bar_amend(state: State, seat: str, line: Line, part: str | None = None) -> Bar:
    anyone = not line.text and line.asks in _FILLED_BY_ANYONE
    if (line.writer != seat and not anyone) or seat == TABLE or line.text is None:
        return Refusal(None, "You can correct only words that you wrote.")
    if line.struck:
        return Refusal(None, "Those words have been struck.")
    if part and line.asks != part:
        return Refusal("X10", "Only a challenge has a want.")
    if not line.text:
        return None
    if line.kind == "oath":
        return Refusal("X20", "The words of an oath are kept exactly as they were spoken.")
    if line.kind == "book" and any(h.exile_fixed and h.exile == line.id for h in state.heroes.values()):
        return Refusal("X4", "An Exile cannot be changed once a scene has opened.")
    return None


def amend(state: State, move: Amend) -> State:
    line = line_at(state, move.line)
    require(state, bar_amend(state, move.seat, line, move.part))
    if move.part is None:
        line = line._replace(text=move.text, writer=move.seat, sources=())
    elif len(move.text) <= PHRASE_LIMIT:
        line = line._replace(want=" ".join(move.text.split("\n")), earlier=line.earlier | {line.want})
    else:
        raise Refusal(None, f"Say what is wanted in {PHRASE_LIMIT} characters or fewer.")
    return _corrected(state, line._replace(amended=True), quoted=line.asks in ("oath", "exile", "want"))


def rewrite(state: State, move: RewriteSheet) -> State:
    hero = state.heroes.get(move.seat)
    if hero is None:
        raise Refusal("X3", "Make your hero first.")
    for cost, _, _ in COSTS[: hero.paid]:
        if getattr(hero, cost) and getattr(hero, cost) != getattr(move, cost):
            raise Refusal("X16", f"The {cost.title()} has been paid, and cannot be rewritten.")
    hero = hero._replace(earlier=hero.earlier | {(part, getattr(hero, part)) for part in SHEET_PARTS})
    hero = hero._replace(name=move.name, loyalty=move.loyalty, legacy=move.legacy, token=move.token)
    line = line_at(state, hero.sheet)._replace(struck=False, amended=True)
    return _corrected(state.with_hero(move.seat, hero), line, quoted=True)


def bar_object(seat: str, line: Line) -> Bar:
    if line.struck:
        return Refusal("X19", "Those words have been struck already.")
    if seat not in line.objectors:
        return Refusal(
            "X19", "You may object only to the words of a character with lower Divine than your hero."
        )
    return None


def object_to(state: State, move: Objection) -> State:
    require(state, bar_object(move.seat, line_at(state, move.line)))
    note = (hero_of(move.seat), " objects to a line", Ref("line", number=move.line), ".")
    return write(state, move.seat, "book", *note)


def has_words(state: State, line: Line) -> bool:
    if line.names is None:
        return bool(line.text or line.want)
    if line.names.what == "npc":
        return not state.cast[line.names.number].nameless
    hero = state.heroes[line.names.seat]
    return any(getattr(hero, blank) for blank in SHEET_PARTS)


def striking(state: State, number: int, part: str | None = None) -> StrikeWords:
    """The table's move that strikes a line, or one part of a hero's sheet."""
    line = line_at(state, number)
    if not has_words(state, line):
        raise Refusal(None, "That line has no player's words to strike.")
    _check_part(line, part)
    fields: dict[str, object] = {"seat": TABLE, "line": number, "part": part}
    if line.names and line.names.what == "npc":
        fields["as"] = unused_name(state)
    return StrikeWords.model_validate(fields)


def _check_part(line: Line, part: str | None) -> None:
    if part is not None and not (part in SHEET_PARTS and line.names and line.names.what == "hero"):
        raise Refusal(None, f"Only a hero’s sheet has parts to strike: {', '.join(SHEET_PARTS)}.")


def _blank_sheet(move: StrikeWords) -> dict[str, Any]:
    return dict.fromkeys([move.part] if move.part else SHEET_PARTS, "")


def _sheet_mentions(written: Sequence[tuple[str, str]], move: StrikeWords) -> re.Pattern[str] | None:
    """`written` is each part of a sheet with its words, in every version."""
    struck = [(part, words) for part, words in written if part in _blank_sheet(move)]
    names = [words for part, words in struck if part == "name"]
    return stock.mentions(names, [words for part, words in struck if part != "name"])


def strike(state: State, move: StrikeWords) -> State:
    """Accepts a line that is blank already, as it is in a record from which the words have been erased."""
    line = line_at(state, move.line)
    _check_part(line, move.part)
    if line.names is None:
        if line.text is None or line.struck:
            raise Refusal(None, "That line has no player's words to strike.")
        state = stock.scrubbed(state, stock.mentions((), (line.text, line.want, *line.earlier)))
        blank = line._replace(text="", want="", struck=True, given="", earlier=frozenset())
        return _corrected(state, blank, quoted=True)
    if line.names.what == "hero":
        hero = state.heroes[line.names.seat]
        written = [*hero.earlier, *((part, getattr(hero, part)) for part in SHEET_PARTS)]
        state = stock.scrubbed(state, _sheet_mentions(written, move))
        kept = frozenset(each for each in hero.earlier if each[0] not in _blank_sheet(move))
        hero = hero._replace(earlier=kept, **_blank_sheet(move))
        return _corrected(
            state.with_hero(line.names.seat, hero),
            line._replace(struck=line.struck or not move.part),
            quoted=True,
        )
    number = line.names.number
    if not move.npc or find_npc(state, move.npc) not in (None, number):
        raise Refusal(
            "X7", "A character whose name is struck needs a new one, under “as”, that no other has."
        )
    state = stock.scrubbed(state, stock.mentions({state.cast[number].name} - {move.npc}, ()))
    npc = state.cast[number]._replace(name=move.npc, key=str(npc_key(move.npc)), nameless=True)
    return _corrected(state._replace(cast=state.cast.replaced(number, npc)), line, quoted=True)


def erasures(moves: Sequence[AnyMove], move: StrikeWords) -> dict[int, AnyMove]:
    """Every earlier move that holds the struck words, without them."""
    source = moves[move.line - 1]
    holders: dict[int, AnyMove]
    blank: dict[str, Any]
    if isinstance(source, CreateHero):
        holders = {
            index: each
            for index, each in enumerate(moves)
            if isinstance(each, CreateHero | RewriteSheet) and each.seat == source.seat
        }
        written = [(part, getattr(each, part)) for each in holders.values() for part in SHEET_PARTS]
        blank, quotations = _blank_sheet(move), _sheet_mentions(written, move)
    elif isinstance(source, Enter):
        key = npc_key(source.npc or "")
        holders = {
            index: each
            for index, each in enumerate(moves)
            if isinstance(each, Enter) and each.npc and npc_key(each.npc) == key
        }
        blank, quotations = {"npc": move.npc}, stock.mentions({source.npc or ""} - {move.npc}, ())
    else:
        holders = {
            index: each
            for index, each in enumerate(moves)
            if index == move.line - 1 or (isinstance(each, Amend) and each.line == move.line)
        }
        words = [getattr(each, field, "") for each in holders.values() for field in ("text", "want")]
        blank, quotations = {"text": "", "want": ""}, stock.mentions((), words)
    return stock.scrubbed_moves(moves, quotations) | {
        index: each.model_copy(update={field: to for field, to in blank.items() if hasattr(each, field)})
        for index, each in holders.items()
    }
