"""Where a table's deal comes from, and the presets that it may be played under."""

import datetime
import math
from typing import Annotated, Literal

from pydantic import StringConstraints

from revels.games.contract import Game, Json, Model
from revels.games.errors import Malformed

DealText = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
DealKind = Literal["random", "set", "picked", "daily", "round"]


class Dealing(Model):
    """It is never shown whole, since its code gives away every hand."""

    kind: DealKind = "random"
    code: str | None = None
    """None where the cards are shuffled as play starts, or came with a record."""
    date: datetime.date | None = None
    """Of a daily deal."""
    shared: str | None = None
    """Names the deals of a whole series, so that tables with the same name have the same rematches too."""
    stage: str | None = None
    """The stage of the journey whose deal it is."""
    round_of: str | None = None
    """The series in one of whose rounds it is a deal."""

    @property
    def shown(self) -> DealKind:
        """A pick that could not be made is a random deal, though the next game tries again."""
        return "random" if self.kind == "picked" and self.code is None else self.kind

    @property
    def secret_until(self) -> float:
        return ends_everywhere(self.date) if self.date else -math.inf


class Round(Model):
    """It is never shown whole, either."""

    codes: tuple[str, ...]
    """A deal for each character."""
    options: Json
    aids: Json
    level: int


def _midnight(date: datetime.date) -> float:
    return datetime.datetime.combine(date, datetime.time(), datetime.UTC).timestamp()


def begins_somewhere(date: datetime.date) -> float:
    """At UTC+14."""
    return _midnight(date) - 14 * 3600


def ends_everywhere(date: datetime.date) -> float:
    """At UTC-12."""
    return _midnight(date) + (24 + 12) * 3600


def set_deal(game: Game, text: str) -> Dealing:
    return Dealing(kind="set", code=game.deal_code(game.set_up_named(game.options(), text)))


def shared_deal(game: Game, name: str, earlier_games: int = 0) -> Dealing:
    """The first game of the series has the deal of that very name."""
    text = f"{name}, game {earlier_games + 1}" if earlier_games else name
    return set_deal(game, text).model_copy(update={"shared": name})


def preset_options(game: Game, name: str) -> Json:
    """Only the options on which a game's presets differ, so that a table keeps its others."""
    if name not in game.presets:
        choices = f"choose {' or '.join(game.presets)}" if game.presets else f"{game.title} has none"
        raise Malformed(f"“{name[:40]}” is not a preset: {choices}.")
    others = [options.as_json() for options in game.presets.values()]
    chosen = game.presets[name].as_json()
    return {key: value for key, value in chosen.items() if any(other[key] != value for other in others)}
