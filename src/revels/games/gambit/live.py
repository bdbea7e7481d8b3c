"""A live table: turning what players send into stored verdicts and votes (G9, R8)."""

from random import Random
from typing import Literal

from revels import referee
from revels.games.contract import Json, Motion, Submission, TableContext, Wait
from revels.games.errors import Refusal
from revels.games.gambit import guessing, pace, tricks
from revels.games.gambit.cast import NAME
from revels.games.gambit.judging import consult, is_famous, judge
from revels.games.gambit.moves import (
    Answer,
    AnyMove,
    Appeal,
    Finish,
    Guess,
    Hear,
    Part,
    Pass,
    PlayCard,
    Recite,
    Settle,
)
from revels.games.gambit.offers import offer
from revels.games.gambit.options import GambitAids
from revels.games.gambit.rules import check_turn
from revels.games.gambit.state import State

_QUOTED = 140


def submit(state: State, move: AnyMove, context: TableContext[GambitAids]) -> Submission:
    if move.move in ("offer", "hear", "settle", "invite", "revise"):
        raise Refusal("G9", "Only the table offers lines and gives verdicts.")
    check_turn(state, move)
    if isinstance(move, Guess):
        return Submission((guessing.judged(state, move),))
    if isinstance(move, Finish):
        pace.check_finish(state, context)
    if not state.request:
        return Submission((move,))
    held = state.held
    if isinstance(move, Recite | Answer):
        return _speak(state, move, context)
    if isinstance(move, Appeal):
        if not held:
            raise Refusal("R8", "There is no verdict to appeal against.")
        return Submission(() if held.voted else (move,), _motion(state, held.text, held.verdict))
    if isinstance(move, Pass) and held:
        return Submission((Settle(seat=move.seat, part=_part(state), text=held.text, accepted=False),))
    return Submission((move,))


def with_verdict(state: State, move: AnyMove) -> AnyMove:
    """A record's words with the referee's verdict, so that opening the table never asks it again."""
    if not isinstance(move, Recite | Answer) or (move.accepted is not None and not move.text.strip()):
        return move
    verdict = consult(state, move.text)
    passes = verdict["ruling"]["accepted"]
    accepted = passes if move.accepted is None else move.accepted
    if passes and not accepted:
        # Store no verdict, or the referee's reasons for accepting would be shown beside a refusal.
        return move
    stored = move.famous if isinstance(move, Recite) else None
    famous = is_famous(state, verdict) if move.accepted is None else stored
    return Hear(
        seat=move.seat, part=move.move, text=move.text, verdict=verdict, accepted=accepted, famous=famous
    )


def _part(state: State) -> Part:
    return "recite" if state.phase == "recite" else "answer"


def table_judges(state: State) -> bool:
    """Whether people, not the referee, judge the words now awaited from a person."""
    if state.offer:
        return False
    if state.options.recitation == "table":
        return True
    line = state.request and state.request.line
    return bool(state.phase == "answer" and line and line.verdict and not line.verdict["secret"])


def manner(state: State) -> Literal["by_heart", "prompted", "table"]:
    """How the line or answer now awaited is to be given."""
    return "prompted" if state.offer else "table" if table_judges(state) else "by_heart"


def waits(state: State) -> tuple[Wait, ...]:
    if state.phase == "over":
        return ()
    if state.request:
        seat = guessing.awaited(state) or state.turn
        return (Wait(seat, "recitation", state.prompted_at, by_heart=manner(state) == "by_heart"),)
    return (Wait(state.turn, "turn", state.prompted_at),)


def _speak(state: State, move: Recite | Answer, context: TableContext[GambitAids]) -> Submission:
    seat, text = state.turn, move.text.strip()
    if state.offer and text not in state.offer:
        raise Refusal("G9", f"{NAME[seat]} must pick one of the lines offered, or pass.")
    person = seat not in context.bots
    # With nobody else there to judge, the referee does.
    if person and table_judges(state) and NAME.keys() - context.bots - {seat}:
        return _put_to_table(state, text)
    verdict = judge(state, text)
    accepted = verdict["ruling"]["accepted"]
    # A wrong pick from a list leaves nothing to dispute.
    held = not accepted and person and context.people > 1 and not state.offer
    heard = Hear(
        seat=seat,
        part=move.move,
        text=text,
        verdict=verdict,
        accepted=None if held else accepted,
        famous=is_famous(state, verdict),
    )
    return Submission((heard,))


def _put_to_table(state: State, text: str) -> Submission:
    if len(text) > referee.MAX_LENGTH:
        raise Refusal("G9", f"That is too long: give a line or two, under {referee.MAX_LENGTH} characters.")
    # Typed words are still placed, so that a bot can answer them and the next line can be shown.
    verdict = consult(state, text) if text else None
    if verdict and not verdict["ruling"]["accepted"]:
        if verdict["ruling"]["retry"] and verdict["ruling"]["reason"] != "empty":
            judge(state, text)
        verdict = None
    heard = Hear(seat=state.turn, part=_part(state), text=text, verdict=verdict)
    return Submission((heard, Appeal(seat=state.turn)), _motion(state, text, verdict))


def _motion(state: State, text: str, verdict: Json | None) -> Motion:
    name, part = NAME[state.turn], _part(state)
    said = " ".join(text.split())
    if len(said) > _QUOTED:
        said = f"{said[:_QUOTED]}…"
    wanted = f"a fair line by or about {name}" if part == "recite" else "the next line"
    question = f"Is {name}’s “{said}” {wanted}?" if said else f"Did {name} give {wanted}?"
    yes, no = (Settle(seat=state.turn, part=part, text=text, accepted=agreed) for agreed in (True, False))
    ruling = yes if verdict and verdict["ruling"]["accepted"] else no
    unjudged = ruling.model_copy(update={"unjudged": True})
    return Motion(question, carried=(yes,), lost=(no,), judging=True, unjudged=(unjudged,))


def chance(state: State, context: TableContext[GambitAids], rng: Random) -> AnyMove | None:
    return pace.resting_move(state) or offer(state, context, rng) or guessing.invitation(state, context)


def forced(state: State) -> AnyMove | None:
    cards = tricks.playable(state) if state.phase == "play" else []
    return PlayCard(seat=state.turn, card=cards[0]) if len(cards) == 1 else None


def time_out(state: State, seat: str) -> AnyMove | None:
    """Passes on a trade, a recitation or a guess. A card must be played, so there a bot stands in."""
    if seat == guessing.awaited(state):
        return Guess(seat=seat)
    return Pass(seat=seat) if seat == state.turn and state.phase not in ("play", "over") else None
