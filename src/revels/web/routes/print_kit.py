"""The print kit, for playing with no screen."""

from itertools import islice
from typing import Annotated

from fastapi import Depends, Query, Request
from fastapi.responses import HTMLResponse
from typing_extensions import TypedDict

from revels import referee
from revels.games.gambit.cast import BAN, SEATS, Seat
from revels.games.gambit.goals import goal
from revels.games.gambit.house_rules import house_rules
from revels.games.gambit.options import PRESETS, Options
from revels.play import play, speaker_name
from revels.play.index import word_index
from revels.play.meanings import people, sentences_in
from revels.referee.recitation import FAIR_LINE
from revels.referee.verdicts import sequel_words
from revels.web.book import open_book
from revels.web.dependencies import (
    Workers,
)
from revels.web.page import page
from revels.web.routing import Router

router = Router(tags=["print"])
CRIB_LINES = 12


class CribLine(TypedDict):
    text: str
    speaker: str
    place: str
    """Such as "Act 1, Scene 2". Editions differ in their line numbers."""
    sequel: str
    sequel_speaker: str
    senses: list[str]
    """Model-written plain English, of each sentence that ends within `text`. They never tell the sequel."""
    sequel_senses: list[str]
    """Of each sentence that the sequel is part of."""


class Crib(TypedDict):
    seat: Seat
    lines: list[CribLine]


def _crib_line(cue: referee.Cue) -> CribLine:
    line, sequel = (play().line(id) for id in (cue.id, cue.sequel_id))
    index = word_index()
    following = index.span(sequel_words(index.words_in(cue.span).stop))
    return {
        "text": cue.text,
        "speaker": speaker_name(line.speakers),
        "place": play().scene(line.scene).title,
        "sequel": cue.sequel,
        "sequel_speaker": speaker_name(sequel.speakers),
        "senses": [one.sense for one in sentences_in(cue.span) if one.span[1] <= cue.span[1]],
        "sequel_senses": [one.sense for one in sentences_in(following)],
    }


def _crib(seat: Seat, last_act: int) -> Crib:
    best = islice((cue for cue in referee.cues(seat) if cue.act <= last_act), CRIB_LINES)
    return {"seat": seat, "lines": [_crib_line(cue) for cue in sorted(best, key=lambda cue: cue.span)]}


@router.get("/api/print/cribs", dependencies=[Depends(open_book)])
async def cribs(lanes: Workers, last_act: Annotated[int, Query(ge=1, le=5)] = 5) -> list[Crib]:
    """Each character's best lines up to an act, in the play's order, with the line after each."""
    return await lanes.quick.run(lambda: [_crib(seat, last_act) for seat in SEATS])


def _printed(options: Options) -> dict[str, object]:
    """Whatever the sheets say that a preset or the referee settles."""
    cast = [
        {"seat": seat, "goal": goal(seat, options), "banned": BAN[seat], "about": people().gambit[seat]}
        for seat in SEATS
    ]
    return {"cast": cast, "options": options.as_json(), "house": house_rules(options), "fair_line": FAIR_LINE}


@router.get("/print", include_in_schema=False)
async def print_kit(request: Request) -> HTMLResponse:
    return page(
        request,
        "print",
        title="The print kit",
        description="Cards, cribs, hero sheets and rules for playing both games with no screen.",
        data={name: _printed(options) for name, options in PRESETS.items()},
    )
