"""A seat, who holds it, and who has played it."""

import unicodedata
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Annotated, NamedTuple

from pydantic import ConfigDict, Field

from revels.games.contract import Model

PlayerIds = Annotated[tuple[str, ...], Field(validation_alias="devices", serialization_alias="devices")]
"""Logs store them as `devices`, as the first format has it."""
STORED_BY_ALIAS = ConfigDict(validate_by_name=True, serialize_by_alias=True)


class FormerHolder(Model):
    """Whom a teacher freed a seat from, so that they can be matched with it when they return."""

    model_config = STORED_BY_ALIAS

    name: str
    players: PlayerIds


class Seat(Model):
    model_config = STORED_BY_ALIAS

    id: str
    name: str | None = None
    """None while no person or program holds it."""
    tokens: tuple[str, ...] = ()
    players: PlayerIds = ()
    """Those who hold it."""
    member: str | None = None
    """Identifies the holder in every game of the series, whatever seat and keys they have there."""
    program: bool = False
    """The holder has said that it is a program. It counts as a person in every other way."""
    bot: bool = False
    """One of our bots holds it in its own right."""
    away: bool = False
    stand_in: bool = False
    """Its holder is away, and has asked a bot to play it meanwhile."""
    vacant: bool = False
    """It can be taken without a vote, even in mid-game."""
    former: FormerHolder | None = None
    wins: int = 0
    """In the earlier games of the series."""

    @property
    def person(self) -> str:
        """Seats that were last taken by the same player are one person, with one vote."""
        return self.players[-1] if self.players else self.id

    @property
    def identity(self) -> str | None:
        """`member`, or what stands for it in an event that was stored without one."""
        return self.member or (self.tokens[0][:16] if self.tokens else None)

    @property
    def present(self) -> bool:
        """A person holds it and is not marked away. Being connected does not matter."""
        return self.name is not None and not self.away

    @property
    def filled(self) -> bool:
        return self.name is not None or self.bot


class Played(NamedTuple):
    """Someone who held a seat while its game was being played."""

    seat: str
    name: str
    member: str | None


class SeatIndex(NamedTuple):
    """What every move asks about the seats, worked out only when they change."""

    people: frozenset[str] = frozenset()
    absent: frozenset[str] = frozenset()
    bots: frozenset[str] = frozenset()
    by_token: Mapping[str | None, tuple[str, ...]] = {}
    by_player: Mapping[str | None, tuple[str, ...]] = {}

    @classmethod
    def of(cls, seats: tuple[Seat, ...]) -> "SeatIndex":
        return cls(
            frozenset(seat.person for seat in seats if seat.present),
            frozenset(seat.id for seat in seats if not seat.present),
            frozenset(seat.id for seat in seats if seat.bot or seat.stand_in),
            {key: tuple(s.id for s in seats if key in s.tokens) for seat in seats for key in seat.tokens},
            {key: tuple(s.id for s in seats if key in s.players) for seat in seats for key in seat.players},
        )


def name_key(name: str) -> str:
    """The same for names that differ only in letter case, Unicode form or invisible characters."""
    visible = "".join(c for c in unicodedata.normalize("NFKC", name) if unicodedata.category(c) != "Cf")
    return " ".join(visible.casefold().split())


def distinct_name(name: str, seat_id: str, seats: Iterable[Seat]) -> str:
    """The name, with a number after it if someone in another seat has it."""
    taken = {name_key(seat.name) for seat in seats if seat.name is not None and seat.id != seat_id}
    if name_key(name) not in taken:
        return name
    return next(marked for n in count(2) if name_key(marked := f"{name} ({n})") not in taken)
