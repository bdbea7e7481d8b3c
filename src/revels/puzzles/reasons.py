"""Tells how a line of play beats the solver, naming only the cards that decide it."""

from collections.abc import Sequence
from itertools import groupby

from revels.bots.gambit.greedy import wanted
from revels.games.gambit import tricks
from revels.games.gambit.cards import SUIT_NAMES, counted, printed
from revels.games.gambit.cast import GATHERERS, NAME, SUIT, Seat
from revels.games.gambit.goals import SUIT_SIZE
from revels.games.gambit.moves import PlayCard, Trade
from revels.games.gambit.state import State
from revels.puzzles.defence import Defence, Step
from revels.puzzles.solver import has_ended

_NO_TRADE = ", so you get no trade"


def why_beaten(defence: Defence, line: Sequence[Step]) -> str:
    """`line` runs from the wrong move to the first look."""
    seat, told = defence.seat, list[str]()
    for number, group in groupby(line, key=_trick_number):
        steps = list(group)
        words = _trick(defence, steps, later=bool(told))
        if any(_NO_TRADE in earlier for earlier in told):
            words = words.replace(_NO_TRADE, "")
        told.append(f"Trick {number}: {words}.")
        after = steps[-1].after
        if _overfull(seat, after):
            break
        pile, left = after.won[seat], len(after.hands[seat])
        if 0 < left < sum(not wanted(seat, card) for card in pile):
            most = f"at most {counted(left, 'more trade')}"
            return " ".join([*told, f"That leaves you {_unwanted(seat, pile)}, and {most}."])
    return " ".join([*told, ending(seat, line[-1].after)])


def ending(seat: Seat, state: State) -> str:
    """How the seat stands when the tricks have ended."""
    pile, suit = state.won[seat], SUIT_NAMES[SUIT[seat]]
    if seat in state.winners:
        return f"You end with {'only' if seat in GATHERERS else 'no'} {suit}s, and win."
    if not pile:
        return "You end with no trick, and need one."
    if _overfull(seat, state):
        return f"That is your fourth trick, and there are only twelve {suit}s."
    return f"You end with {_unwanted(seat, pile)}."


def _trick_number(step: Step) -> int:
    return len(step.before.tricks) + (step.before.phase == "play")


def _overfull(seat: Seat, state: State) -> bool:
    return seat in GATHERERS and len(state.won[seat]) > SUIT_SIZE


def _unwanted(seat: Seat, cards: Sequence[str]) -> str:
    number, suit = sum(not wanted(seat, card) for card in cards), SUIT_NAMES[SUIT[seat]]
    if seat not in GATHERERS:
        return counted(number, suit) if number else ""
    return (
        ""
        if not number
        else f"1 card that is not a {suit}"
        if number == 1
        else f"{number} cards that are not {suit}s"
    )


def _trick(defence: Defence, steps: Sequence[Step], *, later: bool) -> str:
    """The steps of one trick, from any point in it, and of its trade. In a `later` one, the lead is news."""
    seat, last = defence.seat, steps[-1]
    trade = last.move if isinstance(last.move, Trade) else None
    if steps[0].before.phase == "trade":
        return (
            f"you trade {printed(trade.give)} for {printed(trade.take)}" if trade else "you let your trade go"
        )
    trick = last.after.tricks[-1]
    needed = [step for step in steps if _is_needed(defence, step) or _throws_in(seat, step, trick.taker)]
    clauses = [_card(step) for step in needed if step.move.seat != trick.taker or not step.before.trick]
    taking = f"with {printed(dict(trick.plays)[trick.taker])}"
    if trick.taker != seat:
        taker = NAME[trick.taker]
        if needed and needed[0].move.seat == trick.taker and not needed[0].before.trick:
            took = f"{clauses.pop()} and takes it" if len(clauses) == 1 else f"{taker} takes it"
        else:
            took = f"{taker} takes it {taking}"
        clauses.append(took + _their_trade(seat, trade, last.after))
    else:
        bad = _unwanted(seat, [card for _, card in trick.plays])
        holding = f". It holds {bad}" if bad else ""
        clauses.append(f"you take it {taking}{holding}{_own_trade(defence, trade, last.after)}")
    if later and steps[0].move.seat == seat != trick.taker:
        clauses.insert(0, f"you lead {printed(trick.plays[0][1])}")
    return ", ".join(clauses[:-1]) + (", and " if len(clauses) > 1 else "") + clauses[-1]


def _throws_in(seat: Seat, step: Step, taker: Seat) -> bool:
    """Whether a defender leads to a trick that the solver takes."""
    return taker == seat != step.move.seat and not step.before.trick


def _is_needed(defence: Defence, step: Step) -> bool:
    """Whether a defender had another card that would have let the solver win."""
    if step.move.seat == defence.seat or not isinstance(step.move, PlayCard):
        return False
    return not all(defence.holds(step.before, move) for move in defence.moves(step.before))


def _card(step: Step) -> str:
    assert isinstance(step.move, PlayCard)
    trick, seat, card = step.before.trick, step.before.turn, step.move.card
    if not trick:
        verb = "leads"
    elif card[1] != trick[0][1][1]:
        verb = "throws"
    else:
        verb = "plays" if tricks.highest((*trick, (seat, card)))[0] == seat else "ducks with"
    return f"{NAME[seat]} {verb} {printed(card)}"


def _their_trade(seat: Seat, trade: Trade | None, after: State) -> str:
    if not trade:
        return _NO_TRADE if _unwanted(seat, after.won[seat]) else ""
    give, take = printed(trade.give), printed(trade.take)
    if trade.target == seat:
        return f", then trades you {give} for your {take}"
    return f", then trades {give} for {NAME[trade.target]}’s {take}"


def _own_trade(defence: Defence, trade: Trade | None, after: State) -> str:
    if _overfull(defence.seat, after) or not (trade or defence.off(after)):
        return ""
    if not trade:
        return ". Nobody whom you may ask has a card that would help"
    short = defence.off(after) and has_ended(after)
    return f". You trade away {printed(trade.give)}{', but a trade mends only one card' if short else ''}"
