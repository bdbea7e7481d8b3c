"""Picks a deal worth playing for someone who plays alone."""

from collections.abc import Hashable

from revels.bots import bot_for
from revels.games.contract import Game, Model
from revels.games.errors import Malformed
from revels.tables.model.dealing import Dealing
from revels.tables.model.draft import RANDOM
from revels.tables.runtime.scoring import has_scores, search_ready
from revels.tables.runtime.workers import Lane

WAIT_FOR_SEARCH = 20
"""Seconds, for a compiled search to load. A player does not wait while one is compiled."""


async def picked_deal(lane: Lane, game: Game, options: Model, seat: str, key: Hashable = None) -> Dealing:
    """Without the bots' search it has no code, and so is dealt at random."""
    if not has_scores(game):
        raise Malformed(f"{game.title} has no deals to pick.")
    if seat not in game.characters:
        raise Malformed(f"“{seat[:40]}” is not a character: choose {', '.join(game.characters)}.")
    bot = bot_for(game)
    if not await search_ready(bot, WAIT_FOR_SEARCH, compiling=False):
        return Dealing(kind="picked")
    header = await lane.run(lambda: bot.pick(seat, options, RANDOM), key=key)
    return Dealing(kind="picked", code=game.deal_code(header))
