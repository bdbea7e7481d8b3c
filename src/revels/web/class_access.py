"""What a class's routes ask for with `Depends`: its teacher or a pupil, its marks and its recorder."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from revels.classes.classroom import Classroom, NoSuchClass
from revels.classes.gradebook import Gradebook
from revels.classes.recording import Recorder
from revels.classes.roster import Pupil, enrolled_pupil
from revels.tables.model.keys import class_of
from revels.tables.runtime.service import TableService
from revels.web.dependencies import Database, Players, Service, Who
from revels.web.errors import Problem


async def open_class(
    service: TableService, class_id: str, key_hash: str, teacher: str | None = None
) -> Classroom:
    try:
        return await Classroom.open(service, class_id, key_hash, teacher=teacher)
    except NoSuchClass:
        raise Problem(404, "no_such_class", "There is no such class. It may have been deleted.") from None


async def get_class(class_id: str, service: Service, who: Who) -> Classroom:
    return await open_class(service, class_id, who.token or "", who.player)


OwnClass = Annotated[Classroom, Depends(get_class)]
"""The class in the path, if the caller has its key or is one of its teachers."""


@dataclass(frozen=True, slots=True)
class Enrolment:
    group: Classroom
    """With all a teacher's powers, so a route must give out only what is the pupil's own."""
    pupil: Pupil

    @property
    def class_id(self) -> str:
        return self.group.id


async def get_pupil(service: Service, who: Who) -> Enrolment:
    pupil, class_id = await enrolled_pupil(service.store, who.player), class_of(who.player)
    if pupil is None or class_id is None:
        raise Problem(401, "no_pupil", "No pupil is signed in here. Type the code on your slip.")
    return Enrolment(await Classroom.load(service, class_id), pupil)


CallingPupil = Annotated[Enrolment, Depends(get_pupil)]
"""The caller, if they are a pupil who has not been removed."""


async def get_gradebook(store: Database, players: Players) -> Gradebook:
    return Gradebook(store, players)


Marks = Annotated[Gradebook, Depends(get_gradebook)]


async def get_recorder(request: Request) -> Recorder:
    recorder: Recorder = request.app.state.recorder
    return recorder


Recording = Annotated[Recorder, Depends(get_recorder)]
