"""What a live table adds to the rules: whose turn it is, votes, undo, clocks and absent players."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar, Generic, Literal

from typing_extensions import TypedDict

from revels.games.contract.rules import AidsT, HeaderT, MoveT, OptionsT, Rules, StateT, ViewT
from revels.games.contract.values import TABLE, Json, Model, Move
from revels.games.contract.words import Words
from revels.games.errors import Refusal


@dataclass(frozen=True, slots=True)
class Wait:
    """Play is waiting for this seat to move."""

    seat: str
    kind: Literal["turn", "recitation"]
    """Which of the table's two clocks runs."""
    since: int
    """How many moves had been made when the wait began."""
    by_heart: bool = False
    """The seat must quote the play from memory, so its table may not look the play up meanwhile."""


@dataclass(frozen=True, slots=True)
class Motion:
    """A question for the people at the table, and the moves that follow from yes and from no.

    It lapses once those moves are no longer legal, or the prompt that they answer has passed.
    The text is stored, so it must not quote words that could later be struck.
    """

    text: str
    carried: tuple[Move, ...]
    lost: tuple[Move, ...] = ()
    consent: str | None = None
    """A seat that must itself vote yes."""
    judging: bool = False
    """The proposer is being judged, and has no vote."""
    unjudged: tuple[Move, ...] = ()
    """With `judging`, the moves that follow if nobody votes: the referee's own ruling."""


@dataclass(frozen=True, slots=True)
class Submission:
    """What a player's move becomes: moves to make now, and perhaps a vote."""

    moves: tuple[Move, ...] = ()
    motion: Motion | None = None


@dataclass(frozen=True, slots=True)
class TableContext(Generic[AidsT]):
    """What a game may know of the table at which it is being played."""

    aids: AidsT
    bots: frozenset[str]
    """Seats that a bot is playing now, stand-ins included."""
    people: int
    """How many people are present. One person may hold several seats."""
    boundaries: tuple[str, ...] = ()
    """The texts of the table's lines and veils."""


@dataclass(frozen=True, slots=True)
class Quoted:
    """Words of the play that a seat has recited, or has had to answer."""

    seat: str
    line: str
    """The id of the line in which they start."""
    span: tuple[int, int]
    answered: bool | None
    """Whether the seat gave what follows them. None if it recited them, or only a vote allowed it."""


class Summary(TypedDict):
    """The little that a list of tables shows of a game's progress. It is public."""

    act: int | None
    """The act being played, from 1; None before the first, or in a game without acts."""


class Game(
    Rules[StateT, MoveT, ViewT, HeaderT, OptionsT], Generic[StateT, MoveT, ViewT, HeaderT, OptionsT, AidsT]
):
    """A game that can be played at a table. Only `waits` has no default."""

    aids: ClassVar[type[Model]] = Model
    """Settings that shape live play but that a record does not need, such as a newcomer's handicap."""
    seat_aids: ClassVar[frozenset[str]] = frozenset()
    """The aids that are lists of seats. They follow their players into a rematch, and pupils may set them."""
    stand_ins: ClassVar[bool] = False
    """Whether the game's bot plays every seat that no present person does."""
    acts: ClassVar[int] = 0
    """How many acts the game is played in, if any."""

    @abstractmethod
    def waits(self, state: StateT) -> Sequence[Wait]:
        """The seats that play is waiting for, the most pressing first."""

    def submit(self, state: StateT, move: MoveT, context: TableContext[AidsT]) -> Submission:
        """Vets a move from a player or a bot. Only its `seat` can be trusted. Raises Refusal."""
        return Submission((move,))

    def is_slow(self, state: StateT) -> bool:
        """Whether `submit` or `chance` may take long now. A server then decides on a worker thread."""
        return False

    def prompted_at(self, state: StateT, move: MoveT) -> int:
        """How many moves had been made when the prompt that `move` answers was set; 0 if it answers none.

        A move that was chosen before then is stale.
        """
        return next((wait.since for wait in self.waits(state) if wait.seat == move.seat), 0)

    def rewind(self, moves: Sequence[MoveT], seats: frozenset[str], context: TableContext[AidsT]) -> int:
        """How many moves remain when the person at `seats` takes back their last. Raises Refusal."""
        for index in reversed(range(len(moves))):
            if moves[index].seat in seats:
                return index
        raise Refusal(None, "You have no move to take back.")

    def is_ruling(self, move: MoveT) -> bool:
        """Whether a record's move holds a decision of the table's, which `submit` would not accept."""
        return move.seat == TABLE

    def with_verdict(self, state: StateT, move: MoveT) -> MoveT:
        """A record's move as a table stores it: with any verdict that a later release might not repeat."""
        return move

    def player_words(self, state: StateT, moves: Sequence[MoveT]) -> Iterable[Words]:
        """The players' own words that the game shows, for a teacher to read."""
        return ()

    def without_words(self, moves: Sequence[MoveT], line: int) -> Mapping[int, MoveT]:
        """Hides one line of `player_words`: gives replacements, by index, for the moves that hold its text.

        A `ScriptedGame` does this with `strike` instead.
        """
        return {}

    def summary(self, state: StateT) -> Summary:
        return {"act": None}

    def quoted(self, state: StateT) -> Sequence[Quoted]:
        """In order, and only once nothing about them is secret. A later state's list starts with this one."""
        return ()

    def acts_studied(self, aids: AidsT) -> int | None:
        """The last act of the play that these aids draw lines from; None if they do not say."""
        return None

    def awaits_proposal(self, state: StateT) -> bool:
        """Whether play is waiting for anyone at all to start a vote. No clock runs on that."""
        return False

    def chance(self, state: StateT, context: TableContext[AidsT], rng: Random) -> MoveT | None:
        """A move that the table must draw and store before play goes on. Called until it returns None."""
        return None

    def time_out(self, state: StateT, seat: str) -> MoveT | None:
        """The move to submit for a seat whose clock runs out. With None, the seat is marked away."""
        return None

    def forced(self, state: StateT) -> MoveT | None:
        """The move that play awaits, if its seat has no other."""
        return None

    def alone(self, options: Json) -> Json:
        """The options nearest to these under which one person can play bots."""
        return options

    def dwell(self, state: StateT, context: TableContext[AidsT]) -> float:
        """How long a bot takes over the move now awaited, in multiples of the table's pace."""
        return 1

    def attend(self, state: StateT, seat: str, *, present: bool) -> MoveT | None:
        """The move that notes a player's leaving or return, or None if the state already has it."""
        return None

    def join(self, state: StateT, seat: str) -> MoveT | None:
        """The move that adds a late player's seat, or None where seats are fixed."""
        return None
