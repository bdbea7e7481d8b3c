"""The base types of whatever a game reads from JSON."""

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
