"""The questions of meaning, from misreadings.txt, whose format is given in README.md.

Questions with different answers may share one set of four choices.
"""

from dataclasses import dataclass
from functools import cache

from revels.play.index import word_index
from revels.play.meanings.notes import Sentence, rows_of
from revels.play.words import lower_words, token


@dataclass(frozen=True, slots=True)
class Readings:
    """Some hard words of a sentence, what they mean there, and three things that they do not."""

    words: range
    right: str
    wrong: tuple[str, ...]


@cache
def _questions() -> dict[str, tuple[str, str, tuple[str, ...]]]:
    """The words asked about, their meaning and the wrong choices, by the sentence's id."""
    found = {}
    for row in rows_of("misreadings"):
        entries = [entry.rpartition(" = ") for entry in row.split(" | ")]
        choices = [choice[0].upper() + choice[1:] for _, _, choice in entries]
        for (asked, _, _), right in zip(entries, choices, strict=True):
            if asked:
                sentence, phrase = asked.split(maxsplit=1)
                found[sentence] = phrase, right, tuple(choice for choice in choices if choice != right)
    return found


def has_readings(sentence: Sentence) -> bool:
    """A sentence that is plain already has none."""
    return sentence.id in _questions()


@cache
def readings_of(sentence: Sentence) -> Readings:
    """Raises KeyError unless `has_readings`."""
    index = word_index()
    phrase, right, wrong = _questions()[sentence.id]
    within = index.words_in(sentence.span)
    places = index.find([token(word) for word in lower_words(phrase)])
    words = next(place for place in places if place.start in within)
    return Readings(words, right, wrong)
