"""Whole games between searching bots, each of which sees only what its seat would."""

from math import comb
from typing import Any

import numpy as np

from revels.bots.gambit.kernel.bits import choose, count, inner, lowest
from revels.bots.gambit.kernel.layout import DECK, HEARTS, HORIZON, OVER, PLAYING
from revels.bots.gambit.kernel.playout import fails, likely_follow, likely_lead, likely_request
from revels.bots.gambit.kernel.rules import advance
from revels.bots.gambit.kernel.tree import distinct_cards, distinct_requests, grow, held, request_of

COMBINATIONS = np.array([[comb(n, k) for k in range(37)] for n in range(37)], np.int64)


@inner
def fill(pool: Any, cards: int) -> None:
    pool.all = cards
    for at in range(count(cards)):
        pool.cards[at] = lowest(cards)
        cards &= cards - 1


@inner
def list_splits(pools: Any, room: tuple[int, int, int], splits: Any) -> None:
    """Each way to share out the pools, bounded by the running share of deals that fall that way."""
    a, b, c = count(pools[0].all), count(pools[1].all), count(pools[2].all)
    used = total = 0
    for i in range(a + 1):
        for j in range(b + 1):
            for k in range(c + 1):
                rest = room[0] - k - (b - j), room[1] - i - (c - k), room[2] - j - (a - i)
                if min(rest[0], rest[1], rest[2]) < 0:
                    continue
                deals = COMBINATIONS[a, i] * COMBINATIONS[b, j] * COMBINATIONS[c, k]
                deals *= COMBINATIONS[rest[0] + rest[1] + rest[2], rest[0]]
                total += deals * COMBINATIONS[rest[1] + rest[2], rest[1]]
                split = splits[used]
                split.bound = total
                split.shared[0], split.shared[1], split.shared[2] = i, j, k
                split.free[0], split.free[1], split.free[2] = rest
                used += 1
    for at in range(used):
        splits[at].bound = int(splits[at].bound / total * (1 << 30))


@inner
def hide(position: Any, lacks: Any, pools: Any, splits: Any) -> None:
    """Takes from the other hands all that the player cannot place: `bots.gambit.hidden`, compiled."""
    unseen = held(position) ^ position.hands[position.turn & 3]
    left, opposite, right = (position.turn + 1) & 3, (position.turn + 2) & 3, (position.turn + 3) & 3
    a, b, c = unseen & ~lacks[left], unseen & ~lacks[opposite], unseen & ~lacks[right]
    fill(pools[0], b & c & ~a)
    fill(pools[1], c & a & ~b)
    fill(pools[2], a & b & ~c)
    fill(pools[3], a & b & c)
    hands = position.hands
    room = count(hands[left] & (b | c)), count(hands[opposite] & (c | a)), count(hands[right] & (a | b))
    list_splits(pools, room, splits)
    hands[left], hands[opposite], hands[right] = a & ~(b | c), b & ~(c | a), c & ~(a | b)


@inner
def most_visited(edges: Any, choices: int) -> int:
    best = most = -1
    for at in range(count(choices)):
        grade = (edges[at].visits << 32) + edges[at].score
        best, most = choose(grade > most, lowest(choices), best), max(grade, most)
        choices &= choices - 1
    return best


@inner
def searched(positions: Any, game: int, house: Any, simulations: int, room: Any) -> tuple[int, int]:
    """The target and cards that `Search.best` would choose. `house[1]` is the search's copy of the rules."""
    imagined, lacks, pools, splits, edges, path, wins = room
    position = positions[game]
    playing = position.phase == PLAYING
    choice = distinct_cards(position) if playing else distinct_requests(position, house[0])
    if count(choice) > 1:
        imagined[0] = positions[game]
        hide(imagined[0], lacks, pools, splits)
        house[1].act3_turns = min(house[0].act3_turns, max(position.act3, 0) + HORIZON)
        for edge in edges:
            edge.visits = edge.score = edge.offers = edge.child = 0
        for at in range(len(wins)):
            wins[at] = 0
        grow(imagined, house[1], pools, splits, path[:0], choice, simulations, edges, path, wins)
        position.dice = imagined[0].dice
        choice = most_visited(edges, choice)
    return (0, choice) if playing else request_of(position, choice)


@inner
def likely_move(position: Any, rules: Any) -> tuple[int, int]:
    if position.phase != PLAYING:
        return likely_request(position, rules)
    return 0, likely_follow(position, rules) if position.played & 3 else likely_lead(position, rules)


@inner
def shown_lacking(position: Any, card: int) -> int:
    """The cards that playing this one proves the player not to hold (G3, G5)."""
    if position.played & 3:
        return choose(card & position.led, 0, position.led)
    return choose(card & position.unbroken, DECK & ~HEARTS, 0)


@inner
def play(positions: Any, game: int, house: Any, simulations: Any, requests: Any, room: Any) -> None:
    """From the deal to the end. A seat with no simulations plays by the rules of thumb."""
    position, rules, lacks = positions[game], house[0], room[1]
    for seat in range(4):
        lacks[seat] = 0
    while position.phase != OVER:
        seat = position.turn & 3
        if simulations[seat]:
            target, cards = searched(positions, game, house, simulations[seat], room)
        else:
            target, cards = likely_move(position, rules)
        if position.phase == PLAYING:
            lacks[seat] |= shown_lacking(position, cards)
        elif cards:
            requests[seat, target & 3] += 1
            cards = choose(fails(position, rules, target), 0, cards)
        advance(position, rules, target, cards)
