"""Sets of cards as integers, and dice."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from revels.bots.gambit.kernel.layout import SUIT, TWOS

F = TypeVar("F", bound=Callable[..., Any])

# The kernel allocates nothing, so it needs no reference counts, which would cost more than the rules do.
FLAGS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INLINED: dict[str, Any] = {"forceinline": True, "no_cpython_wrapper": True}


def inner(function: F) -> F:
    """A part of the kernel, which Python cannot call."""
    return cast(F, njit(**FLAGS, **INLINED)(function))


def entry(function: F) -> F:
    """A way into the kernel from Python."""
    return cast(F, njit(**FLAGS)(function))


def instruction(arity: int) -> Callable[[Callable[..., Any]], Callable[..., int]]:
    """Makes a function of integers from one that writes LLVM's instructions for it."""
    signature = types.int64(*[types.int64] * arity)

    def define(write: Callable[..., Any]) -> Callable[..., int]:
        typed = signature, lambda context, builder, _, values: write(context, builder, *values)
        typers = {1: lambda _, a: typed, 2: lambda _, a, b: typed, 3: lambda _, a, b, c: typed}
        return cast(Callable[..., int], intrinsic(typers[arity]))

    return define


@instruction(1)
def count(_: Any, builder: Any, cards: Any) -> Any:
    return builder.ctpop(cards)


@instruction(1)
def index(_: Any, builder: Any, cards: Any) -> Any:
    """The place of the lowest bit."""
    return builder.cttz(cards, cgutils.false_bit)


@instruction(1)
def length(_: Any, builder: Any, cards: Any) -> Any:
    return builder.sub(cards.type(64), builder.ctlz(cards, cgutils.false_bit))


@instruction(3)
def choose(_: Any, builder: Any, test: Any, yes: Any, no: Any) -> Any:
    """`yes if test else no` without a branch, which on shuffled cards the processor would guess wrongly."""
    chosen = builder.select(builder.icmp_signed("!=", test, test.type(0)), yes, no)
    chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
    return chosen


def _places() -> NDArray[np.int64]:
    """For each holding in one suit, the ranks in it from the lowest, four bits to each."""
    table = np.zeros(SUIT + 1, np.int64)
    for rank in range(13):
        below = np.arange(1 << rank)
        table[1 << rank : 2 << rank] = table[below] | rank << 4 * np.bitwise_count(below).astype(np.int64)
    return table


PLACES = _places()


@inner
def nth(cards: int, n: int) -> int:
    """The card with `n` others below it. x86's PDEP does this, but is slow on many processors."""
    suits = (count(cards & 0xFFFF) <= n) + (count(cards & 0xFFFF_FFFF) <= n) + (count(cards << 16) <= n)
    shift = 16 * suits
    n -= count(cards & (1 << shift) - 1)
    return 1 << shift + (int(PLACES[cards >> shift & SUIT]) >> 4 * n & 15)


@inner
def either(cards: int, otherwise: int) -> int:
    return choose(cards, cards, otherwise)


@inner
def lowest(cards: int) -> int:
    return cards & -cards


@inner
def highest(cards: int) -> int:
    return cards & 1 << length(cards | 1) - 1


@inner
def suit_of(card: int) -> int:
    return SUIT << (index(card) & 48)


@inner
def ranks(cards: int) -> int:
    """The ranks among these cards, as spades."""
    cards |= cards >> 32
    return (cards | cards >> 16) & SUIT


@inner
def top_rank(cards: int) -> int:
    return cards & highest(ranks(cards)) * TWOS


@inner
def roll(position: Any, sides: int) -> int:
    """A number below `sides`, from the top half of Knuth's 64-bit congruential generator."""
    position.dice = position.dice * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return cast_down(position.dice >> np.uint64(32)) * sides >> 32


@instruction(1)
def cast_down(_: Any, builder: Any, word: Any) -> Any:
    """An unsigned word as a signed one; numba would mix the two as floats."""
    return word


@inner
def any_of(position: Any, cards: int) -> int:
    return nth(cards, roll(position, count(cards)))


@inner
def draw(position: Any, pool: Any, size: int, number: int) -> int:
    """That many of the first `size` cards of a pool, at random. They are left at the end of that part."""
    drawn = 0
    for last in range(size - 1, size - 1 - number, -1):
        at = roll(position, last + 1) & 63
        drawn |= pool[at]
        pool[at], pool[last & 63] = pool[last & 63], pool[at]
    return drawn
