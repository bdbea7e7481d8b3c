"""The guided games."""

from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from revels.guides import exiles, gambit
from revels.guides.practice import GuideStep, follow
from revels.web.book import open_book
from revels.web.dependencies import (
    Workers,
)
from revels.web.page import page
from revels.web.routing import Router, accepts

router = Router(tags=["guides"])


class GuideTurns(BaseModel):
    turns: Annotated[
        list[dict[str, Any] | None],
        Field(
            max_length=200,
            fail_fast=True,
            description="The learner's moves so far, with null for each “Go on”.",
        ),
    ]


@router.post("/api/guides/gambit", dependencies=[Depends(open_book)])
@accepts(values=2000)
async def gambit_step(lanes: Workers, body: GuideTurns) -> GuideStep:
    """The step of the guided game that follows these turns. Nothing is stored."""
    return await lanes.quick.run(lambda: follow(gambit.GUIDE, body.turns))


@router.post("/api/guides/exiles")
@accepts(values=2000)
async def exiles_step(lanes: Workers, body: GuideTurns) -> GuideStep:
    """The step of the guided scene that follows these turns. Nothing is stored."""
    return await lanes.quick.run(lambda: follow(exiles.GUIDE, body.turns))


@router.get("/learn/gambit", include_in_schema=False)
async def learn_gambit(request: Request) -> HTMLResponse:
    description = "Learn Miranda’s Gambit by playing it, in about three minutes. You need not know the play."
    return page(request, "learn-gambit", title="Learn Miranda’s Gambit", description=description)


@router.get("/learn/exiles", include_in_schema=False)
async def learn_exiles(request: Request) -> HTMLResponse:
    description = "Learn Exiles by playing one scene: a conflict, a tie and its price, and an oath."
    return page(request, "learn-exiles", title="Learn Exiles", description=description)
