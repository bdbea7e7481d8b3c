"""Bots, and the coach. `protocol.py` says what a bot is, and each game's are in a folder of its name."""

from pkgutil import resolve_name

from revels.bots.protocol import Bot, Offload, Turn
from revels.games.contract import Game
from revels.games.registry import BOT_PATHS

__all__ = ["Bot", "Offload", "Turn", "bot_for"]


def bot_for(game: Game) -> Bot:
    """The bot that the registry names. Raises ValueError for a game without one."""
    if game.name not in BOT_PATHS:
        raise ValueError(f"{game.title} has no bots.")
    bot: Bot = resolve_name(BOT_PATHS[game.name])
    return bot
