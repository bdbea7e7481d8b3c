"""House rules, which a record stores, and aids, which only a live table needs."""

from functools import lru_cache
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from revels.games.contract import Model
from revels.games.gambit.cast import Seat
from revels.games.gambit.passages import PassageName

FAMOUS_PAIRS = 3


class GambitOptions(Model):
    recitation: Literal["by_heart", "prompted", "table", "off"] = "by_heart"
    strict_lines: StrictBool = False
    """No slips are allowed (R6)."""
    repeat_lines: StrictBool = True
    """When false, words already recited in this game are refused."""
    act3_turns: Annotated[StrictInt, Field(ge=0)] | None = 40
    """Turns of Act III after which nobody wins (G13); null for no limit."""
    empty_pile_wins: StrictBool = True
    """When false, nobody wins with no won cards."""
    suit_target: Annotated[StrictInt, Field(ge=1, le=12)] | None = None
    """Miranda and Caliban also win with this many of their suit."""
    least_tricks: Annotated[StrictInt, Field(ge=0, le=3)] = 0
    """Nobody wins with fewer tricks than this."""
    sole_winner: StrictBool = False
    """When true, a goal counts only as its own player's turn of Act III ends, and there are no last turns."""
    famous_lines: StrictBool = False
    """A famous line trades up to three pairs of the same two suits."""

    @property
    def most_pairs(self) -> int:
        """The most cards that one trade can move each way."""
        return FAMOUS_PAIRS if self.famous_lines and self.recitation in ("by_heart", "prompted") else 1


Options = GambitOptions


@lru_cache(maxsize=64)
def interned(options: Options) -> Options:
    """One object for equal options, so that a cache keyed by them need not compare their fields."""
    return options


PRESETS: dict[str, Options] = {
    "printed": Options(),
    "balanced": Options(empty_pile_wins=False, suit_target=7, least_tricks=2, sole_winner=True),
}


class GambitAids(Model):
    prompted: Annotated[tuple[Seat, ...], Field(max_length=4)] = ()
    """Seats that pick their lines and answers from a list, in a game played by heart."""
    last_act: Annotated[StrictInt, Field(ge=1, le=5)] = 5
    """Prompted lines come from the play's first acts, up to this one."""
    sensitive: StrictBool = False
    """Prompted lines may come from the passages of sexual violence, coarse abuse and bawdy."""
    guessing: StrictBool = False
    """In a prompted game, the other people may guess each sequel too."""
    lines: Annotated[tuple[PassageName, ...], Field(max_length=60)] = ()
    """Prompted lines come only from these, for each character for whom any of them counts."""
    by_heart: Annotated[tuple[PassageName, ...], Field(max_length=60)] = ()
    """Those of `lines` whose sequels are given without a list. Bots recite them first."""
