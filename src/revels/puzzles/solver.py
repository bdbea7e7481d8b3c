"""Decides exactly whether a seat can be on target at the first look (G11), against the other three together.

It knows the printed rules with no lines. It is plain Python, so that puzzles work while the bots' search is
being compiled and where it cannot be. It is quick because a won card matters to one seat's goal only by its
kind, so that all four piles are one integer of counts.
"""

from collections.abc import Iterable
from typing import NamedTuple

from revels.games.gambit.cards import DECK, FERDINAND, ORDER
from revels.games.gambit.cast import GATHERERS, SEATS, SUIT, Seat
from revels.games.gambit.goals import SUIT_SIZE
from revels.games.gambit.state import State

_OTHER, _OWN, _HEART, _FERDINAND = _KINDS = range(4)
_COUNT = 63
_ONE = [[1 << 6 * (4 * seat + kind) for kind in _KINDS] for seat in range(4)]
"""One card in the piles' integer, by seat and kind."""
_GUARDED = 1 << 96
"""Set in the piles' integer once Ferdinand has reached Miranda (G8)."""
_MIRANDA = SEATS.index("miranda")

Hands = tuple[tuple[str, ...], ...]


class _Taken(NamedTuple):
    """The end of a trick."""

    taker: int
    gain: int
    """Its four cards, to add to the piles."""
    hands: Hands
    broken: bool


class _Choice(NamedTuple):
    """A turn within a trick. It does not depend on the piles, so one tree serves whatever was traded."""

    own: bool
    options: "tuple[_Choice | _Taken, ...]"


class Solver:
    """For one seat. It remembers each position that it has decided."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self._hero, self._gathers = SEATS.index(seat), seat in GATHERERS
        self._kind = {
            card: _HEART if card[1] == "H" else _OWN if card[1] == SUIT[seat] else _OTHER for card in DECK
        } | {FERDINAND: _FERDINAND}
        suited = {self._kind[card] for card in DECK if card[1] == SUIT[seat]}
        self._unwanted = [kind for kind in _KINDS if (kind in suited) != self._gathers]
        self._tricks: dict[tuple[Hands, int, bool], _Choice | _Taken] = {}
        self._trades: dict[tuple[int, int], list[tuple[int, int]]] = {}
        self._decided: dict[tuple[Hands, int, bool, int], bool] = {}

    @property
    def positions(self) -> int:
        """How many it has had to decide so far."""
        return len(self._decided)

    def wins(self, state: State) -> bool:
        """For any state from the second trick up to the first look, and the one just after it."""
        if has_ended(state):
            return self.seat in state.winners
        hands, turn = tuple(state.hands[seat] for seat in SEATS), SEATS.index(state.turn)
        piles = sum(self._gain(n, state.won[seat]) for n, seat in enumerate(SEATS))
        piles |= _GUARDED * state.ferdinand
        if state.phase == "trade":
            return self._wins(_Taken(turn, 0, hands, state.hearts_broken), piles)
        trick = tuple(card for _, card in state.trick)
        return self._wins(self._tree(hands, turn, trick, state.hearts_broken), piles)

    def _wins(self, node: _Choice | _Taken, piles: int) -> bool:
        if isinstance(node, _Choice):
            own = node.own
            for option in node.options:
                if self._wins(option, piles) is own:
                    return own
            return not own
        taker, gain, hands, broken = node
        own, left = taker == self._hero, len(hands[0])
        for off, after in self._after_trade(_guard(piles + gain), taker):
            # A trade mends one card at most, and only the seat's own do, since the others can pass.
            if (off <= left and self._wins_from_lead(hands, taker, broken, after)) is own:
                return own
        return not own

    def _wins_from_lead(self, hands: Hands, leader: int, broken: bool, piles: int) -> bool:
        if not hands[0]:
            return not self._gathers or self._size(piles) > 0
        key = hands, leader, broken, piles
        if (won := self._decided.get(key)) is None:
            if (trick := self._tricks.get(key[:3])) is None:
                trick = self._tricks[key[:3]] = self._tree(hands, leader, (), broken)
            won = self._decided[key] = self._wins(trick, piles)
        return won

    def _tree(self, hands: Hands, turn: int, trick: tuple[str, ...], broken: bool) -> _Choice | _Taken:
        """Every way to finish this trick (G3 to G5)."""
        if len(trick) == 4:
            best = max((card for card in trick if card[1] == trick[0][1]), key=ORDER.__getitem__)
            taker = (turn + trick.index(best)) % 4
            broken = broken or any(card[1] == "H" for card in trick[1:])
            return _Taken(taker, self._gain(taker, trick), hands, broken)
        hand, options = hands[turn], []
        legal = [card for card in hand if (card[1] == trick[0][1] if trick else broken or card[1] != "H")]
        for card in legal or hand:
            rest = (*hands[:turn], tuple(held for held in hand if held != card), *hands[turn + 1 :])
            options.append(self._tree(rest, (turn + 1) % 4, (*trick, card), broken))
        return options[0] if len(options) == 1 else _Choice(turn == self._hero, tuple(options))

    def _after_trade(self, piles: int, by: int) -> list[tuple[int, int]]:
        """What a trade or a pass can make of the piles (G6 to G8), with the seat's unwanted cards in each.

        The best for the one who asks comes first.
        """
        if (found := self._trades.get((piles, by))) is None:
            ends = [piles]
            takes = (_OTHER, _OWN) if piles & _GUARDED and by != _MIRANDA else _KINDS
            for target in (by + 1) % 4, (by + 2) % 4:
                mine, theirs = _ONE[by], _ONE[target]
                ends += [
                    _guard(piles - mine[give] + theirs[give] - theirs[take] + mine[take])
                    for give in _KINDS
                    if piles & _COUNT * mine[give]
                    for take in takes
                    if take != give and piles & _COUNT * theirs[take]
                ]
            found = sorted(((self._off(end), end) for end in ends), reverse=by != self._hero)
            self._trades[piles, by] = found
        return found

    def _gain(self, seat: int, cards: Iterable[str]) -> int:
        return sum(_ONE[seat][self._kind[card]] for card in cards)

    def _size(self, piles: int, kinds: Iterable[int] = _KINDS) -> int:
        return sum(piles >> 6 * (4 * self._hero + kind) & _COUNT for kind in kinds)

    def _off(self, piles: int) -> int:
        if self._gathers and self._size(piles) > SUIT_SIZE:
            return len(DECK)
        return self._size(piles, self._unwanted)


def _guard(piles: int) -> int:
    return piles | _GUARDED if piles & _ONE[_MIRANDA][_FERDINAND] else piles


def has_ended(state: State) -> bool:
    """Whether the twelfth trick and its trade are over."""
    return state.act == 3 or state.phase == "over"
