"""Everything that the players of a game have written."""

from collections.abc import Iterator, Sequence

from revels.games.contract.words import Words
from revels.games.exiles.moves import SHEET_PARTS, Amend, AnyMove, CreateHero, RewriteSheet
from revels.games.exiles.script import name_of, text_of, words_of
from revels.games.exiles.state import State


def _sheet_changes(moves: Sequence[AnyMove]) -> dict[tuple[str, str], int]:
    """The move that last changed each part of each seat's sheet."""
    changed: dict[tuple[str, str], int] = {}
    for number, move in enumerate(moves, 1):
        if isinstance(move, CreateHero | RewriteSheet):
            for part in SHEET_PARTS:
                last = changed.get((move.seat, part))
                if last is None or getattr(moves[last - 1], part) != getattr(move, part):
                    changed[move.seat, part] = number
    return changed


def player_words(state: State, moves: Sequence[AnyMove]) -> Iterator[Words]:
    amended = {move.line: number for number, move in enumerate(moves, 1) if isinstance(move, Amend)}
    sheets = _sheet_changes(moves)
    for line in state.script:
        if line.names is None:
            written = (line.want, text_of(state, line))
            if text := "\n".join(words for words in written if words and words != line.given):
                role = words_of(state, line.speaker) if line.speaker else "A direction"
                yield Words(line.id, amended.get(line.id, line.id), line.writer, text, role)
        elif line.names.what == "hero":
            seat = line.names.seat
            for part in SHEET_PARTS:
                if text := getattr(state.heroes[seat], part):
                    role = "A hero’s name" if part == "name" else f"{name_of(state, seat)}’s {part.title()}"
                    yield Words(line.id, sheets[seat, part], seat, text, role, part)
        elif not (npc := state.cast[line.names.number]).nameless:
            yield Words(line.id, line.id, line.seat, npc.name, "A character’s name")
