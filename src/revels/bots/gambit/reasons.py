"""Why a move is good, from its player's view alone.

Every clause is a claim about the position, which tests/bots/claims.py must know how to check.
"""

import re
from collections.abc import Iterator, Sequence

from revels.bots.gambit.greedy import heads_trick, player, wanted
from revels.bots.gambit.prospects import Prospects
from revels.games.contract import Json, each_move
from revels.games.gambit.cards import FERDINAND, SUIT_NAMES, counted
from revels.games.gambit.cast import GATHERERS, NAME, SUIT, Seat, names
from revels.games.gambit.shapes import GambitView

NOTHING_BETTER = "the coach found nothing better"
FATAL = "one more trick would put your goal out of reach"
THREATENING = 3
"""Trades from a goal. Setting back someone who is further off is no reason for anything."""
_THIRD_PERSON = {"are": "is", "win": "wins", "share": "shares"}
"""Every other verb that follows "you" in a reason is one that does not change, such as "may"."""


def reason(view: GambitView, legal: Sequence[Json], move: Json) -> str:
    """Addressed to the player. `view` has its history."""
    me = Prospects(view)
    if move["move"] == "play":
        why = _card(me, move["card"], legal[0]["card"])
    else:
        why = _pass(me, legal, move) if move["move"] == "pass" else _trade(me, move)
    stake = ["You can no longer win, so only your score is at stake."] if me.cannot_win else []
    told = " ".join([*stake, why, *_outcome(me, move, why)])
    fame = me.worth_of_fame(move)
    return f"{fame} With any other line: {told}" if fame else told


def about(seat: Seat, text: str) -> str:
    """A reason as it is told to anyone but its player."""
    name = NAME[seat]
    text = re.sub(rf"\b[Yy]ou ({'|'.join(_THIRD_PERSON)})\b", lambda m: f"{name} {_THIRD_PERSON[m[1]]}", text)
    return re.sub(r"\b[Yy]ou(r?)\b", lambda m: f"{name}’s" if m[1] else name, text)


def _outcome(me: Prospects, move: Json, why: str) -> Iterator[str]:
    """Whatever the move decides at once, for good or ill, that `why` does not say."""
    after = me.after(move)
    crowned = [seat for seat in after.winners if seat not in (me.seat, *me.view["safe"])]
    if move["move"] == "play" and me.seat in after.winners:
        yield "You would then win."
    if crowned:
        yield f"{names(crowned)} would then win{' too' if me.seat in after.winners else ''}."
    if after.phase == "over" and not after.winners:
        yield "The game would then end with no winner."
    elif me.cannot_win or FATAL in why:
        return
    elif me.cannot_win_after(move):
        yield "That would end your chance of winning."
    elif move["move"] == "play" and me.next_trick_is_fatal and me.may_take(move["card"]):
        yield f"{FATAL.capitalize()}."


def _card(me: Prospects, card: str, cards: Sequence[str]) -> str:
    trick = me.view["trick"]
    if len(cards) == 1:
        return "It is the only card that you may play."
    if not trick:
        return _lead(me, card)
    if card[1] != trick[0]["card"][1]:
        return _discard(me, card)
    return _head(me, card, cards) if heads_trick(me.view, card) else _duck(me, card, cards)


def _need(me: Prospects) -> str:
    return f"you cannot win without {'another' if me.tricks else 'a'} trick"


def _of_those_out(me: Prospects, card: str, number: int) -> str:
    out, suit = len(me.unseen(card[1])), SUIT_NAMES[card[1]]
    if number < out:
        return f"{number} of the {out} {suit}s in other hands"
    return f"every {suit} in another hand" if out > 1 else f"the only {suit} in another hand"


