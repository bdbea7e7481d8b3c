"""Everything that explains some words of the play, as a screen shows it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from typing_extensions import TypedDict

from revels.play.index import word_index
from revels.play.meanings import Gloss, context_of, glosses_of, sentences_in


class WordMeaning(TypedDict):
    words: str
    meaning: str


class Meaning(TypedDict):
    """Model-written."""

    sense: str
    """The plain English of the sentences that the words are part of. A dash marks a new speaker."""
    context: str | None
    """Who says them to whom, and why. Null where it might tell what comes next."""
    glosses: list[WordMeaning]


def meaning_of(span: Sequence[int], *, spoil: bool = True) -> Meaning:
    """Without `spoil`, it tells nothing of what follows the words, so `sense` may be empty."""
    index = word_index()
    words = index.words_in(span)
    told = (one for one in sentences_in(span) if spoil or one.span[1] <= span[1])
    speeches = groupby(told, key=lambda one: index.speech_range[index.word_at(one.span[0])])
    glosses = {(gloss.words.lower(), gloss.meaning): gloss for gloss in _glosses_in(words)}
    return {
        "sense": " — ".join(" ".join(one.sense for one in speech) for _, speech in speeches),
        "context": context_of(index.line[words.start]) if spoil else None,
        "glosses": [{"words": gloss.words, "meaning": gloss.meaning} for gloss in glosses.values()],
    }


def _glosses_in(words: range) -> Iterator[Gloss]:
    """Those that end within the words, since one that ran past them would quote what follows."""
    index = word_index()
    for word in words:
        end = index.columns[word] + len(index.printed[word])
        following = index.columns[word + 1] if word + 1 < index.line_range[word].stop else end + 1
        yield from (gloss for gloss in glosses_of(index.line[word]) if end <= gloss.stop <= following)
