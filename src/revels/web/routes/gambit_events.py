"""The story so far of a game of Gambit. A view holds only its last few events."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Annotated

from pydantic import Field

from revels.games.contract import Game
from revels.games.gambit import GAME
from revels.games.gambit.shapes import GambitEvent
from revels.games.gambit.state import Event, State
from revels.tables.runtime.workers import checkpoint
from revels.web.dependencies import VisibleTable, Workers
from revels.web.errors import Problem
from revels.web.routing import Router, accepts
from revels.web.uploads import Records, SentRecord

router = Router(prefix="/api", tags=["gambit"])

KEPT = 400
"""Events: the latest. The client keeps as many."""


class StoryRequest(SentRecord):
    step: Annotated[int | None, Field(ge=0, description="How many moves to tell; all if left out.")] = None


def _require_gambit(game: Game) -> None:
    if game is not GAME:
        raise Problem(404, "no_events", "Only Miranda’s Gambit is told as events.")


def _events(states: Iterable[State]) -> list[GambitEvent]:
    told: dict[int, Event] = {}
    for state in states:
        checkpoint()
        told.update((event.n, event) for event in state.events)
    latest = list(told.values())[-KEPT:]
    return [{"n": n, "kind": kind, "seat": seat, "text": text} for n, kind, seat, text in latest]


@router.get("/tables/{table_id}/events")
async def table_events(lanes: Workers, table: VisibleTable) -> list[GambitEvent]:
    """What everyone at the table has seen happen, oldest first."""
    _require_gambit(table.game)
    if not table.started:
        return []
    states = accumulate(table.moves, table.game.apply, initial=table.game.begin(table.header))
    return await lanes.bulk.run(lambda: _events(states), key=("events", table.id, table.version))


@router.post("/records/events")
@accepts(upload=True)
async def record_events(lanes: Workers, records: Records, body: StoryRequest) -> list[GambitEvent]:
    """The same for a record, up to a step. Nothing is stored."""
    opened = await records.open(body)
    _require_gambit(opened.record.game)
    return await lanes.uploads.run(lambda: _events(opened.states[: opened.at(body.step) + 1]))
