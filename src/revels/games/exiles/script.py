"""Writing the script and reading it back. A move writes at most one line."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import TypedDict, Unpack

from revels.games.errors import Refusal
from revels.games.exiles.moves import Tack
from revels.games.exiles.shapes import Quote
from revels.games.exiles.state import Asks, Line, LineKind, Note, Ref, State, hero_of

_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")
_SAYINGS = 2
ACTIONS = ("challenge", "conflict", "tie", "price")
"""The kinds of line whose words may tell what a character does."""
STRUCK = "…"
LONGEST_QUOTATION = 140


class _Details(TypedDict, total=False):
    asks: Asks
    want: str
    tack: Tack | None
    direction: Note
    about: int
    reply: str | None
    asked: str | None
    given: str
    news: tuple[str, ...]


def write(
    state: State,
    seat: str,
    kind: LineKind,
    *note: str | Ref,
    text: str | None = None,
    speaker: Ref | None = None,
    to: Ref | None = None,
    names: Ref | None = None,
    **more: Unpack[_Details],
) -> State:
    objectors = _objectors(state, seat) if text is not None and kind != "book" else ()
    act = state.act
    line = Line(
        state.moves,
        act.number,
        act.scenes,
        kind,
        seat,
        note,
        text,
        seat,
        speaker,
        to,
        objectors,
        names,
        **more,
    )
    cast = state.cast
    if speaker and speaker.what == "npc" and kind in ("speech", "aside"):
        npc = cast[speaker.number]
        sayings = (*npc.sayings, line.id)[-_SAYINGS:]
        cast = cast.replaced(speaker.number, npc._replace(said=npc.said + 1, sayings=sayings))
    return state._replace(script=state.script.appended(line), cast=cast)


def _objectors(state: State, seat: str) -> tuple[str, ...]:
    """X19: the heroes whose Divine is higher than that of the writer's character."""
    if seat not in state.seats:
        return ()
    if seat in state.stage:
        divine = state.score(state.stage[seat].part, "divine")
    else:
        divine = state.heroes[seat].divine if seat in state.heroes else 2
    return tuple(other for other, hero in state.heroes.items() if other != seat and hero.divine > divine)


def place_of(state: State, line: int) -> int:
    """How many lines come before this id."""
    return bisect_left(state.script, line, key=lambda each: each.id)


def line_at(state: State, line: int) -> Line:
    place = place_of(state, line)
    if place == len(state.script) or state.script[place].id != line:
        raise Refusal(None, f"The script has no line {line}.")
    return state.script[place]


def quoted(words: str) -> str:
    """A player's words as a bot repeats them."""
    return f"“{' '.join(words.split()).rstrip('.,;: ')}”"


def quotation(state: State, ref: Ref) -> str:
    """A name, or a player's words as they stand now."""
    if ref.what in ("hero", "npc"):
        return words_of(state, ref)
    words = next((quote["text"] for quote in quotes(state, (ref,))), STRUCK)
    return quoted(words if len(words) <= LONGEST_QUOTATION else words[:LONGEST_QUOTATION] + STRUCK)


def with_quotations(state: State, text: str, sources: Sequence[Ref]) -> str:
    first, *pieces = text.split("{}", len(sources))
    return first + "".join(quotation(state, ref) + piece for ref, piece in zip(sources, pieces, strict=False))


def text_of(state: State, line: Line) -> str:
    """A line's words, with whatever a bot quotes in them."""
    return with_quotations(state, line.text or "", line.sources) if line.sources else line.text or ""


def speaker_of(line: Line) -> Ref | None:
    """A bot's part in a conflict names its own actor, and so is a stage direction."""
    return None if line.sources and line.kind in ACTIONS else line.speaker


def made_by_bot(state: State, seat: str) -> bool:
    return seat in state.heroes and bool(line_at(state, state.heroes[seat].sheet).stock)


def has_bots(state: State) -> bool:
    return any(made_by_bot(state, seat) for seat in state.present_heroes())


def text_at(state: State, line: int | None) -> str:
    return "" if line is None else text_of(state, line_at(state, line))


def name_of(state: State, seat: str) -> str:
    """A hero's name, or a stand-in where it is blank or not yet written."""
    hero = state.heroes.get(seat)
    return (hero and hero.name) or f"The {_ORDINALS[state.seats.index(seat)]} Exile"


def playing(state: State, seat: str) -> str:
    """The name of the character that a seat plays now."""
    return words_of(state, state.stage[seat].part if seat in state.stage else hero_of(seat))


def words_of(state: State, ref: Ref) -> str:
    """A name, or else the quoted words in brackets, which are left out if blank."""
    match ref.what:
        case "hero":
            return name_of(state, ref.seat)
        case "npc":
            return state.cast[ref.number].name
    return "".join(f" (“{quote['text']}”)" for quote in quotes(state, (ref,)))


def quotes(state: State, note: Note) -> list[Quote]:
    """The players' words that a note repeats. Names are not counted."""
    found: list[Quote] = []
    for ref in (piece for piece in note if isinstance(piece, Ref)):
        match ref.what:
            case "line":
                found.append({"line": ref.number, "part": None, "text": text_at(state, ref.number)})
            case "want":
                found.append({"line": ref.number, "part": None, "text": line_at(state, ref.number).want})
            case "exile":
                line = state.heroes[ref.seat].exile
                found.append({"line": line or 0, "part": None, "text": text_at(state, line)})
            case "loyalty" | "legacy" | "token":
                hero = state.heroes[ref.seat]
                found.append({"line": hero.sheet, "part": ref.what, "text": getattr(hero, ref.what)})
    return [{**quote, "text": " ".join(quote["text"].split())} for quote in found if quote["text"]]


def render(state: State, note: Note) -> str:
    return "".join([piece if isinstance(piece, str) else words_of(state, piece) for piece in note])


def listed(parts: Iterable[str | Ref]) -> Note:
    """A, B and C."""
    *others, last = parts
    pieces = [piece for part in others for piece in (part, ", ")]
    return (*pieces[:-1], " and ", last) if others else (last,)


def in_words(names: Iterable[str]) -> str:
    return "".join(map(str, listed(names)))
