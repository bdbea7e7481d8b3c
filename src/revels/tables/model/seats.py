"""A seat, who holds it, and who has played it."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from revels.games.contract import Model


class FormerHolder(Model):
    """Whom a teacher freed a seat from, so that they can be matched with it when they return."""

    name: str
    owner: str | None = None


class Seat(Model):
    id: str
    name: str | None = None
    """None while no person or program holds it."""
    owner: str | None = None
    """The player whose seat it is: it is downloaded and erased with them."""
    lent: tuple[str, ...] = ()
    """Other players who may play it, having opened a rejoin link."""
    tokens: tuple[str, ...] = ()
    member: str | None = None
    """Identifies the holder in every game of the series, whatever seat and keys they have there."""
    pupil: bool = False
    """The member is a pupil's player id. The pupil holds the seat too, whichever device took it."""
    program: bool = False
    """The holder has said that it is a program. It counts as a person in every other way."""
    bot: bool = False
    """One of our bots holds it in its own right."""
    away: bool = False
    stand_in: bool = False
    """Its holder is away, and has asked a bot to play it meanwhile."""
    forced: bool = False
    """Its holder has asked that, at a table by post, a move that is their only one be made for them."""
    vacant: bool = False
    """It can be taken without a vote, even in mid-game."""
    former: FormerHolder | None = None
    wins: int = 0
    """In the earlier games of the series."""

    @property
    def person(self) -> str:
        """Seats with the same owner are one person, with one vote."""
        return self.owner or self.id

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone who holds it."""
        pupil = self.member if self.pupil and self.name else None
        return tuple(dict.fromkeys(filter(None, (self.owner, *self.lent, pupil))))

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
    forced: frozenset[str] = frozenset()
    by_token: Mapping[str | None, tuple[str, ...]] = {}
    by_player: Mapping[str | None, tuple[str, ...]] = {}
    by_borrower: Mapping[str | None, tuple[str, ...]] = {}

    @classmethod
    def of(cls, seats: tuple[Seat, ...]) -> "SeatIndex":
        return cls(
            frozenset(seat.person for seat in seats if seat.present),
            frozenset(seat.id for seat in seats if not seat.present),
            frozenset(seat.id for seat in seats if seat.bot or seat.stand_in),
            frozenset(seat.id for seat in seats if seat.forced),
            {key: tuple(s.id for s in seats if key in s.tokens) for seat in seats for key in seat.tokens},
            {key: tuple(s.id for s in seats if key in s.players) for seat in seats for key in seat.players},
            {key: tuple(s.id for s in seats if key in s.lent) for seat in seats for key in seat.lent},
        )


def name_key(name: str) -> str:
    """The same for names that differ only in letter case, Unicode form or invisible characters."""
    visible = "".join(c for c in unicodedata.normalize("NFKC", name) if unicodedata.category(c) != "Cf")
    return " ".join(visible.casefold().split())


def numbered(names: Iterable[str], others: Iterable[str] = ()) -> list[str]:
    """Each with a number after it, if an earlier one or one of the `others` is the same."""
    taken, numbers, found = set(map(name_key, others)), Counter[str](), []
    for name in names:
        marked, key = name, name_key(name)
        while name_key(marked) in taken:
            numbers[key] += 1
            marked = f"{name} ({numbers[key] + 1})"
        taken.add(name_key(marked))
        found.append(marked)
    return found


def distinct_name(name: str, seat_id: str, seats: Iterable[Seat]) -> str:
    """The name, with a number after it if someone in another seat has it."""
    return numbered([name], (seat.name for seat in seats if seat.name is not None and seat.id != seat_id))[0]
