"""The referee for people who play with real cards. It keeps nothing between requests."""

from typing import Annotated

from fastapi import Depends, Request, Response
from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypedDict

from revels.games.contract import Model
from revels.play import Character
from revels.referee import Match, Place, RecitationVerdict, Ruling, Sequel, judge_answer, judge_recitation
from revels.web.book import open_book
from revels.web.dependencies import (
    Workers,
)
from revels.web.page import page
from revels.web.routing import Router, accepts

router = Router(tags=["the prompter"])


class PrompterLine(Model):
    character: Character
    line: str
    strict: StrictBool = False
    spent: list[tuple[StrictInt, StrictInt]] = Field(default=[], max_length=2000, fail_fast=True)
    """The `spans` of lines that may not be used again."""


class PrompterAnswer(PrompterLine):
    answer: Annotated[str | None, Field(description="Null if the target gives up.")]


class PrompterVerdict(TypedDict):
    ruling: Ruling
    match: Match | None


class PrompterEnding(TypedDict):
    verdict: PrompterVerdict | None
    """On the answer; null if there was none."""
    place: Place | None
    """Null, as is `sequel`, if the line is not in the play or the answer may be given again."""
    sequel: Sequel | None
    spans: list[list[int]]


def _recited(body: PrompterLine) -> RecitationVerdict:
    return judge_recitation(body.character, body.line, strict=body.strict, spent=body.spent)


def _ending(body: PrompterAnswer) -> PrompterEnding:
    recitation = _recited(body)
    secret = recitation["secret"]
    ending: PrompterEnding = {"verdict": None, "place": None, "sequel": None, "spans": []}
    sequel = secret["sequel"] if secret else None
    if body.answer is not None:
        answer = judge_answer(recitation, body.answer, strict=body.strict)
        ending["verdict"] = {"ruling": answer["ruling"], "match": answer["match"]}
        if answer["ruling"]["retry"]:
            return ending
        sequel = answer["sequel"]
    if secret:
        ending.update({"place": secret["place"], "sequel": sequel, "spans": secret["spans"]})
    return ending


@router.post("/api/prompter/lines", dependencies=[Depends(open_book)])
@accepts(values=8000)
async def judge_line(lanes: Workers, body: PrompterLine) -> PrompterVerdict:
    """The verdict on a recitation, without its place or its sequel (R7)."""
    verdict = await lanes.quick.run(lambda: _recited(body))
    return {"ruling": verdict["ruling"], "match": verdict["match"]}


@router.post("/api/prompter/answers", dependencies=[Depends(open_book)])
@accepts(values=8000)
async def judge_next_line(lanes: Workers, body: PrompterAnswer) -> PrompterEnding:
    """The verdict on the target's answer to a recitation, with its place and the true next line."""
    return await lanes.quick.run(lambda: _ending(body))


@router.get("/prompter", include_in_schema=False)
async def prompter_page(request: Request) -> Response:
    description = "A referee who knows every line of The Tempest, for Miranda’s Gambit with real cards."
    return page(request, "prompter", title="The prompter", description=description)
