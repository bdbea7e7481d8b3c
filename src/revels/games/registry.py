"""Every game, by name."""

from typing import Any

from revels.games import exiles, gambit
from revels.games.contract import Game
from revels.games.errors import Malformed

GAMES: dict[str, Game[Any]] = {game.name: game for game in (gambit.GAME, exiles.GAME)}


def game_named(name: object) -> Game[Any]:
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    raise Malformed(f"“{str(name)[:40]}” is not a game: choose {' or '.join(GAMES)}.")
