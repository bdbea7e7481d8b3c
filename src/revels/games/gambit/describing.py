"""A game in words."""

from collections.abc import Iterator, Sequence

from revels.games.gambit.cards import printed
from revels.games.gambit.cast import NAME, SEATS, Seat
from revels.games.gambit.moves import AnyMove, GambitHeader
from revels.games.gambit.rules import apply, awaited, begin
from revels.games.gambit.state import Event

SIGNED = ("request", "pass", "line", "answer")


def _row(cards: Sequence[str]) -> str:
    return " ".join(map(printed, cards)) or "nothing"


def _plays(plays: Sequence[tuple[Seat, str]]) -> str:
    return ", ".join(f"{NAME[seat]} {printed(card)}" for seat, card in plays)


def _signed(event: Event, author: str) -> str:
    """Such as "Prospero (Ann) answers…", for what a player chose to do in a trade."""
    name = NAME[event.seat] if event.seat else None
    if name and author and event.kind in SIGNED and event.text.startswith(name):
        return f"{name} ({author}){event.text.removeprefix(name)}"
    return event.text


def describe(header: GambitHeader, moves: Sequence[AnyMove], authors: Sequence[str] = ()) -> Iterator[str]:
    state, told = begin(header), 0
    yield "Act I: the deal."
    for seat in SEATS:
        players = dict.fromkeys(by for move, by in zip(moves, authors, strict=False) if move.seat == seat)
        credit = f" ({' and '.join(players)})" if players else ""
        yield f"  {NAME[seat]}{credit} holds {_row(state.hands[seat])}."
    yield "Act II: the tricks."
    aside: list[str] = []
    for move, author in zip(moves, authors or [""] * len(moves), strict=True):
        state = apply(state, move)
        for event in state.events:
            if event.n <= told or event.kind == "play":
                continue
            if event.kind == "hearts":
                aside.append(event.text)
            elif event.kind == "trick":
                plays = _plays(state.tricks[-1].plays)
                yield " ".join([f"Trick {len(state.tricks)}: {plays}.", *aside, event.text])
                aside.clear()
            elif event.kind == "end":
                yield from (f"  {NAME[seat]} ends with {_row(state.won[seat])}." for seat in SEATS)
                yield event.text
            else:
                yield event.text if event.kind in ("act", "goal") else f"  {_signed(event, author)}"
        told = state.events[-1].n if state.events else 0
    if state.trick:
        yield " ".join([f"Trick {len(state.tricks) + 1}, so far: {_plays(state.trick)}.", *aside])
    if state.phase != "over":
        yield awaited(state)[1]
