"""Each preset's measured odds. `odds/` holds the lab's own reports, remade as docs/lab.md says."""

import json
from functools import cache
from importlib.resources import files
from typing import Literal

from typing_extensions import TypedDict

from revels.games.contract import Json
from revels.games.gambit.cast import Seat

PresetName = Literal["printed", "balanced"]


class PresetOdds(TypedDict):
    """Shares of games, from 0 to 1, among four bots of the usual level."""

    preset: PresetName
    options: Json
    games: int
    win_rate: dict[Seat, float]
    shared: float
    no_winner: float
    before_act3: float


def _odds(preset: PresetName) -> PresetOdds:
    found = json.loads(files("revels.lab").joinpath("odds", f"{preset}.json").read_bytes())
    return {
        "preset": preset,
        "options": found["options"],
        "games": found["games"],
        "win_rate": found["win_rate"],
        "shared": found["shared"],
        "no_winner": found["no_winner"],
        "before_act3": found["before_act3"],
    }


@cache
def odds() -> list[PresetOdds]:
    return [_odds("printed"), _odds("balanced")]
