"""What a requested trade would do: its target may do better to let it go through."""

from typing import Literal

from revels.games.gambit.cards import counted
from revels.games.gambit.cast import GATHERERS, NAME, SUIT, Seat, names
from revels.games.gambit.nearness import shortfall
from revels.games.gambit.state import Request, State
from revels.games.gambit.trades import conclude, enlarged

Effect = Literal["helps", "harms", "none"]


def effect(request: Request) -> Effect:
    """On the target's count of their own suit, which is all of their goal that a trade can change."""
    suit = SUIT[request.target]
    gained = (request.give[1] == suit) - (request.take[1] == suit)
    if not gained:
        return "none"
    return "helps" if (gained > 0) == (request.target in GATHERERS) else "harms"


def consequence(state: State, request: Request) -> str:
    """For the target: the difference between the trade's being made and its being stopped."""
    made, stopped = conclude(state, request, "made"), conclude(state, request, "answered")

    def off(after: State, seat: Seat) -> int:
        return shortfall(seat, after.won[seat], state.options)

    def wins_by_it(seat: Seat) -> bool:
        return seat in made.winners and seat not in stopped.winners

    target, rival = request.target, request.by
    before, after = off(stopped, target), off(made, target)
    if wins_by_it(target):
        own = "would make you a winner"
    elif before == after:
        own = "would leave you no nearer your goal, and no further"
    elif not before or not after:
        own = "would take you off target" if after else "would put you on target"
    else:
        cards = "a card" if abs(after - before) == 1 else counted(abs(after - before), "card")
        own = f"would leave you {cards} {'nearer' if after < before else 'further from'} your goal"
    if target in stopped.winners and target not in made.winners:
        return f"This trade {own}. Stop it, and you win."
    if wins_by_it(rival):
        return (
            f"This trade {own}. It would make {NAME[rival]} a winner{' too' if wins_by_it(target) else ''}."
        )
    if off(stopped, rival) and not off(made, rival):
        return f"This trade {own}. It would put {NAME[rival]} on target."
    return f"This trade {own}."


def worth_of_fame(state: State, request: Request) -> str | None:
    """For the reciter, under the house rule: how a famous line would change the trade, if it is made."""
    if state.options.most_pairs == 1:
        return None
    larger, seat = enlarged(state, request), request.by
    if not larger.extra:
        return "A famous line would buy no more here."
    plain, famous = (conclude(state, each, "made") for each in (request, larger))
    off, otherwise = (shortfall(seat, after.won[seat], state.options) for after in (famous, plain))
    told = f"A famous line would trade {len(larger.pairs)} cards each way"
    if seat in famous.winners:
        told += ", and make you a winner"
    elif off != otherwise:
        told += (
            f", and leave you {off} off your goal instead of {otherwise}"
            if off
            else ", and put you on target"
        )
    if rivals := [other for other in famous.winners if other not in (seat, *state.winners)]:
        return f"{told}. {names(rivals)} would then win{' too' if seat in famous.winners else ''}."
    if famous.phase == "over" and seat not in famous.winners:
        return f"{told}. The game would then end."
    return f"{told}."
