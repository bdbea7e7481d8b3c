"""Passages of the play, named by their first and last words: "857-857w5"."""

from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from revels.games.gambit.cast import Seat
from revels.play.index import word_index
from revels.play.text import position_of
from revels.referee.cue import Cue, cue_of
from revels.referee.offers import belongs_to

_LONGEST = 40


@lru_cache(maxsize=1024)
def cue_named(name: str) -> Cue:
    """Raises ValueError unless it names some words of one speech, short of the play's end."""
    index = word_index()
    try:
        first, last = map(position_of, name.split("-"))
    except (KeyError, ValueError):
        raise ValueError("is not a passage’s first and last words, such as 857-857w5") from None
    words = index.words_in((first, last + 1))
    if not 1 < len(words) <= _LONGEST or words.stop > index.speech_range[words.start].stop:
        raise ValueError(f"is not 2 to {_LONGEST} words of one speech")
    if words.stop == index.size:
        raise ValueError("ends the play, so nothing follows it")
    return cue_of(words)


def counts_for(seat: Seat, cue: Cue) -> bool:
    """Whether it may be offered to that character: they speak it, or its own lines are about them."""
    return belongs_to(seat, word_index().words_in(cue.span))


def _checked(name: str) -> str:
    cue_named(name)
    return name


PassageName = Annotated[str, AfterValidator(_checked)]
