"""Miranda's Gambit, a game by Tim Bryant. The rules are numbered G1 to G13 in docs/rules/gambit.md."""

from revels.games.gambit.game import Gambit

GAME = Gambit()

__all__ = ["GAME"]
