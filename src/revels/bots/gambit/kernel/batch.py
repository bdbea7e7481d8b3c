"""One game of a batch, in the actions and observations of `revels.pettingzoo`."""

from typing import Any

import numpy as np

from revels.bots.gambit.kernel.bits import choose, highest, index, inner
from revels.bots.gambit.kernel.layout import ACTIONS, DECK, FEATURES, HEARTS, KINDS, PLAYING, TRADING
from revels.bots.gambit.kernel.playout import deal, fails
from revels.bots.gambit.kernel.rules import advance, playable, takeable

CARDS = np.array([1 << bit for bit in range(64) if DECK >> bit & 1], np.int64)
PASS = len(CARDS)

# Each byte's bits, ready to be copied out eight at a time.
BYTE_FLAGS = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.int8)
BYTE_FEATURES = BYTE_FLAGS.astype(np.float32)


@inner
def packed(cards: int) -> int:
    """The cards as 48 adjacent bits, closing the gaps between suits and at the character cards."""
    spades = cards & 0x7FF | cards >> 1 & 0x800
    hearts = cards >> 16 & 0x3FF | cards >> 17 & 0xC00
    diamonds = cards >> 32 & 0x1FF | cards >> 33 & 0xE00
    return spades | hearts << 12 | diamonds << 24 | cards >> 49 << 36


@inner
def spread(bits: int, size: int, table: Any, row: Any, start: int) -> None:
    """Writes `size` bytes' worth of bits along a row, one to a place."""
    for byte in range(size):
        flags = table[bits >> 8 * byte & 255]
        for bit in range(8):
            row[start + 8 * byte + bit] = flags[bit]


@inner
def kinds(cards: int) -> int:
    found = 0
    for kind in range(5):
        found |= (cards & KINDS[kind] != 0) << kind
    return found


@inner
def note_legal(position: Any, history: Any) -> None:
    history.plays, history.requests = packed(playable(position)), 0
    if position.phase == TRADING:
        history.plays, mine = 1 << PASS, kinds(position.won[position.turn & 3])
        for step in range(2):
            theirs = kinds(takeable(position, position.turn + 1 + step))
            for give in range(5):
                history.requests |= choose(mine >> give & 1, theirs, 0) << 25 * step + 5 * give


@inner
def is_legal(history: Any, action: int) -> int:
    legal = choose(
        action <= PASS, history.plays >> (action & 63), history.requests >> (action - PASS - 1 & 63)
    )
    return legal & (0 <= action < ACTIONS)


@inner
def restart(position: Any, history: Any, deck: Any) -> None:
    for seat in range(4):
        position.won[seat] = history.played[seat] = 0
    position.trick = position.led = position.top = position.played = history.voids = 0
    position.guarded = position.winners = position.last_turns = 0
    position.phase, position.unbroken, position.act3 = PLAYING, HEARTS, -1
    deal(position, deck)
    note_legal(position, history)


@inner
def act(position: Any, history: Any, rules: Any, action: int) -> None:
    seat, target, cards = position.turn & 3, 0, 0
    if action < PASS:
        cards = CARDS[action]
        history.played[seat] |= cards
        if position.led and not cards & position.led:
            history.voids |= 1 << 4 * seat + (index(position.led) >> 4)
    elif action > PASS:
        code = action - PASS - 1
        target = (seat + 1 + code // 25) & 3
        give, take = position.won[seat] & KINDS[code // 5 % 5], position.won[target] & KINDS[code % 5]
        cards = choose(fails(position, rules, target), 0, highest(give) | highest(take))
    advance(position, rules, target, cards)
    note_legal(position, history)


@inner
def owed_last_turns(position: Any) -> int:
    seats = (1 << choose(position.winners, position.last_turns, 0)) - 1 << position.turn + 1
    owed: int = (seats | seats >> 4) & 15 & ~position.winners
    return owed


@inner
def observe(position: Any, history: Any, limit: float, row: Any) -> None:
    """What the seat whose turn it is may know. `limit` is Act III's, or infinite."""
    spread(packed(position.hands[position.turn & 3]), 6, BYTE_FEATURES, row, 0)
    for seat in range(4):
        played = history.played[seat]
        spread(packed(position.won[seat]), 6, BYTE_FEATURES, row, 48 * (1 + seat))
        spread(packed(played & position.trick), 6, BYTE_FEATURES, row, 48 * (5 + seat))
        spread(packed(played & ~position.trick), 6, BYTE_FEATURES, row, 48 * (9 + seat))
    seats = 0x11 << position.turn | position.winners << 8 | owed_last_turns(position) << 12
    spread(history.voids | seats << 16, 4, BYTE_FEATURES, row, 48 * 13)
    row[FEATURES - 5] = position.phase == TRADING
    row[FEATURES - 4] = position.act3 >= 0
    row[FEATURES - 3] = position.unbroken == 0
    row[FEATURES - 2] = position.guarded != 0
    row[FEATURES - 1] = max(position.act3, 0) / limit


@inner
def mask(history: Any, row: Any) -> None:
    spread(history.plays, 6, BYTE_FLAGS, row, 0)
    trades = history.plays >> PASS | history.requests << 1
    spread(trades, 6, BYTE_FLAGS, row, PASS)
    for bit in range(48, ACTIONS - PASS):
        row[PASS + bit] = trades >> bit & 1
