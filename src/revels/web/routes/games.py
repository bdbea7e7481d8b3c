"""The games that this server has."""

from fastapi import APIRouter

from revels.games.registry import GAMES, GameFacts, facts_of

router = APIRouter(tags=["tables"])


@router.get("/api/games")
async def list_games() -> list[GameFacts]:
    return [facts_of(game) for game in GAMES.values()]
