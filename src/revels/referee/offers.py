"""The lines that a prompted requester chooses from."""

import random
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

from revels.play.index import word_index
from revels.play.labels import mostly_about
from revels.play.text import Character, position_of
from revels.referee.cue import Cue, cue_of, cues
from revels.referee.ranking import familiarity


@cache
def prompts(character: Character) -> tuple[Cue, ...]:
    """The passages of prompts.txt that count for a character, in the play's order."""
    index = word_index()
    found = []
    for row in files("revels.referee").joinpath("prompts.txt").read_text("utf-8").splitlines():
        for item in () if row.startswith("#") else row.split():
            first, last = map(position_of, item.split("-"))
            words = index.words_in((first, last + 1))
            positions = index.positions[words.start : words.stop]
            if character in index.line[words.start].by or mostly_about(character, positions):
                found.append(cue_of(words))
    return tuple(found)


@cache
def _reserve(character: Character) -> tuple[Cue, ...]:
    """Single lines that end a sentence or clause, for a game that has used up the prompts."""
    index = word_index()
    return tuple(cue for cue in cues(character) if index.pause_after(index.words_in(cue.span)[-1]) == "stop")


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
                for cue in source(character)
                if cue.act <= last_act
                and not any(_overlap(cue.span, span) for span in used)
                and not any(_adjoin(cue, other) for other in offered)
            ]
            if not fresh:
                break
            bands = {familiarity(cue.id) for cue in offered}
            offered.append(rng.choice([cue for cue in fresh if familiarity(cue.id) not in bands] or fresh))
    return sorted(offered, key=lambda cue: cue.fame)
