"""The plots for the quarrel of the Duke and Amanda. A plot changes no rule: it is there to be played with."""

import tomllib
from importlib.resources import files
from typing import Annotated, Any

from pydantic import AfterValidator

from revels.games.contract import Model
from revels.games.exiles.subjects import Subject

LIBRARY = files("revels.games.exiles") / "library"
SECRET_ACT, TURN_ACT, CRISIS_ACT = 2, 3, 5
"""The acts in which everyone is told each."""


class Plot(Model):
    title: str
    subjects: tuple[Subject, ...]
    """Those that it cannot be played without."""
    premise: str
    secret: str
    turn: str
    crisis: str
    duke: str
    """What he wants."""
    amanda: str
    stake: str
    """A thing that both sides are after, worded to go inside a sentence."""
    places: tuple[str, ...]
    npcs: tuple[str, ...]
    chorus: tuple[str, str, str, str, str]
    """Verse to open each act."""
    openings: tuple[str, str, str, str, str]
    """A scene for each act."""
    duke_rules: str
    """The Chorus's last words, if he does."""
    amanda_rules: str


def load(name: str) -> dict[str, Any]:
    return tomllib.loads((LIBRARY / f"{name}.toml").read_text("utf-8"))


PLOTS = {key: Plot(**plot) for key, plot in load("plots").items()}


def _known(key: str) -> str:
    if key not in PLOTS:
        raise ValueError(f"the plots are {', '.join(PLOTS)}")
    return key


PlotKey = Annotated[str, AfterValidator(_known)]
PlotChoice = Annotated[str, AfterValidator(lambda key: key if key == "draw" else _known(key))]
