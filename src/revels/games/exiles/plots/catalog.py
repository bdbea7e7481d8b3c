"""The plots that a table can take up. It then keeps its own copy of the file, so these may change freely."""

import re
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator

from revels.games.exiles.plots.checking import check
from revels.games.exiles.plots.model import SIDES, Plot
from revels.games.exiles.plots.reading import Fault, PlotError, read_plot

LIBRARY = files("revels.games.exiles") / "library"
SECRET_ACT, TURN_ACT, CRISIS_ACT = 2, 3, 5
"""The acts in which everyone is told each."""
_OWN = re.compile(r"own:[\w -]{1,60}")


def load(name: str) -> dict[str, Any]:
    return tomllib.loads((LIBRARY / f"{name}.toml").read_text("utf-8"))


def _first_plot(fields: dict[str, Any]) -> Plot:
    chorus = [{"act": act, "says": verse} for act, verse in enumerate(fields.pop("chorus"), 1)]
    endings = [{"title": side, "ruler": side, "says": fields.pop(f"{side}_rules")} for side in SIDES]
    return Plot.model_validate({**fields, "chorus": chorus, "endings": endings})


FIRST_PLOTS = {key: _first_plot(fields) for key, fields in load("first-plots").items()}
"""What a record means by a key that comes without a file. They have no facts, and never change."""
SOURCES = {
    file.name.removesuffix(".toml"): file.read_text("utf-8")
    for file in sorted((LIBRARY / "plots").iterdir(), key=lambda file: file.name)
}
"""Each plot's file, by key. A host's own are added as the server starts."""


def plots() -> dict[str, Plot]:
    return {key: read_plot(source) for key, source in SOURCES.items()}


def source_in(file: Path) -> str:
    """Raises OSError, or PlotError with every fault that the check finds."""
    try:
        source = file.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise PlotError([Fault(line, "This is not UTF-8 text. Save the file as UTF-8.")]) from None
    if faults := check(source):
        raise PlotError(faults)
    return source


def add_own(file: Path) -> None:
    """Offers a host's plot to every table. Raises as `source_in` does."""
    if not _OWN.fullmatch(key := f"own:{file.stem}"):
        raise PlotError([Fault(1, "Name the file with at most 60 letters, digits, spaces and hyphens.")])
    SOURCES[key] = source_in(file)


def _known(key: str) -> str:
    """A host's plot passes whether or not it is here, so that its tables and records open anywhere."""
    if key not in SOURCES and not _OWN.fullmatch(key):
        raise ValueError(f"the plots are {', '.join(SOURCES)}")
    return key


def _playable(source: str) -> str:
    read_plot(source)
    return source


PlotKey = Annotated[str, AfterValidator(_known)]
PlotChoice = Annotated[str, AfterValidator(lambda key: key if key == "draw" else _known(key))]
PlotSource = Annotated[str, AfterValidator(_playable)]
