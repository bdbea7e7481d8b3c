"""The four characters: where each sits, the suit that matters to them, and whom they may not ask."""

from collections.abc import Sequence
from typing import Literal

Seat = Literal["prospero", "miranda", "ariel", "caliban"]

SEATS: tuple[Seat, ...] = ("prospero", "miranda", "ariel", "caliban")
"""Clockwise."""
NAME: dict[Seat, str] = {seat: seat.title() for seat in SEATS}
SUIT: dict[Seat, str] = {"prospero": "S", "miranda": "H", "ariel": "D", "caliban": "C"}
GATHERERS: tuple[Seat, ...] = ("miranda", "caliban")
"""They want only their suit. The other two want none of theirs."""
BAN: dict[Seat, Seat] = {"prospero": "caliban", "miranda": "prospero", "ariel": "miranda", "caliban": "ariel"}
ROUND: dict[Seat, tuple[Seat, ...]] = {seat: SEATS[i + 1 :] + SEATS[: i + 1] for i, seat in enumerate(SEATS)}
"""Clockwise from a seat's left, ending with that seat."""


def left_of(seat: Seat) -> Seat:
    return ROUND[seat][0]


def names(seats: Sequence[Seat]) -> str:
    *first, last = (NAME[seat] for seat in seats)
    return f"{', '.join(first)} and {last}" if first else last
