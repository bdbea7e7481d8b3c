"""When words that differ on the page are still the play's words (R6)."""

from collections.abc import Iterator, Sequence
from itertools import product

from rapidfuzz.distance import OSA

from revels.tempest.sound import distance, features
from revels.tempest.stream import stream
from revels.tempest.words import Token

_Run = Sequence[Token]

# How many words said may stand for how many of the play's, when split, joined or misheard.
_SHAPES = ((1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (2, 3), (3, 2))

# Different words today that old printers spelt alike.
_ONCE_ALIKE = frozenset(
    frozenset(pair.split("/"))
    for pair in ("then/than", "of/off", "lose/loose", "lest/least", "i/ay", "whether/whither")
)


def same(said: Token, text: Token) -> bool:
    """The same word, but for case, punctuation and elision."""
    return said is text or not said.forms.isdisjoint(text.forms)


def _mistyped(said: str, text: str) -> bool:
    allowed = 2 if min(len(said), len(text)) >= 7 else 1
    return OSA.distance(said, text, score_cutoff=allowed) <= allowed


def _heard(run: _Run) -> list[str]:
    return [features("".join(parts)) for parts in product(*(word.sounds for word in run))]


def _sound_gap(said: _Run, text: _Run) -> int:
    return min(distance(ours, theirs) for ours in _heard(said) for theirs in _heard(text))


def _tolerance(said: _Run, text: _Run) -> int:
    """How far apart two runs may sound. One word of the play for another gets no leeway."""
    if len(said) == len(text) == 1 and said[0].letters in stream().vocabulary:
        return 0
    return min(len(_heard(said)[0]), len(_heard(text)[0])) // 5


def alike(said: Token, text: Token) -> bool:
    """Whether one word said is this word of the play, however spelt, typed or heard."""
    if same(said, text) or {said.letters, text.letters} in _ONCE_ALIKE:
        return True
    if said.letters not in stream().vocabulary and (
        not said.spellings.isdisjoint(text.spellings)
        or _mistyped(said.letters, text.letters)
        or _mistyped(said.key, text.key)
    ):
        return True
    return _sound_gap([said], [text]) <= _tolerance([said], [text])


def _joined(run: _Run) -> set[str]:
    return {"".join(parts) for parts in product(*(word.forms for word in run))}


def _run_alike(said: _Run, text: _Run) -> bool:
    if not _joined(said).isdisjoint(_joined(text)):
        return True
    # A run must not hide a missing or added word beside one that is right by itself.
    if same(said[0], text[0]) or same(said[-1], text[-1]):
        return False
    gap = _sound_gap(said, text)
    if gap > _tolerance(said, text):
        return False
    shorter = [(said[1:], text), (said[:-1], text), (said, text[1:]), (said, text[:-1])]
    return not any(ours and theirs and _sound_gap(ours, theirs) <= gap for ours, theirs in shorter)


def _respaced(said: _Run, i: int, text: _Run, j: int) -> tuple[int, int] | None:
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


def free_steps(said: _Run, i: int, j: int) -> Iterator[tuple[int, int]]:
    """Each (words said, words of the play) that can be passed from here without a slip."""
    play = stream()
    text = play.tokens
    for length, other in play.readings.get(j, ()):
        run = said[i : i + len(other)]
        if len(run) == len(other) and all(map(alike, run, other)):
            yield len(other), length
        elif run and run[0].letters == "".join(word.letters for word in other):
            yield 1, length
    if said[i] is text[j]:
        yield 1, 1
        return
    if alike(said[i], text[j]):
        yield 1, 1
    if respaced := _respaced(said, i, text, j):
        yield respaced
    for k, m in _SHAPES:
        if i + k <= len(said) and j + m <= play.size and _run_alike(said[i : i + k], text[j : j + m]):
            yield k, m
