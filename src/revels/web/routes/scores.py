"""What a finished game leaves: its scores, and its deal's code."""

import time

from typing_extensions import TypedDict

from revels.bots.protocol import Scorecard
from revels.games.errors import Refusal
from revels.tables.errors import Forbidden
from revels.web.dependencies import Service, VisibleTable
from revels.web.routing import Router

router = Router(prefix="/api/tables/{table_id}", tags=["scores"])


class DealCode(TypedDict):
    code: str


@router.get("/scores")
async def table_scores(service: Service, table: VisibleTable) -> Scorecard:
    """How each seat did beside bots who held its cards. It waits until they have been worked out."""
    return await service.scores.of(table)


@router.get("/deal")
async def deal_code(table: VisibleTable) -> DealCode:
    """The code that deals a finished game's cards again."""
    if table.outcome is None:
        raise Forbidden("A deal’s code shows every hand, so it is kept back until the game is over.")
    table.require_open_deal(time.time(), "Its code")
    if (code := table.game.deal_code(table.header)) is None:
        raise Refusal(None, f"{table.game.title} has no deals.")
    return {"code": code}
