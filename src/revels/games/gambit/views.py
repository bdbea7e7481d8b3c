"""What a seat may know. Of the hidden things, only its own hand and its own offered lines are read."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, cast

from revels.games.errors import Refusal
from revels.games.gambit import goals, recitation, stakes, tricks
from revels.games.gambit.cast import BAN, GATHERERS, ROUND, SEATS, Seat
from revels.games.gambit.live import manner
from revels.games.gambit.nearness import shortfall
from revels.games.gambit.options import Options
from revels.games.gambit.requests import bar_hearts, bar_target
from revels.games.gambit.rules import awaited
from revels.games.gambit.shapes import (
    GambitBar,
    GambitEnding,
    GambitPlay,
    GambitPlayer,
    GambitPrivate,
    GambitPublic,
    GambitRequest,
    GambitTrick,
    GambitView,
    GambitWarning,
    GambitWords,
)
from revels.games.gambit.state import Request, Spoken, State, Trick
from revels.games.gambit.turns import TRICKS, headline

_MISSED_KEPT = 8


def view(state: State, caller: str | None, *, history: bool = False) -> GambitView:
    seen = cast(GambitView, {**public(state), **private(state, caller)})
    if history:
        seen["history"] = {
            "tricks": [_trick(trick) for trick in state.tricks],
            "requests": [_request(request, n) for n, request in enumerate(state.requests, 1)],
        }
    return seen


def public(state: State) -> GambitPublic:
    seen: GambitPublic = {
        "options": dict(vars(state.options)),
        "phase": state.phase,
        "act": state.act,
        "turn": None if state.phase == "over" else state.turn,
        "players": _players(state),
        "trick": _plays(state.trick),
        "leading": tricks.highest(state.trick)[0] if state.trick else None,
        "last_trick": _trick(state.tricks[-1]) if state.tricks else None,
        "tricks": len(state.tricks),
        "hearts_broken": state.hearts_broken,
        "ferdinand": state.ferdinand,
        "turns": state.turns,
        "safe": list(state.winners),
        "last_turns": list(state.last_turns),
        "request": None,
        "manner": None,
        "events": [{"n": n, "kind": kind, "seat": who, "text": text} for n, kind, who, text in state.events],
    }
    if state.request:
        seen["request"] = _request(state.request, len(state.requests) + 1)
        seen["manner"] = manner(state)
    elif state.requests:
        seen["request"] = _request(state.requests[-1], len(state.requests))
    return seen


def private(state: State, caller: str | None) -> GambitPrivate:
    seat = caller if caller in SEATS else None
    # The choices for an answer are shown to all, and those for a line to the reciter alone.
    offered = state.offer and state.request and (state.phase == "answer" or seat == state.turn)
    seen: GambitPrivate = {
        "seat": seat,
        "hand": list(state.hands[seat]) if seat else [],
        "offer": list(state.offer) if offered and state.offer else [],
        "offer_familiarity": list(state.offer_familiarity) if offered else [],
        "offer_speakers": state.offer_speakers if offered else None,
        "bar": None,
        "target_bars": {},
        "take_bar": None,
        "warning": None,
        "consequence": None,
        "ending": None,
    }
    if state.phase == "over":
        seen["ending"] = _ending(state, seat)
    elif seat:
        if seat in GATHERERS:
            seen["warning"] = _warning(state, seat)
        if state.request and seat == state.request.target:
            seen["consequence"] = stakes.consequence(state, state.request)
        if seat != state.turn or state.phase != "play":
            rule, message = awaited(state)
            seen["bar"] = {"rule": rule, "message": message}
        if seat == state.turn:
            _add_bars(seen, state, seat)
    return seen


def _bar(refusal: Refusal) -> GambitBar:
    return {"rule": refusal.rule, "message": refusal.message}


def _add_bars(seen: GambitPrivate, state: State, seat: Seat) -> None:
    if state.phase == "play" and len(tricks.playable(state)) < len(state.hands[seat]):
        seen["bar"] = _bar(tricks.bar_card(state))
    if state.phase == "trade":
        bars = ((target, bar_target(state, seat, target)) for target in ROUND[seat][:-1])
        seen["target_bars"] = {target: _bar(bar) for target, bar in bars if bar}
        if bar := bar_hearts(state, seat):
            seen["take_bar"] = _bar(bar)


def _players(state: State) -> list[GambitPlayer]:
    piles = tuple([state.won[seat] for seat in SEATS])
    progress = _progress(piles, state.options, TRICKS - len(state.tricks))
    on_turn = state.turn if state.act == 3 and state.phase == "trade" else None
    return [
        {
            "seat": seat,
            "cards": len(state.hands[seat]),
            "won": list(won),
            "goal": goal,
            "distance": distance,
            "shortfall": off,
            "reachable": standing != goals.OUT_OF_REACH,
            "standing": "Wins by passing" if seat == on_turn and distance == 0 else standing,
            "banned": BAN[seat],
        }
        for seat, won, goal, distance, off, standing in progress
    ]


@lru_cache(maxsize=2048)
def _progress(
    piles: tuple[tuple[str, ...], ...], options: Options, tricks_left: int
) -> list[tuple[Seat, tuple[str, ...], str, int | None, int, str]]:
    """It changes only with a trick or a trade."""
    progress = []
    for seat, won in zip(SEATS, piles, strict=True):
        distance = goals.distance(seat, won, options)
        standing = goals.standing(distance, len(won), options, tricks_left=tricks_left)
        progress.append(
            (seat, won, goals.goal(seat, options), distance, shortfall(seat, won, options), standing)
        )
    return progress


def _plays(plays: Sequence[tuple[Seat, str]]) -> list[GambitPlay]:
    return [{"seat": seat, "card": card} for seat, card in plays]


def _trick(trick: Trick) -> GambitTrick:
    # Written out, because a history has up to twelve of these, and a loop takes twice as long.
    (leader, first), (left, second), (opposite, third), (right, fourth) = trick.plays
    plays: list[GambitPlay] = [
        {"seat": leader, "card": first},
        {"seat": left, "card": second},
        {"seat": opposite, "card": third},
        {"seat": right, "card": fourth},
    ]
    return {"plays": plays, "taker": trick.taker}


def _warning(state: State, seat: Seat) -> GambitWarning | None:
    pile = len(state.won[seat])
    taken = pile > goals.SUIT_SIZE
    if not taken and (pile < goals.SUIT_SIZE or len(state.tricks) == TRICKS):
        return None
    cards = tricks.playable(state) if not taken and state.phase == "play" and state.turn == seat else []
    return {
        "taken": taken,
        "message": goals.fourth_trick(seat, state.options, taken=taken),
        "cards": [
            card for card in cards if state.trick and tricks.highest((*state.trick, (seat, card)))[0] == seat
        ],
    }


def _words(words: Spoken, *, with_match: bool) -> GambitWords:
    verdict = words.verdict
    return {
        "text": words.text,
        "accepted": words.accepted,
        "voted": words.voted,
        "ruling": verdict["ruling"] if verdict else None,
        "match": verdict["match"] if verdict and with_match else None,
    }


def _request(request: Request, number: int) -> GambitRequest:
    by, target, give, take, line, answer, result = request
    decided = result is not None
    secret = line.verdict["secret"] if decided and line and line.verdict else None
    sequel: Any = recitation.sequel(request) if decided and line else None
    return {
        "n": number,
        "by": by,
        "target": target,
        "give": give,
        "take": take,
        "effect": stakes.effect(request),
        "line": _words(line, with_match=True) if line else None,
        # An answer's passage is the sequel, which R7 keeps back until the request is decided.
        "answer": _words(answer, with_match=decided) if answer else None,
        "result": result,
        "place": secret["place"] if secret else None,
        "sequel": sequel,
    }


def _ending(state: State, caller: Seat | None) -> GambitEnding:
    lost = (
        _request(r, n)
        for n, r in enumerate(state.requests, 1)
        if r.target == caller
        and r.result == "made"
        # A helpful trade that met no answer was let through.
        and (r.answer or stakes.effect(r) != "helps")
    )
    missed = {request["place"]["line"]: request for request in lost if request["place"]}
    return {
        "missed": list(missed.values())[-_MISSED_KEPT:],
        "headline": headline(state),
        "rule": "G12" if state.winners else "G13",
        "whys": {
            seat: goals.why_won(seat, won)
            if seat in state.winners
            else goals.why_lost(seat, won, state.options)
            for seat, won in state.won.items()
        },
    }
