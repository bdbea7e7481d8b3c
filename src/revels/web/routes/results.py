"""Results over several games: a match's standings, and a player's own."""

import time
from contextlib import suppress

from sqlalchemy import Connection

from revels.games.errors import Refusal
from revels.rehearsal import deck
from revels.results import history, matches
from revels.results.days import dated_results
from revels.results.progress import OwnResults, summed_up
from revels.tables.errors import NoSearch
from revels.tables.runtime.scoring import has_scores
from revels.web.dependencies import Database, Service, VisibleTable, Who, Workers, Zone
from revels.web.routing import Router

router = Router(prefix="/api", tags=["scores"])


@router.get("/tables/{table_id}/match")
async def match_standings(service: Service, table: VisibleTable) -> matches.MatchStandings:
    """The standings by score, as far as this game. It waits for the scores."""
    if not has_scores(table.game):
        raise Refusal(None, f"{table.game.title} has no matches.")
    series = await service.store.query(lambda db: service.listing.games_of(db, table.series))
    games, cards = matches.games_of_match(table, series), {}
    for game in games:
        with suppress(NoSearch):
            cards[game["id"]] = await service.scores.of(await service.table(game["id"]))
    return matches.match(table, games, cards)


@router.get("/you/results")
async def own_results(who: Who, store: Database, lanes: Workers, zone: Zone) -> OwnResults:
    """The caller's results at Gambit, what they know of the play, and what to try next."""

    def read(db: Connection) -> tuple[list[str], deck.Stored]:
        return history.lines_of(db, who.player), deck.read(db, who.player)

    results = await dated_results(store, who.player, zone)
    met, cards = await store.query(read)
    return await lanes.quick.run(lambda: summed_up(results, met, deck.parsed(cards), time.time(), zone))
