"""Information-set Monte Carlo tree search, with one tree for the searching seat.

Each simulation deals the unseen cards afresh, walks the tree by choices that are legal in that deal, and
plays out the rest. A node is a block of edges, one for each choice that could be legal there in any deal.
"""

import math
from typing import Any

from revels.bots.gambit.kernel.bits import choose, count, draw, either, index, inner, length, lowest, roll
from revels.bots.gambit.kernel.layout import (
    CHARACTER_CARDS,
    DEPTH,
    FERDINAND,
    KINDS,
    OVER,
    PASS,
    PLAYING,
    SUIT,
    WIN,
)
from revels.bots.gambit.kernel.playout import (
    fails,
    likely_follow,
    likely_lead,
    likely_request,
    play_out,
)
from revels.bots.gambit.kernel.rules import advance, playable, takeable

CURIOSITY = 0.3 * WIN
"""The weight of doubt in a choice's upper bound, in which a bit length stands for the logarithm."""
SWEEPS = 4
"""How many times each unseen card is offered a swap."""
RIPE = 8
"""Arrivals after which a choice gets a node of its own."""


@inner
def deal_unseen(position: Any, pools: Any, splits: Any) -> None:
    """Fills the other three hands. Every deal that the seat cannot rule out is as likely."""
    luck, at = roll(position, 1 << 30), 0
    while splits[at].bound <= luck:
        at += 1
    split, free, left = splits[at], pools[3].all, position.turn + 1
    for other in range(3):
        shared = pools[other].all
        first = draw(position, pools[other].cards, count(shared), split.shared[other])
        position.hands[(left + (other + 1) % 3) & 3] |= first
        position.hands[(left + (other + 2) % 3) & 3] |= shared ^ first
        share = draw(position, pools[3].cards, count(free), split.free[other]) if other < 2 else free
        position.hands[(left + other) & 3] |= share
        free ^= share


@inner
def heed_doubts(position: Any, pools: Any, doubts: Any) -> None:
    """Swaps pairs of unseen cards by Metropolis's rule, so that each doubt halves the chance of a deal."""
    unseen, holders, size = pools[4].cards, pools[5].cards, count(pools[4].all)
    odd, late = position.hands[1] | position.hands[3], position.hands[2] | position.hands[3]
    for at in range(size):
        holders[at] = (unseen[at] & odd != 0) + 2 * (unseen[at] & late != 0)
    for _ in range(SWEEPS):
        for at in range(size):
            other = roll(position, size) & 63
            one, two, first, second = holders[at] & 3, holders[other] & 3, unseen[at], unseen[other]
            worse = doubts[64 * two + index(first)] + doubts[64 * one + index(second)]
            worse -= doubts[64 * one + index(first)] + doubts[64 * two + index(second)]
            swap = worse <= index(roll(position, 1 << 16) | 1 << 16)
            holders[at], holders[other] = choose(swap, two, one), choose(swap, one, two)
    for seat in range(4):
        position.hands[seat] &= ~pools[4].all
    for at in range(size):
        position.hands[holders[at] & 3] |= unseen[at]


@inner
def held(position: Any) -> int:
    cards: int = position.hands[0] | position.hands[1] | position.hands[2] | position.hands[3]
    return cards


@inner
def distinct_cards(position: Any) -> int:
    """The legal cards, less any that is as good as the one below it."""
    legal = playable(position)
    plain = legal & ~FERDINAND
    gone: int = CHARACTER_CARDS | position.won[0] | position.won[1] | position.won[2] | position.won[3]
    # Adding carries each card up through those that are gone, to the next one still in play.
    return legal & ~(((plain << 1) + gone) & plain)


@inner
def distinct_requests(position: Any, rules: Any) -> int:
    """A pass, and each kind of request but those that change nothing or only set the player back."""
    seat, choices = position.turn & 3, PASS
    mine, wanted = position.won[seat], rules.wanted[seat]
    for step in range(2):
        theirs = takeable(position, seat + 1 + step)
        liked = rules.wanted[(seat + 1 + step) & 3]
        takes = kept = spite = 0
        for kind in range(5):
            takes |= ((theirs & KINDS[kind]) != 0) << kind
            kept |= ((wanted & KINDS[kind]) != 0) << kind
            spite |= ((liked & KINDS[kind]) != 0) << kind
        # Once Ferdinand has done his work he is a heart like any other.
        if position.guarded and takes & 2:
            takes &= 15
        for kind in range(5):
            useful = choose(kept >> kind & 1, kept | choose(spite >> kind & 1, 0, spite), 31)
            choices |= (
                choose(mine & KINDS[kind], takes & useful & ~(1 << kind), 0) << 1 + 25 * step + 5 * kind
            )
    return choices


