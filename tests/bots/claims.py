"""Checks each clause of a coach's reason against the whole position, hidden hands included.

Goals, tricks and requests are worked out here afresh from docs/rules/gambit.md. Only a claim that a move
wins is put to the game itself. A clause that is not in `CLAIMS` fails.
"""

import re
from functools import cache
from itertools import product

from revels.games.gambit import GAME

SEATS = ["prospero", "miranda", "ariel", "caliban"]
SUIT = dict(zip(SEATS, "SHDC", strict=True))
GATHERS = {"miranda", "caliban"}
LETTER = {"spade": "S", "heart": "H", "diamond": "D", "club": "C"}


def rank(card):
    return "23456789TJQKA".index(card[0])


@cache
def meets(seat, tricks, own, options):
    """G11 and the house rules, for a pile with `own` cards of the seat's suit."""
    if tricks < options.least_tricks or not (tricks or (options.empty_pile_wins and seat not in GATHERS)):
        return False
    if seat not in GATHERS:
        return own == 0
    return own == 4 * tricks or own >= (options.suit_target or 99)


@cache
def possible(seat, tricks, options):
    """Whether the deck has the cards for a winning pile of that size."""
    return any(
        meets(seat, tricks, own, options) for own in range(max(0, 4 * tricks - 36), min(12, 4 * tricks) + 1)
    )


@cache
def cards_off(seat, tricks, own, options):
    """The fewest cards to swap or add, each missing trick being four, if the deck had any card wanted."""
    return min(
        4 * more + max(0, own - goal, goal - own - 4 * more)
        for more in range(4)
        for goal in range(4 * (tricks + more) + 1)
        if meets(seat, tricks + more, goal, options)
        and (not more or tricks + more <= max(options.least_tricks, 1))
    )