def _why_this_one(me: Prospects, card: str, cards: Sequence[str]) -> str:
    """When no card changes who takes the trick. Two with no unseen card between them are as good as one."""
    beaters, own = [me.beaters(other) for other in cards], me.beaters(card)
    if min(beaters) == max(beaters):
        apart = ", Ferdinand apart" if FERDINAND in cards else ""
        return f"and one card is as good as another{apart}"
    if own == max(beaters):
        return "and this keeps a higher card for later"
    if own > min(beaters):
        return "and this keeps both a higher card and a lower one"
    if me.gains_by_tricks:
        return "and this keeps a lower card for later"
    if me.may_take(card):
        return "so you may as well be rid of a high card"
    return "so it is a safe moment to be rid of a high card"


def _why_take(me: Prospects, trick: Sequence[str]) -> str:
    suit, (best, worst) = SUIT_NAMES[SUIT[me.seat]], me.taking(trick)
    own = sum(card[1] == SUIT[me.seat] for card in trick)
    if me.needs_trick:
        return f"and {_need(me)}"
    if me.next_trick_is_fatal:
        return f"though {FATAL}"
    if worst < me.shortfall:
        return "and taking the trick would bring you nearer your goal"
    if best and any(wanted(me.seat, card) for card in me.askable_after(trick)):
        return "and taking the trick would earn you a chance to trade"
    if best > me.shortfall:
        return "though taking the trick would leave you further from your goal"
    if me.seat in GATHERERS and own:
        return f"and the trick would bring you {'' if len(trick) == 4 else 'at least '}{counted(own, suit)}"
    if me.seat not in GATHERERS and len(trick) == 4 and not own:
        return f"and there is no {suit} in the trick"
    return "and taking the trick would give you the next lead"


def _why_duck(me: Prospects, over: Sequence[str]) -> str:
    """`over` are the cards that would have headed the trick."""
    suit, trick = SUIT_NAMES[SUIT[me.seat]], [play["card"] for play in me.view["trick"]]
    own = sum(card[1] == SUIT[me.seat] for card in trick)
    if me.next_trick_is_fatal:
        return f"and {FATAL}"
    if not me.tricks and not me.shortfall:
        return "and with no won cards at all you are on target"
    if me.seat not in GATHERERS and own:
        return f"and this trick holds {counted(own, suit)}"
    if me.needs_trick:
        return f"and keeps a higher card, since {_need(me)}"
    if me.taking([*trick, over[0]])[0] > me.shortfall:
        return "and taking the trick would leave you further from your goal"
    if me.seat not in GATHERERS and len(trick) < 3 and (out := len(me.unseen(SUIT[me.seat]))):
        return f"with {counted(out, suit)} still in other hands"
    return "and you are on target already" if not me.shortfall else "and keeps a higher card for later"


def _lead(me: Prospects, card: str) -> str:
    suit, higher, lower = SUIT_NAMES[card[1]], me.beaters(card), me.beaten(card)
    if not higher:
        return f"No {suit} in another hand can beat it, {_why_take(me, [card])}."
    if not lower:
        return f"Every {suit} in another hand is higher, so someone else must take the trick."
    if higher < lower:
        odds = f"Only {_of_those_out(me, card, higher)} can beat it"
        if me.needs_trick:
            return f"{odds}, and {_need(me)}."
        return f"{odds}, so it takes the trick or draws out a higher card."
    if _is_last_of_suit(me, card):
        return f"It is your last {suit}, so if {suit}s are led again you may play any card."
    keeps = any(held[1] == card[1] and me.beaters(held) < higher for held in me.view["hand"])
    later = ", and keeps a higher card for later" if keeps else ""
    return f"It can be beaten by {_of_those_out(me, card, higher)}{later}."


def _is_last_of_suit(me: Prospects, card: str) -> bool:
    return sum(held[1] == card[1] for held in me.view["hand"]) == 1


