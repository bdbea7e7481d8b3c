"""The passages of sexual violence, coarse abuse and bawdy, from the model-labelled sensitive.txt.

>>> from revels.play import play
>>> is_sensitive(play().line("777").span), is_sensitive(play().line("797").span)
(True, False)
"""

from collections.abc import Sequence
from functools import cache

from revels.play.labels import rows_of, span_of


@cache
def sensitive_spans() -> tuple[tuple[int, int], ...]:
    return tuple(sorted(span_of(item) for _, items in rows_of("sensitive.txt") for item in items))


def is_sensitive(span: Sequence[int]) -> bool:
    """Whether a half-open span of positions has a word in such a passage.

    Nothing may offer, recite or ask about those words unless a table or teacher has turned them on.
    """
    return any(start < span[1] and span[0] < stop for start, stop in sensitive_spans())
