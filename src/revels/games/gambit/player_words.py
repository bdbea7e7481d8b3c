"""What players have typed that the referee did not accept, and so may be no line of the play."""

from collections.abc import Iterator, Sequence

from revels.games.contract.words import Words
from revels.games.gambit.moves import AnyMove, Appeal, Hear, OfferLines, Settle


def _unaccepted(move: Hear) -> bool:
    return bool(move.text) and not (move.verdict and move.verdict["ruling"]["accepted"])


def player_words(moves: Sequence[AnyMove]) -> Iterator[Words]:
    offered: tuple[str, ...] = ()
    for number, move in enumerate(moves, 1):
        if isinstance(move, OfferLines):
            offered = move.lines
        elif isinstance(move, Hear) and _unaccepted(move) and move.text not in offered:
            verb = "recites" if move.part == "recite" else "answers"
            yield Words(number, number, move.seat, move.text, f"{move.seat.title()} {verb}")


def without_words(moves: Sequence[AnyMove], line: int) -> dict[int, AnyMove]:
    """They become words spoken aloud, with the same result. The verdict goes too, since it quotes them."""
    if line > len(moves) or not isinstance(heard := moves[line - 1], Hear):
        return {}
    changed: dict[int, AnyMove] = {line - 1: heard.model_copy(update={"text": "", "verdict": None})}
    for index in range(line, len(moves)):
        if isinstance(move := moves[index], Settle):
            changed[index] = move.model_copy(update={"text": ""})
        if not isinstance(move, Appeal):
            break
    return changed
