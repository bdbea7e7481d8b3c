"""The shapes of what a table shows. Times are seconds since 1970 on the server's clock."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from revels.games.contract import Json


class SeatView(TypedDict):
    id: str
    name: str | None
    """The player's name; null for an empty chair, which a bot plays if `bot`."""
    part: NotRequired[str]
    """The name of the seat's own character, such as a hero, once it has one."""
    bot: bool
    away: bool
    waiting: bool
    deadline: float | None
    wins: int
    """This player's wins in the evening so far, this game included."""


class VoteView(TypedDict):
    id: int
    kind: Literal["game", "undo", "away", "claim", "delete"]
    text: str
    proposer: str
    yes: int
    no: int
    people: int
    deadline: float
    may_vote: bool
    mine: bool | None


class TalkLine(TypedDict):
    id: int
    name: str | None
    """Null for the table's own notices."""
    text: str


class PrivateSnapshot(TypedDict):
    seat: str | None
    """The seat whose view this is; null for a spectator."""
    held: list[str]
    """Every seat that the asker holds."""
    votes: list[VoteView]


class PublicSnapshot(TypedDict):
    id: str
    game: str
    started: bool
    seats: list[SeatView]
    open: bool
    """Whether a newcomer can take a seat now without a vote."""
    ready: bool
    """Whether enough people sit for play to start."""
    options: Json
    aids: Json
    settings: Json
    talk: list[TalkLine]
    """The last few lines; earlier ones are paged."""
    lines: list[str]
    veils: list[str]
    paused: bool
    locked: bool
    in_class: bool
    games: int
    """Games finished in the evening so far, this one included."""
    rematch: str | None
    revision: int
    """Rises whenever an undo or an erasure changes the past."""


class TableView(PrivateSnapshot, PublicSnapshot):
    moves: int


class Position(TypedDict):
    over: bool
    winners: list[str]
    legal: list[Json]
    view: Any
    """The game's own view; null before play starts."""


class Snapshot(Position):
    version: int
    table: TableView


class Presence(TypedDict):
    """Sent only to a socket that has pinged."""

    now: float
    online: list[str]
    typing: list[str]
    watchers: int


class TableSummary(TypedDict):
    id: str
    game: str
    started: bool
    over: bool
    winners: list[str]
    seats: list[SeatView]
    held: list[str]
    your_turn: bool
    locked: bool
    moves: int
    updated: float
