"""A record's header and moves, and the private moves that only a live table stores."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictBool

from revels.games.contract import Json, Model, Move
from revels.games.gambit.cards import Card
from revels.games.gambit.cast import Seat
from revels.games.gambit.options import Options
from revels.referee import Familiarity

Part = Literal["recite", "answer"]


def _storable(text: str) -> str:
    """Half an emoji, left by a cut and paste, cannot be written as UTF-8."""
    return text.encode(errors="replace").decode()


Words = Annotated[str, AfterValidator(_storable)]


class Deal(Model):
    prospero: tuple[Card, ...]
    miranda: tuple[Card, ...]
    ariel: tuple[Card, ...]
    caliban: tuple[Card, ...]


class GambitHeader(Model):
    options: Options = Options()
    deal: Deal


class PlayCard(Move):
    move: Literal["play"] = "play"
    card: Card


class Trade(Move):
    move: Literal["trade"] = "trade"
    target: Seat
    give: Card
    take: Card


class Recite(Move):
    move: Literal["recite"] = "recite"
    text: Words = ""
    accepted: StrictBool | None = None
    """The stored verdict. Without one the referee judges; a table ignores a player's own."""
    famous: StrictBool | None = None
    """With a stored verdict, under the house rule `famous_lines`: whether the line bought more."""


class Answer(Move):
    move: Literal["answer"] = "answer"
    text: Words = ""
    accepted: StrictBool | None = None


class Pass(Move):
    """Declines to trade, to recite, to answer or to appeal."""

    move: Literal["pass"] = "pass"


class Appeal(Move):
    """Asks the other people to overrule the referee (R8). A record keeps only the result."""

    move: Literal["appeal"] = "appeal"


class OfferLines(Move):
    """Private: the lines, or the sequels, that a prompted seat picks from."""

    move: Literal["offer"] = "offer"
    lines: tuple[str, ...]
    familiarity: tuple[Familiarity, ...] = ()
    """With lines to recite: how well known each is."""
    speakers: str | None = None
    """With sequels: who is speaking to whom."""


class Hear(Move):
    """Private: words with the referee's whole verdict. Without `accepted` they are held until settled."""

    move: Literal["hear"] = "hear"
    part: Part
    text: str
    verdict: Json | None = None
    accepted: bool | None = None
    famous: bool | None = None


class Settle(Move):
    """Private: the final verdict on held words."""

    move: Literal["settle"] = "settle"
    part: Part
    text: str
    accepted: bool
    unjudged: bool | None = None
    """The table was asked, but nobody voted, so this is the referee's verdict."""


class Guess(Move):
    """A try at the next line by someone who is not its target. Without text, they give it up."""

    move: Literal["guess"] = "guess"
    text: Words = ""
    right: bool | None = None
    """The stored verdict; a table ignores a player's own."""


class Finish(Move):
    """Goes straight to the ending: the table makes this seat's remaining moves."""

    move: Literal["finish"] = "finish"


class Invite(Move):
    """Private: who may guess at the line that stands, and whether play waits for the first of them."""

    move: Literal["invite"] = "invite"
    seats: tuple[Seat, ...]
    wait: bool


class Revise(Move):
    """Private: the ids of lines that someone here could not give in earlier games."""

    move: Literal["revise"] = "revise"
    lines: tuple[str, ...]


Aside = Guess | Finish | Invite | Revise
"""Made out of turn. They answer no prompt and set none, and no record holds them."""
AnyMove = PlayCard | Trade | Recite | Answer | Pass | Appeal | OfferLines | Hear | Settle | Aside
GambitMove = Annotated[AnyMove, Field(discriminator="move")]
ASIDES = frozenset({"guess", "finish", "invite", "revise"})
_UNRECORDED = ASIDES | {"appeal", "offer"}


def recorded(move: AnyMove) -> AnyMove | None:
    if move.move in _UNRECORDED:
        return None
    if move.move != "hear" and move.move != "settle":
        return move
    if move.accepted is None:
        return None
    if move.part == "answer":
        return Answer(seat=move.seat, text=move.text, accepted=move.accepted)
    famous = move.famous if move.move == "hear" else None
    return Recite(seat=move.seat, text=move.text, accepted=move.accepted, famous=famous)
