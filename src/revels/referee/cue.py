"""Single lines as cues: what bots know, rehearsal teaches and the print kit lists."""

from dataclasses import dataclass
from functools import cache

from revels.play.index import word_index
from revels.play.sensitive import is_sensitive
from revels.play.source import play
from revels.play.text import Character, Line
from revels.referee.ranking import fame, first_to_learn
from revels.referee.recitation import ENOUGH_WORDS
from revels.referee.verdicts import sequel_words

_LONGEST_CUE = 16


@dataclass(frozen=True, slots=True)
class Cue:
    """Words to recite, with the line that answers them. `id` is the line in which they start."""

    id: str
    text: str
    speaker: str
    scene: str
    act: int
    span: tuple[int, int]
    sequel: str
    sequel_id: str
    fame: int
    sensitive: bool
    """Whether it, or what answers it, is in a passage that must be turned on before it is offered."""


def cue_of(words: range) -> Cue:
    """Any words of one speech, short of the play's end, as a cue."""
    index = word_index()
    line = index.line[words.start]
    start, stop = index.span(words)
    answer = index.phrase_from(words.stop, len(sequel_words(words.stop)))
    return Cue(
        id=line.id,
        text=index.quote(words),
        speaker=line.speakers[0],
        scene=line.scene,
        act=line.act,
        span=(start, stop),
        sequel=index.quote(sequel_words(words.stop)),
        sequel_id=index.line[words.stop].id,
        fame=fame(line.id),
        sensitive=is_sensitive((start, index.span(answer)[1])),
    )


def cue_at(line_id: str) -> Cue | None:
    """Any line as a cue; None for the play's last. Raises KeyError for an unknown id."""
    index, line = word_index(), play().line(line_id)
    words = index.words_in(line.span)
    if len(words) == 1:
        # One word is never a recitation, so it takes the next line along where it can.
        speech = index.speech_range[words.start]
        while len(words) < ENOUGH_WORDS and words.stop < speech.stop:
            words = range(words.start, index.line_range[words.stop].stop)
    return cue_of(words) if words.stop < index.size else None


def _makes_a_good_cue(line: Line) -> bool:
    """Long enough to recognise, short enough to learn, and with just one fair sequel."""
    index = word_index()
    words = index.words_in(line.span)
    return (
        ENOUGH_WORDS <= len(words) <= _LONGEST_CUE
        and words.stop < index.size
        and index.line[words.stop].scene == line.scene
        and index.optional.isdisjoint((words.start, words.stop))
        and 2 <= len(sequel_words(words.stop)) <= _LONGEST_CUE
        and len(list(word_index().find(index.tokens[words.start : words.stop]))) == 1
    )


@cache
def cues(character: Character, *, sensitive: bool = False) -> tuple[Cue, ...]:
    """The good lines to recite for a character, best first. The first dozen are the ones to learn.

    Each is accepted under strict lines, and so is its sequel. Sensitive ones must be asked for.
    """
    good = [
        line
        for line in play().lines
        if (character in line.by or character in line.about) and _makes_a_good_cue(line)
    ]
    # A line about the character is harder to recognise as theirs than one they speak.
    good.sort(key=lambda line: (fame(line.id) + 50) * (1 if character in line.speakers else 3))
    ids = dict.fromkeys((*first_to_learn(character), *(line.id for line in good)))
    return tuple(cue for line_id in ids if (cue := cue_at(line_id)) and (sensitive or not cue.sensitive))
