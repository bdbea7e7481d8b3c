"""95% intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, variance

Z = 1.959964
_STUDENT = 12.706, 4.303, 3.182, 2.776
"""Student's t for one to four degrees of freedom. Beyond that a series is good to a quarter of a percent."""

Interval = tuple[float, float]


def interval(hits: float, games: float) -> Interval:
    """Wilson's, which stays honest for rates near nought or one."""
    middle = (hits + Z**2 / 2) / (games + Z**2)
    half = Z * sqrt(hits * (games - hits) / games + Z**2 / 4) / (games + Z**2)
    return round(max(middle - half, 0), 4), round(min(middle + half, 1), 4)


def clustered_interval(rates: Sequence[float], size: int) -> Interval:
    """For the mean of win rates that each come from `size` games of one deal, which are not independent.

    It is Wilson's, for as many independent games as would give the same standard error.
    """
    rate, games = fmean(rates), float(size * len(rates))
    if len(rates) > 1 and (spread := variance(rates)):
        games = rate * (1 - rate) / spread * len(rates) * (Z / _student(len(rates) - 1)) ** 2
    return interval(rate * games, games)


def mean_interval(values: Sequence[float], least: float, most: float) -> Interval:
    """Student's, within the range that the values can have."""
    if len(values) < 2:
        return least, most
    mean, half = fmean(values), _student(len(values) - 1) * sqrt(variance(values) / len(values))
    if not half:
        # A run of equal values would still be seen one time in twenty if this share of them were different.
        unseen = 1 - 0.05 ** (1 / len(values))
        return round(mean - unseen * (mean - least), 4), round(mean + unseen * (most - mean), 4)
    return round(max(mean - half, least), 4), round(min(mean + half, most), 4)


def _student(freedom: int) -> float:
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    return Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3
