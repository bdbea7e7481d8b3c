"""Bots, and the coach. `protocol.py` says what a bot is, and each game's are in a folder of its name."""

from pkgutil import resolve_name

from revels.bots.protocol import Bot, Improviser, Intent, Offload, Situation, Turn
from revels.games.contract import Game
from revels.games.registry import BOT_PATHS

__all__ = ["Bot", "Improviser", "Intent", "Offload", "Situation", "Turn", "bot_for", "improviser_for"]


def _registered(game: Game) -> object:
    return resolve_name(BOT_PATHS[game.name]) if game.name in BOT_PATHS else None


def bot_for(game: Game) -> Bot:
    """The bot that the registry names. Raises ValueError for a game without one."""
    bot = _registered(game)
    if not isinstance(bot, Bot):
        raise ValueError(f"{game.title} has no bots{' except at a table with people' if bot else ''}.")
    return bot


def improviser_for(game: Game) -> Improviser | None:
    bot = _registered(game)
    return bot if isinstance(bot, Improviser) else None
