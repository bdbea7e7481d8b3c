"""The fair score: how a result compares with those of level 2 bots who held the same cards."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from revels.bots.gambit.levels import SIMULATIONS
from revels.bots.gambit.replays import Hands, masks, replay, usual_failure
from revels.bots.protocol import Scorecard
from revels.games.gambit.cast import SEATS, Seat
from revels.games.gambit.moves import GambitHeader
from revels.games.gambit.nearness import Finish, fair_score, finish
from revels.games.gambit.options import Options

REPLAYS = 32


@dataclass(frozen=True, slots=True)
class Field:
    """How each replay of one deal ended for each seat."""

    options: Options
    finishes: Mapping[Seat, Sequence[Finish]]

    def scores(self, won: Mapping[Seat, Sequence[str]], winners: Sequence[Seat]) -> dict[Seat, int]:
        """From 0 to 100, for a game of this deal that ended with those piles and winners."""
        return {
            seat: fair_score(finish(seat, won[seat], winners, self.options), self.finishes[seat])
            for seat in SEATS
        }

    def scorecard(self, won: Mapping[Seat, Sequence[str]], winners: Sequence[Seat]) -> Scorecard:
        """The scores, with the counts that they come from."""
        card: Scorecard = {"scores": {}, "replays": len(self.finishes[SEATS[0]]), "field": {}}
        for seat, score in self.scores(won, winners).items():
            own, others = finish(seat, won[seat], winners, self.options), self.finishes[seat]
            card["scores"][seat] = score
            card["field"][seat] = {
                "wins": sum(not other.lost for other in others),
                "beaten": sum(own < other for other in others),
                "tied": others.count(own),
            }
        return card


def field(hands: Hands, options: Options, failure: float | None = None) -> Field:
    """Replays a deal. The same arguments give the same field, on any computer.

    It waits for the kernel, then takes a fraction of a CPU second without holding Python's lock.
    """
    deal = masks(hands)
    dice = np.frombuffer(hashlib.shake_256(repr(deal).encode()).digest(8 * REPLAYS), "<u8")
    failure = usual_failure(options) if failure is None else failure
    found = replay(np.array([deal]), dice[None], options, [SIMULATIONS[2]] * 4, failure)
    lost, off = (~found.won[0]).T.tolist(), found.shortfall[0].T.tolist()
    return Field(options, {seat: tuple(map(Finish, lost[n], off[n])) for n, seat in enumerate(SEATS)})


@lru_cache(maxsize=32)
def field_of(header: GambitHeader) -> Field:
    """Kept for a while, since every table of a lesson may play the same deal."""
    return field({seat: getattr(header.deal, seat) for seat in SEATS}, header.options)
