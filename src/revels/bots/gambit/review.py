"""The coach looks back over a game: everyone's chances at each move, and the choices that mattered most."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from revels.bots.gambit.positions import shortfall_scoring
from revels.bots.gambit.prospects import Prospects
from revels.bots.gambit.reasons import about, reason
from revels.bots.gambit.review_shapes import GameReview, ReviewChoice, ReviewMoment, ReviewStep
from revels.bots.gambit.search import Search
from revels.games.contract import Json
from revels.games.gambit import GAME
from revels.games.gambit.cards import printed
from revels.games.gambit.cast import NAME, SEATS, Seat
from revels.games.gambit.state import State

GLANCE, LOOK, STUDY = 1_500, 3_000, 12_000
"""Simulations: to rank a choice, to find a rival or a point of the graph, and to be sure of one shown."""
USUAL_CHOICES = 100
"""A longer game gets less thought for each, so that no review takes much longer than another."""
SHOWN = 3
SLIP = 0.02
"""The least loss of chance that counts as a mistake, being well above the noise of a `STUDY`."""
CARD = 2 * SLIP
"""What a card of shortfall is counted as, for a player who cannot win: half a card is a mistake."""


@dataclass(frozen=True, slots=True)
class Comparison:
    """A move, and the best of the others that its player had, judged on what that player could see."""

    step: int
    search: Search
    prospects: Prospects
    played: Json
    other: Json
    chances: tuple[float, float] = 0, 0
    shortfalls: tuple[float, float] | None = None
    """Expected at the end, where the player could no longer win."""

    def weighed(self, simulations: int) -> "Comparison":
        # The same dice for both, and not those that picked this pair out.
        seed, seat = f"{self.step} {simulations}", self.search.seat
        played, other = (self.search.run(simulations, Random(seed), m)[0] for m in (self.played, self.other))
        chances = round(played.chance(seat), 3), round(other.chance(seat), 3)
        if not self.prospects.cannot_win:
            return replace(self, chances=chances)
        first, second = (
            round(shortfall_scoring(each.score / max(each.visits, 1), self.prospects.out_of_reach), 1)
            for each in (played, other)
        )
        return replace(self, shortfalls=(first, second))

    @property
    def loss(self) -> float:
        if self.shortfalls:
            return round(CARD * (self.shortfalls[0] - self.shortfalls[1]), 3)
        return round(self.chances[1] - self.chances[0], 3)

    @property
    def mattered(self) -> bool:
        """Between two moves that both all but lose, or both all but win, there was nothing to call."""
        decided = max(self.chances) < SLIP or min(self.chances) > 1 - SLIP
        return bool(self.loss) and (bool(self.shortfalls) or not decided)

    @property
    def weight(self) -> tuple[bool, float]:
        """Mistakes come first, since there is more to learn from them."""
        return self.loss >= SLIP, abs(self.loss)


def review(
    states: Sequence[State], moves: Sequence[Json], report: Callable[[float], None] = lambda done: None
) -> GameReview:
    """`states` has one more than `moves`. The same game always gets the same review.

    `report` is told how much is done, from 0 to 1. Each of the three passes takes about a third.
    """
    choices = [step for step in range(len(moves)) if states[step].phase in ("play", "trade")]
    share = min(1, USUAL_CHOICES / max(len(choices), 1))
    look, glance = round(LOOK * share), round(GLANCE * share)
    compared = []
    for step in choices:
        report(step / len(moves) / 3)
        if rival := _rival(step, states, moves, look):
            compared.append(rival.weighed(glance))
    moments = []
    for number, seat in enumerate(SEATS):
        report((1 + number / len(SEATS)) / 3)
        own = sorted((each for each in compared if each.search.seat == seat), key=lambda each: each.weight)
        studied = [each.weighed(STUDY) for each in own[-SHOWN - 2 :]]
        moments += sorted((each for each in studied if each.mattered), key=lambda each: each.weight)[-SHOWN:]
    moments.sort(key=lambda each: each.weight, reverse=True)
    return {
        "steps": _steps(states, moves, look, lambda done: report((2 + done) / 3)),
        "moments": [_moment(each, states[each.step]) for each in moments],
    }


def _rival(step: int, states: Sequence[State], moves: Sequence[Json], simulations: int) -> Comparison | None:
    view = GAME.view(states[step], states[step].turn, history=True)
    search = Search(view, reading=True)
    if search.choices.bit_count() == 1 and search.alike(search.move(search.choices), moves[step]):
        return None
    found = search.run(simulations, Random(step))
    other = next(each.move for each in found if not search.alike(each.move, moves[step]))
    return Comparison(step, search, Prospects(view), moves[step], other)


def _chances(state: State, simulations: int, only: Json | None = None) -> dict[Seat, float]:
    if state.phase == "over":
        return {seat: float(seat in state.winners) for seat in SEATS}
    search = Search(GAME.view(state, state.turn, history=True), hands=state.hands)
    best = search.run(simulations, Random(0), only)[0]
    return {seat: round(best.chance(seat), 2) for seat in SEATS}


def _steps(
    states: Sequence[State], moves: Sequence[Json], simulations: int, report: Callable[[float], None]
) -> list[ReviewStep]:
    steps: list[ReviewStep] = []
    for step, state in enumerate(states):
        report(step / len(states))
        if not state.request:
            chances = _chances(state, simulations)
        elif not states[step - 1].request:
            # Until the lines have been said, the request may yet go either way.
            chances = _chances(states[step - 1], simulations, moves[step - 1])
        heard = states[step - 1].events[-1].n if step and states[step - 1].events else 0
        steps.append(
            {
                "view": GAME.view(state, None),
                "hands": {seat: list(hand) for seat, hand in state.hands.items()},
                "told": " ".join(event.text for event in state.events if event.n > heard) or "The deal.",
                "when": _when(state),
                "chances": chances,
            }
        )
    return steps


def _when(state: State) -> str:
    if state.phase == "over":
        return "The end"
    if state.act == 3:
        return "The last turns" if state.winners else f"Act III, turn {state.turns + 1}"
    return f"Trick {len(state.tricks) + 1}" if state.phase == "play" else f"After trick {len(state.tricks)}"


def _choice(move: Json, chance: float, shortfall: float | None) -> ReviewChoice:
    text = "Pass"
    if move["move"] == "play":
        text = f"Play {printed(move['card'])}"
    elif move["move"] == "trade":
        text = f"Offer {NAME[move['target']]} {printed(move['give'])} for {printed(move['take'])}"
    return {"move": move, "text": text, "chance": chance, "shortfall": shortfall}


def _moment(compared: Comparison, state: State) -> ReviewMoment:
    seat = state.turn
    better = compared.other if compared.loss > 0 else compared.played
    shortfalls = compared.shortfalls or (None, None)
    return {
        "step": compared.step,
        "seat": seat,
        "verdict": "mistake" if compared.loss >= SLIP else "good" if compared.loss <= -SLIP else "close",
        "played": _choice(compared.played, compared.chances[0], shortfalls[0]),
        "other": _choice(compared.other, compared.chances[1], shortfalls[1]),
        "reason": about(seat, reason(compared.prospects.view, GAME.legal(state, seat), better)),
    }
