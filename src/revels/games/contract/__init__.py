"""What a game implements, in three parts:

- `Rules`: what every game has. It is enough to replay a record.
- `Game`: what a live table adds. Most of it has defaults.
- `ScriptedGame`: what a game adds if its players write a script.

Everything is pure: no I/O, no clock and no global randomness. States are immutable.
"""

from revels.games.contract.live import Game, Motion, Quoted, Submission, Summary, TableContext, Wait
from revels.games.contract.rules import Outcome, Rules
from revels.games.contract.script import ScriptedGame
from revels.games.contract.values import TABLE, Json, Model, Move, each_move, read

__all__ = [
    "TABLE",
    "Game",
    "Json",
    "Model",
    "Motion",
    "Move",
    "Outcome",
    "Quoted",
    "Rules",
    "ScriptedGame",
    "Submission",
    "Summary",
    "TableContext",
    "Wait",
    "each_move",
    "read",
]
