"""A pupil signs in with the code on their slip, and signs out."""

from typing import Annotated

from fastapi import Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field, StrictBool
from typing_extensions import TypedDict

from revels.classes import codes
from revels.players import credentials
from revels.tables.model.keys import hashed
from revels.tables.runtime.transaction import Transaction
from revels.web import signing_in
from revels.web.asking import Asking
from revels.web.callers import PLAYER_TOKEN
from revels.web.class_access import CallingPupil
from revels.web.errors import Problem
from revels.web.page import page
from revels.web.routing import Router

router = Router(tags=["classes"])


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


@router.post("/api/join")
async def join(ask: Asking, body: JoinRequest) -> Joined:
    """The cookie and the token then prove that pupil on every route. A teacher here is signed out."""

    def token() -> str:
        return PLAYER_TOKEN + ask.secret("token")

    def sign_in(tx: Transaction) -> signing_in.Cookies:
        if (player := credentials.player_of(tx.db, "code", codes.key_of(body.code))) is None:
            raise Problem(
                404,
                "no_such_code",
                "No pupil has that code. Check it against your slip. "
                "If it is right, ask your teacher for a new one.",
            )
        if body.token:
            credentials.add(tx.db, "device", hashed(token()), player=player, label="A program")
        return signing_in.sign_in(tx, ask, player)

    signing_in.set_cookies(ask, await ask.make(sign_in))
    return {"token": token() if body.token else None}


@router.get("/api/pupil")
async def own_name(own: CallingPupil) -> PupilView:
    return await own.read(lambda room, pupil: {"id": pupil.id, "name": pupil.name, "title": room.row.title})


@router.delete("/api/join", status_code=204)
async def sign_out(ask: Asking) -> None:
    """Signs a pupil out of this device, or cancels this token. A browser goes back to whoever lent it."""
    signing_in.set_cookies(ask, await ask.write(lambda tx: signing_in.sign_pupil_out(tx, ask)))


@router.get("/join", include_in_schema=False)
async def join_page(request: Request) -> HTMLResponse:
    return page(request, "join", title="Join your class", description="Type the code on your slip.")


@router.get("/pupil", include_in_schema=False)
async def pupil_page(request: Request) -> HTMLResponse:
    reply = page(request, "pupil", title="Your class", description="Your table, homework and progress.")
    # So that Back cannot show one pupil's page to the next.
    reply.headers["Cache-Control"] = "no-store"
    return reply
