"""Putting the words of a request to the referee."""

from typing import cast

from revels import referee
from revels.games.contract import Json
from revels.games.errors import Refusal
from revels.games.gambit.state import Request, State


def recitation_verdict(request: Request) -> referee.RecitationVerdict:
    """The verdict on a request's line. A record keeps only yes or no, so its lines are judged afresh."""
    assert request.line
    if request.line.verdict:
        return cast(referee.RecitationVerdict, request.line.verdict)
    return referee.judge_recitation(request.by, request.line.text)


def spent(state: State) -> list[list[int]]:
    """The spans of the play that have been recited, where lines may not be repeated."""
    if state.options.repeat_lines:
        return []
    secrets = (
        recitation_verdict(past)["secret"] for past in state.requests if past.line and past.line.accepted
    )
    return [span for secret in secrets if secret for span in secret["spans"]]


def consult(state: State, text: str) -> Json:
    """The verdict on the line or answer now awaited."""
    assert state.request
    strict = state.options.strict_lines
    if state.phase == "recite":
        return dict(referee.judge_recitation(state.turn, text, strict=strict, spent=spent(state)))
    return dict(referee.judge_answer(recitation_verdict(state.request), text, strict=strict))


def is_famous(state: State, verdict: Json) -> bool | None:
    """True where the line now awaited buys more by this verdict. Else None, which is not stored."""
    if state.options.most_pairs == 1 or state.phase != "recite" or not verdict["ruling"]["accepted"]:
        return None
    return referee.familiarity(verdict["secret"]["place"]["line"]) == "famous" or None


def judge(state: State, text: str) -> Json:
    """As `consult`, but raises Refusal where the player may try again without losing the turn."""
    verdict = consult(state, text)
    if (ruling := verdict["ruling"])["retry"]:
        raise Refusal("G9" if ruling["reason"] == "repeated" else ruling["rule"], ruling["message"])
    return verdict
