"""The stages, as `stages.toml` has them."""

import tomllib
from functools import cache
from importlib.resources import files

from revels.games.contract import Json, Model
from revels.games.gambit.cards import Card
from revels.games.gambit.cast import Seat
from revels.games.gambit.options import GambitAids, Options
from revels.games.gambit.passages import PassageName

ACT3_TURNS = 12
"""Three for each player, which keeps a stage short. A stage may set its own, to be harder or easier."""


class Feat(Model):
    """What earns the third star. A stage sets one field besides `text`."""

    text: str
    holds: Card | None = None
    ferdinand: bool = False
    """He reaches Miranda."""
    gathers: int | None = None
    """So many of the character's suit."""
    robs: Seat | None = None
    shares: bool = False
    """Another character wins too."""
    by_heart: int | None = None
    """So many lines are followed with no list."""


class Stage(Model):
    id: str
    """Its scene's. Results are stored under it."""
    title: str
    seat: Seat
    story: tuple[str, ...]
    goal: str
    closing: str
    feat: Feat
    options: Json
    level: int
    hints: bool = False
    deal: str
    """A deal's code. `bench/journey.py --pick RATE STAGE` finds deals that are cleared at about that rate."""
    lines: tuple[PassageName, ...]
    """Each by its first and last word, as in `857-857w5`. Every character needs two or more."""
    by_heart: tuple[PassageName, ...] = ()

    @property
    def rules(self) -> Options:
        return Options.model_validate({"recitation": "prompted", "act3_turns": ACT3_TURNS} | self.options)

    @property
    def aids(self) -> GambitAids:
        return GambitAids(guessing=True, lines=self.lines, by_heart=self.by_heart)


@cache
def stages() -> dict[str, Stage]:
    """By id, in order."""
    rows = tomllib.loads(files("revels.journey").joinpath("stages.toml").read_text("utf-8"))["stages"]
    return {stage.id: stage for stage in map(Stage.model_validate, rows)}
