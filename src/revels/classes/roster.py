"""Who is in a class. Each pupil is a player, and is the member of every seat that they take there."""

import re
from typing import NamedTuple

from sqlalchemy import Connection, select

from revels.games.errors import Refusal
from revels.store.schema import players, pupils
from revels.tables.model.seats import Seat, name_key

MOST_PUPILS = 200


class Pupil(NamedTuple):
    id: str
    name: str
    """No classmate has the same. A namesake's number is part of it, so it stays when the first one goes."""
    player: str
    code: str | None = None
    """None once the pupil is removed."""
    muted: bool = False
    enrolled_by: str | None = None
    """The player whose device enrolled them at a desk, and which may go on sitting as them."""
    work: int = 0

    @property
    def removed(self) -> bool:
        return self.code is None

    def seat(self, seat_id: str) -> Seat:
        return Seat(
            id=seat_id, name=self.name, owner=self.enrolled_by or self.player, member=self.player, pupil=True
        )


class Roster(NamedTuple):
    pupils: tuple[Pupil, ...]
    """In the teacher's order, with those who were removed."""

    @classmethod
    def read(cls, db: Connection, class_id: str) -> "Roster":
        own = select(pupils, players.c.name).join(players, players.c.id == pupils.c.player)
        rows = db.execute(own.where(pupils.c.class_id == class_id).order_by(pupils.c.number)).all()
        return cls(tuple(Pupil(*(row._mapping[field] for field in Pupil._fields)) for row in rows))

    @property
    def enrolled(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if not pupil.removed]

    def names(self, but: Pupil | None = None) -> list[str]:
        return [pupil.name for pupil in self.pupils if pupil != but]

    def pupil(self, pupil_id: str) -> Pupil:
        for pupil in self.pupils:
            if pupil.id == pupil_id:
                return pupil
        raise Refusal(None, "This class has no such pupil. They may have been erased.")

    def of_player(self, player: str | None) -> Pupil | None:
        return next((pupil for pupil in self.pupils if pupil.player == player), None)


def namesake_key(name: str) -> str:
    """The same for "Sam" and "Sam (2)"."""
    return re.sub(r" \(\d+\)$", "", name_key(name))


def class_of(db: Connection, player: str | None) -> str | None:
    """None unless the player is a pupil."""
    class_id: str | None = db.scalar(select(pupils.c.class_id).filter_by(player=player))
    return class_id
