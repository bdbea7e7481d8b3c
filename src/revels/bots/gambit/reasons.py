"""Why a move is good, in a sentence addressed to its player, from that player's view alone."""

from collections.abc import Sequence

from revels.bots.gambit.greedy import heads_trick, needs_tricks, player, rank, wanted
from revels.games.contract import Json
from revels.games.gambit.cards import DECK, FERDINAND, SUIT_NAMES, counted
from revels.games.gambit.cast import GATHERERS, NAME, SUIT, Seat
from revels.games.gambit.goals import distance
from revels.games.gambit.options import Options
from revels.games.gambit.shapes import GambitView

BEST_TRIED = "did best in the games that the coach imagined"
THREATENING = 3
"""Trades from a goal. Setting back someone who is further off is no reason for anything."""


def reason(view: GambitView, legal: Sequence[Json], move: Json) -> str:
    seat = move["seat"]
    if move["move"] == "pass":
        return _pass(view, seat, legal)
    if move["move"] == "trade":
        return _trade(view, seat, move)
    card, cards = move["card"], legal[0]["card"]
    if len(cards) == 1:
        return "It is the only card that you may play."
    if not view["trick"]:
        return _lead(view, seat, card)
    if card[1] != view["trick"][0]["card"][1]:
        return _discard(view, card)
    return _head(view, seat, card, cards) if heads_trick(view, card) else _duck(view, seat, card, cards)


def _unseen(view: GambitView, card: str) -> tuple[int, int]:
    """How many cards of this suit in other hands are higher, and how many lower."""
    seen = {*view["hand"], *(play["card"] for play in view["trick"])}
    seen.update(won for each in view["players"] for won in each["won"])
    others = [rank(other) for other in DECK if other[1] == card[1] and other not in seen]
    return sum(other > rank(card) for other in others), sum(other < rank(card) for other in others)


def _is_last_of_suit(view: GambitView, card: str) -> bool:
    return sum(held[1] == card[1] for held in view["hand"]) == 1


def _why_this_one(view: GambitView, card: str, cards: Sequence[str]) -> str:
    """When no card changes who takes the trick. Two with no unseen card between them are as good as one."""
    beaters = [_unseen(view, other)[0] for other in cards]
    own = _unseen(view, card)[0]
    if min(beaters) == max(beaters):
        return "and one card is as good as another"
    if own == min(beaters):
        return "so it is a safe moment to be rid of a high card"
    if own == max(beaters):
        return "so keep your higher cards for later"
    return "so part with a middling card and keep both a high and a low one"


def _why_take(view: GambitView, seat: Seat, trick: Sequence[str]) -> str:
    me, suit = player(view, seat), SUIT_NAMES[SUIT[seat]]
    own = sum(card[1] == SUIT[seat] for card in trick)
    if needs_tricks(view, seat):
        return f"you cannot win without {'another' if me['won'] else 'a'} trick"
    if seat in GATHERERS and own:
        return f"that would bring you {counted(own, suit)}"
    if seat not in GATHERERS and me["distance"] and not own:
        return f"a trick earns a trade, with which to be rid of a {suit}"
    if seat not in GATHERERS and not own and len(trick) == 4:
        return f"with no {suit} in it, this is a safe trick to spend a high card on"
    if view["tricks"] < 11:
        return "that would give you the lead" if view["trick"] else "you would keep the lead"
    return "that would keep these cards from the others"


def _why_duck(view: GambitView, seat: Seat) -> str:
    me, suit = player(view, seat), SUIT_NAMES[SUIT[seat]]
    strays = sum(not wanted(seat, play["card"]) for play in view["trick"])
    if not me["won"] and me["distance"] == 0:
        return "with no won cards at all you meet your goal"
    if seat not in GATHERERS and strays:
        return f"this trick holds {counted(strays, suit)}"
    if seat not in GATHERERS:
        last = len(view["trick"]) == 3
        return "someone else must then lead" if last else f"a {suit} could fall on this trick"
    if view["options"]["suit_target"]:
        return "the games in which you waited for another trick went better"
    if len(me["won"]) == 12:
        return "a fourth trick would put your goal out of reach"
    if me["won"]:
        return "another trick could bring more cards to trade away"
    return f"you want just one trick, with as many {suit}s as can be"


