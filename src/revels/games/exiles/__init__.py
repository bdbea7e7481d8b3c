"""Exiles, a story game in five acts. The rules are numbered X1 to X25 in docs/rules/exiles.md."""

from revels.games.exiles.game import Exiles

GAME = Exiles()

__all__ = ["GAME"]
