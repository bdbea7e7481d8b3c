"""What a seat may know. Of the hidden things, only its own hand and its own offered lines are read."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, cast

from revels.games.errors import Refusal
from revels.games.gambit import goals, guessing, pace, reactions, recitation, stakes, tricks
from revels.games.gambit.cast import BAN, GATHERERS, ROUND, SEATS, SUIT, Seat
from revels.games.gambit.live import manner
from revels.games.gambit.nearness import shortfall
from revels.games.gambit.options import Options
from revels.games.gambit.requests import bar_hearts, bar_target
from revels.games.gambit.rules import awaited
from revels.games.gambit.shapes import (
    GambitBar,
    GambitEnding,
    GambitGuess,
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
from revels.games.gambit.turns import TRICKS, ending_rule, headline

_MISSED_KEPT = 8


def view(state: State, caller: str | None, *, history: bool = False) -> GambitView:
    seen = cast(GambitView, public(state))
    seen.update(private(state, caller))  # type: ignore[typeddict-item]
    if history:
        # This view is for agents, and must be all that a position depends on. A screen's pace is not.
        seen["beat"] = None
        seen["history"] = {
            "tricks": [_trick(trick) for trick in state.tricks],
            "requests": [_request(request, n) for n, request in enumerate(state.requests, 1)],
        }
    return seen


def public(state: State) -> GambitPublic:
    players = _players(state)
    # In Act II the players say who is settled, at no cost.
    settled = [
        p["seat"]
        for p in players
        if (pace.is_settled(state, p["seat"]) if state.act == 3 else not p["reachable"])
    ]
    seen: GambitPublic = {
        "options": vars(state.options).copy(),
        "phase": state.phase,
        "act": state.act,
        "turn": None if state.phase == "over" else state.turn,
        "players": players,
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
        "settled": settled,
        "resting": [seat for seat, _ in state.resting],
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
        "offer_heard": _heard(state) if offered and state.phase == "recite" else [],
        "offer_speakers": state.offer_speakers if offered else None,
        "bar": None,
        "target_bars": {},
        "take_bar": None,
        "warning": None,
        "consequence": None,
        "guess": _guess(state, seat),
        "beat": pace.beat(state, seat) if seat == state.turn and state.phase == "play" else None,
        "ending": None,
    }
    if state.phase == "over":
        seen["ending"] = _ending(state, seat)
    elif seat:
        if seat in GATHERERS:
            seen["warning"] = _warning(state, seat)
        if state.request and seat == state.request.target:
            seen["consequence"] = stakes.consequence(state, state.request)
        elif state.request and (state.phase, state.turn) == ("recite", seat) and not state.held:
            seen["consequence"] = stakes.worth_of_fame(state, state.request)
        if seat != state.turn or state.phase != "play":
            rule, message = awaited(state)
            seen["bar"] = {"rule": rule, "message": message}
        if seat == state.turn:
            _add_bars(seen, state, seat)
    return seen


def _heard(state: State) -> list[str]:
    heard = {past.line.text for past in state.requests if past.line}
    return [text for text in state.offer or () if text in heard]


def _guess(state: State, seat: Seat | None) -> GambitGuess | None:
    if guessing.may_guess(state, seat):
        return {"open": True, "text": None}
    request = state.request or (state.requests[-1] if state.requests else None)
    for guess in request.guesses if request else ():
        if guess.seat == seat:
            return {"open": False, "text": guess.text or None}
    return None


def _bar(refusal: Refusal) -> GambitBar:
    return {"rule": refusal.rule, "message": refusal.message}


def _add_bars(seen: GambitPrivate, state: State, seat: Seat) -> None:
    if state.phase == "play" and len(tricks.playable(state)) < len(state.hands[seat]):
        seen["bar"] = _bar(tricks.bar_card(state))
    if state.phase == "trade":
        for target in ROUND[seat][:-1]:
            if bar := bar_target(state, seat, target):
                seen["target_bars"][target] = _bar(bar)
        if bar := bar_hearts(state, seat):
            seen["take_bar"] = _bar(bar)


def _players(state: State) -> list[GambitPlayer]:
    known, tricks_left, players = _known_players(state.options), TRICKS - len(state.tricks), []
    for seat in SEATS:
        won = state.won[seat]
        alike = seat, len(won), "".join(won).count(SUIT[seat]), tricks_left
        if alike not in known:
            known[alike] = _player(seat, won, state.options, tricks_left)
        player = known[alike].copy()
        player["cards"], player["won"] = len(state.hands[seat]), list(won)
        if player["distance"] == 0 and (seat, 3, "trade") == (state.turn, state.act, state.phase):
            player["standing"] = "Wins by passing"
        players.append(player)
    return players


@lru_cache(maxsize=16)
def _known_players(options: Options) -> dict[tuple[Seat, int, int, int], GambitPlayer]:
    """By seat, size of pile, cards of the seat's suit and tricks left: all that a goal depends on."""
    return {}


