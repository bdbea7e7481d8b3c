"""The shapes of what a table shows. Times are seconds since 1970 on the server's clock."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from revels.games.contract import Json
from revels.tables.model.dealing import DealKind


class SeatView(TypedDict):
    id: str
    name: str | None
    """The player's name; null for an empty chair, which a bot plays if `bot`."""
    part: NotRequired[str]
    """The name of the seat's own character, such as a hero, once it has one."""
    bot: bool
    """Whether one of our bots plays it now."""
    stand_in: bool
    """Whether that bot is standing in for someone, and does not hold the seat in its own right."""
    program: bool
    """Whether its holder has said that it is a program."""
    free: bool
    """Whether it can be taken without a vote."""
    played_by: list[str]
    """Everyone who has played this seat in this game."""
    away: bool
    waiting: bool
    deadline: float | None
    wins: int
    """This player's wins in the series so far, this game included."""


class VoteView(TypedDict):
    id: int
    kind: Literal["game", "undo", "away", "claim", "delete"]
    text: str
    proposer: str
    yes: int
    no: int
    people: int
    deadline: float
    paused: bool
    """Under the X-card, or with nobody present. It takes no answers, and its time then starts again."""
    silence: Literal["agrees", "refuses"] | None
    """What follows if nobody answers, where a vote waits two days for people who are not there."""
    yours: bool
    """Whether the caller can withdraw it."""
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
    """Every seat that the caller holds."""
    borrowed: list[str]
    """Those of them that someone else owns."""
    votes: list[VoteView]
    muted: bool
    """Whether a teacher has muted this seat."""
    forced: bool
    """Whether the server plays this seat's forced cards."""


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
    deal: DealKind
    """Whether the deal is left to chance, was set by whoever made the table, picked, or is a day's."""
    daily: str | None
    """The date of a daily deal."""
    stage: str | None
    """The id of a stage of the journey."""
    rounds: int
    """How many rounds its series has set."""
    round_of: str | None
    """For a try at a round's deal, the series that set it."""
    talk: list[TalkLine]
    """The last few lines; earlier ones are paged."""
    lines: list[str]
    veils: list[str]
    paused: bool
    locked: bool
    in_class: bool
    roster: bool
    """Whether it admits only one class's pupils, because that class's enrolment is closed."""
    room_paused: bool
    """By the teacher."""
    games: int
    """Games finished in the series so far, this one included."""
    rematch: str | None
    series: str
    """The id of the series' first game."""
    number: int
    """This game's place in the series, from 1."""
    latest: str
    """The id of the game that the series has reached."""
    deserted: bool
    """Whether play is paused because no person is present."""
    expires: float | None
    """When the series will be deleted if nothing in it changes; null on a server that keeps everything."""
    writer: str | None
    """The host to which the play's words are sent, so that a language model can word its bots' speeches."""
    revision: int
    """Rises whenever an undo or an erasure changes the past."""
    moves: int


class TableView(PrivateSnapshot, PublicSnapshot):
    pass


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
    series: str
    number: int
    latest: str
    stage: str | None
    deserted: bool
    expires: float | None


class FreeSeat(TypedDict):
    """A seat that the caller could take. A locked table shows these, so they hold no player's name."""

    id: str
    part: str | None
    initial: str | None
    """The first letter of the name of whoever it was freed from."""
