"""The former home of these names."""

from revels.games.contract.playscript import Play
from revels.games.exiles.playscript import play_of

__all__ = ["Play", "play_of"]
