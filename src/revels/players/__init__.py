"""A player is one person with no account: a name, some devices, and whatever is kept under their id."""

from revels.players.data import Belongings, PlayerData
from revels.players.service import PlayerService

__all__ = ["Belongings", "PlayerData", "PlayerService"]