def _discard(me: Prospects, card: str) -> str:
    taker, suit = me.view["leading"], SUIT_NAMES[card[1]]
    higher, lower = me.beaters(card), me.beaten(card)
    assert taker
    if not wanted(taker, card) and not (taker in GATHERERS and me.options.suit_target):
        why = f"and a {suit} counts against {NAME[taker]}, who heads the trick"
    elif lower > higher and not me.gains_by_tricks:
        why = f"and this sheds a card that beats {_of_those_out(me, card, lower)}"
    elif me.needs_trick and any(not me.beaters(held) for held in me.view["hand"] if held != card):
        why = f"and this keeps a card that is the best of its suit, since {_need(me)}"
    elif not higher + lower:
        why = f"and nobody else holds a {suit}"
    elif _is_last_of_suit(me, card):
        why = f"and without this {suit} you need not follow {suit}s either"
    elif higher:
        why = f"and this card can be beaten by {_of_those_out(me, card, higher)}"
    else:
        why = f"and {NOTHING_BETTER} to throw"
    return f"You cannot follow suit, {why}."


def _head(me: Prospects, card: str, cards: Sequence[str]) -> str:
    trick = [card, *(play["card"] for play in me.view["trick"])]
    forced = all(heads_trick(me.view, other) for other in cards)
    if forced and len(trick) == 4:
        return f"Any card that you may play takes this trick, {_why_this_one(me, card, cards)}."
    if len(trick) == 4 or not me.beaters(card):
        return f"It takes the trick, {_why_take(me, trick)}."
    if forced and me.beaters(card) == max(map(me.beaters, cards)):
        return "Any card that you may play heads the trick, and none is likelier to be beaten than this."
    higher = counted(me.beaters(card), f"higher {SUIT_NAMES[card[1]]}")
    return f"It heads the trick, with {higher} still in other hands, {_why_take(me, trick)}."


def _duck(me: Prospects, card: str, cards: Sequence[str]) -> str:
    if over := [other for other in cards if heads_trick(me.view, other)]:
        return f"It stays under {NAME[me.view['leading'] or me.seat]}’s card, {_why_duck(me, over)}."
    return f"You cannot take this trick, {_why_this_one(me, card, cards)}."


def _wins(me: Prospects, move: Json) -> str | None:
    winners = me.after(move).winners
    if me.seat not in winners:
        return None
    return "you share the win" if len(winners) > 1 else "you win"


def _trade(me: Prospects, move: Json) -> str:
    give, take, target, name = move["give"], move["take"], move["target"], NAME[move["target"]]
    after, theirs = me.shortfall_of(me.seat, give, take), player(me.view, target)["distance"]
    blocks = me.shortfall_of(target, take, give) > me.shortfall_of(target)
    if wins := _wins(me, move):
        return f"If it goes through, {wins}."
    if after < me.shortfall:
        gain = f"leaves you {counted(after, 'trade')} from your goal" if after else "puts you on target"
        if me.cannot_win or me.needs_trick:
            gain = "brings you a card nearer your goal"
        also = f", though {_need(me)}" if me.needs_trick else f", and sets {name} back" if blocks else ""
        return f"If it goes through, it {gain}{also}."
    if blocks and theirs is not None and theirs <= THREATENING:
        standing = f"{counted(theirs, 'trade')} off target" if theirs else "on target"
        return f"{name} is {standing}, and this would set {name} back."
    if me.seat == "miranda" and take == FERDINAND and not me.view["ferdinand"]:
        return "Once Ferdinand has reached you, nobody else may ask for a heart."
    if wanted(me.seat, take) and not wanted(me.seat, give):
        return f"It swaps a {SUIT_NAMES[give[1]]} for a {SUIT_NAMES[take[1]]}, which suits your goal better."
    return f"It brings you no nearer your goal, but {NOTHING_BETTER}."


def _pass(me: Prospects, legal: Sequence[Json], move: Json) -> str:
    if wins := _wins(me, move):
        return f"By passing, {wins}."
    if not me.shortfall:
        return "You are on target already."
    asks = (ask for ask in each_move(legal) if ask["move"] == "trade")
    if any(me.shortfall_of(me.seat, ask["give"], ask["take"]) < me.shortfall for ask in asks):
        return f"A trade could bring you nearer your goal, but {NOTHING_BETTER} than to pass."
    none = "No trade on offer would bring you nearer your goal"
    return f"{none}, and {_need(me)}." if me.needs_trick else f"{none}."
