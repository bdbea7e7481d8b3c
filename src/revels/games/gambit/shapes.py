"""The shapes of a seat's view."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from revels.games.contract import Json
from revels.games.gambit.cast import Seat
from revels.games.gambit.stakes import Effect
from revels.games.gambit.state import EventKind, Phase, Result
from revels.referee import Familiarity, Match, Place, Ruling, Sequel


class GambitBar(TypedDict):
    """Why something cannot be chosen."""

    rule: str | None
    message: str


class GambitPlay(TypedDict):
    seat: Seat
    card: str


class GambitTrick(TypedDict):
    plays: list[GambitPlay]
    taker: Seat


class GambitPlayer(TypedDict):
    seat: Seat
    cards: int
    """How many are in hand."""
    won: list[str]
    goal: str
    distance: int | None
    """The fewest trades that would meet the goal; null if none could, with a pile of this size."""
    shortfall: int
    """The cards by which the pile misses its goal, which the score ranks. It equals any `distance`."""
    reachable: bool
    """False once neither tricks nor trades could meet the goal."""
    standing: str
    banned: Seat
    """Whom this character may never ask."""


class GambitWords(TypedDict):
    text: str
    accepted: bool | None
    """Null while held for an appeal or a vote."""
    voted: bool
    ruling: Ruling | None
    match: Match | None


class GambitReaction(TypedDict):
    """A character's own words from the play."""

    seat: Seat
    text: str
    line: str


class GambitRequest(TypedDict):
    n: int
    by: Seat
    target: Seat
    give: str
    take: str
    extra: NotRequired[list[list[str]]]
    """Each further card given and card taken, once a famous line stands."""
    effect: Effect
    """What the trade does for the target's goal, if it is made."""
    line: GambitWords | None
    answer: GambitWords | None
    result: Result | None
    place: Place | None
    """Like the sequel, null until there is a result."""
    sequel: Sequel | None
    guesses: dict[Seat, bool]
    """Whether each person who guessed along was right. Empty until there is a result."""
    reaction: GambitReaction | None


class GambitGuess(TypedDict):
    """A seat's own part in guessing the sequel of `request`."""

    open: bool
    text: str | None
    """The choice that it picked."""


class GambitFollowed(TypedDict):
    followed: int
    tried: int


class GambitEvent(TypedDict):
    n: int
    kind: EventKind
    seat: Seat | None
    text: str


class GambitWarning(TypedDict):
    """About a fourth trick."""

    taken: bool
    message: str
    cards: list[str]
    """Playable cards that might take it, where it would put the goal out of reach."""


class GambitEnding(TypedDict):
    headline: str
    rule: str
    whys: dict[Seat, str]
    """Why each character won or lost."""
    missed: list[GambitRequest]
    """The last few lines that the seat could not follow."""
    lines: dict[Seat, GambitFollowed]
    """How many sequels each seat gave, of those put to it or guessed at."""
    reactions: list[GambitReaction]


class GambitHistory(TypedDict):
    tricks: list[GambitTrick]
    requests: list[GambitRequest]


class GambitPublic(TypedDict):
    options: Json
    phase: Phase
    act: Literal[2, 3]
    turn: Seat | None
    players: list[GambitPlayer]
    trick: list[GambitPlay]
    leading: Seat | None
    """Who is taking the trick so far."""
    last_trick: GambitTrick | None
    tricks: int
    hearts_broken: bool
    ferdinand: bool
    turns: int
    """Turns of Act III that have ended, last turns apart."""
    safe: list[Seat]
    """Those who have met their goal so far."""
    last_turns: list[Seat]
    """Who is still owed a last turn, after the present one."""
    request: GambitRequest | None
    """The request under way, or else the last one decided."""
    manner: Literal["by_heart", "prompted", "table"] | None
    """How the awaited line or answer is to be given."""
    events: list[GambitEvent]
    settled: list[Seat]
    """Those who have won, or can no longer win."""
    resting: list[Seat]
    """Those who have gone on to the ending."""


class GambitPrivate(TypedDict):
    seat: Seat | None
    hand: list[str]
    offer: list[str]
    offer_familiarity: list[Familiarity]
    """How well known each offered line is. Empty for sequels."""
    offer_heard: list[str]
    """The offered lines that have been recited in this game."""
    offer_speakers: str | None
    """With sequels: who is speaking to whom in the recitation, and who speaks next."""
    bar: GambitBar | None
    """Why cards in hand that `legal` leaves out cannot be played."""
    target_bars: dict[Seat, GambitBar]
    """On the seat's trade step: who cannot be asked."""
    take_bar: GambitBar | None
    """On the seat's trade step: why some of a lawful target's cards cannot be asked for."""
    warning: GambitWarning | None
    consequence: str | None
    """What the trade under way would do, for its target; and what a famous line would, for its reciter."""
    guess: GambitGuess | None
    beat: float | None
    """On the seat's turn to play: the seconds that a lone player's forced card waits to play itself."""
    ending: GambitEnding | None


class GambitView(GambitPublic, GambitPrivate):
    history: NotRequired[GambitHistory]
