"""A table at one version of its log."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from revels.games.contract import Game, Json, Model, Outcome, TableContext, Wait
from revels.records.jsonl import Record
from revels.tables.errors import NotSeated
from revels.tables.model.actions import Settings
from revels.tables.model.keys import Caller
from revels.tables.model.shapes import TalkLine


class Seat(Model):
    id: str
    name: str | None = None
    """None while nobody holds it."""
    tokens: tuple[str, ...] = ()
    devices: tuple[str, ...] = ()
    away: bool = False
    vacant: bool = False
    """Anyone may take it, even in mid-game."""
    wins: int = 0
    """In the evening's earlier games."""

    @property
    def person(self) -> str:
        """Seats that were last taken from the same device are one person, with one vote."""
        return self.devices[-1] if self.devices else self.id

    @property
    def present(self) -> bool:
        return self.name is not None and not self.away


class SeatIndex(NamedTuple):
    """What every move asks about the seats, worked out only when they change."""

    people: frozenset[str] = frozenset()
    absent: frozenset[str] = frozenset()
    by_token: Mapping[str | None, tuple[str, ...]] = {}
    by_device: Mapping[str | None, tuple[str, ...]] = {}

    @classmethod
    def of(cls, seats: tuple[Seat, ...]) -> "SeatIndex":
        return cls(
            frozenset(seat.person for seat in seats if seat.present),
            frozenset(seat.id for seat in seats if not seat.present),
            {key: tuple(s.id for s in seats if key in s.tokens) for seat in seats for key in seat.tokens},
            {key: tuple(s.id for s in seats if key in s.devices) for seat in seats for key in seat.devices},
        )


NOBODY = SeatIndex()


class Question(Model):
    """What a vote decides."""

    kind: Literal["game", "undo", "away", "claim", "delete"]
    text: str
    proposer: str | None = None
    """A seat; None for a newcomer's claim."""
    subject: str | None = None
    """The seat that must consent to a game's motion, or that would be left behind or handed over."""
    subject_near: bool = False
    """The subject may well answer, so they count among the people."""
    judging: bool = False
    carried: tuple[Json, ...] = ()
    lost: tuple[Json, ...] = ()
    keep: int = 0
    claimant: Seat | None = None


class Moment(NamedTuple):
    version: int
    at: float


@dataclass(frozen=True, slots=True)
class Vote:
    question: Question
    opened: Moment
    moves: int
    """How many moves had been made when it opened."""
    ballots: tuple[tuple[str, bool], ...] = ()

    @property
    def id(self) -> int:
        return self.opened.version


@dataclass(frozen=True)
class Table:
    id: str
    game: Game
    options: Model
    aids: Model
    settings: Settings
    seats: tuple[Seat, ...]
    in_class: bool
    earlier_games: int
    now: Moment
    """Of the latest entry."""
    arrangement: tuple[Json, ...] = ()
    """The options, aids and settings as every snapshot shows them."""
    seat_index: SeatIndex = NOBODY
    started: Moment | None = None
    header: Any = None
    state: Any = None
    moves: tuple[Any, ...] = ()
    made: tuple[Moment, ...] = ()
    """When each of `moves` was made."""
    undone: int = 0
    """The version of the latest undo."""
    revision: int = 0
    clocks_from: float = 0
    """When play last resumed. No clock counts from earlier."""
    votes: tuple[Vote, ...] = ()
    talk: tuple[TalkLine, ...] = ()
    boundaries: tuple[tuple[Literal["line", "veil"], str], ...] = ()
    paused: bool = False
    locked: bool = False
    rematch: str | None = None

    def but(self, **changes: Any) -> "Table":
        """As `dataclasses.replace`, which is too slow for every move."""
        changed = object.__new__(Table)
        object.__setattr__(changed, "__dict__", self.__dict__ | changes)
        return changed

    def seated(self, seats: tuple[Seat, ...]) -> "Table":
        return self.but(seats=seats, seat_index=SeatIndex.of(seats))

    def arranged(self, options: Model, aids: Model, settings: Settings) -> "Table":
        arrangement = options.as_json(), aids.as_json(), settings.as_json()
        return self.but(options=options, aids=aids, settings=settings, arrangement=arrangement)

    @property
    def version(self) -> int:
        return self.now.version

    @property
    def has_bots(self) -> bool:
        return self.game.stand_ins

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state) if self.started else None

    @property
    def waits(self) -> tuple[Wait, ...]:
        return tuple(self.game.waits(self.state)) if self.started else ()

    @property
    def people(self) -> frozenset[str]:
        return self.seat_index.people

    @property
    def bots(self) -> frozenset[str]:
        return (
            self.seat_index.absent
            if self.seat_index.absent and self.started and self.game.stand_ins
            else frozenset()
        )

    @property
    def context(self) -> TableContext:
        return TableContext(self.aids, self.bots, len(self.people))

    def seat(self, seat_id: str | None) -> Seat | None:
        for seat in self.seats:
            if seat.id == seat_id:
                return seat
        return None

    def held(self, caller: Caller) -> list[str]:
        return list(
            self.seat_index.by_token.get(caller.token) or self.seat_index.by_device.get(caller.device, ())
        )

    def viewpoint(self, caller: Caller) -> str | None:
        """The seat through which the caller looks: the one they chose, else one that play is waiting for."""
        held = self.held(caller)
        if caller.seat is not None:
            return caller.seat if caller.seat in held else None
        if len(held) > 1:
            return next((wait.seat for wait in self.waits if wait.seat in held), held[0])
        return held[0] if held else None

    def acting(self, caller: Caller) -> Seat:
        if seat := self.seat(self.viewpoint(caller)):
            return seat
        raise NotSeated

    def record(self) -> Record:
        """The surviving game moves alone."""
        recorded = (self.game.recorded(move) for move in self.moves)
        return Record(self.game, self.header, tuple(move for move in recorded if move is not None))
