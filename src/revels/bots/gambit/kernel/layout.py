"""How the kernel lays out cards, moves and positions.

A set of cards is one integer, with sixteen bits for each suit, from the two upward. The suits are in the
order of the seats whose goals they are, so seat 0, Prospero, has suit 0, spades.
"""

import numpy as np

SUIT = 0x1FFF
TWOS = 0x0001_0001_0001_0001
HEARTS = SUIT << 16
FERDINAND = 1 << 16 + 9
NAPLES = 1 << 48 + 11
CHARACTER_CARDS = 1 << 11 | 1 << 16 + 10 | 1 << 32 + 9 | 1 << 48
DECK = SUIT * TWOS & ~CHARACTER_CARDS
MIRANDA = 1

PLAYING, TRADING, OVER = range(3)

# The search names a choice by a bit: a card's own bit, or at a trade step one of these. Won cards differ only
# by suit, or by being Ferdinand, so a request is one of two targets and two of five kinds of card.
PASS = 1
KINDS = (SUIT, HEARTS & ~FERDINAND, SUIT << 32, SUIT << 48, FERDINAND)

CERTAIN = 1 << 16
"""A chance of one."""
WIN = 256
"""What the search scores for a win."""
IMPOSSIBLE = 1000
"""A doubt that rules a card out of a hand."""
DEPTH = 64
"""The longest walk down the tree."""
FAR = 8
"""How many trades a player is said to be from the goal while no trade could get them there."""
HORIZON = 60
"""The most turns of Act III that the search looks ahead."""
MOST_SPLITS = 13**3
"""The most ways for 36 hidden cards to fall, by counts."""

# An environment's actions and observation, as docs/python.md lays them out.
ACTIONS, FEATURES = 99, 661

POSITION = np.dtype(
    [
        ("hands", "i8", 4),
        ("won", "i8", 4),
        ("trick", "i8"),
        ("led", "i8"),  # every card of the suit led, or none
        ("top", "i8"),  # the card that is taking the trick
        ("taker", "i8"),
        ("played", "i8"),
        ("turn", "i8"),
        ("phase", "i8"),
        ("unbroken", "i8"),  # the hearts until they are broken, then none (G5)
        ("guarded", "i8"),  # the hearts once Ferdinand has reached Miranda (G8)
        ("act3", "i8"),  # turns of Act III that have ended, or -1 before it
        ("winners", "i8"),  # a bit for each seat
        ("last_turns", "i8"),  # once there is a winner, seats that G12 has still to come to
        ("dice", "u8"),
    ],
    align=True,
)

RULES = np.dtype(
    [
        ("wanted", "i8", 4),  # the cards that do each seat's goal no harm
        ("spare", "i8", 64),  # at 16 * seat + tricks: how many other cards the goal allows
        ("eager", "i8", 4),  # a bit for each number of tricks at which a seat wants more
        ("winnable", "i8", 4),  # a bit for each number of tricks with which a seat could meet its goal
        ("shortfall", "i1", 1024),  # at 256 * seat + 16 * tricks + cards of the seat's suit
        ("consolation", "i2", 128),  # the worth of a loss, at its shortfall; 64 on for a seat that cannot win
        ("failure", "i8", 16),  # at 4 * requester + target: the chance that a request fails
        ("act3_turns", "i8"),
        ("sole_winner", "i8"),
    ],
    align=True,
)

HISTORY = np.dtype(
    [
        ("played", "i8", 4),  # the cards that each seat has played, this trick's included
        ("voids", "i8"),  # a bit at 4 * seat + suit for each failure to follow
        ("plays", "i8"),  # the legal actions up to the pass, a bit for each
        ("requests", "i8"),  # and those after it
    ],
    align=True,
)
"""What an environment keeps beside each position."""

SPLIT = np.dtype([("bound", "i8"), ("shared", "i8", 4), ("free", "i8", 4)], align=True)
"""One way for the hidden cards to fall, by counts; see `revels.bots.gambit.hidden`."""

POOL = np.dtype([("all", "i8"), ("cards", "i8", 64)], align=True)
"""Cards to deal from, as a set and one by one."""

EDGE = np.dtype([("visits", "i4"), ("score", "i4"), ("offers", "i4"), ("child", "i4")], align=True)
"""A choice in the tree. Until it has a node of its own, `child` counts its arrivals, below zero."""
