"""What helps a table of Exiles tell its story: plots, subjects to switch off, inspiration and blanks."""

from revels.games.exiles.blanks import blanks
from revels.games.exiles.plots import catalog
from revels.games.exiles.shapes import Blank, Inspiration, PlotEntry
from revels.games.exiles.story_views import plot_entry
from revels.games.exiles.subjects import SUBJECTS, Subject
from revels.games.exiles.suggestions import INSPIRATION, inspiration
from revels.web.dependencies import Who, Workers
from revels.web.routes.exiles import StartedTable
from revels.web.routing import Router

router = Router(tags=["exiles"])


@router.get("/api/exiles/plots")
async def plots() -> list[PlotEntry]:
    """Each plot's premise. The rest is kept for the play."""
    return [plot_entry(key, plot) for key, plot in catalog.plots().items()]


@router.get("/api/exiles/subjects")
async def subjects() -> list[Subject]:
    """A line or a veil that mentions one of these keeps it out of the game's own words."""
    return list(SUBJECTS)


@router.get("/api/exiles/inspiration", response_model=Inspiration)
async def all_inspiration() -> dict[str, list[str]]:
    """Suggestions for each blank that a player fills in."""
    return INSPIRATION


@router.get("/api/tables/{table_id}/inspiration")
async def table_inspiration(lanes: Workers, table: StartedTable) -> Inspiration:
    """The suggestions that this play has neither used nor switched off, with its plot's own first."""
    return await lanes.quick.run(lambda: inspiration(table.state))


@router.get("/api/tables/{table_id}/blanks")
async def table_blanks(lanes: Workers, table: StartedTable, who: Who) -> list[Blank]:
    """What was left unwritten that the caller's seats may fill in."""
    return await lanes.quick.run(lambda: blanks(table.state, table.held(who)))
