"""House rules, which a record stores, and aids, which only a live table needs."""

from typing import Annotated, Literal

from pydantic import Field

from revels.games.contract import Model

Gift = Literal["blade", "policy", "temper", "divine"]
GIFTS: tuple[Gift, ...] = ("blade", "policy", "temper", "divine")


class ExilesOptions(Model):
    attack_gifts: Annotated[tuple[Gift, ...], Field(min_length=1, max_length=4)] = GIFTS
    reluctant_tie: Literal["challenger_pays", "challenger_yields"] = "challenger_pays"


class ExilesAids(Model):
    """Exiles has none."""
