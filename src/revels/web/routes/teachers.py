"""A class belongs to its teachers, and opens on all their devices without its key."""

from typing import Annotated

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from revels.classes import teachers
from revels.classes.teachers import TaughtClasses
from revels.tables.errors import Forbidden
from revels.tables.model.keys import class_of, hashed
from revels.web.class_access import OwnClass, open_class
from revels.web.dependencies import Database, Player, Service, Who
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


@router.get("/api/you/classes")
async def own_classes(who: Who, service: Service, store: Database) -> list[TaughtClass]:
    return [
        {
            "id": group.id,
            "title": group.register.title,
            "game": group.register.plan.game,
            "teachers": len(await store.players.teachers(group.id)),
        }
        for group in (await TaughtClasses(service).of(who.player) if who.player else [])
    ]


@router.post("/api/you/classes", status_code=204)
async def keep_class(player: Player, service: Service, store: Database, body: ClassLink) -> None:
    """Makes this player one of a class's teachers."""
    if class_of(player):
        raise Forbidden("A pupil is signed in here. Sign them out first.")
    group = await open_class(service, body.id, key_hash=hashed(body.key))
    await store.players.teach(player, group.id)


@router.delete("/api/you/classes/{class_id}", status_code=204)
async def forget_class(who: Who, store: Database, class_id: str) -> None:
    """The class itself stays, and its key goes on working."""
    if who.player and class_id in await store.players.classes(who.player):
        await store.players.stop_teaching(class_id, who.player)


@router.post("/api/classes/{class_id}/key", status_code=201)
async def replace_key(service: Service, group: OwnClass, player: Player) -> ClassKey:
    """Gives the class a new key. The old one stops working, and other teachers must add the class again."""
    return {"id": group.id, "key": await teachers.replace_key(service, group, player)}
