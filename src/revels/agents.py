"""Agents for Gambit: the built-in players, and a loop that plays a game. docs/agents.md describes them."""

from collections.abc import Mapping
from random import Random

from revels.api import Game, Malformed
from revels.bots.gambit.agents import (
    Agent,
    canny,
    greedy,
    level_1,
    level_2,
    level_3,
    random,
    searcher,
    with_lines,
)

__all__ = [
    "Agent",
    "canny",
    "greedy",
    "level_1",
    "level_2",
    "level_3",
    "play",
    "random",
    "searcher",
    "with_lines",
]


def play(game: Game, agents: Mapping[str, Agent], others: Agent = level_2, seed: int | None = None) -> Game:
    """The game at its end, with `agents` in the seats that they name and `others` in the rest.

    A level 2 bot recites for any agent that does not.
    """
    if not isinstance(agents, Mapping):
        raise TypeError('agents maps seats to agents, as in {"ariel": agent}.')
    if wrong := [agent for agent in (*agents.values(), others) if not callable(agent)]:
        raise TypeError(f"An agent is a function, such as revels.agents.level_2, not {wrong[0]!r}.")
    if unknown := [seat for seat in agents if seat not in game.seats]:
        raise ValueError(f"{unknown[0]!r} is not a seat: choose from {', '.join(game.seats)}.")
    rng = Random(seed)
    while seat := game.turn:
        agent = agents.get(seat, others)
        agent = agent if getattr(agent, "recites", False) else with_lines(agent)
        move = agent(game.view(seat), game.legal_moves(seat), rng)
        if not isinstance(move, Mapping):
            raise Malformed(f"The agent playing {seat} returned {move!r:.60}, which is not one of the moves.")
        game = game.apply(move)
    return game
