"""What each player did in one lesson: their games, scores and lines. It holds no names.

A player is known by their `Seat.member`, which for a pupil on the roster is their player id.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field

from revels.classes.documents import ClassDocument
from revels.classes.lesson import LEAST_LINES
from revels.classes.movers import member_at, with_movers
from revels.games.contract import Model
from revels.tables.model.table import Table


class LineMet(Model):
    asked: Literal["sequel", "meaning"] = "sequel"
    line: str
    span: tuple[int, int]
    """The words that were put before the player."""
    right: bool | None
    """None where the referee judged no answer, as for a line that the player recited."""


class Part(Model):
    """One player's share of one game."""

    seat: str
    lines: tuple[LineMet, ...] = ()
    finished: bool
    """They were the last person to move for the seat, so its win and score are theirs."""


class GameResult(Model):
    version: int
    over: bool
    parts: dict[str, Part]
    """By member."""
    scores: dict[str, int] | None = None
    """By seat. None until they have been worked out, and for ever in a game without scores."""

    def score_of(self, member: str) -> int | None:
        part = self.parts.get(member)
        return self.scores.get(part.seat) if self.scores and part and part.finished else None


class Results(Model):
    format: Literal[1] = 1
    games: dict[str, GameResult] = Field(default_factory=dict)
    """By table id."""
    answers: dict[str, tuple[LineMet, ...]] = Field(default_factory=dict)
    """To the questions, by member."""

    def lines_of(self, member: str) -> Iterator[LineMet]:
        for game in self.games.values():
            yield from game.parts[member].lines if member in game.parts else ()
        yield from self.answers.get(member, ())

    def met(self, member: str) -> set[str]:
        return {each.line for each in self.lines_of(member)}

    def owed(self, member: str) -> int:
        """How many questions it would take for them to have met enough lines."""
        return max(0, LEAST_LINES - len(self.met(member)))

    def scores_of(self, member: str) -> list[int]:
        return [score for game in self.games.values() if (score := game.score_of(member)) is not None]

    def with_game(self, table_id: str, game: GameResult) -> "Results":
        """Two servers may both count a game, so an earlier or unscored count never replaces a later one."""
        before = self.games.get(table_id)
        if before and before.scores:
            game = game.model_copy(update={"scores": before.scores})
        if before and before.version > game.version:
            game = before.model_copy(update={"scores": game.scores})
        return self.model_copy(update={"games": {**self.games, table_id: game}})

    def with_answer(self, member: str, answer: LineMet) -> "Results":
        answers = {**self.answers, member: (*self.answers.get(member, ()), answer)}
        return self.model_copy(update={"answers": answers})

    def without(self, member: str) -> "Results":
        games = {
            table_id: game.model_copy(update={"parts": {m: p for m, p in game.parts.items() if m != member}})
            for table_id, game in self.games.items()
        }
        return Results(games=games, answers={m: lines for m, lines in self.answers.items() if m != member})


RESULTS = ClassDocument("lesson-results", Results)


def count_game(table_id: str, log: Sequence[str]) -> tuple[Table, GameResult]:
    """Replays a game to see who was in each seat at each move, so that a stand-in earns nobody anything."""
    quoters: list[str | None] = []
    for step in with_movers(table_id, log):
        table, movers = step
        quoted = table.game.quoted(table.state) if table.started else ()
        del quoters[len(quoted) :]
        quoters += [member_at(table, each.seat) for each in quoted[len(quoters) :]]
    moved = [(member, move.seat) for member, move in zip(movers, table.moves, strict=True) if member]
    last_at = {seat: member for member, seat in moved}
    lines: dict[str | None, list[LineMet]] = {}
    for member, each in zip(quoters, quoted, strict=True):
        lines.setdefault(member, []).append(LineMet(line=each.line, span=each.span, right=each.answered))
    parts = {
        member: Part(seat=seat, lines=tuple(lines.get(member, ())), finished=last_at[seat] == member)
        for member, seat in moved
    }
    return table, GameResult(version=table.version, over=table.outcome is not None, parts=parts)
