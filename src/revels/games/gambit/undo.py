"""How far an undo goes back, and when it would give something away."""

from collections.abc import Sequence

from revels.games.contract import TableContext
from revels.games.errors import Refusal
from revels.games.gambit.cast import SEATS
from revels.games.gambit.moves import (
    Answer,
    AnyMove,
    Appeal,
    OfferLines,
    Pass,
    PlayCard,
    Recite,
    Settle,
    recorded,
)


def rewind(moves: Sequence[AnyMove], seats: frozenset[str], context: TableContext) -> int:
    own = [i for i, move in enumerate(moves) if move.seat in seats and move.move != "guess"]
    if not own:
        raise Refusal(None, "You have no move to take back.")
    # The moves after a player went on to the ending were the table's.
    kept = next((i for i in own if moves[i].move == "finish"), own[-1])
    # Held words, their appeal and their verdict are one move to the player.
    while isinstance(moves[kept], Appeal | Settle):
        kept -= 1
    alone = all(seat in seats or seat in context.bots for seat in SEATS)
    if not alone and (secret := _shown(moves, kept)):
        raise Refusal("G1", f"That cannot be taken back, since everyone has now seen {secret}.")
    return kept


def _shown(moves: Sequence[AnyMove], start: int) -> str | None:
    """The first secret that the moves from `start` on revealed."""
    answering = False
    for index, move in enumerate(moves):
        public = recorded(move)
        if index >= start:
            if isinstance(move, PlayCard):
                return "a card from a hand"
            refused = isinstance(public, Recite) and not public.accepted
            if refused or (answering and isinstance(public or move, Answer | Pass | OfferLines)):
                return "the next line"
        if public:
            answering = isinstance(public, Recite) and public.accepted is not False
    return None
