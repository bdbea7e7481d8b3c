"""Miranda's Gambit as a PettingZoo environment. docs/python.md lays out its actions and observations."""

from collections.abc import Iterable
from functools import cache
from operator import attrgetter
from random import Random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from revels.api import Game, start
from revels.games.contract import Json
from revels.games.gambit.cards import printed
from revels.games.gambit.cast import NAME, SEATS, Seat
from revels.games.gambit.moves import Pass, PlayCard, Trade
from revels.observations import (
    ACTIONS,
    FEATURES,
    KIND,
    KINDS,
    PASS,
    PLACE,
    action_of,
    check_failure,
    observe,
    request_action,
)

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError(
        'This needs the pettingzoo extra: in the checkout, pip install ".[pettingzoo]"'
    ) from error

__all__ = ["env"]


def _actions(legal: Iterable[Json]) -> dict[int, tuple[Json, str, str]]:
    """For each legal action, its entry among the rules' legal moves, and the cards that it picks there."""
    actions = {}
    for entry in legal:
        if entry["move"] == "play":
            for card in entry["card"]:
                actions[PLACE[card]] = entry, card, ""
        elif entry["move"] == "trade":
            first = request_action(entry["seat"], entry["target"], 0, 0)
            gives = {first + KINDS * KIND[card]: card for card in entry["give"]}
            takes = {KIND[card]: card for card in entry["take"]}
            for row, give in gives.items():
                for column, take in takes.items():
                    actions[row + column] = entry, give, take
        else:
            actions[PASS] = entry, "", ""
    return actions


@cache
def _play(seat: Seat, card: str) -> PlayCard:
    return PlayCard(seat=seat, card=card)


class GambitEnv(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[Json] = {
        "name": "mirandas_gambit_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    game: Game
    """The game so far, for asking a bot or saving a record. It holds every hand."""

    def __init__(self, failure: float, render_mode: str | None, options: Json) -> None:
        super().__init__()
        check_failure(failure, options)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is 'ansi' or 'human', not {render_mode!r}.")
        options["recitation"] = "off"
        self.game = start("gambit", **options)
        self.failure, self.render_mode, self._options, self._rng = failure, render_mode, options, Random()
        self.possible_agents = list(SEATS)
        self.action_spaces = {seat: spaces.Discrete(ACTIONS) for seat in SEATS}
        self.observation_spaces = {
            seat: spaces.Dict(
                observation=spaces.Box(0, 1, (FEATURES,), np.float32),
                action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8),
            )
            for seat in SEATS
        }

    def observation_space(self, agent: Seat) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: Seat) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        if seed is not None:
            self._rng.seed(int(seed))
        self.agents = list(SEATS)
        self.rewards, self._cumulative_rewards = dict.fromkeys(SEATS, 0.0), dict.fromkeys(SEATS, 0.0)
        self.terminations, self.truncations = dict.fromkeys(SEATS, False), dict.fromkeys(SEATS, False)
        self.infos: dict[Seat, Json] = {seat: {} for seat in SEATS}
        self._reach(start("gambit", seed=self._rng.getrandbits(64), **self._options))

    def _reach(self, game: Game) -> None:
        self.game, self.agent_selection = game, game.turn or SEATS[0]
        self._legal = _actions(game._rules.legal(game._state, self.agent_selection))
        if not game.turn:
            self.rewards = {seat: float(seat in game.winners) for seat in SEATS}
            self.terminations = dict.fromkeys(SEATS, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: Seat) -> dict[str, NDArray[Any]]:
        mask = bytearray(ACTIONS)
        for action in self._legal if agent == self.agent_selection else ():
            mask[action] = 1
        return {"observation": observe(self.game._state, agent), "action_mask": np.frombuffer(mask, np.int8)}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:  # type: ignore[index]
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self._legal:
            raise ValueError(f"Action {action} is not legal for {self.agent_selection}: see action_mask.")
        entry, card, other = self._legal[int(action)]
        seat = entry["seat"]
        move: PlayCard | Trade | Pass
        if entry["move"] == "play":
            move = _play(seat, card)
        elif entry["move"] == "trade" and self._rng.random() >= self.failure:
            move = Trade(seat=seat, target=entry["target"], give=card, take=other)
        else:
            move = Pass(seat=seat)
        self._reach(self.game._after(move))

    def action_for(self, move: Json) -> int:
        """The action for a move of the Python API, such as a bot's."""
        return action_of({"seat": self.agent_selection, **move})

    def render(self) -> str | None:
        """What a spectator sees."""
        if self.render_mode is None:
            return None
        view = self.game.view()
        lines = [
            f"{NAME[each['seat']]:<9}{each['standing']:<15}{' '.join(map(printed, each['won']))}".rstrip()
            for each in view["players"]
        ]
        lines.append(" ".join(["Trick:", *(printed(play["card"]) for play in view["trick"])]))
        text = "\n".join(lines + [event["text"] for event in view["events"][-1:]])
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""


class _OrderEnforcing(OrderEnforcingWrapper):  # type: ignore[misc]
    """PettingZoo's wrapper finds an attribute only after a failed look-up, which is slow at every step.

    Before `reset` the environment has none of these, and the wrapper still says so.
    """

    agents = property(attrgetter("env.agents"))
    agent_selection = property(attrgetter("env.agent_selection"))

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if hasattr(self.env, "agents") else super().last(observe)


def env(*, failure: float = 0.3, render_mode: str | None = None, **options: Any) -> AECEnv:
    """An AEC environment in which `failure` of all requests fail. `options` are as for `revels.start`."""
    return _OrderEnforcing(GambitEnv(failure, render_mode, options))
