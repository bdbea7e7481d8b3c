"""What a class's routes ask for with `Depends`: the class as its teacher may use it, or the calling pupil."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import Depends, Request
from sqlalchemy import Connection

from revels.classes.classroom import Classroom
from revels.classes.gradebook import Gradebook
from revels.classes.roster import Pupil, class_of
from revels.classes.teachers import open_class
from revels.store import Store
from revels.tables.runtime.transaction import Transaction
from revels.web.asking import Asker, Asking
from revels.web.dependencies import Database, Who
from revels.web.errors import Problem

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class TaughtClass:
    """Each use checks the caller again, within its own transaction."""

    id: str
    ask: Asker
    store: Store

    def open(self, db: Connection) -> Classroom:
        return open_class(db, self.id, self.ask.who)

    async def read(self, work: Callable[[Classroom], T]) -> T:
        return await self.store.query(lambda db: work(self.open(db)))

    async def change(self, work: Callable[[Transaction, Classroom], T]) -> T:
        """As `Asker.make`."""

        def whole(tx: Transaction) -> T:
            result = work(tx, self.open(tx.db))
            tx.class_changed(self.id)
            self.ask.about(class_id=self.id)
            return result

        return await self.ask.make(whole)


async def get_class(class_id: str, ask: Asking, store: Database) -> TaughtClass:
    own = TaughtClass(class_id, ask, store)
    await store.query(own.open)
    return own


OwnClass = Annotated[TaughtClass, Depends(get_class)]
"""The class in the path, if the caller has its key or is one of its teachers."""


@dataclass(frozen=True, slots=True)
class SignedInPupil:
    player: str | None
    store: Store

    def open(self, db: Connection) -> tuple[Classroom, Pupil]:
        """The class has all a teacher's powers, so a route must give out only what is the pupil's own."""
        if class_id := class_of(db, self.player):
            room = Classroom(db, class_id)
            if (pupil := room.roster.of_player(self.player)) and not pupil.removed:
                return room, pupil
        raise Problem(401, "no_pupil", "No pupil is signed in here. Type the code on your slip.")

    async def read(self, work: Callable[[Classroom, Pupil], T]) -> T:
        return await self.store.query(lambda db: work(*self.open(db)))


async def get_pupil(who: Who, store: Database) -> SignedInPupil:
    return SignedInPupil(who.player, store)


CallingPupil = Annotated[SignedInPupil, Depends(get_pupil)]


async def get_gradebook(request: Request) -> Gradebook:
    gradebook: Gradebook = request.app.state.gradebook
    return gradebook


Marks = Annotated[Gradebook, Depends(get_gradebook)]
