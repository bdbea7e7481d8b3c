"""A whole game imagined from one seat's view: its state at once, and its record when that is wanted."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from random import Random
from typing import cast

from revels import referee
from revels.games.contract import Json
from revels.games.errors import Malformed, Refusal
from revels.games.gambit import GAME, rules
from revels.games.gambit.cards import in_order
from revels.games.gambit.cast import SEATS, Seat
from revels.games.gambit.judging import spent
from revels.games.gambit.moves import Answer, AnyMove, Deal, GambitHeader, Pass, PlayCard, Recite, Trade
from revels.games.gambit.options import Options, interned
from revels.games.gambit.shapes import GambitPlay, GambitRequest, GambitView, GambitWords
from revels.games.gambit.state import Event, Request, Spoken, State, Trick
from revels.games.gambit.unseen import draw_hands


@dataclass(frozen=True)
class Imagined:
    """Stands in for a `Record`. Few callers need its header and moves, so they are worked out on demand."""

    state: State
    game = GAME

    @classmethod
    def of(cls, view: object, rng: Random) -> "Imagined":
        """Takes a view from outside. Raises Malformed."""
        if not isinstance(view, Mapping) or not {"hand", "history"} <= view.keys():
            raise Malformed("from_view takes a view of Gambit with its history, as Game.view gives it.")
        try:
            return cls(imagine(cast(GambitView, view), rng))
        except Malformed:
            raise
        except (LookupError, TypeError, ValueError) as error:
            raise Malformed(f"This is not a view as Game.view gives it: {error!r:.200}") from None

    @cached_property
    def _retraced(self) -> tuple[GambitHeader, tuple[AnyMove, ...]]:
        return retrace(self.state)

    @property
    def header(self) -> GambitHeader:
        return self._retraced[0]

    @property
    def moves(self) -> tuple[AnyMove, ...]:
        return self._retraced[1]


def imagine(view: GambitView, rng: Random) -> State:
    """A state in which the seat has this view, history included. Whatever it hides is drawn at random."""
    state = with_hands(view, draw_hands(view, rng))
    if view["manner"] == "prompted" and not state.offer:
        cues = referee.offer_lines(state.turn, rng, spent=spent(state))
        return state._replace(offer=tuple(cue.text.strip() for cue in cues))
    return state


def with_hands(view: GambitView, hands: Mapping[Seat, tuple[str, ...]]) -> State:
    request = view["request"]
    return State(
        options=interned(Options(**view["options"])),
        hands=hands,
        won={player["seat"]: tuple(player["won"]) for player in view["players"]},
        turn=view["turn"] or SEATS[0],
        phase=view["phase"],
        trick=_plays(view["trick"]),
        tricks=tuple(Trick(_plays(trick["plays"]), trick["taker"]) for trick in view["history"]["tricks"]),
        hearts_broken=view["hearts_broken"],
        ferdinand=view["ferdinand"],
        act=view["act"],
        turns=view["turns"],
        winners=tuple(view["safe"]),
        last_turns=tuple(view["last_turns"]),
        request=_request(request) if request and request["result"] is None else None,
        requests=tuple(map(_request, view["history"]["requests"])),
        offer=tuple(view["offer"]) or None,
        offer_familiarity=tuple(view["offer_familiarity"]),
        offer_speakers=view["offer_speakers"],
        events=tuple(Event(each["n"], each["kind"], each["seat"], each["text"]) for each in view["events"]),
    )


def _plays(plays: list[GambitPlay]) -> tuple[tuple[Seat, str], ...]:
    return tuple([(play["seat"], play["card"]) for play in plays])


def _request(seen: GambitRequest) -> Request:
    line, answer = seen["line"], seen["answer"]
    secret = _secret(seen["by"], line["text"]) if line and line["ruling"] else None
    if secret and seen["result"]:
        secret = {**secret, "place": seen["place"], "sequel": seen["sequel"]} if seen["place"] else None
    return Request(
        seen["by"],
        seen["target"],
        seen["give"],
        seen["take"],
        _spoken(line, secret=secret),
        _spoken(answer, sequel=seen["sequel"]),
        seen["result"],
        extra=tuple((give, take) for give, take in seen.get("extra", ())),
    )


@lru_cache(maxsize=1024)
def _secret(by: Seat, text: str) -> Json | None:
    secret = referee.judge_recitation(by, text)["secret"]
    return dict(secret) if secret else None


def _spoken(words: GambitWords | None, **hidden: object) -> Spoken | None:
    if words is None:
        return None
    verdict = {"ruling": words["ruling"], "match": words["match"], **hidden} if words["ruling"] else None
    return Spoken(words["text"], words["accepted"], deepcopy(verdict), words["voted"])


def retrace(state: State) -> tuple[GambitHeader, tuple[AnyMove, ...]]:
    """A deal and moves that lead to this state. Raises Malformed if none do.

    A state has its cards and requests in order, but not the passes between requests, so those are sought.
    """
    plays = [play for trick in state.tricks for play in trick.plays] + list(state.trick)
    hands = {s: in_order([*state.hands[s], *(card for by, card in plays if by == s)]) for s in SEATS}
    header = GambitHeader(options=state.options, deal=Deal(**hands))
    requests = [*state.requests, *filter(None, [state.request])]

    def continuations(now: State) -> Iterator[list[AnyMove]]:
        if now.phase == "play":
            for seat, card in plays[4 * len(now.tricks) + len(now.trick) :][:1]:
                yield [PlayCard(seat=seat, card=card)]
        elif now.phase == "trade" and now.turns <= state.turns:
            yield [Pass(seat=now.turn)]
            for request in requests[len(now.requests) :][:1]:
                yield list(_request_moves(request))

    paths: list[tuple[State, tuple[AnyMove, ...]]] = [(rules.begin(header), ())]
    tried = set()
    while paths:
        now, moves = paths.pop()
        if _place(now) == _place(state):
            return header, moves
        if _place(now) not in tried:
            tried.add(_place(now))
            for more in continuations(now):
                with suppress(Refusal):
                    paths.append((reduce(rules.apply, more, now), (*moves, *more)))
    raise Malformed("No game leads to this view.")


def _place(state: State) -> tuple[object, ...]:
    """How far a game has come along its cards and requests."""
    turn = None if state.phase == "over" else state.turn
    counts = len(state.tricks), len(state.trick), len(state.requests), state.act, state.turns
    return *counts, state.phase, turn, state.winners, state.last_turns, state.ferdinand


def _request_moves(request: Request) -> Iterator[AnyMove]:
    yield Trade(seat=request.by, target=request.target, give=request.give, take=request.take)
    line, answer = request.line, request.answer
    if request.result == "no_line":
        yield Pass(seat=request.by)
    elif line and line.accepted is not None:
        yield Recite(
            seat=request.by, text=line.text, accepted=line.accepted, famous=bool(request.extra) or None
        )
        if answer and answer.accepted is not None:
            yield Answer(seat=request.target, text=answer.text, accepted=answer.accepted)
        elif request.result == "made":
            yield Pass(seat=request.target)
