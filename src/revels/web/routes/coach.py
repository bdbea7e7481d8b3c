"""The coach: a hint during a game of Gambit, and the odds before it."""

from revels.bots.gambit.hints import Hint, hint
from revels.games.gambit import GAME
from revels.lab.presets import PresetOdds, odds
from revels.web.dependencies import (
    VisibleTable,
    WhoAtSeat,
    Workers,
)
from revels.web.errors import Problem
from revels.web.routing import Router

router = Router(tags=["coach"])


@router.get("/api/gambit/odds")
async def preset_odds() -> list[PresetOdds]:
    """How each preset's games end, as the lab measured them."""
    return odds()


@router.get("/api/tables/{table_id}/hint")
async def table_hint(who: WhoAtSeat, lanes: Workers, table: VisibleTable) -> Hint:
    """A move and its reason, from the caller's own view, when they are to play a card or may trade."""
    own = table.acting(who).id
    if not table.settings.hints:
        raise Problem(403, "hints_off", "This table plays without hints.")
    choosing = table.game is GAME and table.started and table.state.phase in ("play", "trade")
    if not choosing or table.state.turn != own:
        raise Problem(409, "no_choice", "The coach gives hints when it is your turn to play a card or trade.")
    view, legal = GAME.view(table.state, own, history=True), GAME.legal(table.state, own)
    return await lanes.hints.run(
        lambda: hint(view, legal, lanes.hints.effort), key=(table.id, table.version, own)
    )
