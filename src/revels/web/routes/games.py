"""The games that this server has."""

from revels.games.registry import GAMES, GameFacts, facts_of
from revels.web.routing import Router

router = Router(tags=["tables"])


@router.get("/api/games")
async def list_games() -> list[GameFacts]:
    return [facts_of(game) for game in GAMES.values()]
