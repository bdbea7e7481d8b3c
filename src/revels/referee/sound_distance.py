"""How easily one sound is heard for another. Sounds are written as in `play.sound`.

Costs are in tenths of a clearly different phoneme. They follow the usual confusions of speech:
voicing, place among the nasals, neighbouring vowels, and sounds that fast speech drops.
"""

from functools import lru_cache
from itertools import permutations

from rapidfuzz.distance import Levenshtein

FAINT = 3
"""The cost of a difference that is barely there to hear."""

_VOWELS = "aAeEiIoOuUWY"
_CLEAR = 10

# Costliest first, so that a closer group overrides a wider one.
_CONFUSIONS = (
    (7, f"{_VOWELS} ptk bdg fTsS lrw"),
    (5, "ua ue uo uO uU uA uE aA ao aW oW aI IY OW OU Ai IA vb Td Tt fp vw sT sS tC dj ln dn bm Sj lw rw"),
    (4, "ui iE ie eA ae oO AE fT vT SC"),
    (FAINT, "pb td kg fv Cj mnN"),
)
_SWAPS = {
    pair: cost for cost, groups in _CONFUSIONS for group in groups.split() for pair in permutations(group, 2)
}

_BROAD = str.maketrans(_VOWELS + "bdgvTCjmN", "a" * len(_VOWELS) + "ptkffSSnn")


@lru_cache(maxsize=8192)
def _drops(sound: str) -> list[int]:
    """What it costs to lose each phoneme, given its neighbours."""
    costs = []
    for before, phoneme, after in zip(f" {sound}", sound, f"{sound[1:]} ", strict=False):
        closes = after not in _VOWELS
        clustered = phoneme in "td" and before not in f"{_VOWELS}r "
        if phoneme == "h" or (closes and (phoneme == "r" or clustered)):
            cost = FAINT
        elif phoneme in "ui":
            cost = 4
        elif phoneme in "yw" or (phoneme in "ltdpkT" and closes):
            cost = 6
        else:
            cost = 8
        costs.append(cost)
    return costs


@lru_cache(maxsize=8192)
def _distance(heard: str, spoken: str) -> int:
    lost = _drops(spoken)
    row = [0]
    for cost in lost:
        row.append(row[-1] + cost)
    for ours, gained in zip(heard, _drops(heard), strict=True):
        above, row = row, [row[0] + gained]
        for n, theirs in enumerate(spoken):
            swap = 0 if ours == theirs else _SWAPS.get((ours, theirs), _CLEAR)
            row.append(min(above[n] + swap, above[n + 1] + gained, row[n] + lost[n]))
    return row[-1]


def distance(heard: str, spoken: str, most: int) -> int:
    """How far apart two sounds are, or any larger number if that is plainly over `most`."""
    # Most pairs are nothing alike, and a rough count shows it many times faster.
    rough = Levenshtein.distance(heard.translate(_BROAD), spoken.translate(_BROAD))
    return _distance(heard, spoken) if rough * 5 <= most + 2 else most + 1
