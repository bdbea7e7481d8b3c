"""Results over several games: a match's standings, and a player's own."""

import time
from contextlib import suppress

from revels.games.errors import Refusal
from revels.games.gambit import GAME
from revels.results import matches
from revels.results.history import HISTORY
from revels.results.progress import OwnResults, summed_up
from revels.tables.errors import NoSearch, TableError
from revels.tables.model.summary import held_in
from revels.tables.runtime.scoring import has_scores
from revels.web.belongings import REHEARSAL
from revels.web.dependencies import Players, Service, VisibleTable, Who, Workers, Zone
from revels.web.routing import Router

router = Router(prefix="/api", tags=["scores"])
CAUGHT_UP = 4
"""How many games one request scores that were missed as they ended, or that an older release played."""


@router.get("/tables/{table_id}/match")
async def match_standings(service: Service, table: VisibleTable) -> matches.MatchStandings:
    """The standings by score, as far as this game. It waits for the scores."""
    if not has_scores(table.game):
        raise Refusal(None, f"{table.game.title} has no matches.")
    games = matches.games_of_match(table, await service.listing.games_of(table.series))
    cards = await service.scores.stored(game["id"] for game in games)
    with suppress(NoSearch):
        for missing in [game["id"] for game in games if game["id"] not in cards]:
            cards[missing] = await service.scores.of(await service.table(missing))
    return matches.match(table, games, cards)


@router.get("/you/results")
async def own_results(who: Who, players: Players, service: Service, lanes: Workers, zone: Zone) -> OwnResults:
    """The caller's results at Gambit, what they know of the play, and what to try next."""
    history = await players.read(who.player, HISTORY)
    missed = [
        game["id"]
        for game, latest, held in (await service.listing.of_player(who.player) if who.player else [])
        if game["game"] == GAME.name and game["over"] and not history.at_table(game["id"])
        if len(held_in(game, latest, held)) == 1
    ]
    for table_id in missed[:CAUGHT_UP]:
        with suppress(TableError):
            await service.scores.settle(await service.table(table_id))
    if missed:
        history = await players.read(who.player, HISTORY)
    cards = await players.read(who.player, REHEARSAL)
    return await lanes.quick.run(lambda: summed_up(history, cards, time.time(), zone))
