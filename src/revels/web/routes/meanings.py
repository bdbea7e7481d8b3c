"""The play in plain English, for a line or for the words of a recitation. It is all model-written."""

from typing import Annotated, Literal

from fastapi import Depends, Query
from typing_extensions import TypedDict

from revels.play import CHARACTERS, Line, play, speaker_name
from revels.play.index import word_index
from revels.play.meanings import people
from revels.play.meanings.explain import Meaning, meaning_of
from revels.play.words import lower_words, tidy, token
from revels.referee import MAX_LENGTH, Place, judge_recitation
from revels.referee.verdicts import sequel_words
from revels.rehearsal.exercises import place_of
from revels.web.book import open_book
from revels.web.dependencies import Workers
from revels.web.errors import Problem
from revels.web.routing import Router

router = Router(tags=["the play"], dependencies=[Depends(open_book)])


class ExplainedWords(Meaning):
    text: str
    """As the play has them."""


class ExplainedLine(ExplainedWords):
    id: str
    speaker_name: str
    place: Place


class Person(TypedDict):
    id: str
    name: str
    note: str
    gambit: str | None
    """For the four of Miranda's Gambit: who that is, and why they want their suit."""


class People(TypedDict):
    story: str
    people: list[Person]


def _line(line_id: str) -> Line:
    try:
        return play().line(line_id)
    except KeyError:
        raise Problem(404, "no_such_line", "The play has no line with that id.") from None


@router.get("/api/play/lines/{line}")
async def explain_line(line: str) -> ExplainedLine:
    """A line such as `857`, with its plain English, its context and its hard words."""
    found = _line(line)
    return {
        "id": found.id,
        "text": found.text,
        "speaker_name": speaker_name(found.speakers),
        "place": place_of(found),
        **meaning_of(found.span),
    }


def _located(text: str, within: Line | None) -> range | None:
    """A record keeps what was said, slips and all, so the referee is asked if the words are not exact."""
    index = word_index()
    places = list(index.find([token(word) for word in lower_words(tidy(text))]))
    if not places and (secret := judge_recitation(CHARACTERS[0], text)["secret"]):
        places = [index.words_in(span) for span in secret["spans"]]
    return next((words for words in places if within in (None, index.line[words.start])), None)


@router.get("/api/play/meaning")
async def explain_words(
    lanes: Workers,
    text: Annotated[str, Query(max_length=2 * MAX_LENGTH)],
    line: str | None = None,
    reach: Literal["words", "sentence", "sequel"] = "sentence",
) -> ExplainedWords:
    """The meaning of a recitation, taken where it first occurs, or where it starts in `line`.

    With `reach=words` it tells nothing of what follows it. With `sequel` it takes in the next line.
    """
    index, within = word_index(), _line(line) if line else None
    words = await lanes.quick.run(lambda: _located(text, within))
    if words is None:
        raise Problem(404, "no_such_words", f"Those words are not in {'that line' if line else 'the play'}.")
    if reach == "sequel" and words.stop < index.size:
        words = range(words.start, sequel_words(words.stop).stop)
    return {"text": index.quote(words), **meaning_of(index.span(words), spoil=reach != "words")}


@router.get("/api/play/people")
async def list_people() -> People:
    """The story in brief, and a note on everyone who speaks."""
    known = people()
    return {
        "story": known.story,
        "people": [
            {"id": name, "name": speaker_name(name), "note": note, "gambit": known.gambit.get(name)}
            for name, note in known.notes.items()
        ],
    }
