"""G2 to G13 once more, for speed. A test holds them to `revels.games.gambit`, move for move.

Nothing here checks that a move is legal, and a request is made or fails at once, with no lines.
"""

from typing import Any

from revels.bots.gambit.kernel.bits import choose, count, either, inner, suit_of
from revels.bots.gambit.kernel.layout import FERDINAND, HEARTS, MIRANDA, NAPLES, OVER, PLAYING, TRADING


@inner
def leads(position: Any) -> int:
    hand = position.hands[position.turn & 3]
    return choose(position.played, either(hand & ~position.unbroken, hand), NAPLES)


@inner
def follows(position: Any) -> int:
    hand = position.hands[position.turn & 3]
    return either(hand & position.led, hand)


@inner
def playable(position: Any) -> int:
    return follows(position) if position.played & 3 else leads(position)


@inner
def takeable(position: Any, target: int) -> int:
    """What the player may ask of a target, who is one or two seats to their left: G7 bans the third."""
    cards = position.won[target & 3] & ~choose(position.turn - MIRANDA, position.guarded, 0)
    return choose(position.winners >> (target & 3) & 1, 0, cards)


@inner
def may_request(position: Any) -> bool:
    seat = position.turn & 3
    return choose(position.won[seat], takeable(position, seat + 1) | takeable(position, seat + 2), 0) != 0


@inner
def distance(position: Any, rules: Any, seat: int) -> int:
    """How many good trades a seat is from its goal: none or fewer when it is met."""
    pile = position.won[seat & 3]
    spare: int = rules.spare[(16 * seat + (count(pile) >> 2)) & 63]
    return count(pile & ~rules.wanted[seat & 3]) - spare


@inner
def collect(position: Any, seat: int, cards: int) -> None:
    """Cards come to a won pile, or leave it."""
    position.won[seat & 3] ^= cards
    position.guarded |= choose(position.won[MIRANDA] & FERDINAND, HEARTS, 0)


@inner
def check_goals(position: Any, rules: Any) -> int:
    """Who meets their goal as this turn ends, a bit for each seat."""
    if rules.sole_winner:
        return choose(
            position.act3 > 0 and distance(position, rules, position.turn) <= 0, 1 << position.turn, 0
        )
    met = 0
    for seat in range(4):
        met |= (distance(position, rules, seat) <= 0) << seat
    return met


@inner
def next_last_turn(position: Any) -> bool:
    while position.last_turns:
        position.last_turns -= 1
        position.turn = (position.turn + 1) & 3
        if not position.winners >> position.turn & 1:
            return True
    return False


@inner
def end_turn(position: Any, rules: Any) -> None:
    """Ends a trade step, and any turns after it in which no request is legal."""
    if position.played < 48:
        position.phase = PLAYING
        return
    for _ in range(12):
        if not position.winners:
            position.act3 += 1
            position.last_turns = choose(rules.sole_winner, 0, 4)
        position.winners |= check_goals(position, rules)
        if position.winners:
            going_on = next_last_turn(position)
        else:
            position.turn = (position.turn + 1) & 3
            going_on = position.act3 < rules.act3_turns
        if not going_on:
            position.phase = OVER
        if not going_on or may_request(position):
            return
    # Nobody can trade, so every turn from here on would be skipped.
    position.phase = OVER


@inner
def lay_down(position: Any, card: int) -> None:
    position.hands[position.turn & 3] ^= card
    position.trick |= card
    position.played += 1
    position.turn = (position.turn + 1) & 3


@inner
def lead(position: Any, card: int) -> None:
    position.led, position.top, position.taker = suit_of(card), card, position.turn
    lay_down(position, card)


@inner
def follow(position: Any, card: int) -> None:
    """After the fourth card of a trick, call `take_trick`."""
    position.unbroken = choose(card & HEARTS, 0, position.unbroken)
    position.taker = choose(card & position.led > position.top, position.turn, position.taker)
    position.top = max(card & position.led, position.top)
    lay_down(position, card)


@inner
def take_trick(position: Any) -> None:
    """Leaves the taker at a trade step, which the caller ends if no request is legal."""
    collect(position, position.taker, position.trick)
    position.trick = position.led = position.top = 0
    position.turn = position.taker
    position.phase = TRADING


@inner
def trade(position: Any, target: int, cards: int) -> None:
    """The card given and the card taken change piles. With no cards, nothing does."""
    position.won[target & 3] ^= cards
    collect(position, position.turn, cards)


@inner
def advance(position: Any, rules: Any, target: int, cards: int) -> None:
    """Makes any move, and goes on to the next choice that anyone has."""
    if position.phase == PLAYING:
        if position.played & 3:
            follow(position, cards)
        else:
            lead(position, cards)
        if position.played & 3:
            return
        take_trick(position)
        if may_request(position):
            return
    else:
        trade(position, target, cards)
    end_turn(position, rules)