@inner
def request_of(position: Any, choice: int) -> tuple[int, int]:
    """The target and cards that a choice stands for."""
    code = max(index(choice) - 1, 0)
    target = position.turn + 1 + code // 25
    give = lowest(position.won[position.turn & 3] & KINDS[code // 5 % 5])
    take = lowest(position.won[target & 3] & KINDS[code % 5])
    return target, choose(choice - PASS, give | take, 0)


@inner
def kind_of(card: int) -> int:
    return choose(card & FERDINAND, 4, index(card) >> 4)


@inner
def likely_choice(position: Any, rules: Any, choices: int) -> int:
    if position.phase == PLAYING:
        card = likely_follow(position, rules) if position.played & 3 else likely_lead(position, rules)
        return 1 << length(choices & 2 * card - 1 | 1) - 1
    target, cards = likely_request(position, rules)
    give = cards & position.won[position.turn & 3]
    code = 25 * (target - position.turn - 1) + 5 * kind_of(give) + kind_of(cards ^ give)
    return choose(cards, 2 << (code & 63), PASS)


@inner
def select(position: Any, rules: Any, edges: Any, node: int, possible: int, choices: int) -> int:
    """The choice with the highest upper bound, leaning at first to the rule of thumb."""
    likely = likely_choice(position, rules, choices)
    best, chosen, untried = -1, 0, 0
    while choices:
        choice = lowest(choices)
        choices ^= choice
        edge = edges[(node + count(possible & choice - 1)) & 0xFFFFFF]
        edge.offers += 1
        untried |= choose(edge.visits, 0, choice)
        share = 1.0 / max(edge.visits, 1)
        doubt = math.sqrt(length(edge.offers) * share)
        bound = (edge.score + choose(choice & likely, WIN, 0)) * share + CURIOSITY * doubt
        grade = int(bound * 4096)
        chosen = choose(grade > best, choice, chosen)
        best = max(grade, best)
    if untried:
        return lowest(either(untried & likely, either(untried & -1 << roll(position, 64), untried)))
    return chosen


@inner
def cannot_win(position: Any, rules: Any) -> int:
    """A bit for each seat whose goal is out of reach, however many of the remaining tricks it takes."""
    seats, possible = 0, (2 << 12 - (position.played >> 2)) - 1
    for seat in range(4):
        seats |= (rules.winnable[seat] >> (count(position.won[seat]) >> 2) & possible == 0) << seat
    return seats


@inner
def score(position: Any, rules: Any, seat: int, hopeless: int) -> int:
    """A win, shared or not, and the sooner the better. A loss is worth more the nearer it came."""
    pile = position.won[seat & 3]
    off = rules.shortfall[(256 * seat + 4 * count(pile) + count(pile >> 16 * seat & SUIT)) & 1023]
    near = rules.consolation[(64 * (hopeless >> seat & 1) + off) & 127]
    return choose(position.winners >> seat & 1, WIN - min(position.act3 >> 1, 16), near)


@inner
def settled(edges: Any, wins: Any, seat: int, size: int, made: int, budget: int) -> bool:
    """Whether no choice can catch the most visited; or, after a fair try, none is near or none matters."""
    best = first = second = 0
    for at in range(size):
        best = choose(edges[at].visits > first, at, best)
        second = max(second, min(first, edges[at].visits))
        first = max(first, edges[at].visits)
    won = wins[4 * best + seat]
    plain = 10 * first > 9 * made or 200 * min(won, first - won) < first
    return size > 1 and (first - second > budget - made or (plain and made > max(budget >> 4, 4096)))


@inner
def grow(
    positions: Any,
    rules: Any,
    pools: Any,
    splits: Any,
    doubts: Any,
    roots: int,
    budget: int,
    edges: Any,
    path: Any,
    wins: Any,
) -> int:
    """Searches from `positions[0]` among the choices in `roots`, and gives the number of simulations made."""
    used, position, hopeless = count(roots), positions[1], cannot_win(positions[0], rules)
    for made in range(budget):
        if not made & 255 and settled(edges, wins, positions[0].turn, count(roots), made, budget):
            return made
        positions[1] = positions[0]
        deal_unseen(position, pools, splits)
        if len(doubts):
            heed_doubts(position, pools, doubts)
        node = depth = 0
        possible = choices = roots
        while True:
            choice = select(position, rules, edges, node, possible, choices)
            at = node + count(possible & choice - 1)
            path[depth] = 4 * at + position.turn
            depth += 1
            target, cards = 0, choice
            if position.phase != PLAYING:
                target, cards = request_of(position, choice)
                if fails(position, rules, target):
                    # A failed request leads where a pass does. The last edge serves a root with no pass.
                    cards, at = 0, node if possible & PASS else len(edges) - 1
            advance(position, rules, target, cards)
            edge = edges[at]
            if -RIPE < edge.child <= 0:
                edge.child -= 1
                break
            if position.phase == OVER or depth == DEPTH:
                break
            if position.phase == PLAYING:
                possible, choices = held(position), distinct_cards(position)
            else:
                possible = choices = distinct_requests(position, rules)
            if edge.child <= 0:
                if used + 64 >= len(edges):
                    break
                edge.child = used
                used += count(possible)
            node = edge.child
        play_out(position, rules)
        positions[0].dice = position.dice
        for step in range(depth):
            edge = edges[path[step] >> 2]
            edge.visits += 1
            edge.score += score(position, rules, path[step] & 3, hopeless)
        for seat in range(4):
            wins[4 * (path[0] >> 2) + seat] += position.winners >> seat & 1
    return budget
