"""The play, to read and search."""

from functools import cache
from typing import Annotated, Literal

from fastapi import Depends, Query, Request, Response
from typing_extensions import TypedDict

from revels.play import CHARACTERS, Character, Direction, Line, Scene, play, speaker_name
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

router = Router(tags=["the play"])

MOST_FOUND = 60
DESCRIPTION = "Shakespeare’s play, with the lines by and about Prospero, Miranda, Ariel and Caliban marked."


class BookLine(TypedDict):
    kind: Literal["verse", "prose", "song"]
    id: str
    number: int
    text: str
    by: list[Character]
    about: list[Character]
    last: bool
    """Whether it ends the play, and so has no sequel."""


class BookDirection(TypedDict):
    kind: Literal["direction"]
    id: str
    text: str


class BookSpeech(TypedDict):
    kind: Literal["speech"]
    id: str
    speaker_name: str
    parts: list[BookLine | BookDirection]


class BookEntry(TypedDict):
    """A scene in the table of contents."""

    id: str
    act: int
    title: str
    setting: str
    lines: int
    counts: dict[Character, int]
    """How many of its lines are by or about each character."""


class BookScene(BookEntry):
    parts: list[BookSpeech | BookDirection]


class FoundLine(TypedDict):
    line: BookLine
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


def _line(line: Line) -> BookLine:
    return {
        "kind": line.kind,
        "id": line.id,
        "number": line.number,
        "text": line.text,
        "by": [name for name in CHARACTERS if name in line.by],
        "about": [name for name in CHARACTERS if name in line.about],
        "last": line is play().lines[-1],
    }


def _direction(direction: Direction) -> BookDirection:
    return {"kind": "direction", "id": direction.id, "text": direction.text}


def _entry(scene: Scene) -> BookEntry:
    lines = [line for line in play().lines if line.scene == scene.id]
    return {
        "id": scene.id,
        "act": scene.act,
        "title": scene.title,
        "setting": scene.setting,
        "lines": len(lines),
        "counts": {name: sum(name in line.by | line.about for line in lines) for name in CHARACTERS},
    }


@cache
def _contents() -> dict[str, BookEntry]:
    return {scene.id: _entry(scene) for scene in play().scenes}


@cache
def _scene(scene_id: str) -> BookScene:
    parts: list[BookSpeech | BookDirection] = [
        _direction(part)
        if isinstance(part, Direction)
        else {
            "kind": "speech",
            "id": part.id,
            "speaker_name": speaker_name(part.speakers),
            "parts": [_line(own) if isinstance(own, Line) else _direction(own) for own in part.parts],
        }
        for part in play().scene(scene_id).parts
    ]
    return {**_contents()[scene_id], "parts": parts}


def _findings(query: str, character: Character | None) -> Findings:
    lines, loose = search(query, character)
    found: list[FoundLine] = [
        {
            "line": _line(line),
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
async def list_scenes() -> list[BookEntry]:
    return list(_contents().values())


@router.get("/api/play/scenes/{scene}", dependencies=[Depends(open_book)])
async def read_scene(scene: str) -> BookScene:
    """A scene such as `1.2` or `epilogue`."""
    if scene not in _contents():
        raise Problem(404, "no_such_scene", f"The play’s scenes are {', '.join(_contents())}.")
    return _scene(scene)


@router.get("/api/play/search", dependencies=[Depends(open_book)])
async def search_play(
    lanes: Workers, q: Annotated[str, Query(max_length=200)], character: Character | None = None
) -> Findings:
    """Lines that hold a phrase, however it is spelt; with `character`, only those by or about them."""
    return await lanes.quick.run(lambda: _findings(q, character))


@router.get("/play", include_in_schema=False)
async def contents_page(request: Request) -> Response:
    data = {"scenes": list(_contents().values()), "scene": None}
    return page(request, "play", title="The Tempest", description=DESCRIPTION, data=data)


@router.get("/play/{scene}", include_in_schema=False)
async def scene_page(request: Request, scene: str) -> Response:
    entry = _contents().get(scene)
    return page(
        request,
        "play",
        title=f"The Tempest, {entry['title']}" if entry else "No such scene",
        description=DESCRIPTION,
        data={"scenes": list(_contents().values()), "scene": scene},
        status=200 if entry else 404,
    )
