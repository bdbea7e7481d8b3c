"""The play, to read and search."""

from typing import Annotated

from fastapi import Depends, Query, Request, Response
from typing_extensions import TypedDict

from revels.play import Character, play, speaker_name
from revels.play.search import search
from revels.referee import Place
from revels.rehearsal.exercises import place_of
from revels.web.book import ShutBook, open_book, shut_for
from revels.web.dependencies import (
    Service,
    Who,
    Workers,
)
from revels.web.errors import Problem
from revels.web.page import page
from revels.web.routing import Router
from revels.web.scenes import LabelledLine, SceneHeading, SceneText, contents, labelled_line, scene_json
from revels.web.static_files import accepted_encodings

router = Router(tags=["the play"])

MOST_FOUND = 60
DESCRIPTION = "Shakespeare’s play, with plain English beside it and its hard words explained."


class FoundLine(TypedDict):
    line: LabelledLine
    speaker_name: str
    place: Place
    next: str | None


class Findings(TypedDict):
    found: list[FoundLine]
    more: bool
    loose: bool
    """No line has the phrase, and these are the nearest."""


class BookState(TypedDict):
    shut: ShutBook | None


def _findings(query: str, character: Character | None) -> Findings:
    lines, loose = search(query, character)
    found: list[FoundLine] = [
        {
            "line": labelled_line(line),
            "speaker_name": speaker_name(line.speakers),
            "place": place_of(line),
            "next": after.text if (after := play().after(line)) else None,
        }
        for line in lines[:MOST_FOUND]
    ]
    return {"found": found, "more": len(lines) > MOST_FOUND, "loose": loose}


@router.get("/api/play/book")
async def book_state(who: Who, service: Service) -> BookState:
    """Whether the play is withheld from this device just now, because its table is reciting by heart."""
    return {"shut": await shut_for(service, who)}


@router.get("/api/play/scenes")
async def list_scenes() -> list[SceneHeading]:
    return list(contents().values())


@router.get("/api/play/scenes/{scene}", dependencies=[Depends(open_book)], response_model=SceneText)
async def read_scene(request: Request, lanes: Workers, scene: str) -> Response:
    """A scene such as `1.2` or `epilogue`."""
    if scene not in contents():
        raise Problem(404, "no_such_scene", f"The play’s scenes are {', '.join(contents())}.")
    zipped = "gzip" in accepted_encodings(request.headers.get("accept-encoding", ""))
    headers = {"Vary": "Accept-Encoding", **({"Content-Encoding": "gzip"} if zipped else {})}
    body = await lanes.quick.run(lambda: scene_json(scene, zipped=zipped))
    return Response(body, headers=headers, media_type="application/json")


@router.get("/api/play/search", dependencies=[Depends(open_book)])
async def search_play(
    lanes: Workers, q: Annotated[str, Query(max_length=200)], character: Character | None = None
) -> Findings:
    """Lines that hold a phrase, however it is spelt; with `character`, only those by or about them."""
    return await lanes.quick.run(lambda: _findings(q, character))


@router.get("/play", include_in_schema=False)
async def contents_page(request: Request) -> Response:
    data = {"scenes": list(contents().values()), "scene": None}
    return page(request, "play", title="The Tempest", description=DESCRIPTION, data=data)


@router.get("/play/{scene}", include_in_schema=False)
async def scene_page(request: Request, scene: str) -> Response:
    entry = contents().get(scene)
    return page(
        request,
        "play",
        title=f"The Tempest, {entry['title']}" if entry else "No such scene",
        description=DESCRIPTION,
        data={"scenes": list(contents().values()), "scene": scene},
        status=200 if entry else 404,
    )
