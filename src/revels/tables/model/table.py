"""A table at one version of its log: one game, and the people at it.

A series is the games that the same people play one after another. Its latest game holds what they have in
common (keys, talk, lock, tally, rounds), so one log orders every change, and earlier games defer to it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, Literal, NamedTuple, TypeVar

from revels.games.contract import Game, Json, Model, Move, Outcome, ScriptedGame, TableContext, Wait
from revels.records.jsonl import Record
from revels.tables.errors import Forbidden, NotSeated
from revels.tables.model.actions import Settings
from revels.tables.model.dealing import Dealing, Round
from revels.tables.model.keys import Caller
from revels.tables.model.seats import Played, Seat, SeatIndex
from revels.tables.model.shapes import TalkLine
from revels.tables.model.supervision import UNSUPERVISED, Supervision

T = TypeVar("T")
NOBODY = SeatIndex()
AT_RANDOM = Dealing()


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
    unjudged: tuple[Json, ...] = ()
    """The moves that follow if nobody votes on a question of judging. Without any, `lost` do."""
    keep: int = 0
    claimant: Seat | None = None


class Utterance(NamedTuple):
    """A line of talk, with the members who said it and whom it names, which are never shown."""

    line: TalkLine
    by: str | None
    about: tuple[str, ...] | None


class Moment(NamedTuple):
    version: int
    at: float


class MoveMade(NamedTuple):
    version: int
    at: float
    by: str | None
    """The member who made it; None for a bot, or the table itself."""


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


def once_per_table(derive: Callable[["Table"], T]) -> Callable[["Table"], T]:
    """Keeps the result with the table, which never changes. Callers share it, so they must not change it."""

    @wraps(derive)
    def recall(table: "Table") -> Any:
        derived = table.derived
        if derive not in derived:
            derived[derive] = derive(table)
        return derived[derive]

    return recall


@dataclass(frozen=True)
class Table:
    id: str
    series: str
    """The id of the first game of its series."""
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
    dealing: Dealing = AT_RANDOM
    seat_index: SeatIndex = NOBODY
    started: Moment | None = None
    header: Any = None
    state: Any = None
    moves: tuple[Move, ...] = ()
    made: tuple[MoveMade, ...] = ()
    """One for each of `moves`."""
    quoters: tuple[str | None, ...] = ()
    """In a class, the member who met each line of `Game.quoted`."""
    undone: int = 0
    """The version of the latest undo."""
    revision: int = 0
    clocks_from: float = 0
    """When play last resumed. No clock counts from earlier."""
    votes: tuple[Vote, ...] = ()
    votes_from: float = 0
    """When the X-card was last lowered, or someone last arrived. No vote's time counts from earlier."""
    answered_at: int | None = None
    """How many moves had been made when a vote on one of the game's questions last closed."""
    played: tuple[Played, ...] = ()
    """Who played this game, in order of arrival, whoever holds their seats now."""
    talk: tuple[Utterance, ...] = ()
    boundaries: tuple[tuple[Literal["line", "veil"], str], ...] = ()
    paused: bool = False
    """By the X-card."""
    supervision: Supervision = UNSUPERVISED
    """It is not in the log: the runtime attaches it."""
    locked: bool = False
    rounds: tuple[Round, ...] = ()
    rematch: str | None = None
    latest: "Table | None" = None
    """In an earlier game of a series, the latest one. It is not in the log: the runtime attaches it."""
    derived: dict[object, Any] = field(default_factory=dict, init=False, compare=False, repr=False)
    """For `once_per_table`."""

    def but(self, **changes: Any) -> "Table":
        """As `dataclasses.replace`, which is too slow for every move."""
        if not changes.keys() <= self.__dict__.keys():
            raise TypeError(f"A table has no field {changes.keys() - self.__dict__.keys()}.")
        changed = object.__new__(Table)
        object.__setattr__(changed, "__dict__", dict(self.__dict__, **changes, derived={}))
        return changed

    def seated(self, seats: tuple[Seat, ...]) -> "Table":
        return self.but(seats=seats, seat_index=SeatIndex.of(seats))

    def arranged(self, options: Model, aids: Model, settings: Settings) -> "Table":
        arrangement = options.as_json(), aids.as_json(), settings.as_json()
        return self.but(options=options, aids=aids, settings=settings, arrangement=arrangement)

    def supervised(self, supervision: Supervision) -> "Table":
        """Under its class, whose switches stand in place of the table's own settings."""
        table = self if supervision is self.supervision else self.but(supervision=supervision)
        talk, writer = supervision.talk, supervision.writer
        if supervision.class_id is None or (talk, writer) == (self.settings.talk, bool(self.settings.writer)):
            return table
        settings = self.settings.model_copy(update={"talk": talk, "writer": writer})
        return table.arranged(self.options, self.aids, settings)

    @property
    def version(self) -> int:
        return self.now.version

    @property
    def current(self) -> "Table":
        """The game whose keys, talk and lock hold for the whole series."""
        return self.latest or self

    @property
    @once_per_table
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state) if self.started else None

    @property
    @once_per_table
    def waits(self) -> tuple[Wait, ...]:
        return tuple(self.game.waits(self.state)) if self.started else ()

    @property
    def people(self) -> frozenset[str]:
        return self.seat_index.people

    @property
    def halted(self) -> bool:
        """By the X-card or the teacher. Moves, bots, votes and clocks all wait."""
        return self.paused or self.supervision.paused

    @property
    def deserted(self) -> bool:
        """Whether a game under way has no person present. Nothing moves until one returns."""
        return not self.people and self.started is not None and self.outcome is None

    @property
    def bots(self) -> frozenset[str]:
        """The seats that a bot plays now, in its own right or as a stand-in."""
        return self.seat_index.absent if self.started and self.game.stand_ins else self.seat_index.bots

    @property
    def uses_writer(self) -> bool:
        """Whether its script may be sent to the host's language model, if there is one."""
        allowed = not self.in_class if self.settings.writer is None else self.settings.writer
        return allowed and bool(self.bots) and isinstance(self.game, ScriptedGame)

    @property
    def context(self) -> TableContext:
        return TableContext(
            self.aids, self.bots, len(self.people), tuple(text for _, text in self.boundaries)
        )

    def seat(self, seat_id: str | None) -> Seat | None:
        for seat in self.seats:
            if seat.id == seat_id:
                return seat
        return None

    def member_at(self, seat_id: str) -> str | None:
        """None while a bot plays the seat."""
        seat = self.seat(seat_id)
        return seat.member if seat and seat.present else None

    def held(self, caller: Caller) -> list[str]:
        """The caller's seats. In an earlier game, those that they played, if they are still in the series."""
        if self.latest is None:
            index = self.seat_index
            held = index.by_token.get(caller.token) or index.by_player.get(caller.player, ())
            if removed := self.supervision.removed:
                return [seat.id for seat in self.seats if seat.id in held and seat.member not in removed]
            return list(held)
        now = self.latest.held(caller)
        members = {seat.member for seat in self.latest.seats if seat.id in now}
        return list(dict.fromkeys(played.seat for played in self.played if played.member in members))

    def admits(self, caller: Caller) -> bool:
        """Whether the caller may look."""
        current = self.current
        if current.locked:
            return bool(current.held(caller)) or current.supervision.watched_by(caller)
        return current.supervision.lets_in(caller) or bool(current.held(caller))

    def seat_in_latest(self, seat_id: str | None) -> Seat | None:
        """Where the player of one of this game's seats sits now."""
        if self.latest is None:
            return self.seat(seat_id)
        members = {played.member for played in self.played if played.seat == seat_id}
        return next((seat for seat in self.latest.seats if seat.member in members), None)

    def caller_in_latest(self, caller: Caller) -> Caller:
        """The caller, with the seat that they chose here changed for its player's seat in the latest game."""
        if self.latest is None:
            return caller
        seat = self.seat_in_latest(caller.seat)
        return replace(caller, seat=seat.id if seat else None)

    def names_of(self, member: str) -> set[str]:
        """Every name under which this game shows a member."""
        names = {seat.name for seat in self.seats if seat.member == member}
        names.update(played.name for played in self.played if played.member == member)
        names.update(said.line["name"] for said in self.talk if said.by == member)
        return set(filter(None, names))

    @property
    def member_names(self) -> dict[str, str]:
        """The latest name of each who has played this game or sits at it."""
        names = {played.member: played.name for played in self.played if played.member}
        return names | {seat.member: seat.name for seat in self.seats if seat.member and seat.name}

    @property
    def played_by(self) -> dict[str, list[str]]:
        """For each seat that people have played, their names."""
        names: dict[str, list[str]] = {}
        for seat, name, _ in self.played:
            if name not in names.setdefault(seat, []):
                names[seat].append(name)
        return names

    @property
    def players(self) -> dict[str, str]:
        """For each seat that people have played, their names as a credit."""
        names = self.played_by
        return {seat.id: " and ".join(names[seat.id]) for seat in self.seats if seat.id in names}

    def wins(self, seat: Seat) -> int:
        """The series' tally for a seat. Taking a winner's seat after the end wins nothing."""
        outcome = self.outcome
        if outcome is None or seat.id not in outcome.winners:
            return seat.wins
        winner = next((played.member for played in reversed(self.played) if played.seat == seat.id), None)
        return seat.wins + (winner == seat.member or seat.name is None)

    def viewpoint(self, caller: Caller) -> str | None:
        """The seat through which the caller looks: the one they chose, else one that play is waiting for."""
        return self.viewpoint_among(self.held(caller), caller.seat)

    def viewpoint_among(self, held: list[str], chosen: str | None) -> str | None:
        if chosen is not None:
            return chosen if chosen in held else None
        if len(held) > 1:
            return next((wait.seat for wait in self.waits if wait.seat in held), held[0])
        return held[0] if held else None

    def acting(self, caller: Caller) -> Seat:
        if seat := self.seat(self.viewpoint(caller)):
            return seat
        raise NotSeated

    def require_open_deal(self, now: float, what: str) -> None:
        """Refuses whatever would pass a daily deal on while others may still play it."""
        if now < self.dealing.secret_until:
            raise Forbidden(f"This is a daily deal. {what} is kept back until its date has ended everywhere.")

    def record(self) -> Record:
        """The surviving game moves alone."""
        recorded = (self.game.recorded(move) for move in self.moves)
        moves = tuple(move for move in recorded if move is not None)
        return Record(self.game, self.header, moves, self.in_class and isinstance(self.game, ScriptedGame))
