"""Who is in a class. Each pupil is a player, whose id names the class."""

from typing import Literal

from revels.classes.documents import ClassDocument
from revels.games.contract import Model
from revels.games.errors import Refusal
from revels.store import Store
from revels.tables.model.keys import class_of
from revels.tables.model.seats import Seat
from revels.tables.model.table import Supervision

MOST_PUPILS = 200
NO_SUCH_PUPIL = "This class has no such pupil. They may have been erased."


class Pupil(Model):
    id: str
    name: str
    player: str
    """Also the `member` of every seat that they take in the class."""
    code: str | None
    """Kept so that the slip can be printed again. None once the pupil is removed."""

    @property
    def removed(self) -> bool:
        return self.code is None

    def seat(self, seat_id: str) -> Seat:
        return Seat(id=seat_id, name=self.name, players=(self.player,), member=self.player)


class Roster(Model):
    format: Literal[1] = 1
    pupils: tuple[Pupil, ...] = ()
    """In the teacher's order, with those who were removed."""
    muted: tuple[str, ...] = ()
    """Members: pupils' players, and the holders of seats who are on no roster."""
    paused: bool = False

    @property
    def enrolled(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if not pupil.removed]

    def pupil(self, pupil_id: str) -> Pupil:
        for pupil in self.pupils:
            if pupil.id == pupil_id:
                return pupil
        raise Refusal(None, NO_SUCH_PUPIL)

    def of_player(self, player: str | None) -> Pupil | None:
        return next((pupil for pupil in self.pupils if pupil.player == player), None)

    def changed(self, pupil_id: str, **changes: object) -> "Roster":
        old = self.pupil(pupil_id)
        pupils = tuple(each.model_copy(update=changes) if each is old else each for each in self.pupils)
        return self.model_copy(update={"pupils": pupils})

    def supervision(self, class_id: str) -> Supervision:
        """What each of the class's tables must know of it."""
        return Supervision(pupils_of=class_id if self.pupils else None, muted=self.muted, paused=self.paused)


ROSTER = ClassDocument("roster", Roster)
"""By the class's id."""


async def enrolled_pupil(store: Store, player: str | None) -> Pupil | None:
    """The pupil that a player is, unless they have been removed."""
    if (class_id := class_of(player)) is None:
        return None
    pupil = (await ROSTER.read(store, class_id)).of_player(player)
    return None if pupil is None or pupil.removed else pupil
