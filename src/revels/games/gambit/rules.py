"""The deal (G1), who may make each move, and the function that applies it."""

from collections import Counter
from random import Random

from revels.games.contract import TABLE, Move
from revels.games.errors import Refusal
from revels.games.gambit import guessing, pace, recitation, trades, tricks
from revels.games.gambit.cards import CHARACTER_CARDS, DECK, NAPLES, in_order, spoken
from revels.games.gambit.cast import NAME, SEATS
from revels.games.gambit.moves import (
    ASIDES,
    Answer,
    AnyMove,
    Appeal,
    Deal,
    Finish,
    GambitHeader,
    Guess,
    Hear,
    Invite,
    OfferLines,
    Pass,
    PlayCard,
    Recite,
    Revise,
    Settle,
    Trade,
)
from revels.games.gambit.options import Options, interned
from revels.games.gambit.state import Spoken, State
from revels.games.gambit.turns import ending_rule

_EVENTS_KEPT = 6
_AWAITED = {
    "play": "play a card",
    "trade": "ask for a trade or pass",
    "recite": "recite a line or pass",
    "answer": "answer with the next line or pass",
}


def deal(options: Options, rng: Random) -> GambitHeader:
    deck = rng.sample(DECK, len(DECK))
    return GambitHeader(options=options, deal=Deal(**{s: in_order(deck[i::4]) for i, s in enumerate(SEATS)}))


def begin(header: GambitHeader) -> State:
    hands = {seat: in_order(getattr(header.deal, seat)) for seat in SEATS}
    for seat, hand in hands.items():
        if len(hand) != 12:
            raise Refusal("G1", f"{NAME[seat]} must be dealt 12 cards, not {len(hand)}.")
    for card, times in Counter(card for hand in hands.values() for card in hand).items():
        if card in CHARACTER_CARDS:
            raise Refusal(
                "G1", f"The deal holds {spoken(card)}, which is a character’s card and out of play."
            )
        if times > 1:
            raise Refusal("G1", f"The deal holds {spoken(card)} more than once.")
    leader = next(seat for seat in SEATS if NAPLES in hands[seat])
    return State(interned(header.options), hands, dict.fromkeys(SEATS, ()), leader)


def apply(state: State, move: AnyMove) -> State:
    check_turn(state, move)
    moves, busy_at = state.moves + 1, pace.busy_at(state, move)
    if move.move in ASIDES:
        return _dispatch(state._replace(moves=moves, busy_at=busy_at, asides=state.asides + 1), move)
    events = state.events[-_EVENTS_KEPT:]
    return _dispatch(state._replace(moves=moves, busy_at=busy_at, asides=0, events=events), move)


def _dispatch(state: State, move: AnyMove) -> State:
    match move:
        case PlayCard():
            return tricks.play(state, move.card)
        case Trade():
            return trades.ask(state, move)
        case Pass():
            return trades.decline(state) if state.phase == "trade" else recitation.give_up(state)
        case Recite() | Answer():
            return recitation.speak(state, move)
        case Hear():
            return recitation.hear(state, Spoken(move.text, move.accepted, move.verdict), famous=move.famous)
        case Appeal():
            return recitation.appeal(state)
        case Settle():
            return recitation.settle(state, move)
        case OfferLines():
            return state._replace(
                offer=move.lines, offer_familiarity=move.familiarity, offer_speakers=move.speakers
            )
        case Guess():
            return guessing.guess(state, move)
        case Invite():
            return guessing.invite(state, move)
        case Finish():
            return pace.finish(state, move)
        case Revise():
            return state._replace(missed=tuple(dict.fromkeys((*state.missed, *move.lines))))


def check_turn(state: State, move: AnyMove) -> None:
    """Refuses a move by the wrong seat, or of a kind that is not awaited."""
    if state.phase == "over":
        raise Refusal(ending_rule(state), "The game is over.")
    if move.seat == state.turn and move.move == state.phase and not state.request:
        return
    if move.move in ASIDES:
        return
    mover = TABLE if isinstance(move, OfferLines) else state.turn
    if move.seat != mover and move.seat not in SEATS:
        raise Refusal(None, f"{move.seat[:40]!r} is not a seat: choose prospero, miranda, ariel or caliban.")
    if move.seat != mover or not _is_awaited(state, move):
        raise Refusal(*awaited(state, move))
    if state.held and isinstance(move, Recite | Answer | Hear | OfferLines):
        raise Refusal("R8", f"{NAME[state.turn]} has spoken, and must now accept the verdict or appeal.")


def _is_awaited(state: State, move: AnyMove) -> bool:
    match move:
        case Pass():
            return state.phase != "play"
        case Hear() | Settle():
            return state.phase == move.part
        case Appeal() | OfferLines():
            return state.request is not None
    return state.phase == move.move


def awaited(state: State, move: Move | None = None) -> tuple[str, str]:
    """The rule that `move` would break, and a sentence saying whose move it is."""
    if state.request or isinstance(move, Recite | Answer):
        rule = "G9"
    elif state.act == 3:
        rule = "G12" if state.winners else "G10"
    elif state.phase == "trade" or isinstance(move, Trade | Pass):
        rule = "G6"
    elif state.trick:
        rule = "G3"
    else:
        rule = "G4" if state.tricks else "G2"
    return rule, f"It is {NAME[state.turn]}’s turn to {_AWAITED[state.phase]}."
