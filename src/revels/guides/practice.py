"""Runs a guide. Nothing is stored: the learner's turns so far lead to the same step every time."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from typing_extensions import TypedDict

from revels.games.contract import TABLE, Game, Json, Model, Move, TableContext
from revels.games.errors import Refusal
from revels.tables.model.shapes import Position
from revels.tables.model.views import position

Spot = Literal[
    "own", "hand", "trade", "recital", "miranda", "boards", "composer", "choices", "conflict", "oath"
]
"""A part of a game's screen."""


class GuideFrame(TypedDict):
    position: Position
    skipped: str | None
    """What was passed over to get here, if anything was."""


class GuideStep(TypedDict):
    seat: str
    chapters: list[str]
    chapter: int
    frames: list[GuideFrame]
    """What has happened since the learner's last turn, to be shown in order. There is at least one."""
    prompt: str
    spot: Spot | None
    awaits: Literal["move", "reading", "nothing"]
    suggest: Json | None
    """A move that would do. Its words, if it has any, are there to be sent or rewritten."""


@dataclass(frozen=True, slots=True)
class Prompt:
    chapter: str
    text: str
    spot: Spot | None = None
    wanted: Sequence[Json] = ()
    """Moves that carry the guide on, by the fields that matter. With none, the prompt is only read."""
    nudge: str = ""
    """For a move that the rules allow but that leads away from the guide."""
    suggest: Json | None = None


class Practice:
    """A game with one learner, at which the guide moves for everyone else."""

    def __init__(self, game: Game, header: Model, seat: str) -> None:
        self.game, self.seat = game, seat
        self.state = game.begin(header)
        self.shown: list[tuple[Any, str | None]] = []
        self._context = TableContext(game.aids(), bots=frozenset(), people=1)

    def _make(self, move: Move) -> None:
        game = self.game
        for made in (move,) if move.seat == TABLE else game.submit(self.state, move, self._context).moves:
            self.state = game.apply(self.state, made)

    def show(self, *moves: Move) -> None:
        for move in moves:
            self._make(move)
            self.shown.append((self.state, None))

    def skip(self, *moves: Move, saying: str | None = None) -> None:
        """Makes the moves without a frame for each. With no `saying`, they are merged into the last frame."""
        for move in moves:
            self._make(move)
        if saying is None and self.shown:
            saying = self.shown.pop()[1]
        self.shown.append((self.state, saying))


Script = Generator[Prompt, Move | None, Prompt]
"""Yields each prompt, is sent the learner's move, and returns the closing prompt."""


@dataclass(frozen=True, slots=True)
class Guide:
    game: Game
    header: Model
    seat: str
    chapters: tuple[str, ...]
    script: Callable[[Practice], Script]
    free: frozenset[str] = frozenset()
    """Moves that change nothing but the words, and so may be made at any step."""


def _is_wanted(move: Move, prompt: Prompt) -> bool:
    return any(wanted.items() <= move.as_json().items() for wanted in prompt.wanted)


def follow(guide: Guide, turns: Sequence[Mapping[str, Any] | None]) -> GuideStep:
    """The step after these turns, each a move or None for "go on". Raises Refusal and Malformed."""
    practice = Practice(guide.game, guide.header, guide.seat)
    script = guide.script(practice)
    prompt, ended = next(script), False
    for turn in turns:
        practice.shown.clear()
        move = None if turn is None else guide.game.read_move({**turn, "seat": guide.seat})
        if move:
            # Apply it first, so that an illegal move gets the refusal that a real table gives.
            practice.show(move)
        if move and not _is_wanted(move, prompt) and move.move in guide.free:
            continue
        if ended:
            raise Refusal(None, "The guide ends here. The rest is for a real table.")
        if not (_is_wanted(move, prompt) if move else not prompt.wanted):
            raise Refusal(None, prompt.nudge or "Not just yet. Press “Go on” first.")
        try:
            prompt = script.send(move)
        except StopIteration as last:
            prompt, ended = last.value, True
    return {
        "seat": guide.seat,
        "chapters": list(guide.chapters),
        "chapter": guide.chapters.index(prompt.chapter),
        "frames": [
            {"position": position(guide.game, state, guide.seat), "skipped": skipped}
            for state, skipped in practice.shown or [(practice.state, None)]
        ],
        "prompt": prompt.text,
        "spot": prompt.spot,
        "awaits": "nothing" if ended else "move" if prompt.wanted else "reading",
        "suggest": prompt.suggest,
    }
