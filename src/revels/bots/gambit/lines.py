"""What a bot knows of the play: a share of it, famous lines first, and what it has heard in this game.

It has no sensitive passage by heart, so it says one only from a list that the table has offered.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from revels import referee
from revels.games.contract import Json
from revels.games.gambit.cast import Seat
from revels.games.gambit.shapes import GambitRequest, GambitView
from revels.play import play


class Memory(NamedTuple):
    share: float
    """Of the play's lines."""
    recall: float
    """The chance that a known sequel comes to mind."""
    dries: float
    """The chance of forgetting its own line."""
    listens: bool
    """Whether it remembers the sequels shown in this game."""


MEMORY = {
    1: Memory(share=0.03, recall=0.4, dries=0.2, listens=False),
    2: Memory(share=0.10, recall=0.55, dries=0.08, listens=True),
    3: Memory(share=0.25, recall=0.8, dries=0.03, listens=True),
}
_OWN_PART = 12
"""Every bot has at least this many lines for its character."""
_OWN_STUDY = 2.5
"""A player knows this much more of their own part than of the rest."""


def say(view: GambitView, legal: Sequence[Json], *, level: int, rng: Random) -> Json:
    """A bot's line, answer or pass. `view` has its history."""
    seat, request = view["seat"], view["request"]
    assert seat and request
    text = None
    # Words held for a verdict leave only pass and appeal. A stand-in accepts the verdict.
    if any(move["move"] == view["phase"] for move in legal):
        think = _line if view["phase"] == "recite" else _answer
        text = think(view, request, MEMORY[level], rng)
    return {"seat": seat, "move": view["phase"], "text": text} if text else {"seat": seat, "move": "pass"}


def _knows(line: str, share: float) -> bool:
    return referee.fame(line) < share * len(play().lines)


def _secret(by: Seat, text: str) -> referee.Secret | None:
    return referee.judge_recitation(by, text)["secret"]


def _line(view: GambitView, request: GambitRequest, memory: Memory, rng: Random) -> str | None:
    heard = [(past["by"], past["line"]) for past in view["history"]["requests"] if past["line"]]
    stale = Counter(line["text"] for _, line in heard)
    prompted = view["offer"] and view["options"]["recitation"] == "prompted"
    if not prompted and rng.random() < memory.dries:
        return None
    if view["offer"]:
        fewest = min(stale[line] for line in view["offer"])
        return rng.choice([line for line in view["offer"] if stale[line] == fewest])
    seat, share = request["by"], memory.share * _OWN_STUDY
    known = [cue for i, cue in enumerate(referee.cues(seat)) if i < _OWN_PART or _knows(cue.id, share)]
    if view["options"]["repeat_lines"]:
        return rng.choice([cue for cue in known if cue.text not in stale] or known).text
    secrets = [_secret(by, line["text"]) for by, line in heard if line["accepted"]]
    spent = [span for secret in secrets if secret for span in secret["spans"]]
    rng.shuffle(known)
    fresh = (
        cue for cue in known if referee.judge_recitation(seat, cue.text, spent=spent)["ruling"]["accepted"]
    )
    return next((cue.text for cue in fresh), None)


def _answer(view: GambitView, request: GambitRequest, memory: Memory, rng: Random) -> str | None:
    assert request["line"]
    verdict = referee.judge_recitation(request["by"], request["line"]["text"])
    secret = verdict["secret"]
    if not secret or not secret["sequel"]:
        return None
    if not view["offer"] and referee.has_sensitive_sequel(verdict):
        return None
    recalled = _knows(secret["place"]["line"], memory.share) and rng.random() < memory.recall
    if not recalled and not (memory.listens and _was_shown(view, request, secret["sequel"])):
        return rng.choice(view["offer"]) if view["offer"] else None
    right = (line for line in view["offer"] if referee.judge_answer(verdict, line)["ruling"]["accepted"])
    return next(right, secret["sequel"]["text"])


def _was_shown(view: GambitView, request: GambitRequest, sequel: referee.Sequel) -> bool:
    """Whether this sequel has come up before: as a next line, or within a line that was recited."""
    assert request["line"]
    for past in view["history"]["requests"]:
        if not past["line"]:
            continue
        places = (past["place"], past["sequel"] and past["sequel"]["place"])
        if past["line"]["text"] == request["line"]["text"] or sequel["place"] in places:
            return True
    return False
