"""Picks a deal worth playing for someone who plays alone."""

from revels.bots import bot_for
from revels.games.contract import Game, Model
from revels.games.errors import Malformed
from revels.tables.model.dealing import Dealing
from revels.tables.model.draft import RANDOM
from revels.tables.runtime.scoring import has_scores, search_ready
from revels.tables.runtime.workers import Lanes

WAIT_FOR_SEARCH = 3
"""Seconds: enough to load a compiled search. A player does not wait while one is compiled."""


async def picked_deal(lanes: Lanes, game: Game, options: Model, seat: str) -> Dealing:
    """Without the bots' search it has no code, and so is dealt at random."""
    if not has_scores(game):
        raise Malformed(f"{game.title} has no deals to pick.")
    if seat not in game.characters:
        raise Malformed(f"“{seat[:40]}” is not a character: choose {', '.join(game.characters)}.")
    bot = bot_for(game)
    if not await search_ready(bot, WAIT_FOR_SEARCH):
        return Dealing(kind="picked")
    header = await lanes.deals.run(lambda: bot.pick(seat, options, RANDOM))
    return Dealing(kind="picked", code=game.deal_code(header))
