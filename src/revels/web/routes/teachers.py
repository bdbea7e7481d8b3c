"""A class belongs to its teachers, and opens on all their devices without its key."""

from typing import Annotated

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from revels.classes import teachers
from revels.classes.classroom import Classroom
from revels.tables.runtime.transaction import Transaction
from revels.web.asking import Asking
from revels.web.class_access import OwnClass
from revels.web.dependencies import Database, Who
from revels.web.routes.classes import ClassKey
from revels.web.routing import Router

router = Router(tags=["classes"])
Short = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,100}$")]


class ClassLink(BaseModel):
    id: Short
    key: Short


class TaughtClass(TypedDict):
    id: str
    title: str
    game: str
    teachers: int


def _shown(room: Classroom) -> TaughtClass:
    count = len(teachers.players_teaching(room))
    return {"id": room.id, "title": room.row.title, "game": room.lesson().plan.game, "teachers": count}


@router.get("/api/you/classes")
async def own_classes(who: Who, store: Database) -> list[TaughtClass]:
    return await store.query(lambda db: list(map(_shown, teachers.taught_by(db, who.player))))


@router.post("/api/you/classes", status_code=204)
async def keep_class(ask: Asking, body: ClassLink) -> None:
    """Makes this player one of a class's teachers."""
    await ask.make(lambda tx: teachers.accept_key(tx, body.id, body.key, ask.player(tx)))


@router.delete("/api/you/classes/{class_id}", status_code=204)
async def forget_class(ask: Asking, class_id: str) -> None:
    """The class itself stays, and its key goes on working."""
    if player := ask.who.player:
        await ask.write(lambda tx: teachers.stop_teaching(tx, class_id, player))


@router.post("/api/classes/{class_id}/invitations", status_code=201)
async def invite_teacher(own: OwnClass) -> ClassKey:
    """A further key, which stops working once it has made someone a teacher."""
    await own.change(lambda tx, room: teachers.invite(tx, room.id, own.ask.secret("key")))
    return {"id": own.id, "key": own.ask.secret("key")}


@router.post("/api/classes/{class_id}/key", status_code=201)
async def replace_key(ask: Asking, class_id: str) -> ClassKey:
    """Gives the class a new key, and the caller alone as its teacher. Every other key stops working."""

    def replace(tx: Transaction) -> None:
        room = teachers.open_class(tx.db, class_id, ask.who)
        teachers.replace_key(tx, room.id, ask.secret("key"), ask.player(tx))
        ask.about(class_id=room.id)

    await ask.make(replace)
    return {"id": class_id, "key": ask.secret("key")}
