"""House rules, which a record stores, and aids, which only a live table needs."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from revels.games.contract import Model
from revels.games.exiles.plots.catalog import PlotChoice

Gift = Literal["blade", "policy", "temper", "divine"]
GIFTS: tuple[Gift, ...] = ("blade", "policy", "temper", "divine")


class ExilesOptions(Model):
    attack_gifts: Annotated[tuple[Gift, ...], Field(min_length=1, max_length=4)] = GIFTS
    reluctant_tie: Literal["challenger_pays", "challenger_yields"] = "challenger_pays"
    plot: PlotChoice | None = Field(default=None, exclude_if=lambda plot: plot is None)
    """A plot's key, or "draw" for the table to draw one as play starts."""
    short: StrictBool = Field(default=False, exclude_if=lambda short: not short)
    """One scene an act. The table has agreed to waive X9's scene or conflict for every hero."""


class ExilesAids(Model):
    """Exiles has none."""