def _player(seat: Seat, won: Sequence[str], options: Options, tricks_left: int) -> GambitPlayer:
    """Without their cards."""
    distance = goals.distance(seat, won, options)
    standing = goals.standing(distance, len(won), options, tricks_left=tricks_left)
    return {
        "seat": seat,
        "cards": 0,
        "won": [],
        "goal": goals.goal(seat, options),
        "distance": distance,
        "shortfall": shortfall(seat, won, options),
        "reachable": standing != goals.OUT_OF_REACH,
        "standing": standing,
        "banned": BAN[seat],
    }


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
    # With a number of their suit to gather, a fourth trick costs nothing.
    harmless = state.options.suit_target is not None
    if harmless and goals.is_met(seat, state.won[seat], state.options):
        return None
    at_risk = not (taken or harmless) and state.phase == "play" and state.turn == seat
    return {
        "taken": taken,
        "message": goals.fourth_trick(seat, state.options, taken=taken),
        "cards": [card for card in tricks.playable(state) if tricks.threatens(state, card)]
        if at_risk
        else [],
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
    if request.line:
        return _build_request(request, number)
    seen = _wordless_request(cast(Hashable, request), number).copy()
    seen["guesses"] = {}
    return seen


@lru_cache(maxsize=4096)
def _wordless_request(request: Request, number: int) -> GambitRequest:
    """A history has dozens, at every move. Without words it is flat, but for its `guesses`."""
    return _build_request(request, number)


def _build_request(request: Request, number: int) -> GambitRequest:
    by, target, give, take, line, answer, result, *_ = request
    decided = result is not None
    secret = line.verdict["secret"] if decided and line and line.verdict else None
    sequel: Any = recitation.sequel(request) if decided and line else None
    seen: GambitRequest = {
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
        "guesses": {seat: bool(right) for seat, _, right in request.guesses if decided},
        "reaction": reactions.reaction(request, number),
    }
    if request.extra:
        seen["extra"] = [list(pair) for pair in request.extra]
    return seen


def _ending(state: State, caller: Seat | None) -> GambitEnding:
    tried = {seat: list(guessing.attempts(state, seat)) for seat in SEATS}
    failed = [request for request, followed in tried[caller] if not followed] if caller else []
    lost = (_request(request, n) for n, request in enumerate(state.requests, 1) if request in failed)
    missed = {request["place"]["line"]: request for request in lost if request["place"]}
    return {
        "missed": list(missed.values())[-_MISSED_KEPT:],
        "lines": {
            seat: {"followed": sum(one.followed for one in own), "tried": len(own)}
            for seat, own in tried.items()
        },
        "reactions": reactions.last_words(state),
        "headline": headline(state),
        "rule": ending_rule(state),
        "whys": {
            seat: goals.why_won(seat, won)
            if seat in state.winners
            else goals.why_lost(seat, won, state.options)
            for seat, won in state.won.items()
        },
    }