class Facts:
    def __init__(self, state, move):
        self.state, self.move, self.options = state, move, state.options
        self.seat, self.card = state.turn, move.get("card")
        self.hand, self.pile = state.hands[self.seat], state.won[self.seat]
        self.tricks, self.left = len(self.pile) // 4, 12 - len(state.tricks)
        self.trick = [card for _, card in state.trick]
        self.led = [*self.trick, self.card or "  "][0][1]
        self.others = [card for seat in SEATS if seat != self.seat for card in state.hands[seat]]
        self.kept = [card for card in self.hand if card != self.card]
        self.off = self.off_with(self.pile)

    def off_with(self, pile, seat=None):
        seat = seat or self.seat
        return cards_off(seat, len(pile) // 4, self.count(pile, SUIT[seat]), self.options)

    def count(self, cards, suit):
        return sum(card[1] == LETTER.get(suit, suit) for card in cards)

    def winnable(self, least, most):
        return any(possible(self.seat, self.tricks + more, self.options) for more in range(least, most + 1))

    @property
    def hopeless(self):
        return self.lost(self.state)

    @property
    def needs_trick(self):
        return not self.winnable(0, 0) and self.winnable(1, self.left)

    @property
    def choices(self):
        if self.trick:
            return [card for card in self.hand if card[1] == self.led] or self.hand
        if not self.state.tricks:
            return ["KC"]
        return [card for card in self.hand if card[1] != "H" or self.state.hearts_broken] or self.hand

    def best(self, cards):
        return max(cards, key=lambda card: (card[1] == self.led, rank(card)))

    def heads(self, card):
        return self.best([*self.trick, card]) == card

    @property
    def header(self):
        return next(seat for seat, card in self.state.trick if card == self.best(self.trick)).title()

    def endings(self, card):
        """Every trick that the real hands could make of this one."""
        at = SEATS.index(self.seat)
        hands = [self.state.hands[SEATS[(at + n) % 4]] for n in range(1, 4 - len(self.trick))]
        # Each later player's highest and lowest of each suit are enough to reach every kind of ending.
        legal = [[each for each in hand if each[1] == self.led] or hand for hand in hands]
        ends = [
            {
                pick((c for c in cards if c[1] == suit), key=rank)
                for suit in {c[1] for c in cards}
                for pick in (min, max)
            }
            for cards in legal
        ]
        return [[*self.trick, card, *rest] for rest in product(*ends)]

    def takes(self, card):
        return {self.best(trick) == card for trick in self.endings(card)}

    @property
    def taken(self):
        """The tricks that the seat might take: with its card, or else with any that heads the trick."""
        cards = [self.card] if self.heads(self.card) else filter(self.heads, self.choices)
        return [trick for card in cards for trick in self.endings(card)]

    def changes(self):
        return [self.off_with([*self.pile, *trick]) - self.off for trick in self.taken]

    def beaters(self, card):
        return sum(other[1] == card[1] and rank(other) > rank(card) for other in self.others)

    def out(self, number, suit):
        return LETTER[suit] == self.card[1] and self.count(self.others, suit) == int(number)

    def keeps(self, sign):
        return any(
            card[1] == self.card[1] and sign * (rank(card) - rank(self.card)) > 0 for card in self.kept
        )

    def askable(self):
        """G6 to G8, and G12: the banned player is always on the right."""
        targets = [SEATS[(SEATS.index(self.seat) + n) % 4] for n in (1, 2)]
        barred = "H" if self.state.ferdinand and self.seat != "miranda" else ""
        piles = [self.state.won[seat] for seat in targets if seat not in self.state.winners]
        return [card for pile in piles for card in pile if card[1] != barred]

    def swapped(self, give, take, seat=None):
        return self.off_with([take if c == give else c for c in self.state.won[seat or self.seat]], seat)

    @property
    def after(self):
        return self.swapped(self.move["give"], self.move["take"])

    @property
    def helpful_trade(self):
        return any(self.swapped(give, take) < self.off for give in self.pile for take in self.askable())

    def is_target(self, name):
        return name.lower() == self.move["target"]

    @property
    def theirs(self):
        return self.off_with(self.state.won[self.move["target"]], self.move["target"])

    def sets_back(self, name):
        return (
            self.is_target(name)
            and self.swapped(self.move["take"], self.move["give"], name.lower()) > self.theirs
        )

    def likes(self, seat, suit):
        return (LETTER[suit] == SUIT[seat]) == (seat in GATHERS)

    def counts_against(self, suit, name):
        seat, own = name.lower(), LETTER[suit] == SUIT[name.lower()]
        harms = own if seat not in GATHERS else not own and not self.options.suit_target
        return harms and name == self.header and LETTER[suit] == self.card[1]

    @property
    def next(self):
        """With no lines to say, every trade goes through."""
        state = self.state._replace(options=self.options.model_copy(update={"recitation": "off"}))
        return GAME.apply(state, GAME.read_move(self.move))

    @property
    def winners(self):
        return self.next.winners

    @property
    def crowned(self):
        return {seat.title() for seat in self.winners if seat not in (self.seat, *self.state.winners)}

    def lost(self, state):
        """Whether the seat cannot be a winner of the game that has reached that state."""
        pile, left = state.won[self.seat], 12 - len(state.tricks)
        if self.seat in state.winners or state.phase == "over":
            return self.seat not in state.winners
        too_late = state.winners and self.off_with(pile) > 1 + len(state.last_turns)
        reach = (possible(self.seat, len(pile) // 4 + more, self.options) for more in range(left + 1))
        return bool(too_late) or not any(reach)

    @property
    def ends_chance(self):
        if self.lost(self.next) or not self.card:
            return self.lost(self.next)
        return not any(self.winnable(took, took + self.left - 1) for took in self.takes(self.card))

    def all_out(self, only, suit):
        out = self.count(self.others, suit)
        return LETTER[suit] == self.card[1] and out and (out == 1) == (only == "the only")


_CLAIMS = {
    "you can no longer win, so only your score is at stake": lambda f: f.hopeless,
    "it is the only card that you may play": lambda f: list(f.choices) == [f.card],
    "you cannot win without (a|another) trick": lambda f, a: f.needs_trick and (a == "a") == (not f.pile),
    "one more trick would put your goal out of reach": lambda f: (
        f.winnable(0, 0) and not f.winnable(1, 12 - f.tricks)
    ),
    "with no won cards at all you are on target": lambda f: not f.pile and not f.off,
    "you are on target already": lambda f: not f.off,
    # What the move decides
    "you would then win": lambda f: f.seat in f.winners,
    r"((?:\w+, )?(?:\w+ and )?\w+)(?<!you) would then win( too)?": lambda f, names, too: (
        set(re.split(", | and ", names)) == f.crowned and bool(too) == (f.seat in f.winners)
    ),
    "the game would then end with no winner": lambda f: f.next.phase == "over" and not f.winners,
    "that would end your chance of winning": lambda f: f.ends_chance and not f.hopeless,
    # Leading
    "no SUIT in another hand can beat it": lambda f, s: LETTER[s] == f.card[1] and f.takes(f.card) == {True},
    "every SUIT in another hand is higher, so someone else must take the trick": lambda f, s: (
        f.out(f.beaters(f.card), s) and f.takes(f.card) == {False}
    ),
    "only # of the # SUITs? in other hands can beat it": lambda f, n, of, s: (
        f.out(of, s) and int(n) == f.beaters(f.card) < int(of) / 2
    ),
    "it takes the trick or draws out a higher card": lambda f: not f.trick,
    "(?:it|this card) can be beaten by # of the # SUITs? in other hands": lambda f, n, of, s: (
        f.out(of, s) and int(n) == f.beaters(f.card) < int(of)
    ),
    "this card can be beaten by (every|the only) SUIT in another hand": lambda f, only, s: (
        f.all_out(only, s) and f.beaters(f.card) == f.count(f.others, s)
    ),
    "it is your last SUIT, so if SUITs are led again you may play any card": lambda f, s, t: (
        LETTER[s] == LETTER[t] == f.card[1] and not f.count(f.kept, s) and f.count(f.others, s)
    ),
    # Following
    "you cannot take this trick": lambda f: not any(map(f.heads, f.choices)),
    "any card that you may play takes this trick": lambda f: all(f.takes(c) == {True} for c in f.choices),
    "any card that you may play heads the trick": lambda f: all(map(f.heads, f.choices)),
    "none is likelier to be beaten than this": lambda f: f.beaters(f.card) == max(map(f.beaters, f.choices)),
    "it takes the trick": lambda f: f.takes(f.card) == {True},
    "it heads the trick, with # higher SUITs? still in other hands": lambda f, n, s: (
        f.heads(f.card) and LETTER[s] == f.card[1] and f.beaters(f.card) == int(n) and len(f.trick) < 3
    ),
    "it stays under NAME’s card": lambda f, name: name == f.header and not f.heads(f.card),
    "one card is as good as another(, Ferdinand apart)?": lambda f, apart: (
        len(set(map(f.beaters, f.choices))) == 1 and bool(apart) == ("JH" in f.choices)
    ),
    "(?:this )?keeps a higher card(?: for later)?": lambda f: f.keeps(+1),
    "this keeps a lower card for later": lambda f: f.keeps(-1),
    "this keeps both a higher card and a lower one": lambda f: f.keeps(+1) and f.keeps(-1),
    "it is a safe moment to be rid of a high card": lambda f: (
        not f.needs_trick
        and not any(map(f.heads, f.choices))
        and f.beaters(f.card) == min(map(f.beaters, f.choices))
    ),
    "you may as well be rid of a high card": lambda f: (
        all(f.takes(card) == {True} for card in f.choices)
        and f.beaters(f.card) == min(map(f.beaters, f.choices))
    ),
    # What the trick is worth
    "taking the trick would bring you nearer your goal": lambda f: max(f.changes()) < 0,
    "taking the trick would leave you further from your goal": lambda f: min(f.changes()) > 0,
    "taking the trick would earn you a chance to trade": lambda f: f.askable(),
    "taking the trick would give you the next lead": lambda f: f.left > 1,
    "the trick would bring you (at least )?# SUITs?": lambda f, least, n, s: (
        f.likes(f.seat, s)
        and all(f.count(t, s) >= int(n) if least else f.count(t, s) == int(n) for t in f.taken)
    ),
    "there is no SUIT in the trick": lambda f, s: (
        not f.likes(f.seat, s) and not any(f.count(t, s) for t in f.taken)
    ),
    "this trick holds # SUITs?": lambda f, n, s: not f.likes(f.seat, s) and f.count(f.trick, s) == int(n),
    "with # SUITs? still in other hands": lambda f, n, s: (
        not f.likes(f.seat, s) and f.count(f.others, s) == int(n) and len(f.trick) < 3
    ),
    # Throwing away
    "you cannot follow suit": lambda f: f.trick and not f.count(f.hand, f.led),
    "a SUIT counts against NAME, who heads the trick": Facts.counts_against,
    "this sheds a card that beats # of the # SUITs? in other hands": lambda f, n, of, s: (
        not f.needs_trick and f.out(of, s) and int(n) == int(of) - f.beaters(f.card) < int(of)
    ),
    "this sheds a card that beats (every|the only) SUIT in another hand": lambda f, only, s: (
        not f.needs_trick and f.all_out(only, s) and not f.beaters(f.card)
    ),
    "this keeps a card that is the best of its suit": lambda f: 0 in map(f.beaters, f.kept),
    "nobody else holds a SUIT": lambda f, s: f.out(0, s),
    "without this SUIT you need not follow SUITs either": lambda f, s, t: (
        LETTER[s] == LETTER[t] == f.card[1] and not f.count(f.kept, s)
    ),
    # Trading
    "if it goes through": lambda f: f.move["move"] == "trade",
    "by passing": lambda f: f.move["move"] == "pass",
    "you win": lambda f: f.winners == (f.seat,),
    "you share the win": lambda f: f.seat in f.winners and len(f.winners) > 1,
    "it puts you on target": lambda f: f.off and not f.after,
    "it leaves you # trades? from your goal": lambda f, n: f.winnable(0, 0) and f.off > f.after == int(n),
    "it brings you a card nearer your goal": lambda f: f.after == f.off - 1,
    "it brings you no nearer your goal": lambda f: f.after >= f.off,
    "(?:sets|this would set) NAME back": Facts.sets_back,
    "NAME is on target": lambda f, name: f.is_target(name) and not f.theirs,
    "NAME is # trades? off target": lambda f, name, n: (
        f.is_target(name)
        and f.theirs == int(n)
        and possible(name.lower(), len(f.state.won[name.lower()]) // 4, f.options)
    ),
    "once Ferdinand has reached you, nobody else may ask for a heart": lambda f: (
        (f.seat, f.move["take"], f.state.ferdinand) == ("miranda", "JH", False)
    ),
    "it swaps a SUIT for a SUIT, which suits your goal better": lambda f, give, take: (
        (LETTER[give], LETTER[take]) == (f.move["give"][1], f.move["take"][1])
        and f.likes(f.seat, take) > f.likes(f.seat, give)
    ),
    "a trade could bring you nearer your goal": lambda f: f.helpful_trade,
    "no trade on offer would bring you nearer your goal": lambda f: not f.helpful_trade,
    # The one clause that is about the coach. It holds of any move that the coach chose.
    "the coach found nothing better(?: to throw| than to pass)?": lambda f: True,
}
_BLANKS = {"SUIT": f"({'|'.join(LETTER)})", "NAME": f"({'|'.join(SEATS).title()})", "#": r"(\d+)"}
CLAIMS = {
    words: re.compile(
        re.sub("SUIT|NAME|#", lambda blank: _BLANKS[blank[0]], words)
        + r"(?:, (?:(?:and|but|so|since|though) )?|\. |\.$)",
        re.IGNORECASE,
    )
    for words in sorted(_CLAIMS, key=len, reverse=True)
}


def check(state, move, reason):
    """Asserts that every clause is true, and nothing vital left out. Gives the claims that were made."""
    facts, rest, made = Facts(state, move), reason, set()
    while rest:
        words, found = next(((w, m) for w, claim in CLAIMS.items() if (m := claim.match(rest))), (None, None))
        assert found, f"Nothing checks “{rest}”"
        assert _CLAIMS[words](facts, *found.groups()), f"“{found[0]}” is false in “{reason}”, for {move}"
        rest = rest[found.end() :]
        made.add(words)
    assert ("only your score" in reason) == facts.hopeless, reason
    wins = made & {"you win", "you share the win", "you would then win"}
    assert bool(wins) == (facts.seat in facts.winners), reason
    assert all(re.search(rf"{name}[^.]* would then win", reason) for name in facts.crowned), reason
    if facts.next.phase == "over" and not facts.winners:
        assert "no winner" in reason, reason
    elif facts.lost(facts.next):
        assert re.search("no longer win|goal out of reach|end your chance", reason), reason
    assert not re.search(r"\b0 |\b1 (higher )?[a-z]+s\b", reason), reason
    return made
