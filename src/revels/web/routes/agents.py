"""What a program at a table needs to choose a move."""

from typing import Any

from typing_extensions import TypedDict

from revels.games.contract import Json, each_move
from revels.web.dependencies import VisibleTable, WhoAtSeat
from revels.web.routing import Router

router = Router(tags=["agents"])


class AgentTurn(TypedDict):
    version: int
    view: Any
    """With its history; null before play starts."""
    moves: list[Json]
    """One by one, where a snapshot's `legal` groups them."""


@router.get("/api/tables/{table_id}/turn")
async def agent_turn(who: WhoAtSeat, table: VisibleTable) -> AgentTurn:
    """The caller's view and moves, as `Game.view` and `Game.legal_moves` give them in Python."""
    seat = table.acting(who).id
    if not table.started:
        return {"version": table.version, "view": None, "moves": []}
    return {
        "version": table.version,
        "view": table.game.view(table.state, seat, history=True),
        "moves": each_move(table.game.legal(table.state, seat)),
    }
