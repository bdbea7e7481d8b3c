"""Every game, by name."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from revels.games.contract import Game
from revels.games.errors import Malformed

GAMES: dict[str, Game[Any]] = {
    name: import_module(f"revels.games.{name}").GAME
    for name in ("gambit", "exiles")
    if find_spec(f"revels.games.{name}")
}


def game_named(name: object) -> Game[Any]:
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    raise Malformed(f"“{str(name)[:40]}” is not a game: choose {' or '.join(GAMES)}.")
