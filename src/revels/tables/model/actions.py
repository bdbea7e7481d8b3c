"""What people can do at a table besides making the game's moves."""

import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from revels.games.contract import Json, Model


def _one_line(text: str) -> str:
    text = " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())
    if all(unicodedata.category(c) in ("Cf", "Zs") for c in text):
        raise ValueError("it is empty")
    return text


Name = Annotated[str, Field(max_length=60), AfterValidator(_one_line)]
Remark = Annotated[str, Field(max_length=500), AfterValidator(_one_line)]
SeatId = Annotated[str, Field(max_length=100)]
Clock = Annotated[int, Field(ge=1, le=14 * 24 * 3600)]


class Settings(Model):
    pace: Annotated[float, Field(ge=0, le=3600)] = 1.0
    """Seconds that a bot takes over a move."""
    level: Annotated[int, Field(ge=1, le=3)] = 2
    hints: bool = True
    meeting: Literal["live", "room", "post"] = "live"
    """By text, round a table or on a call, or by post, where a vote stays open for two days."""
    turn_clock: Clock | None = None
    line_clock: Clock | None = None
    talk: bool = True
    writer: Annotated[bool | None, Field(exclude_if=lambda writer: writer is None)] = None
    """Whether the host's language model words the bots' speeches. Unset, it does, except in a class."""
    match: bool = False
    """The series is played in matches: a game in each character, with standings by score."""


class Talk(Model):
    do: Literal["talk"]
    text: Remark


class Configure(Model):
    """Changes the fields that are named. Options are fixed once play starts."""

    do: Literal["configure"]
    options: Json = Field(default_factory=dict)
    aids: Json = Field(default_factory=dict)
    settings: Json = Field(default_factory=dict)


class Stand(Model):
    """Gives up a seat before play starts."""

    do: Literal["stand"]


class Ballot(Model):
    do: Literal["vote"]
    vote: int
    agree: bool


class Withdraw(Model):
    """Takes back one's own proposal."""

    do: Literal["withdraw"]
    vote: int


class AddBot(Model):
    """Seats a bot in the lobby."""

    do: Literal["add_bot"]
    seat: SeatId | None = None


class RemoveBot(Model):
    do: Literal["remove_bot"]
    seat: SeatId


class Keep(Model):
    """Puts off the day on which a server deletes an untouched series."""

    do: Literal["keep"]


class Forced(Model):
    """At a table by post, has the server play this seat's card whenever it has no other."""

    do: Literal["forced"]
    play: bool


class Undo(Model):
    do: Literal["undo"]


class Away(Model):
    """Steps away, or asks the table to go on without another seat. In the lobby, that clears it."""

    do: Literal["away"]
    stand_in: bool = False
    """Asks a bot to play one's own seat meanwhile, in a game where none does unasked."""
    seat: SeatId | None = None


class Back(Model):
    do: Literal["back"]


class Lock(Model):
    do: Literal["lock"]
    locked: bool


class Delete(Model):
    do: Literal["delete"]


class Rematch(Model):
    do: Literal["rematch"]
    preset: Annotated[str, Field(max_length=40)] | None = None
    """Plays the next game under this preset."""


class Boundary(Model):
    """A line is never crossed, and a veil happens offstage. Nothing keeps who set it."""

    do: Literal["boundary"]
    kind: Literal["line", "veil"]
    text: Remark
    remove: bool = False


class XCard(Model):
    """Pauses play, or lets it go on. Nothing keeps who did either."""

    do: Literal["x_card"]
    raised: bool


class Strike(Model):
    """Erases a line of the script while the X-card is up. Nothing records who asked."""

    do: Literal["strike"]
    line: int
    part: Annotated[str, Field(max_length=20)] | None = None
    """Where the line is a hero's sheet, the one field to erase."""


Action = Annotated[
    Talk
    | Configure
    | Stand
    | Ballot
    | Withdraw
    | AddBot
    | RemoveBot
    | Keep
    | Forced
    | Undo
    | Away
    | Back
    | Lock
    | Delete
    | Rematch
    | Boundary
    | XCard
    | Strike,
    Field(discriminator="do"),
]

SERIES_ACTIONS = (Talk, Ballot, Withdraw, Lock, Delete, Keep)
"""Those that concern the whole series, and so go to its latest game whichever they are sent to."""
