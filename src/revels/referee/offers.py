"""The lines that a prompted requester chooses from."""

import random
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

from revels.play.index import word_index
from revels.play.labels import may_claim
from revels.play.text import Character, position_of
from revels.referee.cue import Cue, cue_of, cues
from revels.referee.ranking import familiarity


@cache
def prompted_words() -> tuple[range, ...]:
    """The passages of prompts.txt, in the play's order."""
    rows = files("revels.referee").joinpath("prompts.txt").read_text("utf-8").splitlines()
    items = (item.split("-") for row in rows if not row.startswith("#") for item in row.split())
    return tuple(word_index().words_in((position_of(first), position_of(last) + 1)) for first, last in items)


def belongs_to(character: Character, words: range) -> bool:
    """Whether the character says them, or most are in lines about the character."""
    index = word_index()
    about = sum(character in index.line[word].about for word in words)
    return character in index.line[words.start].by or (
        2 * about > len(words) and may_claim(character, index.positions[words.start : words.stop])
    )


@cache
def prompts(character: Character, *, sensitive: bool = False) -> tuple[Cue, ...]:
    """The passages that a character may be offered, in the play's order. Sensitive ones must be asked for."""
    found = (cue_of(words) for words in prompted_words() if belongs_to(character, words))
    return tuple(cue for cue in found if sensitive or not cue.sensitive)


@cache
def _reserve(character: Character, *, sensitive: bool) -> tuple[Cue, ...]:
    """Single lines that end a sentence or clause, for a game that has used up the prompts."""
    index = word_index()
    lines = cues(character, sensitive=sensitive)
    return tuple(cue for cue in lines if index.pause_after(index.words_in(cue.span)[-1]) == "stop")


def _overlap(one: Sequence[int], other: Sequence[int]) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _adjoin(one: Cue, other: Cue) -> bool:
    """Whether they share words, or one would show the answer to the other."""
    first, second = (word_index().words_in(cue.span) for cue in (one, other))
    return first.start <= second.stop and second.start <= first.stop


def offer_lines(
    character: Character,
    rng: random.Random,
    *,
    last_act: int = 5,
    spent: Iterable[Sequence[int]] = (),
    count: int = 3,
    sensitive: bool = False,
) -> list[Cue]:
    """Different lines to choose from, in acts 1 to `last_act`, best known first.

    They differ in familiarity where they can, and none overlaps a `spent` span.
    There are fewer than `count` only when the lines run out.
    """
    used = list(spent)
    offered: list[Cue] = []
    for source in (prompts, _reserve):
        while len(offered) < count:
            fresh = [
                cue
                for cue in source(character, sensitive=sensitive)
                if cue.act <= last_act
                and not any(_overlap(cue.span, span) for span in used)
                and not any(_adjoin(cue, other) for other in offered)
            ]
            if not fresh:
                break
            bands = {familiarity(cue.id) for cue in offered}
            offered.append(rng.choice([cue for cue in fresh if familiarity(cue.id) not in bands] or fresh))
    return sorted(offered, key=lambda cue: cue.fame)
