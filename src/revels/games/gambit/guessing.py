"""Guessing along: whoever is not the target may try the next line too. It changes no card."""

from collections.abc import Iterator
from typing import NamedTuple

from revels.games.contract import TABLE, TableContext
from revels.games.errors import Refusal
from revels.games.gambit import stakes
from revels.games.gambit.cast import NAME, SEATS, Seat
from revels.games.gambit.judging import judge
from revels.games.gambit.moves import Guess, Invite
from revels.games.gambit.options import GambitAids
from revels.games.gambit.state import Guessed, Request, State


def is_open(state: State) -> bool:
    """Whether a line stands, and its target has not yet spoken."""
    return bool(state.phase == "answer" and state.request and not state.request.answer)


def invitation(state: State, context: TableContext[GambitAids]) -> Invite | None:
    """Play waits for a guess only from a lone player, and only while their target is a bot."""
    request = state.request
    if not request or not is_open(state):
        return None
    wanted = context.aids.guessing and state.options.recitation == "prompted"
    done = {request.target, *context.bots, *dict(state.resting), *(guess.seat for guess in request.guesses)}
    seats = tuple(seat for seat in SEATS if wanted and seat not in done)
    wait = bool(seats) and context.people == 1 and request.target in context.bots and not request.guesses
    if (seats, wait) == (request.guessers, request.awaits_guess):
        return None
    return Invite(seat=TABLE, seats=seats, wait=wait)


def invite(state: State, move: Invite) -> State:
    if not state.request or not is_open(state):
        raise Refusal("G9", "No line is waiting for its sequel.")
    return state._replace(request=state.request._replace(guessers=move.seats, awaits_guess=move.wait))


def awaited(state: State) -> Seat | None:
    """The lone player whose guess play is waiting for."""
    request = state.request
    return request.guessers[0] if request and request.awaits_guess and is_open(state) else None


def may_guess(state: State, seat: str | None) -> bool:
    return bool(state.request and is_open(state) and seat in state.request.guessers)


def _guesser(state: State, move: Guess) -> Seat:
    if not state.request or not is_open(state):
        raise Refusal("G9", "No line is waiting for its sequel, so there is nothing to guess.")
    for seat in state.request.guessers:
        if seat == move.seat:
            return seat
    if move.seat == state.turn:
        raise Refusal("G9", f"The line is put to {NAME[state.turn]}, who must answer it or pass.")
    raise Refusal("G9", "You have no guess to make at this line.")


def judged(state: State, move: Guess) -> Guess:
    """A player's guess as it is stored. Typed words are not kept, since nobody is shown them."""
    seat, text = _guesser(state, move), move.text.strip()
    if not text:
        return Guess(seat=seat)
    if state.offer and text not in state.offer:
        raise Refusal("G9", "Guess one of the lines offered.")
    return Guess(seat=seat, text=text if state.offer else "", right=judge(state, text)["ruling"]["accepted"])


def guess(state: State, move: Guess) -> State:
    seat, request = _guesser(state, move), state.request
    assert request
    return state._replace(
        request=request._replace(
            guessers=tuple(other for other in request.guessers if other != seat),
            awaits_guess=False,
            guesses=(*request.guesses, Guessed(seat, move.text, bool(move.right))),
        )
    )


class Attempt(NamedTuple):
    request: Request
    followed: bool


def attempts(state: State, seat: Seat, since: int = 0) -> Iterator[Attempt]:
    """The lines that a seat had to follow or chose to guess at, after the first `since` requests."""
    for request in state.requests[since : dict(state.resting).get(seat)]:
        if request.target != seat:
            yield from (Attempt(request, bool(one.right)) for one in request.guesses if one.seat == seat)
        elif request.result == "answered":
            yield Attempt(request, followed=True)
        # A helpful trade that met no answer was let through.
        elif (
            request.result == "made"
            and request.line
            and (request.answer or stakes.effect(request) != "helps")
        ):
            yield Attempt(request, followed=False)
