"""The Python API. Moves, views and options are plain JSON values, as in records and over HTTP."""

import copy
from collections.abc import Mapping, Sequence
from itertools import product
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any

from revels.bots import Turn, bot_for
from revels.games.contract import Json, Move, ScriptedGame, TableContext, read
from revels.games.errors import Malformed, Refusal
from revels.games.registry import game_named
from revels.records import jsonl
from revels.records.jsonl import Record, RecordError

__all__ = ["Game", "Malformed", "RecordError", "Refusal", "read_record", "start"]


class Game:
    """A game at one moment, made by `start` or `read_record`. It never changes: `apply` gives a new one."""

    def __init__(self, record: Record, state: Any) -> None:
        self._rules, self._record, self._state = record.game, record, state

    def __repr__(self) -> str:
        return f"<revels.Game {self.name}, {len(self._record.moves)} moves{', over' if self.over else ''}>"

    @property
    def name(self) -> str:
        return self._rules.name

    @property
    def seats(self) -> list[str]:
        return list(self._rules.seats(self._state))

    @property
    def options(self) -> Json:
        options: Json = self._record.header.options.as_json()
        return options

    @property
    def moves(self) -> list[Json]:
        """Those made so far, as a record holds them."""
        return [move.as_json() for move in self._record.moves]

    @property
    def turn(self) -> str | None:
        """The seat that play is waiting for, if any. In Exiles, others may often move too."""
        return next((wait.seat for wait in self._rules.waits(self._state)), None)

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
        seats = self.seats if seat is None else [self._seat(seat)]
        return [
            dict(zip(entry, values, strict=True))
            for each in seats
            for entry in self._rules.legal(self._state, each)
            for values in product(
                *(value if isinstance(value, list) else [value] for value in entry.values())
            )
        ]

    def view(self, seat: str | None = None) -> Json:
        """All that a seat may know, the public past included; by default, what a spectator may."""
        seen: Json = self._rules.view(self._state, None if seat is None else self._seat(seat), history=True)
        return copy.deepcopy(seen)

    def apply(self, move: Mapping[str, Any]) -> "Game":
        """The game after a move, whose `seat` defaults to `turn`. Raises Malformed or Refusal.

        The referee judges a line that comes without a verdict, and what a table would vote on is carried.
        """
        rules, state, moves = self._rules, self._state, list(self._record.moves)
        if isinstance(move, Mapping):
            move = {"seat": self.turn or self.seats[0], **move} if self.turn or self.over else dict(move)
        for made in self._becomes(rules.read_move(move)):
            state = rules.apply(state, made)
            if isinstance(rules, ScriptedGame):
                for index, blank in rules.erasures(moves, made).items():
                    moves[index] = blank
            if kept := rules.recorded(made):
                moves.append(kept)
        return Game(Record(rules, self._record.header, tuple(moves)), state)

    def _becomes(self, move: Move) -> tuple[Move, ...]:
        if self._rules.recorded(move) != move:
            raise Malformed(f"This “{move.move}” is only for a live table.")
        if self._rules.is_ruling(move):
            return (move,)
        # As if among bots, whose lines go straight to the referee.
        context = TableContext(self._rules.aids(), bots=frozenset(self.seats), people=1)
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

    def record(self) -> str:
        """The game so far as JSON Lines, hidden cards included."""
        return jsonl.write_record(self._record)

    def _seat(self, seat: str) -> str:
        if seat not in self.seats:
            raise Malformed(f"{seat!r} is not a seat: choose from {', '.join(self.seats)}.")
        return seat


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
    record = jsonl.read_record(Path(source).read_bytes() if isinstance(source, PathLike) else source)
    return Game(record, record.state)
