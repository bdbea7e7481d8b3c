"""A person who plays a live table over HTTP."""

from random import Random

from revels import referee
from revels.bots.gambit.greedy import canny
from tests.harness import eventually


def sequel(view):
    """The right answer to the line that stands, as it must be sent."""
    request = view["request"]
    verdict = referee.judge_recitation(request["by"], request["line"]["text"])
    right = (text for text in view["offer"] if referee.judge_answer(verdict, text)["ruling"]["accepted"])
    return next(right, verdict["secret"]["sequel"]["text"])


def sensible_move(seen, *, knows=True):
    view, kind = seen["view"], seen["legal"][0]["move"]
    if kind == "recite":
        fresh = [text for text in view["offer"] if text not in view["offer_heard"]]
        return {"move": kind, "text": (fresh or view["offer"])[0]}
    if kind in ("answer", "guess"):
        wrong = [text for text in view["offer"] if text != sequel(view)] or ["I have quite forgot it"]
        return {"move": kind, "text": sequel(view) if knows else wrong[0]}
    return canny(view, seen["legal"], Random(0))


def play(player, table, *, knows=True, until=lambda seen: seen["over"]):
    """Gives the snapshot at which it stopped."""

    def step():
        while not until(seen := player.look(table)) and seen["legal"]:
            player.move(table, **sensible_move(seen, knows=knows))
        return seen if until(seen) or seen["over"] else None

    return eventually(step, "the end of the game")
