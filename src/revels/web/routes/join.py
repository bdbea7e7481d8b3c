"""A pupil signs in with the code on their slip, and signs out."""

from typing import Annotated

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field, StrictBool
from typing_extensions import TypedDict

from revels.classes import pupils
from revels.tables.model.keys import hashed
from revels.web import callers
from revels.web.class_access import CallingPupil
from revels.web.dependencies import Database, Players
from revels.web.errors import Problem
from revels.web.page import page
from revels.web.routing import Router

router = Router(tags=["classes"])
DEVICES_KEPT = 40
"""For each pupil. The one that was used longest ago is signed out."""


class JoinRequest(BaseModel):
    code: Annotated[str, Field(max_length=2000, description="In any case, with or without dashes.")]
    token: Annotated[StrictBool, Field(description="Whether a token is wanted as well as the cookie.")] = True


class Joined(TypedDict):
    token: str | None


class PupilView(TypedDict):
    id: str
    name: str
    title: str
    """The class's."""


def _no_such_code() -> Problem:
    return Problem(
        404,
        "no_such_code",
        "No pupil has that code. Check it against your slip. If it is right, ask your teacher for a new one.",
    )


@router.post("/api/join")
async def join(
    request: Request, response: Response, players: Players, store: Database, body: JoinRequest
) -> Joined:
    """The cookie and the token then prove that pupil on every route."""
    if (pupil := await pupils.with_code(store, body.code)) is None:
        raise _no_such_code()
    made = [await callers.lend_browser(players, request, response, pupil.player)]
    token = await callers.new_player_token(players, pupil.player) if body.token else None
    made += [hashed(token)] if token else []
    # The teacher may have cancelled the code, and signed its devices out, just before these were added.
    if await pupils.with_code(store, body.code) is None:
        await players.sign_out(pupil.player, made, revoke_links=False)
        raise _no_such_code()
    devices = sorted(await store.players.devices(pupil.player), key=lambda device: device.seen or 0)
    if oldest := [device.id for device in devices[:-DEVICES_KEPT]]:
        await players.sign_out(pupil.player, oldest, revoke_links=False)
    return {"token": token}


@router.get("/api/pupil")
async def own_name(own: CallingPupil) -> PupilView:
    return {"id": own.pupil.id, "name": own.pupil.name, "title": own.group.register.title}


@router.delete("/api/join", status_code=204)
async def sign_out(request: Request, response: Response, players: Players) -> None:
    """Signs a pupil out of this device, or cancels this token. A browser becomes whoever it was before."""
    await callers.return_browser(players, request, response)


@router.get("/join", include_in_schema=False)
async def join_page(request: Request) -> HTMLResponse:
    return page(request, "join", title="Join your class", description="Type the code on your slip.")


@router.get("/pupil", include_in_schema=False)
async def pupil_page(request: Request) -> HTMLResponse:
    reply = page(request, "pupil", title="Your class", description="Your table, homework and progress.")
    # So that Back cannot show one pupil's page to the next.
    reply.headers["Cache-Control"] = "no-store"
    return reply
