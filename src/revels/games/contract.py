"""What a game fills in. Everything here is pure: no I/O, no clock, no global randomness."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from revels.games.errors import Refusal, malformed

TABLE = "table"
"""The seat that makes the moves which no one player makes."""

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


@dataclass(frozen=True, slots=True)
class Outcome:
    winners: tuple[str, ...]
    reason: str


@dataclass(frozen=True, slots=True)
class Wait:
    """Play cannot go on until this seat moves. Each kind has its own clock."""

    seat: str
    kind: Literal["turn", "line"]
    cue: int
    """How many moves had been made when the wait began."""


@dataclass(frozen=True, slots=True)
class Motion:
    """A question for the people at the table, and the moves that follow from each answer.

    It lapses once its moves are no longer legal, or the prompt that they answer has passed.
    The text is stored, so it quotes no words that could later be struck.
    """

    text: str
    carried: tuple[Move, ...]
    lost: tuple[Move, ...] = ()
    consent: str | None = None
    """A seat without whose own yes the motion is lost."""
    judging: bool = False
    """The others judge the proposer, who has no vote unless nobody else is there."""


@dataclass(frozen=True, slots=True)
class Submission:
    """What a player's move becomes: moves to make now, and perhaps a vote."""

    moves: tuple[Move, ...] = ()
    motion: Motion | None = None


@dataclass(frozen=True, slots=True)
class TableContext:
    """What a game may know of the table at which it is being played."""

    aids: Any
    """An instance of the game's `aids`."""
    bots: frozenset[str]
    """Seats that a bot is playing now, stand-ins included."""
    people: int
    """People present. One person may hold several seats."""


State = TypeVar("State")


class Game(ABC, Generic[State]):
    name: ClassVar[str]
    title: ClassVar[str]
    characters: ClassVar[tuple[str, ...]] = ()
    """The fixed seats, clockwise. Without any, the table makes an id for each player who sits."""
    seat_range: ClassVar[tuple[int, int]]
    seat_rule: ClassVar[str | None] = None
    """The rule that sets `seat_range`."""
    secret: ClassVar[bool] = False
    """Whether the record shows hidden things, and so is withheld until the end."""
    stand_ins: ClassVar[bool] = False
    """Whether every seat must be played, so that a bot stands in at each one with no person present."""
    options: ClassVar[type[Model]]
    aids: ClassVar[type[Model]]
    """Settings that shape live play but that a record does not need, such as a newcomer's handicap."""
    header: ClassVar[type[Model]]
    """A record's first line, less `revels` and `game`. It has a field `options`."""
    move_type: ClassVar[Any]
    """The union of every move, discriminated by `move`."""
    view_type: ClassVar[Any]

    # The rules

    @abstractmethod
    def set_up(self, options: Any, seats: Sequence[str], rng: Random) -> Model:
        """The header of a new game."""

    @abstractmethod
    def begin(self, header: Any) -> State:
        """The state before any move. Raises Refusal for a header that the rules forbid."""

    @abstractmethod
    def apply(self, state: State, move: Any) -> State:
        """The next state. Raises Refusal, and never changes `state`."""

    @abstractmethod
    def seats(self, state: State) -> Sequence[str]: ...

    @abstractmethod
    def legal(self, state: State, seat: str) -> list[Json]:
        """What a seat may send now. A list in a field stands for any one of its values."""

    @abstractmethod
    def public(self, state: State) -> Mapping[str, Any]:
        """The fields of a view that are the same for everyone. A table writes them out once for all."""

    @abstractmethod
    def private(self, state: State, seat: str | None) -> Mapping[str, Any]:
        """The other fields, of which there is at least one, for a seat or a spectator."""

    def view(self, state: State, seat: str | None, *, history: bool = False) -> Any:
        """What a seat, or a spectator, may know: a `view_type`.

        Its size does not grow with the game, unless `history` asks for the public past that bots remember.
        """
        return {**self.public(state), **self.private(state, seat)}

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    # Records

    @abstractmethod
    def report(self, state: State) -> Json:
        """The game's own fields in `revels replay --json`."""

    @abstractmethod
    def tell(self, header: Any, moves: Sequence[Any]) -> Iterable[str]:
        """A legal list of moves in words, a line at a time."""

    def recorded(self, move: Any) -> Move | None:
        """The move as a record holds it, or None for one that only a live table needs."""
        kept: Move = move
        return kept

    # At a live table

    def taken_up(self, state: State, move: Any) -> Move:
        """A record's move as a table stores it, with all that a later Revels might decide otherwise."""
        kept: Move = move
        return kept

    @abstractmethod
    def submit(self, state: State, move: Any, context: TableContext) -> Submission:
        """Vets a move from a player or a bot, trusting nothing in it but `seat`. Raises Refusal."""

    @abstractmethod
    def cue(self, state: State, move: Any) -> int:
        """How many moves had been made when the prompt that this move answers was set; 0 for no prompt."""

    @abstractmethod
    def waits(self, state: State) -> Sequence[Wait]: ...

    @abstractmethod
    def rewind(self, moves: Sequence[Any], seats: frozenset[str], context: TableContext) -> int:
        """How many moves are left when the person at `seats` takes back their last. Raises Refusal."""

    def awaits_proposal(self, state: State) -> bool:
        """Whether play waits for anyone at all to put something to the table. No clock runs on that."""
        return False

    def part(self, state: State, seat: str) -> str | None:
        """The name of the character that a seat plays, where the players make their own."""
        return None

    def chance(self, state: State, context: TableContext, rng: Random) -> Move | None:
        """A move that the table must draw and store before play goes on. Asked until it gives None."""
        return None

    def time_out(self, state: State, seat: str) -> Move | None:
        """The move that is submitted for a seat whose clock runs out. With None, the seat is marked away."""
        return None

    def attend(self, state: State, seat: str, *, present: bool) -> Move | None:
        """The move that notes a player's going or coming back; None if there is nothing new to note."""
        return None

    def join(self, state: State, seat: str) -> Move | None:
        """The move that adds a late player's seat, or None where seats are fixed."""
        return None

    def strike(self, state: State, line: int) -> Move:
        """The nameless move that strikes a line's words while the X-card is up."""
        raise Refusal(None, f"{self.title} has no script to strike words from.")

    def erasures(self, moves: Sequence[Any], move: Any) -> Mapping[int, Move]:
        """Wordless replacements, by index in `moves`, for the earlier moves that `move` strikes."""
        return {}

    # Reading

    @cached_property
    def _moves(self) -> TypeAdapter[Move]:
        return TypeAdapter(self.move_type)

    def read_move(self, raw: object) -> Move:
        """Raises Malformed."""
        try:
            return self._moves.validate_python(raw)
        except ValidationError as error:
            raise malformed(error, "move") from None


M = TypeVar("M", bound=BaseModel)


def read(model: type[M], raw: object, what: str) -> M:
    """Reads a header, options or aids. Raises Malformed."""
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        raise malformed(error, what) from None
