"""Act II: leading, following and taking tricks (G2 to G5)."""

from collections.abc import Sequence

from revels.games.errors import Refusal
from revels.games.gambit import goals
from revels.games.gambit.cards import DECK, NAPLES, ORDER, SUIT_NAMES, spoken
from revels.games.gambit.cast import GATHERERS, NAME, Seat, left_of
from revels.games.gambit.requests import can_request
from revels.games.gambit.state import State, Trick
from revels.games.gambit.trades import receive
from revels.games.gambit.turns import end_turn


def playable(state: State) -> list[str]:
    hand = state.hands[state.turn]
    if state.trick:
        led = state.trick[0][1][1]
        return [card for card in hand if card[1] == led] or list(hand)
    if not state.tricks:
        return [NAPLES]
    return [card for card in hand if state.hearts_broken or card[1] != "H"] or list(hand)


def bar_card(state: State) -> Refusal:
    """Why the rest of the hand cannot be played."""
    name = NAME[state.turn]
    if state.trick:
        return Refusal("G3", f"{name} must follow {SUIT_NAMES[state.trick[0][1][1]]}s.")
    if not state.tricks:
        return Refusal("G2", f"{name} must lead the King of Naples, the king of clubs.")
    return Refusal("G5", f"{name} may not lead a heart until one has been played on another’s lead.")


def highest(plays: Sequence[tuple[Seat, str]]) -> tuple[Seat, str]:
    """The play that is taking the trick."""
    led = plays[0][1][1]
    return max((play for play in plays if play[1][1] == led), key=lambda play: ORDER[play[1]])


def threatens(state: State, card: str) -> bool:
    """Whether it would head the trick or, as a lead, beats at least half the unseen cards of its suit."""
    if state.trick:
        return highest((*state.trick, (state.turn, card)))[0] == state.turn
    seen = set(state.hands[state.turn]).union(*state.won.values())
    unseen = [other for other in DECK if other[1] == card[1] and other not in seen]
    return 2 * sum(ORDER[other] < ORDER[card] for other in unseen) >= len(unseen)


def play(state: State, card: str) -> State:
    seat = state.turn
    if card not in state.hands[seat]:
        raise Refusal("G3" if state.trick or state.tricks else "G2", f"{NAME[seat]} does not hold that card.")
    if card not in playable(state):
        raise bar_card(state)
    following = bool(state.trick)
    state = state._replace(
        hands={**state.hands, seat: tuple([held for held in state.hands[seat] if held != card])},
        trick=(*state.trick, (seat, card)),
        turn=left_of(seat),
    ).note("play", seat, f"{NAME[seat]} {'plays' if following else 'leads'} {spoken(card)}.")
    if following and card[1] == "H" and not state.hearts_broken:
        state = state._replace(hearts_broken=True).note("hearts", seat, "Hearts are broken.")
    return _take(state) if len(state.trick) == 4 else state


def _take(state: State) -> State:
    trick = Trick(state.trick, highest(state.trick)[0])
    taker = trick.taker
    state = state._replace(trick=(), tricks=(*state.tricks, trick), turn=taker, phase="trade")
    state = state.note("trick", taker, f"{NAME[taker]} takes the trick.")
    state = receive(state, taker, (card for _, card in trick.plays))
    if taker in GATHERERS and len(state.won[taker]) == goals.SUIT_SIZE + 4:
        state = state.note("fourth", taker, goals.fourth_trick(taker, state.options, taken=True))
    return state if can_request(state, taker) else end_turn(state, taker)
