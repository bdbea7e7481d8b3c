"""Quick ways to finish a game: at random, and by the rules of thumb that the search imagines."""

from typing import Any

from revels.bots.gambit.kernel.bits import (
    any_of,
    choose,
    count,
    draw,
    either,
    highest,
    inner,
    lowest,
    roll,
    top_rank,
)
from revels.bots.gambit.kernel.layout import CERTAIN, DECK, FERDINAND, MIRANDA, NAPLES, OVER, PLAYING
from revels.bots.gambit.kernel.rules import (
    distance,
    end_turn,
    follow,
    follows,
    lead,
    leads,
    take_trick,
    takeable,
    trade,
)

WHIMS = 24
"""Of every 256 cards that the rules of thumb play, this many are at random."""


@inner
def deal(position: Any, deck: Any) -> None:
    left = DECK
    for seat in range(4):
        hand = draw(position, deck, 48 - 12 * seat, 12) if seat < 3 else left
        left ^= hand
        position.hands[seat] = hand
        position.turn = choose(hand & NAPLES, seat, position.turn)


@inner
def fails(position: Any, rules: Any, target: int) -> bool:
    chance: int = rules.failure[(4 * position.turn + (target & 3)) & 15]
    return roll(position, CERTAIN) < chance


@inner
def random_request(position: Any) -> tuple[int, int]:
    """A target and two cards, or no cards for a pass: every legal move is as likely as any other."""
    seat = position.turn & 3
    mine, near, far = position.won[seat], takeable(position, seat + 1), takeable(position, seat + 2)
    take = any_of(position, near | far)
    cards = any_of(position, mine) | take
    requests = count(mine) * count(near | far)
    return seat + choose(take & near, 1, 2), choose(roll(position, requests + 1), cards, 0)


@inner
def play_at_random(position: Any, rules: Any) -> None:
    """From the start of a trick to the end of the game."""
    while position.phase != OVER:
        if position.phase == PLAYING:
            lead(position, any_of(position, leads(position)))
            for _ in range(3):
                follow(position, any_of(position, follows(position)))
            take_trick(position)
        target, cards = random_request(position)
        trade(position, target, choose(fails(position, rules, target), 0, cards))
        end_turn(position, rules)


@inner
def eager(position: Any, rules: Any) -> int:
    """Whether the player wants another trick."""
    wants: int = rules.eager[position.turn & 3] >> (count(position.won[position.turn & 3]) >> 2) & 1
    return wants


@inner
def likely_lead(position: Any, rules: Any) -> int:
    legal, luck = leads(position), roll(position, 1024)
    if luck >> 2 < WHIMS:
        return any_of(position, legal)
    strong = top_rank(either(legal & rules.wanted[position.turn & 3], legal))
    weak = either(legal & -1 << 16 * (luck & 3), legal)
    return lowest(choose(eager(position, rules), strong, weak))


@inner
def likely_follow(position: Any, rules: Any) -> int:
    """Goes for the trick or ducks it, as the goal asks, with a whim now and then."""
    seat, legal = position.turn & 3, follows(position)
    if roll(position, 256) < WHIMS:
        return any_of(position, legal)
    # Miranda and Caliban, in the odd seats, put up with a spoilt trick; the others want only clean ones.
    takes = eager(position, rules) & (seat | (position.trick & ~rules.wanted[seat] == 0))
    if not legal & position.led:
        return lowest(top_rank(either(legal & ~rules.wanted[position.taker & 3], legal)))
    under = legal & position.top - 1
    last = position.played & 3 == 3
    # The last to play knows how the trick will fall: one who takes it does so cheaply, or sheds a high card.
    from_top = choose(takes, choose(last, 0, legal ^ under), either(under, choose(last, legal, 0)))
    return either(highest(from_top), lowest(either(legal ^ under, legal)))


@inner
def best_request(position: Any, rules: Any, target: int) -> tuple[int, int]:
    """The worth and cards of the best request of one target: first for the goal, then against theirs."""
    seat = position.turn & 3
    wanted, theirs = rules.wanted[seat], rules.wanted[target & 3]
    give, take = position.won[seat], takeable(position, target)
    give, take = either(give & ~wanted, give), either(take & wanted, take)
    give, take = either(give & ~theirs, give), either(take & theirs, take)
    take = either(take & choose(seat - MIRANDA, 0, FERDINAND), take)
    gain = ((give & wanted) == 0) + ((take & wanted) != 0) - 1
    harm = ((give & theirs) == 0) + ((take & theirs) != 0) - 1
    threat = min(max(5 - distance(position, rules, target), 1), 5)
    worth = 6 * gain + harm * threat
    return choose(choose(give, take, 0), worth, 0), lowest(give) | lowest(take)


@inner
def likely_request(position: Any, rules: Any) -> tuple[int, int]:
    seat = position.turn & 3
    near, near_cards = best_request(position, rules, seat + 1)
    far, far_cards = best_request(position, rules, seat + 2)
    nearer = near + roll(position, 2) > far
    cards = choose(nearer, choose(near > 0, near_cards, 0), choose(far > 0, far_cards, 0))
    return seat + 2 - nearer, cards


@inner
def play_out(position: Any, rules: Any) -> None:
    """From anywhere to the end of the game."""
    while position.phase != OVER:
        if position.phase == PLAYING:
            if not position.played & 3:
                lead(position, likely_lead(position, rules))
            while position.played & 3:
                follow(position, likely_follow(position, rules))
            take_trick(position)
        target, cards = likely_request(position, rules)
        trade(position, target, choose(fails(position, rules, target), 0, cards))
        end_turn(position, rules)
