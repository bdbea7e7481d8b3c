"""Two players that look no further than this trick or this trade: the yardsticks for the bots' strength.

`greedy` ducks with its lowest card, goes for a trick with its highest, and makes any trade toward its goal.
`canny` also sheds high cards when that is safe, and aims its trades. It stands in while the search compiles.
"""

from collections.abc import Sequence
from random import Random

from revels.games.contract import Json, each_move
from revels.games.gambit.cards import FERDINAND, RANKS
from revels.games.gambit.cast import GATHERERS, SEATS, SUIT, Seat
from revels.games.gambit.shapes import GambitPlayer, GambitView


def greedy(view: GambitView, legal: Sequence[Json], rng: Random) -> Json:
    seat = legal[0]["seat"]
    if view["phase"] != "play":
        return rng.choice(_steps(seat, legal) or [{"seat": seat, "move": "pass"}])
    cards = _by_rank(_playable(legal), rng)
    return {"seat": seat, "move": "play", "card": cards[-1 if _wants_trick(view, seat) else 0]}


def canny(view: GambitView, legal: Sequence[Json], rng: Random) -> Json:
    seat = legal[0]["seat"]
    if view["phase"] == "play":
        return {"seat": seat, "move": "play", "card": _card(view, seat, _playable(legal), rng)}
    return _request(view, seat, legal, rng)


def wanted(seat: Seat, card: str) -> bool:
    """Whether a won card does the seat's goal no harm."""
    return (card[1] == SUIT[seat]) == (seat in GATHERERS)


def player(view: GambitView, seat: Seat) -> GambitPlayer:
    return view["players"][SEATS.index(seat)]


def rank(card: str) -> int:
    return RANKS.index(card[0])


def heads_trick(view: GambitView, card: str) -> bool:
    """Whether a card that follows would be the best of the trick so far."""
    best = next(play["card"] for play in view["trick"] if play["seat"] == view["leading"])
    return card[1] == best[1] and rank(card) > rank(best)


def needs_tricks(view: GambitView, seat: Seat) -> bool:
    """Whether the seat's pile is still too small to win with."""
    each = player(view, seat)
    return each["distance"] is None and len(each["won"]) < 12


def _wants_trick(view: GambitView, seat: Seat) -> bool:
    if seat in GATHERERS:
        return needs_tricks(view, seat) or view["options"]["suit_target"] is not None
    return needs_tricks(view, seat) and all(wanted(seat, play["card"]) for play in view["trick"])


def _by_rank(cards: Sequence[str], rng: Random) -> list[str]:
    return sorted(rng.sample(cards, len(cards)), key=rank)


def _card(view: GambitView, seat: Seat, cards: Sequence[str], rng: Random) -> str:
    cards = _by_rank(cards, rng)
    eager = _wants_trick(view, seat)
    if not view["trick"]:
        return ([card for card in cards if wanted(seat, card)] or cards)[-1] if eager else cards[0]
    over = [card for card in cards if heads_trick(view, card)]
    under = [card for card in cards if card not in over]
    last = len(view["trick"]) == 3
    if eager:
        return over[0 if last else -1] if over else under[0]
    return under[-1] if under else over[-1 if last else 0]


def _request(view: GambitView, seat: Seat, legal: Sequence[Json], rng: Random) -> Json:
    """A step toward the goal, at the most cost to the rival who is nearest theirs."""

    def worth(move: Json) -> tuple[int, bool, float]:
        target = move["target"]
        harm = wanted(target, move["take"]) - wanted(target, move["give"])
        distance = player(view, target)["distance"]
        threat = 1 if distance is None else max(1, 5 - distance)
        return harm * threat, move["take"] == FERDINAND, rng.random()

    return max(_steps(seat, legal), key=worth, default={"seat": seat, "move": "pass"})


def _playable(legal: Sequence[Json]) -> list[str]:
    return [move["card"] for move in each_move(legal)]


def _steps(seat: Seat, legal: Sequence[Json]) -> list[Json]:
    """The requests that bring the goal one trade nearer."""
    return [
        move
        for move in each_move(legal)
        if move["move"] == "trade" and not wanted(seat, move["give"]) and wanted(seat, move["take"])
    ]
