import pytest

from revels import referee
from revels.play import CHARACTERS
from tests.evening import refusal
from tests.harness import guest


@pytest.mark.parametrize("last_act", [1, 5])
def test_every_line_on_a_crib_and_its_sequel_pass_the_strict_referee(server, last_act):
    cribs = guest(server).ask("GET", f"/api/print/cribs?last_act={last_act}")
    assert [(crib["seat"], len(crib["lines"])) for crib in cribs] == [(seat, 12) for seat in CHARACTERS]
    for crib in cribs:
        for line in crib["lines"]:
            verdict = referee.judge_recitation(crib["seat"], line["text"], strict=True)
            assert verdict["ruling"]["accepted"]
            assert referee.judge_answer(verdict, line["sequel"], strict=True)["ruling"]["accepted"]
    places = {line["place"] for crib in cribs for line in crib["lines"]}
    assert places >= {"Act 5, Scene 1", "Epilogue"} if last_act == 5 else places == {"Act 1, Scene 2"}


def test_an_act_that_the_play_does_not_have_is_named_in_the_refusal(server):
    reply = guest(server).get("/api/print/cribs?last_act=6")
    assert "last_act" in refusal(reply, 422, "malformed")["message"]
