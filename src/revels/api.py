"""The Python API. Moves, views and options are plain JSON values, as in records and over HTTP."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any

from revels.bots import Turn, bot_for
from revels.games.contract import Game as Rules
from revels.games.contract import Json, Model, Move, ScriptedGame, TableContext, each_move, read
from revels.games.errors import Malformed, Refusal
from revels.games.gambit.imagining import Imagined
from revels.games.registry import game_named
from revels.records import jsonl
from revels.records.jsonl import Record, RecordError

__all__ = ["Game", "Malformed", "RecordError", "Refusal", "from_view", "read_record", "start"]


class Game:
    """A game at one moment, from `start`, `read_record` or `from_view`. `apply` gives a new one."""

    def __init__(self, origin: Record | Imagined, state: Any, since: tuple[Move, ...] = ()) -> None:
        self._rules: Rules = origin.game
        self._origin, self._state, self._since = origin, state, since
        waits = self._rules.waits(state)
        self._turn = waits[0].seat if waits else None

    def __repr__(self) -> str:
        return f"<revels.Game {self.name}, {len(self._record.moves)} moves{', over' if self.over else ''}>"

    @property
    def _record(self) -> Record:
        return Record(self._rules, self._origin.header, self._origin.moves + self._since)

    @property
    def name(self) -> str:
        return self._rules.name

    @property
    def seats(self) -> list[str]:
        return list(self._rules.seats(self._state))

    @property
    def options(self) -> Json:
        options: Json = self._origin.header.options.as_json()
        return options

    @property
    def moves(self) -> list[Json]:
        """Those made so far, as a record holds them."""
        return [move.as_json() for move in self._record.moves]

    @property
    def turn(self) -> str | None:
        """The seat that play is waiting for, if any. In Exiles, others may often move too."""
        return self._turn

    @property
    def over(self) -> bool:
        return self._rules.outcome(self._state) is not None

    @property
    def winners(self) -> list[str]:
        """Empty until the game is over."""
        outcome = self._rules.outcome(self._state)
        return list(outcome.winners) if outcome else []

    def legal_moves(self, seat: str | None = None) -> list[Json]:
        """Every move that a seat, or by default any seat, may make. Words are left for you to add."""
        if seat is None:
            return [move for each in self.seats for move in self.legal_moves(each)]
        return each_move(self._rules.legal(self._state, self._seat(seat)))

    def view(self, seat: str | None = None) -> Json:
        """All that a seat may know, the public past included; by default, what a spectator may."""
        seen: Json = self._rules.own_view(self._state, None if seat is None else self._seat(seat))
        return seen

    def apply(self, move: Mapping[str, Any]) -> "Game":
        """The game after a move, whose `seat` defaults to `turn`. Raises Malformed or Refusal.

        The referee judges a line that comes without a verdict, and what a table would vote on is carried.
        """
        rules, game = self._rules, self
        if type(move) is dict or isinstance(move, Mapping):
            move = {"seat": self._turn or self.seats[0], **move} if self._turn or self.over else dict(move)
        for made in self._becomes(rules.read_move(move)):
            game = game._after(made)
        return game

    def _after(self, move: Move) -> "Game":
        rules, origin, since = self._rules, self._origin, self._since
        state = rules.apply(self._state, move)
        if isinstance(rules, ScriptedGame) and (blanks := rules.erasures(past := self._record.moves, move)):
            origin = Record(rules, origin.header)
            since = tuple(blanks.get(n, old) for n, old in enumerate(past))
        kept = rules.recorded(move)
        return Game(origin, state, (*since, kept) if kept else since)

    def _becomes(self, move: Move) -> tuple[Move, ...]:
        if (kept := self._rules.recorded(move)) is not move and kept != move:
            raise Malformed(f"This “{move.move}” is only for a live table.")
        if self._rules.is_ruling(move):
            return (move,)
        context = _among_bots(self._rules.aids, tuple(self._rules.seats(self._state)))
        submitted = self._rules.submit(self._state, move, context)
        return submitted.moves + (submitted.motion.carried if submitted.motion else ())

    def bot_move(self, level: int = 2, *, seed: int | None = None) -> Json:
        """What a bot of level 1, 2 or 3 would do, from the view of the seat whose turn it is.

        The same seed gives the same move. The first call on a computer waits for the search to compile.
        """
        bot = bot_for(self._rules)
        if level not in (1, 2, 3):
            raise ValueError(f"A bot’s level is 1, 2 or 3, not {level!r}.")
        if not (seat := self.turn):
            raise ValueError("The game is over.")
        bot.prepare()
        view, legal = self._rules.view(self._state, seat, history=True), self._rules.legal(self._state, seat)
        rng = Random(None if seed is None else f"{seed} {len(self._record.moves)}")
        return bot.choose(Turn(seat, view, legal, level, rng))

    def scores(self) -> dict[str, int]:
        """Each seat's fair score, from 0 to 100, once a game of Gambit is over. Bots replay the deal."""
        bot = bot_for(self._rules)
        if not self.over:
            raise ValueError("There are no scores until the game is over.")
        return bot.scorecard(self._origin.header, self._state)["scores"]

    def record(self) -> str:
        """The game so far as JSON Lines, hidden cards included."""
        return jsonl.write_record(self._record)

    def _seat(self, seat: str) -> str:
        if seat not in self._rules.seats(self._state):
            raise Malformed(f"{seat!r} is not a seat: choose from {', '.join(self.seats)}.")
        return seat


@lru_cache(maxsize=32)
def _among_bots(aids: type[Model], seats: tuple[str, ...]) -> TableContext:
    """A table at which lines go straight to the referee."""
    return TableContext(aids(), bots=frozenset(seats), people=1)


def from_view(view: Mapping[str, Any], seed: int | None = None) -> Game:
    """A game of Gambit in which that seat has that view. Raises Malformed.

    The hidden cards are dealt at random, and every deal that fits what the seat has seen is as likely.
    """
    imagined = Imagined.of(view, Random(seed))
    return Game(imagined, imagined.state)


def start(
    game: str = "gambit",
    *,
    seats: Sequence[str] | None = None,
    seed: int | None = None,
    preset: str | None = None,
    **options: Any,
) -> Game:
    """A new game. Exiles needs `seats`; Gambit takes a `preset`, and a `seed` that settles the deal."""
    rules = game_named(game)
    if preset is not None:
        if preset not in rules.presets:
            known = " and ".join(rules.presets) or "none"
            raise Malformed(f"{preset!r} is not a preset of {rules.title}, which has {known}.")
        options = rules.presets[preset].as_json() | options
    chosen = read(rules.options, options, "options")
    if rules.characters and seats is not None and tuple(seats) != rules.characters:
        raise Malformed(f"The seats in {rules.title} are always {', '.join(rules.characters)}.")
    header = rules.set_up(chosen, rules.characters or seats or (), Random(seed))
    return Game(Record(rules, header), rules.begin(header))


def read_record(source: str | bytes | PathLike[str]) -> Game:
    """The game after a record's last move, from its contents or from a `Path`. Raises RecordError."""
    if isinstance(source, str) and source.endswith(".jsonl") and "{" not in source:
        raise RecordError(1, None, "This is a file’s name. Give its text, or a pathlib.Path.")
    record = jsonl.read_record(Path(source).read_bytes() if isinstance(source, PathLike) else source)
    return Game(record, record.state)
