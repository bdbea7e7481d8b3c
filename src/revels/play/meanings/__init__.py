"""The play in plain English: senses, glosses, contexts and summaries. All of it is model-written.

There is a file for each scene in this folder, which `notes.py` reads. README.md gives the format.

    >>> line = play().line("576")
    >>> line.text, sense_of(line.span)
    ('My liberty.', 'My freedom.')
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from revels.play.meanings.glosses import Gloss, glosses_of
from revels.play.meanings.notes import Passage, Sentence, notes
from revels.play.meanings.people import people
from revels.play.text import Line

__all__ = [
    "Gloss",
    "Passage",
    "Sentence",
    "context_of",
    "glosses_of",
    "notes",
    "passage_of",
    "people",
    "sense_of",
    "sentences_in",
    "summary_of",
]


def sentences_in(span: Sequence[int]) -> Sequence[Sentence]:
    """The sentences that have a word in this half-open span of positions."""
    sentences = notes().sentences
    first = bisect_right(sentences, span[0], key=lambda sentence: sentence.span[1])
    return sentences[first : bisect_left(sentences, span[1], key=lambda sentence: sentence.span[0])]


def sense_of(span: Sequence[int], *, spoil: bool = True) -> str:
    """The plain English of the sentences that these words are part of.

    Without `spoil`, a sentence that runs on past them is left out, since it would tell what comes
    next. The result may then be empty.
    """
    return " ".join(one.sense for one in sentences_in(span) if spoil or one.span[1] <= span[1])


def passage_of(line: Line) -> Passage:
    """The passage in which a line starts."""
    passages = notes().passages
    return passages[bisect_right(passages, line.span[0], key=lambda passage: passage.span[0]) - 1]


def context_of(line: Line) -> str:
    """Who is speaking to whom, and why. It covers the whole passage, so it may hint at the next line."""
    return passage_of(line).context


def summary_of(scene_id: str) -> str:
    """Raises KeyError for a scene that the play does not have."""
    return notes().summaries[scene_id]
