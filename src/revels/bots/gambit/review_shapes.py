"""The shapes of a review. Chances are of winning, alone or shared, from 0 to 1."""

from typing import Literal

from typing_extensions import TypedDict

from revels.games.contract import Json
from revels.games.gambit.cast import Seat
from revels.games.gambit.shapes import GambitView


class ReviewStep(TypedDict):
    view: GambitView
    """A spectator's."""
    hands: dict[Seat, list[str]]
    told: str
    """What has just happened."""
    when: str
    chances: dict[Seat, float]
    """If the game were played on with every hand open."""


class ReviewChoice(TypedDict):
    move: Json
    text: str
    chance: float
    """As far as its player could tell."""
    shortfall: float | None
    """For a player who could no longer win: the cards by which they could expect to miss their goal."""


class ReviewMoment(TypedDict):
    step: int
    """At which the choice was still to be made."""
    seat: Seat
    verdict: Literal["mistake", "close", "good"]
    played: ReviewChoice
    other: ReviewChoice
    """The best of the moves that were not played."""
    reason: str
    """For the better of the two, naming its player."""


class GameReview(TypedDict):
    steps: list[ReviewStep]
    """Before the first move, and after each."""
    moments: list[ReviewMoment]
    """Up to three for each seat, the weightiest first."""
