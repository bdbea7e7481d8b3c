"""The journey. A stage has the id of its scene."""

from functools import partial
from typing import Annotated

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel
from typing_extensions import TypedDict

from revels.games.gambit.cast import Seat
from revels.games.gambit.passages import cue_named
from revels.journey import stars, tries
from revels.journey.stages import Stage, stages
from revels.play import play, speaker_name
from revels.referee import Cue
from revels.rehearsal.exercises import Quotation
from revels.tables.model.actions import Name
from revels.web.asking import Asking
from revels.web.book import shut_for
from revels.web.dependencies import Service, VisibleTable, Who
from revels.web.errors import Problem
from revels.web.page import page
from revels.web.routing import Router, accepts

router = Router(tags=["journey"])
DESCRIPTION = "Play through The Tempest, scene by scene, in ten short games of Miranda’s Gambit."


class StageHeading(TypedDict):
    id: str
    number: int
    scene: str
    title: str
    seat: Seat
    stars: list[bool]
    """Which of the three the caller has earned, in any try."""
    tries: int
    """How many they have finished."""
    table: str | None
    """Of their unfinished try."""


class Journey(TypedDict):
    stages: list[StageHeading]
    next: str | None
    """The stage to play now; null once all are cleared."""
    stars: int
    most_stars: int


class StageLine(TypedDict):
    line: str
    cue: Quotation
    sequel: Quotation
    by_heart: bool


class StageView(StageHeading):
    """Its prose is model-written."""

    story: list[str]
    goal: str
    closing: str
    terms: list[str]
    """What each star asks."""
    level: int
    lines: list[StageLine]
    """Empty while one of the caller's tables awaits a line by heart."""
    following: StageHeading | None


class StageAtTable(StageView):
    earned: list[bool]
    """In this game. None is earned until it ends."""


class StageRequest(BaseModel):
    name: Name


class StageBegun(TypedDict):
    id: str


def stage_named(stage: str) -> Stage:
    if stage not in stages():
        raise Problem(404, "no_such_stage", f"The journey’s stages are {', '.join(stages())}.")
    return stages()[stage]


async def own_standing(who: Who, service: Service) -> tries.Standing:
    return await service.store.query(partial(tries.standing, listing=service.listing, player=who.player))


NamedStage = Annotated[Stage, Depends(stage_named)]
OwnStanding = Annotated[tries.Standing, Depends(own_standing)]


def _headings(standing: tries.Standing) -> dict[str, StageHeading]:
    return {
        stage.id: {
            "id": stage.id,
            "number": number,
            "scene": play().scene(stage.id).title,
            "title": stage.title,
            "seat": stage.seat,
            "stars": stars.listed(standing.stars(stage.id)),
            "tries": standing.tries(stage.id),
            "table": standing.playing.get(stage.id),
        }
        for number, stage in enumerate(stages().values(), 1)
    }


def _line(cue: Cue, *, by_heart: bool) -> StageLine:
    return {
        "line": cue.id,
        "cue": {"text": cue.text, "speaker_name": speaker_name(cue.speaker)},
        "sequel": {"text": cue.sequel, "speaker_name": speaker_name(play().line(cue.sequel_id).speakers)},
        "by_heart": by_heart,
    }


def _view(stage: Stage, standing: tries.Standing, *, with_lines: bool) -> StageView:
    headings = _headings(standing)
    own = headings[stage.id]
    return {
        **own,
        "story": list(stage.story),
        "goal": stage.goal,
        "closing": stage.closing,
        "terms": stars.terms(stage),
        "level": stage.level,
        "lines": [
            _line(cue_named(name), by_heart=name in stage.by_heart) for name in stage.lines if with_lines
        ],
        "following": next(iter(list(headings.values())[own["number"] :]), None),
    }


@router.get("/api/journey")
async def own_journey(standing: OwnStanding) -> Journey:
    """The stages in order, and how the caller stands in each."""
    headings = list(_headings(standing).values())
    return {
        "stages": headings,
        "next": standing.next_stage(),
        "stars": sum(sum(heading["stars"]) for heading in headings),
        "most_stars": stars.STARS * len(headings),
    }


@router.get("/api/journey/{stage}")
async def read_stage(who: Who, service: Service, named: NamedStage, standing: OwnStanding) -> StageView:
    return _view(named, standing, with_lines=not await shut_for(service, who))


@router.post("/api/journey/{stage}", status_code=201)
@accepts(makes_tables=True)
async def begin_stage(ask: Asking, service: Service, named: NamedStage, body: StageRequest) -> StageBegun:
    """Starts a table for the stage, and deletes the caller's unfinished try at it."""
    return {
        "id": await ask.make(lambda tx: tries.begin(tx, service.listing, named, body.name, ask.player(tx)))
    }


@router.get("/api/tables/{table_id}/stage")
async def stage_at_table(table: VisibleTable, standing: OwnStanding) -> StageAtTable:
    """The stage that a table plays, without its lines."""
    if table.dealing.stage is None:
        raise Problem(404, "no_such_stage", "This table is not a stage of the journey.")
    stage = stage_named(table.dealing.stage)
    earned = stars.earned(stage, table.state) if table.outcome else 0
    return {**_view(stage, standing, with_lines=False), "earned": stars.listed(earned)}


@router.get("/journey", include_in_schema=False)
async def journey_page(request: Request) -> HTMLResponse:
    return page(request, "journey", title="The journey", description=DESCRIPTION)


@router.get("/journey/{stage}", include_in_schema=False)
async def stage_page(request: Request, named: NamedStage) -> HTMLResponse:
    return page(request, "journey", title=named.title, description=DESCRIPTION, data=named.id)
