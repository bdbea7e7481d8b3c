"""Everything that is kept for a player. What is named here is merged, downloaded and erased with them."""

from typing import Any

from revels.classes.gradebook import WORK
from revels.classes.teachers import TaughtClasses
from revels.players import PlayerData, PlayerService
from revels.rehearsal.cards import Cards, merged
from revels.rehearsal.progress import read_progress, write_progress
from revels.results.history import HISTORY
from revels.tables.runtime.ownership import PlayedGames
from revels.tables.runtime.service import TableService

REHEARSAL = PlayerData[Cards](
    "rehearsal", dict, read_progress, write_progress, lambda own, other: merged(own, other.values())
)

DATA: list[PlayerData[Any]] = [
    WORK,
    REHEARSAL,
    HISTORY,
]


def player_service(tables: TableService) -> PlayerService:
    return PlayerService(tables.store, DATA, [TaughtClasses(tables), PlayedGames(tables)])
