"""An appeal at a real table, interrupted."""

import pytest

from tests.games.gambit.positions import HAMLET
from tests.games.gambit.set_deal import set_table, two_tricks
from tests.harness import eventually, guest


@pytest.fixture(params=["by_heart", "table"])
def appealed(request, server):
    """Prospero's line waits for Ariel's vote."""
    ben, ann = guest(server), guest(server)
    table = set_table(ben, two_tricks(), recitation=request.param)
    ben.sit(table, "Ben", "prospero")
    ann.sit(table, "Ann", "ariel")
    ben.start(table)
    ben.move(table, move="trade", target="ariel", give="AD", take="KC")
    ben.move(table, move="recite", text=HAMLET)
    if request.param == "by_heart":
        ben.move(table, move="appeal")
    assert [vote["kind"] for vote in ann.look(table)["table"]["votes"]] == ["game"]
    return table, ben, ann


def agree(person, table, kind):
    vote = next(vote for vote in person.look(table)["table"]["votes"] if vote["kind"] == kind)
    return person.act(table, do="vote", vote=vote["id"], agree=True)


def test_r8_an_undo_withdraws_the_line_and_its_vote(appealed):
    table, ben, ann = appealed
    ben.act(table, do="undo")
    assert agree(ann, table, "undo")["table"]["votes"] == []
    assert [entry["move"] for entry in ben.look(table)["legal"]] == ["recite", "pass"]


def test_e11_a_bot_standing_in_for_the_appellant_moves_the_game_on(appealed):
    table, ben, ann = appealed
    ben.act(table, do="away")
    eventually(lambda: ann.look(table)["view"]["request"]["result"] == "refused")
    assert ann.look(table)["table"]["votes"] == []


def test_e11_an_appellant_left_alone_is_judged_by_the_referee(appealed):
    table, ben, ann = appealed
    ann.act(table, do="away")
    eventually(lambda: ben.look(table)["view"]["request"]["result"] == "refused")
    assert ben.look(table)["table"]["votes"] == []
