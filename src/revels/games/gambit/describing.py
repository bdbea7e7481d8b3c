"""A game in words."""

from collections.abc import Iterator, Sequence

from revels.games.gambit.cards import printed
from revels.games.gambit.cast import NAME, SEATS, Seat
from revels.games.gambit.moves import AnyMove, GambitHeader
from revels.games.gambit.rules import apply, awaited, begin


def _row(cards: Sequence[str]) -> str:
    return " ".join(map(printed, cards)) or "nothing"


def _plays(plays: Sequence[tuple[Seat, str]]) -> str:
    return ", ".join(f"{NAME[seat]} {printed(card)}" for seat, card in plays)


def describe(header: GambitHeader, moves: Sequence[AnyMove]) -> Iterator[str]:
    state, told = begin(header), 0
    yield "Act I: the deal."
    yield from (f"  {NAME[seat]} holds {_row(state.hands[seat])}." for seat in SEATS)
    yield "Act II: the tricks."
    aside: list[str] = []
    for move in moves:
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
                yield event.text if event.kind in ("act", "goal") else f"  {event.text}"
        told = state.events[-1].n if state.events else 0
    if state.trick:
        yield " ".join([f"Trick {len(state.tricks) + 1}, so far: {_plays(state.trick)}.", *aside])
    if state.phase != "over":
        yield awaited(state)[1]
