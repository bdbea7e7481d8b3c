"""Searching the play for a phrase, or for the nearest thing to a misremembered one."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice, product
from math import log
from typing import NamedTuple

from rapidfuzz.distance import OSA

from revels.play.index import word_index
from revels.play.text import Character, Line
from revels.play.words import Token, lower_words, tidy, token

_LONGEST_QUERY = 200
_MOST_LOOSE = 12
# A loose match needs this share of the query's weight, and this share of the best match's score.
_ENOUGH_OF_QUERY = 0.45
_ENOUGH_OF_BEST = 0.75
# What a word counts for when it is only similar, and the bonus for two words in the query's order.
_SIMILAR = 0.8
_PAIR_BONUS = 1.0
# A word that is nowhere in the play is probably misremembered, so it weighs no more than a common one.
_UNKNOWN_WEIGHT = 4.0

_ENDING = re.compile(r"(?<=...)(?:ing|e?st|eth|e?d|e?s|ly|e)$")
# People remember old words as their modern ones.
_MODERN = {
    old: new
    for new, olds in {
        "you": "thou thee ye",
        "your": "thy thine",
        "my": "mine",
        "are": "art",
        "has": "hath",
        "have": "hast",
        "does": "doth",
        "do": "dost",
        "will": "wilt",
        "shall": "shalt",
        "before": "ere",
        "island": "isle",
        "yes": "ay",
    }.items()
    for old in olds.split()
}

# The play never has "n't", and has "he's" in some places and "he is" in others.
_SUBJECT = "i|you|he|she|it|we|they|that|there|here|what|who|where|when|how|all|now"
_CONTRACTION = re.compile(
    r"\b(?:(?P<verb>do|does|did|is|are|was|were|has|have|had|would|could|should|must|need|ca|wo|sha)n'?t|"
    rf"(?P<subject>{_SUBJECT}|let)'?(?P<clipped>s|ll|d|m|re|ve)|"
    rf"(?P<whole>(?!it )(?:{_SUBJECT}) is|let us))\b(?!')"
)
_VERBS = {"ca": "can", "wo": "will", "sha": "shall"}
_CLIPPED = {"s": "is has", "ll": "will", "d": "would had", "m": "am", "re": "are", "ve": "have"}
_MOST_WORDINGS = 16


class Results(NamedTuple):
    lines: list[Line]
    loose: bool
    """No line has the phrase, and these are the nearest, best first."""


class _Hit(NamedTuple):
    """A word of the play that matches a word of the query."""

    word: int
    term: int
    weight: float


def search(query: str, character: Character | None = None) -> Results:
    """The lines in which a phrase starts, whatever its case, punctuation, elision or line breaks.

    Whole words come first, in the play's order, then words that only begin so. If there are none,
    the results are loose. With `character`, only lines by or about them are searched.

    >>> search("misery makes strange bedfellows").loose
    True
    """
    index = word_index()
    wordings = [[token(word) for word in lower_words(one)] for one in _wordings(query[:_LONGEST_QUERY])]
    terms = wordings[0]

    def lines_at(starts: list[int]) -> list[Line]:
        lines = dict.fromkeys(index.line[start] for start in starts)
        return [line for line in lines if character is None or character in line.by | line.about]

    if not terms:
        return Results([], loose=False)
    whole = sorted(words.start for wording in wordings for words in index.find(wording))
    if exact := [*whole, *(start for wording in wordings for start in _prefix_matches(wording))]:
        return Results(lines_at(exact), loose=False)
    nearest = lines_at(_loose_matches(terms))[:_MOST_LOOSE]
    return Results(nearest, loose=bool(nearest))


def _wordings(query: str) -> list[str]:
    """The query with its contractions written in each way, the likeliest first."""
    text, pieces, done = " ".join(tidy(query).lower().split()), [], 0
    for found in _CONTRACTION.finditer(text):
        pieces += [[text[done : found.start()]], _ways(found, alone=found[0] == text)]
        done = found.end()
    return ["".join(one) for one in islice(product(*pieces, [text[done:]]), _MOST_WORDINGS)]


def _ways(found: re.Match[str], *, alone: bool) -> list[str]:
    typed = found[0]
    if found["whole"]:
        return [typed, f"{typed.split()[0]}'s"]
    if verb := found["verb"]:
        full = [f"{_VERBS.get(verb, verb)} not"]
    else:
        verbs = "us" if found["subject"] == "let" else _CLIPPED[found["clipped"]]
        full = [f"{found['subject']} {one}" for one in verbs.split()]
    if "'" not in typed and typed in _plain_words():
        # "Ill", "well" and "were" are words too, and by themselves are taken to be.
        return [typed] if alone else [typed, *full]
    return [*full, typed] if typed != "it's" else full


@cache
def _plain_words() -> frozenset[str]:
    return frozenset(word.word for word in word_index().tokens)


def _prefix_matches(terms: list[Token]) -> Iterator[int]:
    """Where the phrase starts if its last word is unfinished."""
    index = word_index()
    letters = "".join(word.key for word in terms)
    offset = index.keys.find(letters)
    while offset >= 0:
        start = bisect_left(index.offsets, offset)
        stop = min(start + len(terms), index.size)
        if index.offsets[start] == offset and offset + len(letters) <= index.offsets[stop]:
            yield start
        offset = index.keys.find(letters, offset + 1)


@cache
def _occurrences() -> dict[Token, list[int]]:
    found = defaultdict(list)
    for number, word in enumerate(word_index().tokens):
        found[word].append(number)
    return dict(found)


@lru_cache(maxsize=8192)
def _stem(word: Token) -> str:
    head = word.word.partition("'")[0]
    return _MODERN.get(head) or _ENDING.sub("", head if len(head) > 2 else word.key)


def _similar(term: Token, word: Token) -> bool:
    """Another form of the word or, if the term is not in the play, a misspelling of it."""
    if _stem(term) == _stem(word):
        return True
    if word_index().has(term):
        return len(term.letters) > 3 and term.sounds[0] == word.sounds[0]
    errors = min(len(term.letters) // 4, 2)
    return (
        not term.spellings.isdisjoint(word.spellings)
        or term.sounds[0] == word.sounds[0]
        or OSA.distance(term.letters, word.letters, score_cutoff=errors) <= errors
    )


@lru_cache(maxsize=512)
def _matches(term: Token) -> tuple[float, list[tuple[int, float]]]:
    """A term's weight, which is higher for rarer words, and each word that it matches, with how well."""
    found = [
        (number, 1 if same else _SIMILAR)
        for word, numbers in _occurrences().items()
        if (same := not term.forms.isdisjoint(word.forms)) or _similar(term, word)
        for number in numbers
    ]
    return log(word_index().size / len(found)) if found else _UNKNOWN_WEIGHT, found


