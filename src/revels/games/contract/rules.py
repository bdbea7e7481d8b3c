"""What every game has: a header and a list of moves fold into a state, and each seat gets a view of it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Generic, cast

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypeVar

from revels.games.contract.values import Json, Model, Move
from revels.games.errors import Malformed, malformed

# The shared layers handle any game, and write a bare `Game`.
StateT = TypeVar("StateT", default=Any)
MoveT = TypeVar("MoveT", bound=Move, default=Any)
ViewT = TypeVar("ViewT", default=Any)
HeaderT = TypeVar("HeaderT", bound=Model, default=Any)
OptionsT = TypeVar("OptionsT", bound=Model, default=Any)
AidsT = TypeVar("AidsT", bound=Model, default=Any)


@dataclass(frozen=True, slots=True)
class Outcome:
    winners: tuple[str, ...]
    reason: str
    """A sentence for the players."""


class Rules(ABC, Generic[StateT, MoveT, ViewT, HeaderT, OptionsT]):
    name: ClassVar[str]
    """Stored in records and logs, so it never changes."""
    title: ClassVar[str]
    tagline: ClassVar[str] = ""
    characters: ClassVar[tuple[str, ...]] = ()
    """The ids of the fixed seats, clockwise. Without any, the table makes a seat for each player."""
    seat_range: ClassVar[tuple[int, int]]
    """The fewest and the most players."""
    rule_letter: ClassVar[str] = ""
    """What the numbers of its rules start with, as in G8."""
    seat_rule: ClassVar[str | None] = None
    """The number of the rule that sets `seat_range`."""
    secret: ClassVar[bool] = False
    """Whether a seat knows things that others do not. If so, the record is withheld until the end."""
    options: ClassVar[type[Model]] = Model
    """House rules, which a record stores."""
    presets: ClassVar[Mapping[str, Model]] = {}
    """Named values of `options`."""
    header: ClassVar[type[Model]]
    """A record's first line, without `revels` and `game`. It has a field `options`."""
    move_type: ClassVar[Any]
    """`MoveT` as Pydantic should read it: a union discriminated by `move`."""
    view_type: ClassVar[object]
    """`ViewT`, for the OpenAPI description."""

    @abstractmethod
    def set_up(self, options: OptionsT, seats: Sequence[str], rng: Random) -> HeaderT:
        """The header of a new game. Whatever is dealt at random goes in it."""

    def set_up_named(self, options: OptionsT, deal: str) -> HeaderT:
        """The header of a game with a set deal: one from `deal_code`, or any other text."""
        raise Malformed(f"{self.title} has no deal to set.")

    def deal_code(self, header: HeaderT) -> str | None:
        """The text that deals this game again, on any server. None in a game without deals."""
        return None

    @abstractmethod
    def begin(self, header: HeaderT) -> StateT:
        """The state before any move. Raises Refusal for a header that the rules forbid."""

    @abstractmethod
    def apply(self, state: StateT, move: MoveT) -> StateT:
        """The next state. Raises Refusal, and never changes `state`."""

    @abstractmethod
    def seats(self, state: StateT) -> Sequence[str]: ...

    @abstractmethod
    def legal(self, state: StateT, seat: str) -> list[Json]:
        """The moves that a seat may send now. A list in a field stands for any one of its values."""

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None:
        """None until the game is over."""

    @abstractmethod
    def public(self, state: StateT) -> Mapping[str, object]:
        """The fields of a view that are the same for everyone."""

    def private(self, state: StateT, seat: str | None) -> Mapping[str, object]:
        """The other fields, for a seat or, with None, for a spectator."""
        return {"seat": seat}

    def view(self, state: StateT, seat: str | None, *, history: bool = False) -> ViewT:
        """What a seat or a spectator may know.

        Its size does not grow with the game, unless `history` asks for the public past, as bots do.
        """
        return cast(ViewT, {**self.public(state), **self.private(state, seat)})

    def own_view(self, state: StateT, seat: str | None) -> ViewT:
        """The view with its history, sharing nothing with the state, so that the caller may change it."""
        return deepcopy(self.view(state, seat, history=True))

    def recorded(self, move: MoveT) -> MoveT | None:
        """The move as a record holds it, or None for one that only a live table needs."""
        return move

    def report(self, state: StateT) -> Json:
        """The game's own fields in `revels replay --json`."""
        return {}

    def describe(self, header: HeaderT, moves: Sequence[MoveT]) -> Iterable[str]:
        """A legal list of moves in words, as rows of text."""
        return (f"{move.seat}: {move.move}" for move in moves)

    def transcript(self, header: HeaderT, moves: Sequence[MoveT], authors: Sequence[str]) -> Iterable[str]:
        """As `describe`, but it may also say who made each move. `authors` has a name for each."""
        return self.describe(header, moves)

    def read_move(self, raw: object) -> MoveT:
        """Validates a move's JSON. Raises Malformed."""
        try:
            return self._move_adapter.validate_python(raw)
        except ValidationError as error:
            raise malformed(error, "move") from None

    @cached_property
    def _move_adapter(self) -> TypeAdapter[MoveT]:
        return TypeAdapter(self.move_type)
