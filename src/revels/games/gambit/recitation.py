"""The line that a trade needs, and the answer that cancels it (G9, R7, R8)."""

from revels.games.contract import Json
from revels.games.errors import Refusal
from revels.games.gambit.cards import spoken
from revels.games.gambit.cast import NAME
from revels.games.gambit.judging import is_famous, judge
from revels.games.gambit.moves import Answer, Recite, Settle
from revels.games.gambit.state import Request, Result, Spoken, State
from revels.games.gambit.trades import conclude, enlarged


def speak(state: State, move: Recite | Answer) -> State:
    """A record's line or answer."""
    if move.accepted is not None:
        return hear(state, Spoken(move.text, move.accepted), famous=isinstance(move, Recite) and move.famous)
    verdict = judge(state, move.text)
    return hear(
        state, Spoken(move.text, verdict["ruling"]["accepted"], verdict), famous=is_famous(state, verdict)
    )


def hear(state: State, words: Spoken, *, famous: bool | None = None) -> State:
    name, verb = NAME[state.turn], "recites" if state.phase == "recite" else "answers"
    said = " ".join(words.text.split())
    text = f"{name} {verb}: “{said}”" if said else f"{name} {verb} aloud."
    state = state.note("line" if state.phase == "recite" else "answer", state.turn, text)
    if famous and words.accepted:
        assert state.request
        state = state._replace(request=enlarged(state, state.request))
    if words.accepted is not None:
        return _count(state, words)
    state = state._replace(request=_with(state, words))
    if words.verdict and not words.verdict["ruling"]["accepted"] and state.options.recitation != "table":
        return state.note("held", state.turn, f"{words.verdict['ruling']['message']} {name} may appeal.")
    return state


def appeal(state: State) -> State:
    if not state.held:
        raise Refusal("R8", "There is no verdict to appeal against.")
    state = state._replace(request=_with(state, state.held._replace(voted=True)))
    return state.note("held", state.turn, f"{NAME[state.turn]} asks the table to judge.")


def settle(state: State, move: Settle) -> State:
    if not state.held or state.held.text != move.text:
        raise Refusal("R8", "Those words are no longer waiting for a verdict.")
    return _count(
        state, state.held._replace(accepted=move.accepted, voted=state.held.voted and not move.unjudged)
    )


def give_up(state: State) -> State:
    assert state.request
    if state.held:
        return _count(state, state.held._replace(accepted=False))
    seat = state.turn
    if state.phase == "recite":
        return _close(state.note("line", seat, f"{NAME[seat]} has no line."), state.request, "no_line")
    return _close(state.note("answer", seat, f"{NAME[seat]} gives no answer."), state.request, "made")


def sequel(request: Request) -> Json | None:
    """The true next line, if the referee placed the recitation. Secret until the request is decided."""
    answered = request.answer and request.answer.verdict
    if answered and answered["sequel"]:
        return dict(answered["sequel"])
    secret = request.line.verdict["secret"] if request.line and request.line.verdict else None
    return secret["sequel"] if secret else None


def _with(state: State, words: Spoken) -> Request:
    assert state.request
    return (
        state.request._replace(line=words)
        if state.phase == "recite"
        else state.request._replace(answer=words)
    )


def _count(state: State, words: Spoken) -> State:
    request, seat = _with(state, words), state.turn
    if state.phase == "answer":
        text = "That is the next line." if words.accepted else "That is not the next line."
        return _close(state.note("answer", seat, text), request, "answered" if words.accepted else "made")
    if not words.accepted:
        reason = f" {words.verdict['ruling']['message']}" if words.verdict and not state.held else ""
        return _close(state.note("line", seat, f"The line is refused.{reason}"), request, "refused")
    more = (f"{spoken(give)} for {spoken(take)}" for give, take in request.extra)
    famous = f" It is famous, so it also trades {', and '.join(more)}." if request.extra else ""
    state = state.note("line", seat, f"The line stands.{famous}")
    return state._replace(request=request, phase="answer", turn=request.target, offer=None)


def _close(state: State, request: Request, result: Result) -> State:
    if result != "answered" and (following := sequel(request)):
        state = state.note(
            "sequel", None, f"The next line was: “{following.get('whole', following['text'])}”"
        )
    return conclude(state, request, result)