def _score(hits: list[_Hit]) -> tuple[float, int]:
    """How well a window of the play matches, and the first of its words that matters to the match."""
    present = {(hit.word, hit.term) for hit in hits}
    best: dict[int, _Hit] = {}
    used: set[int] = set()
    paired = (
        hit._replace(weight=hit.weight + _PAIR_BONUS * ((hit.word - 1, hit.term - 1) in present))
        for hit in hits
    )
    for hit in sorted(paired, key=lambda hit: -hit.weight):
        if hit.term not in best and hit.word not in used:
            best[hit.term] = hit
            used.add(hit.word)
    weights = [hit.weight for hit in best.values()]
    return sum(weights), min(hit.word for hit in best.values() if 2 * hit.weight >= weights[0])


def _loose_matches(terms: list[Token]) -> list[int]:
    """Where most of the query's words, by weight, lie close together in any order. Best first."""
    matches = [_matches(term) for term in terms]
    hits = sorted(
        _Hit(word, term, weight * quality)
        for term, (weight, found) in enumerate(matches)
        for word, quality in found
    )
    enough = _ENOUGH_OF_QUERY * sum(weight for weight, _ in matches)
    width = len(terms) * 3 // 2 + 4
    words = [hit.word for hit in hits]
    scored = []
    for first in dict.fromkeys(words):
        window = hits[bisect_left(words, first) : bisect_left(words, first + width)]
        if sum({hit.term: hit.weight for hit in window}.values()) >= enough:
            scored.append(_score(window))
    scored.sort(key=lambda pair: -pair[0])
    starts: list[int] = []
    for score, start in scored:
        if score < max(enough, _ENOUGH_OF_BEST * scored[0][0]):
            break
        # Overlapping windows find the same passage.
        if len(terms) == 1 or all(abs(start - other) >= width for other in starts):
            starts.append(start)
    return starts
