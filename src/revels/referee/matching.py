"""When words that differ on the page are still the play's words (R6)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import OSA

from revels.play.index import word_index
from revels.play.sound import run_together
from revels.play.words import Token, old_spelling
from revels.referee.sound_distance import FAINT, distance

# How many words said may stand for how many of the play's, when split, joined or misheard.
_SHAPES = ((1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (2, 3), (3, 2))

# Different words today that old printers spelt alike: (theirs, ours).
_ONCE_ALIKE = {
    ("then", "than"),
    ("loose", "lose"),
    ("least", "lest"),
    ("whether", "whither"),
    ("bad", "bade"),
    ("humane", "human"),
    ("of", "off"),
    ("ye", "the"),
}


class _Run(NamedTuple):
    """A word or a few, taken together."""

    words: tuple[Token, ...]
    forms: frozenset[str]
    sounds: tuple[str, ...]
    spelling: str
    unknown: bool
    """One of the words is nowhere in the play."""


@lru_cache(maxsize=4096)
def _run(*words: Token) -> _Run:
    forms = frozenset(map("".join, product(*(word.forms for word in words))))
    sounds = tuple(map(run_together, product(*(word.sounds for word in words))))
    spelling = old_spelling("".join(word.letters for word in words))
    return _Run(words, forms, sounds, spelling, not all(map(word_index().has, words)))


def _same(said: Token, text: Token) -> bool:
    return not said.forms.isdisjoint(text.forms)


def _mistyped(said: str, text: str) -> bool:
    allowed = 2 if min(len(said), len(text)) >= 7 else 1
    return OSA.distance(said, text, score_cutoff=allowed) <= allowed


def _misspelt(said: Token, text: Token) -> bool:
    """Another spelling, or a mistyping that is not itself a word in the play."""
    if word_index().has(said):
        return (said.letters, text.letters) in _ONCE_ALIKE
    return (
        not said.spellings.isdisjoint(text.spellings)
        or _mistyped(said.letters, text.letters)
        or _mistyped(said.key, text.key)
        or (text.key.endswith("ed") and _mistyped(said.letters, text.key[:-2] + "d"))
    )


def _gap(said: _Run, text: _Run, most: int) -> int:
    return min([distance(ours, theirs, most) for ours in said.sounds for theirs in text.sounds])


def _leeway(said: _Run, text: _Run) -> int:
    """How far apart two runs may sound and still be sound-alikes.

    One word of the play for another is usually a slip of memory, so the difference must be faint.
    Words that are not in the play, or are split differently, usually come from dictation.
    """
    size = min(len(said.sounds[0]), len(text.sounds[0]))
    if len(said.words) == len(text.words) == 1:
        return FAINT + 2 * min(size, 7) * said.unknown
    return FAINT + (5 if said.unknown else 3) * size // 2


@lru_cache(maxsize=8192)
def alike(said: Token, text: Token) -> bool:
    """Whether one word said is this word of the play, however spelt, typed or heard."""
    if _same(said, text) or _misspelt(said, text):
        return True
    ours, theirs = _run(said), _run(text)
    leeway = _leeway(ours, theirs)
    return _gap(ours, theirs, leeway) <= leeway


def _split_in_old_spelling(said: _Run, text: _Run) -> bool:
    """As "your selfe" for "yourself". Each part must add to the spelling, or a stray "I" would be free."""
    if not said.unknown or said.spelling != text.spelling:
        return False
    return all(word.letters.strip("eiy") for word in (*said.words, *text.words))


def _runs_alike(said: _Run, text: _Run) -> bool:
    if not said.forms.isdisjoint(text.forms) or _split_in_old_spelling(said, text):
        return True
    leeway = _leeway(said, text)
    if 4 * abs(len(said.sounds[0]) - len(text.sounds[0])) > leeway:
        return False
    gap = _gap(said, text, leeway)
    if gap > leeway:
        return False
    # Leeway grows with length, so a right word must not be counted in with a wrong one beside it.
    ours, theirs = said.words, text.words
    if gap > FAINT and any(_same(a, b) or _misspelt(a, b) for a in ours for b in theirs):
        return False
    # If the runs are as close without one of their end words, that word is missing or added: a slip.
    shorter = [(ours[1:], theirs), (ours[:-1], theirs), (ours, theirs[1:]), (ours, theirs[:-1])]
    return not any(a and b and _gap(_run(*a), _run(*b), gap) <= gap for a, b in shorter)


def _respaced(said: Sequence[Token], i: int, text: Sequence[Token], j: int) -> tuple[int, int] | None:
    """The shortest runs from here that have the same letters, wherever the spaces fall."""
    ours, theirs, k, m = said[i].letters, text[j].letters, 1, 1
    while ours != theirs:
        if theirs.startswith(ours) and i + k < len(said):
            ours, k = ours + said[i + k].letters, k + 1
        elif ours.startswith(theirs) and j + m < len(text):
            theirs, m = theirs + text[j + m].letters, m + 1
        else:
            return None
    return k, m


def free_steps(said: Sequence[Token], i: int, j: int) -> Iterator[tuple[int, int]]:
    """Each (words said, words of the play) that can be passed from here without a slip."""
    index = word_index()
    text = index.tokens
    for length, other in index.variants.get(j, ()):
        run = said[i : i + len(other)]
        if len(run) == len(other) and all(map(alike, run, other)):
            yield len(other), length
        elif said[i].letters == "".join(word.letters for word in other):
            yield 1, length
    if said[i].word == text[j].word:
        yield 1, 1
        return
    if alike(said[i], text[j]):
        yield 1, 1
        if i + 1 < len(said) and j + 1 < index.size and alike(said[i + 1], text[j + 1]):
            return
    if respaced := _respaced(said, i, text, j):
        yield respaced
    ours = [_run(*said[i : i + k]) for k in range(1, min(3, len(said) - i) + 1)]
    theirs = [_run(*text[j : j + m]) for m in range(1, min(3, index.size - j) + 1)]
    for k, m in _SHAPES:
        if k <= len(ours) and m <= len(theirs) and _runs_alike(ours[k - 1], theirs[m - 1]):
            yield k, m
