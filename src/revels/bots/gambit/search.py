"""Runs the kernel's search on a view, and reads out what it found."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from revels.bots.gambit.hidden import bits, hidden
from revels.bots.gambit.kernel import layout
from revels.bots.gambit.loader import kernel
from revels.bots.gambit.positions import BIT, CARD, Failure, hidden_from, mask, position_of, rules_of
from revels.bots.gambit.tells import doubts
from revels.games.contract import Json
from revels.games.gambit.cast import ROUND, SEATS, Seat
from revels.games.gambit.options import Options
from revels.games.gambit.shapes import GambitView

MOST_EDGES = 1 << 19


@dataclass(frozen=True, slots=True)
class Weighed:
    move: Json
    visits: int
    score: int
    wins: tuple[int, ...]
    """Of those visits, by seat."""

    def chance(self, seat: Seat) -> float:
        return self.wins[SEATS.index(seat)] / max(self.visits, 1)


def edges_for(simulations: int) -> NDArray[np.void]:
    """An empty tree with room for a search of that size."""
    return np.zeros(min(256 + 4 * simulations, MOST_EDGES), layout.EDGE)


def expected_failure(view: GambitView) -> Failure:
    """Three requests in ten fail, until this game shows who knows their lines."""
    if view["options"]["recitation"] == "off":
        return lambda by, target: 0
    requests = view["history"]["requests"]
    recites, answers = {}, {}
    for seat in SEATS:
        lines = [each["result"] in ("made", "answered") for each in requests if each["by"] == seat]
        heard = [each["result"] for each in requests if each["target"] == seat]
        stopped = heard.count("answered")
        recites[seat] = (sum(lines) + 3.5) / (len(lines) + 4)
        answers[seat] = (stopped + 0.8) / (stopped + heard.count("made") + 4)
    return lambda by, target: 1 - recites[by] * (1 - answers[target])


class Search:
    """The choice before the seat whose view this is. Waits for the kernel.

    With `reading` it leans to the deals that fit how the others have played. With `hands` nothing is hidden,
    which is for looking back over a game.
    """

    def __init__(
        self,
        view: GambitView,
        failure: Failure | None = None,
        hands: Mapping[Seat, Iterable[str]] | None = None,
        *,
        reading: bool = False,
    ) -> None:
        assert view["turn"]
        self.seat: Seat = view["turn"]
        self._playing = view["phase"] == "play"
        self._positions = position_of(view)
        self._rules = rules_of(
            Options(**view["options"]), failure or expected_failure(view), view["turns"] + layout.HORIZON
        )
        others = ROUND[self.seat][:3]
        if hands:
            held = [mask(hands[other]) for other in others]
            self._hidden = hidden(held, [cards.bit_count() for cards in held])
        else:
            self._hidden = hidden_from(view)
        for other, cards in zip(others, self._hidden.placed, strict=True):
            self._positions["hands"][0, SEATS.index(other)] = cards
        self._doubts = doubts(view) if reading and view["tricks"] < 12 else np.zeros(0, np.int64)
        self.choices: int = kernel().choices(self._positions, self._rules)

    def run(self, simulations: int, rng: Random, only: Json | None = None) -> list[Weighed]:
        """The choices that differ, best first; or `only` that move. Stops early once the best is certain."""
        roots = self._choice(only) if only else self.choices
        positions = self._positions.copy()
        positions["dice"] = rng.getrandbits(64)
        edges = edges_for(simulations)
        path, wins = np.zeros(layout.DEPTH, np.int64), np.zeros(4 * 64, np.int64)
        unseen = self._hidden.pools.copy(), self._hidden.splits, self._doubts
        kernel().search(positions, self._rules, *unseen, roots, simulations, edges, path, wins)
        rows = zip(bits(roots), edges[:64].tolist(), wins.reshape(64, 4).tolist(), strict=False)
        found = [Weighed(self.move(choice), edge[0], edge[1], tuple(won)) for choice, edge, won in rows]
        return sorted(found, key=lambda each: (each.visits, each.score), reverse=True)

    def best(self, simulations: int, rng: Random) -> Json:
        if self.choices.bit_count() == 1:
            return self.move(self.choices)
        return self.run(simulations, rng)[0].move

    def alike(self, one: Json, other: Json) -> bool:
        """Whether two moves come to the same thing."""
        first, second = self._choice(one), self._choice(other)
        if self._playing:
            return self.choices & 2 * first - 1 == self.choices & 2 * second - 1
        return first == second

    def move(self, choice: int) -> Json:
        if self._playing:
            return {"seat": self.seat, "move": "play", "card": CARD[choice]}
        if choice == layout.PASS:
            return {"seat": self.seat, "move": "pass"}
        code = choice.bit_length() - 2
        target = ROUND[self.seat][code // 25]
        give, take = self._card(self.seat, code // 5 % 5), self._card(target, code % 5)
        return {"seat": self.seat, "move": "trade", "target": target, "give": give, "take": take}

    def _card(self, seat: Seat, kind: int) -> str:
        cards = int(self._positions["won"][0, SEATS.index(seat)]) & layout.KINDS[kind]
        return CARD[cards & -cards]

    def _choice(self, move: Json) -> int:
        if move["move"] != "trade":
            return BIT[move["card"]] if self._playing else layout.PASS
        give, take = ([bool(BIT[move[side]] & kind) for kind in layout.KINDS] for side in ("give", "take"))
        step = ROUND[self.seat].index(move["target"])
        return 2 << 25 * step + 5 * give.index(True) + take.index(True)
