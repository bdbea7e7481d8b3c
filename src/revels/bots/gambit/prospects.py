"""What a seat can work out about its own prospects, from its view alone. The coach's reasons quote these."""

from collections.abc import Sequence

from revels.bots.gambit.greedy import heads_trick, rank
from revels.games.contract import Json
from revels.games.gambit import stakes, trades, tricks
from revels.games.gambit.cards import DECK
from revels.games.gambit.cast import SUIT, Seat
from revels.games.gambit.imagining import with_hands
from revels.games.gambit.nearness import shortfall, shortfall_of, winnable
from revels.games.gambit.requests import requestable
from revels.games.gambit.shapes import GambitView
from revels.games.gambit.state import Request, State
from revels.games.gambit.turns import TRICKS


class Prospects:
    """Those of the seat whose turn it is."""

    def __init__(self, view: GambitView) -> None:
        assert view["turn"]
        self.view = view
        self.seat: Seat = view["turn"]
        # Earlier requests change nothing here, and reading their lines again would mean asking the referee.
        past = {**view, "request": None, "history": {"tricks": view["history"]["tricks"], "requests": []}}
        self._state = with_hands(past, {self.seat: tuple(view["hand"])})  # type: ignore[arg-type]
        self.options, self.won = self._state.options, self._state.won
        self.shortfall = self.shortfall_of(self.seat)
        self.tricks = len(self.won[self.seat]) // 4
        gone = {*view["hand"], *(play["card"] for play in view["trick"])}.union(*self.won.values())
        self._unseen = [card for card in DECK if card not in gone]

    def shortfall_of(self, seat: Seat, loses: str = "", gains: str = "") -> int:
        """As the seat's pile is, or after an exchange."""
        return shortfall(seat, [gains if card == loses else card for card in self.won[seat]], self.options)

    def _can_win_with(self, tricks: int) -> bool:
        return winnable(self.seat, tricks, self.options)

    @property
    def out_of_reach(self) -> bool:
        """No number of the tricks still to be played gives a pile that could meet the goal."""
        return not any(self._can_win_with(self.tricks + n) for n in range(TRICKS - self.view["tricks"] + 1))

    @property
    def cannot_win(self) -> bool:
        """The goal is out of reach, or needs more trades than there are last turns."""
        return self._too_late(self._state) or self.out_of_reach

    def _too_late(self, state: State) -> bool:
        off = shortfall(self.seat, state.won[self.seat], self.options)
        return bool(state.winners) and off > self.options.most_pairs * (1 + len(state.last_turns))

    @property
    def needs_trick(self) -> bool:
        return not self._can_win_with(self.tricks) and not self.out_of_reach

    @property
    def next_trick_is_fatal(self) -> bool:
        return self._can_win_with(self.tricks) and not self._can_win_with(self.tricks + 1)

    @property
    def gains_by_tricks(self) -> bool:
        """Whether some trick could bring the pile nearer its goal."""
        return self.taking([])[0] < self.shortfall

    def taking(self, trick: Sequence[str]) -> tuple[int, int]:
        """Bounds on the shortfall after taking a trick that holds these cards, whatever the rest are."""
        pile = self.won[self.seat]
        own = sum(card[1] == SUIT[self.seat] for card in (*pile, *trick))
        ends = [shortfall_of(self.seat, len(pile) + 4, own + n, self.options) for n in range(5 - len(trick))]
        return min(ends), max(ends)

    def unseen(self, suit: str) -> list[str]:
        """The cards of that suit in other hands."""
        return [card for card in self._unseen if card[1] == suit]

    def beaters(self, card: str) -> int:
        return sum(rank(other) > rank(card) for other in self.unseen(card[1]))

    def beaten(self, card: str) -> int:
        return len(self.unseen(card[1])) - self.beaters(card)

    def askable_after(self, trick: Sequence[str]) -> list[str]:
        """The cards that the seat could ask for, having taken that trick."""
        state = trades.receive(self._state, self.seat, trick)
        return [card for cards in requestable(state, self.seat).values() for card in cards]

    def may_take(self, card: str) -> bool:
        if self.view["trick"]:
            return heads_trick(self.view, card)
        return self.beaten(card) > 0 or not self.beaters(card)

    def must_take(self, card: str) -> bool:
        return self.may_take(card) and (len(self.view["trick"]) == 3 or not self.beaters(card))

    def after(self, move: Json) -> State:
        """After a card, a pass, or a trade that goes through. It lacks the other hands."""
        if move["move"] == "play":
            return tricks.play(self._state, move["card"])
        if move["move"] == "pass":
            return trades.decline(self._state)
        return trades.conclude(self._state, self._request(move), "made")

    def worth_of_fame(self, move: Json) -> str | None:
        """Under the house rule, what a famous line would make of a trade."""
        return stakes.worth_of_fame(self._state, self._request(move)) if move["move"] == "trade" else None

    def _request(self, move: Json) -> Request:
        return Request(self.seat, move["target"], move["give"], move["take"])

    def cannot_win_after(self, move: Json) -> bool:
        after = self.after(move)
        if after.phase == "over" or self._too_late(after):
            return self.seat not in after.winners
        if move["move"] != "play":
            return self.out_of_reach
        most = TRICKS - self.view["tricks"] - (not self.may_take(move["card"]))
        more = range(self.must_take(move["card"]), most + 1)
        return not any(self._can_win_with(self.tricks + n) for n in more)
