"""The base types of whatever a game reads from JSON."""

from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from revels.games.errors import malformed

TABLE = "table"
"""The `seat` of a move that no one player makes, such as the result of a vote."""

Json = dict[str, Any]


class Model(BaseModel):
    """Frozen, and closed to unknown fields, so that a misspelt one is never silently dropped."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def as_json(self) -> Json:
        return self.model_dump(mode="json", by_alias=True)


class Move(Model):
    seat: str
    move: str

    def as_json(self) -> Json:
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)


ModelT = TypeVar("ModelT", bound=BaseModel)


def read(model: type[ModelT], raw: object, what: str) -> ModelT:
    """Validates a header, options or aids. Raises Malformed, whose message calls the input `what`."""
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        raise malformed(error, what) from None


def each_move(legal: Iterable[Json]) -> list[Json]:
    """Legal moves one by one, from entries in which a list stands for any one of its values."""
    moves = []
    for entry in legal:
        some = [entry.copy()]
        for name, values in entry.items():
            if isinstance(values, list):
                some = _with_each(some, name, values)
        moves += some
    return moves


def _with_each(moves: list[Json], name: str, values: list[Any]) -> list[Json]:
    # Sets the field to each value in turn, and copies the move. A trade step has hundreds of moves, and
    # `{**move, name: value}` takes twice as long.
    return [move.copy() for move in moves for move[name] in values]
