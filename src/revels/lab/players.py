"""The players that a study can name: the built-in ones, and anyone's `module:function`."""

import time
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from revels.bots.gambit.agents import BUILT_IN, searcher
from revels.games.contract import Json
from revels.lab.outside import AgentError, Outside, Reply

Player = int | str
"""A level, the name of another built-in player, or `module:function`."""


def read_player(typed: str) -> Player:
    """Raises AgentError for what cannot be a player's name. It imports nothing."""
    name = typed.strip()
    if name.lower() in BUILT_IN:
        return int(name) if name.isdigit() else name.lower()
    if name.endswith(".py"):
        raise AgentError(f"Name the agent’s function after its file, as in {name}:agent.")
    module, _, function = name.rpartition(":")
    if not module or not function.isidentifier():
        raise AgentError(f"An agent is 1, 2, 3, greedy, canny, random or module:function, not “{typed}”.")
    return name


def is_outside(player: Player) -> bool:
    return str(player) not in BUILT_IN


def outside(name: str, timeout: float) -> Outside:
    """This process's one copy of that agent. Raises AgentError."""
    return _outside(name, timeout, Path.cwd())


@cache
def _outside(name: str, timeout: float, folder: Path) -> Outside:
    return Outside(name, timeout)


def recites(player: Player, timeout: float) -> bool:
    return not is_outside(player) or outside(str(player), timeout).recites


def ask(
    player: Player,
    view: Any,
    moves: Sequence[Json],
    rng: Random,
    *,
    timeout: float,
    simulations: int | None = None,
    failure: float | None = None,
) -> Reply:
    """A player's move or fault. `simulations` and `failure` are for a level's search."""
    if is_outside(player):
        return outside(str(player), timeout).ask(view, moves, rng.getrandbits(64))
    agent = searcher(player, simulations, failure) if isinstance(player, int) else BUILT_IN[player]
    began, cpu_began = time.perf_counter(), time.process_time()
    move = agent(view, moves, rng)
    return Reply(move, time.perf_counter() - began, time.process_time() - cpu_began)