def _lead(view: GambitView, seat: Seat, card: str) -> str:
    suit, (higher, lower) = SUIT_NAMES[card[1]], _unseen(view, card)
    if not higher:
        return f"No {suit} in another hand can beat it, and {_why_take(view, seat, [card])}."
    if _is_last_of_suit(view, card):
        return f"It is your last {suit}, so when {suit}s are next led you can throw what you like."
    if not lower:
        return f"Every {suit} in another hand is higher, so someone else should take the trick."
    if higher < lower:
        beaters = f"{counted(higher, suit)} in other hands can beat it"
        return f"Only {beaters}, so it either takes the trick or draws out a high card."
    return (
        f"Of the {higher + lower} {suit}s in other hands, {higher} can beat it, so it may well lose the lead."
    )


def _discard(view: GambitView, card: str) -> str:
    taker, suit, (higher, lower) = view["leading"], SUIT_NAMES[card[1]], _unseen(view, card)
    assert taker
    if not wanted(taker, card) and not (taker in GATHERERS and view["options"]["suit_target"]):
        return f"You cannot follow suit, and a {suit} is no use to {NAME[taker]}, who is taking the trick."
    if lower > higher:
        return "You cannot follow suit, so be rid of a high card that could take a trick you do not want."
    if _is_last_of_suit(view, card):
        return f"You cannot follow suit, and without this {suit} you need not follow {suit}s either."
    return "You cannot follow suit, and this is the card that you will miss least."


def _head(view: GambitView, seat: Seat, card: str, cards: Sequence[str]) -> str:
    sure = len(view["trick"]) == 3 or not _unseen(view, card)[0]
    forced = all(heads_trick(view, other) for other in cards)
    if forced and len(view["trick"]) == 3:
        return f"You take this trick whatever you play, {_why_this_one(view, card, cards)}."
    if forced and not sure and card == min(cards, key=rank):
        return "Whatever you play heads the trick, and your lowest card is the likeliest to be beaten."
    why = _why_take(view, seat, [card, *(play["card"] for play in view["trick"])])
    if sure:
        return f"It takes the trick, and {why}."
    if _unseen(view, card)[0] > _unseen(view, card)[1]:
        return "It heads the trick for now, but most of the cards still out would beat it."
    return f"It may well take the trick, and {why}."


def _duck(view: GambitView, seat: Seat, card: str, cards: Sequence[str]) -> str:
    under = [other for other in cards if not heads_trick(view, other)]
    if len(under) < len(cards):
        taker = NAME[view["leading"] or seat]
        return f"It stays under {taker}’s card, and {_why_duck(view, seat)}."
    return f"You cannot take this trick, {_why_this_one(view, card, cards)}."


def _distances(view: GambitView, seat: Seat, loses: str, gains: str) -> tuple[int | None, int | None]:
    each = player(view, seat)
    pile = [gains if card == loses else card for card in each["won"]]
    return each["distance"], distance(seat, pile, Options(**view["options"]))


def _trade(view: GambitView, seat: Seat, move: Json) -> str:
    give, take, name = move["give"], move["take"], NAME[move["target"]]
    before, after = _distances(view, seat, give, take)
    theirs, theirs_after = _distances(view, move["target"], take, give)
    blocks = theirs is not None and theirs_after is not None and theirs_after > theirs
    if before is not None and after is not None and after < before:
        gain = f"leaves you {counted(after, 'trade')} from your goal" if after else "meets your goal"
        return f"If it goes through it {gain}{f', and sets {name} back' if blocks else ''}."
    if theirs is not None and blocks and theirs <= THREATENING:
        standing = f"{counted(theirs, 'trade')} from winning" if theirs else "on target"
        return f"{name} is {standing}, and this would set {name} back."
    if seat == "miranda" and take == FERDINAND and not view["ferdinand"]:
        return "Once you have had Ferdinand, nobody else may ask for a heart."
    if wanted(seat, take) and not wanted(seat, give):
        return f"It swaps a card that you do not want for a {SUIT_NAMES[take[1]]}."
    return f"It brings you no nearer your goal, but changing what {name} has to trade with {BEST_TRIED}."


def _pass(view: GambitView, seat: Seat, legal: Sequence[Json]) -> str:
    trades = player(view, seat)["distance"]
    if trades == 0:
        return "You are on target, so there is nothing that you need."
    if trades is None:
        return "No trade can bring your goal within reach."
    asks = [ask for ask in legal if ask["move"] == "trade"]
    if any(wanted(seat, take) for ask in asks for take in ask["take"]):
        return f"A trade would bring you nearer, but leaving the piles as they are {BEST_TRIED}."
    return "Nobody whom you may ask has a card that would bring you nearer your goal."
