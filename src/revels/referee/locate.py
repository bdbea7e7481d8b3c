"""Finding where in the play some words might be, before they are checked one by one."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from rapidfuzz import fuzz, process

from revels.play.index import word_index
from revels.play.words import Token

_GRAM = 4
_BUCKET = 16
# The opening letters are enough to place a long passage.
_PROBE = 80
_SHORT = 6


@cache
def _grams() -> dict[str, list[int]]:
    keys = word_index().keys
    grams = defaultdict(list)
    for offset in range(len(keys) - _GRAM + 1):
        grams[keys[offset : offset + _GRAM]].append(offset)
    return dict(grams)


@cache
def _short_lines() -> dict[int, str]:
    index = word_index()
    ranges = dict.fromkeys([*index.line_range, *index.speech_range])
    return {
        words.start: index.keys[index.offsets[words.start] : index.offsets[words.stop]]
        for words in ranges
        if len(words) <= _SHORT
    }


def nearby(said: Sequence[Token], *, least: float = 58, most: int = 4) -> list[int]:
    """The words near which something like this starts, likeliest first."""
    index, grams = word_index(), _grams()
    letters = "".join(word.key for word in said)[:_PROBE]
    votes: Counter[int] = Counter()
    for at in range(len(letters) - _GRAM + 1):
        offsets = grams.get(letters[at : at + _GRAM], ())
        if len(offsets) < 120:
            votes.update([(offset - at) // _BUCKET for offset in offsets])
    scores: dict[int, float] = {}
    for bucket, _ in votes.most_common(12):
        left = max(0, (bucket - 1) * _BUCKET)
        window = index.keys[left : left + len(letters) + 3 * _BUCKET]
        if found := fuzz.partial_ratio_alignment(letters, window, score_cutoff=least):
            scores[bisect_right(index.offsets, left + found.dest_start) - 1] = found.score
    if len(said) <= _SHORT:
        lines = _short_lines()
        for _, score, start in process.extract(
            letters, lines, scorer=fuzz.ratio, score_cutoff=least, limit=most
        ):
            scores[start] = max(score, scores.get(start, 0))
    ranked = sorted(scores, key=lambda start: -scores[start])
    return [start for start in ranked[:most] if scores[start] >= scores[ranked[0]] - 15]
