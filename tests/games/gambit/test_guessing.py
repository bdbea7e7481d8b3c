"""Guessing along, chosen lines, missed lines that come back, and the characters' reactions."""

import pytest

from revels import referee
from revels.games.contract import read
from revels.games.errors import Malformed
from revels.games.gambit import GAME, guessing
from revels.games.gambit.cast import SEATS
from revels.games.gambit.moves import Revise
from revels.games.gambit.options import GambitAids
from revels.games.gambit.passages import cue_named
from revels.games.gambit.reactions import sayings
from revels.play import play
from tests.games.gambit.positions import HAMLET, Sitting, context, refusal

BOTS = ("prospero", "miranda", "caliban")
FATHOM, CORAL, BEE = "857-857w5", "858-858w5", "3405-3405w6"


def at_a_line(present, **options):
    sitting = Sitting(present, **{"recitation": "prompted", **options})
    sitting.send("recite", text=sitting.state.offer[0])
    return sitting


def right_and_wrong(sitting):
    verdict = sitting.state.request.line.verdict
    ranked = sorted(
        sitting.state.offer, key=lambda text: referee.judge_answer(verdict, text)["ruling"]["accepted"]
    )
    return ranked[-1], ranked[0]


def waited_for(sitting):
    return [wait.seat for wait in GAME.waits(sitting.state)]


def test_g9_everyone_but_the_target_may_guess_once_and_nobody_learns_of_it_before_the_reveal():
    sitting = at_a_line(context(guessing=True))
    right, wrong = right_and_wrong(sitting)
    before = {seat: sitting.view(seat) for seat in ("prospero", "ariel", None)}
    waits = GAME.waits(sitting.state)
    assert "must answer" in refusal(sitting.send, "guess", seat="prospero", text=right).message
    assert "lines offered" in refusal(sitting.send, "guess", seat="miranda", text=HAMLET).message
    sitting.send("guess", seat="miranda", text=right)
    sitting.send("guess", seat="caliban", text=wrong, right=True)
    refusal(sitting.send, "guess", seat="caliban", text=right)
    assert {seat: sitting.view(seat) for seat in before} == before
    assert sitting.view("miranda")["guess"] == {"open": False, "text": right}
    assert sitting.view("miranda")["request"] == before[None]["request"]
    # The target's clock runs on, and an answer that they chose before the guesses is not stale.
    assert GAME.waits(sitting.state) == waits

    sitting.send("answer", text=wrong)
    assert sitting.view()["request"]["guesses"] == {"miranda": True, "caliban": False}
    assert "nothing to guess" in refusal(sitting.send, "guess", seat="ariel", text=right).message
    followed = {seat: [one.followed for one in guessing.attempts(sitting.state, seat)] for seat in SEATS}
    assert followed == {"prospero": [False], "miranda": [True], "ariel": [], "caliban": [False]}


def test_g9_a_guess_changes_no_card_and_is_in_no_record():
    sittings = [at_a_line(context(guessing=on)) for on in (True, False)]
    right, wrong = right_and_wrong(sittings[0])
    sittings[0].send("guess", seat="miranda", text=right)
    refusal(sittings[1].send, "guess", seat="miranda", text=right)
    for sitting in sittings:
        sitting.send("answer", text=wrong)
    assert sittings[0].result == "made"
    assert sittings[0].state.won == sittings[1].state.won
    assert sittings[0].record == sittings[1].record


def test_g9_only_a_lone_player_is_waited_for_and_only_until_someone_joins():
    assert waited_for(at_a_line(context(people=2, bots=BOTS[:2], guessing=True))) == ["prospero"]
    sitting = at_a_line(context(people=1, bots=BOTS, guessing=True))
    assert waited_for(sitting) == ["ariel"]
    assert GAME.legal(sitting.state, "ariel") == [{"seat": "ariel", "move": "guess"}]
    alone = sitting.state
    sitting.make([GAME.time_out(alone, "ariel")])
    assert waited_for(sitting) == ["prospero"]

    for changed in (context(people=2, bots=BOTS[:2], guessing=True), context(people=1, bots=BOTS)):
        sitting.state, sitting.context = alone, changed
        sitting.make([])
        assert waited_for(sitting) == ["prospero"]


def test_undo_passes_over_a_guess():
    sitting = at_a_line(context(people=1, bots=BOTS, guessing=True))
    sitting.send("guess", seat="ariel")
    assert sitting.moves[GAME.rewind(sitting.moves, frozenset({"ariel"}), sitting.context)].move == "hear"


def test_g9_chosen_lines_are_offered_and_those_by_heart_have_no_list():
    sitting = Sitting(
        context(guessing=True, lines=(FATHOM, CORAL), by_heart=(FATHOM,)), recitation="prompted"
    )
    assert set(sitting.state.offer) == {cue_named(FATHOM).text, cue_named(CORAL).text}
    sitting.send("recite", text=cue_named(FATHOM).text)
    assert (sitting.view()["manner"], sitting.view()["offer"]) == ("by_heart", [])
    sitting.send("guess", seat="miranda", text="of his bones are coral made")
    sitting.send("guess", seat="caliban", text=HAMLET)
    sitting.send("pass")
    assert sitting.view()["request"]["guesses"] == {"miranda": True, "caliban": False}
    assert HAMLET not in str([made.as_json() for made in sitting.moves])


@pytest.mark.parametrize("name", ["", "857", "0-9", "857-857", "857-3405", "858-857", "3870-9999"])
def test_a_passage_that_cannot_be_recited_is_refused(name):
    with pytest.raises(Malformed, match="lines"):
        read(GambitAids, {"lines": [name]}, "aids")


@pytest.mark.parametrize(("bots", "offered"), [((), 3), (("ariel",), 1)])
def test_a_missed_line_comes_back_once_and_only_from_the_acts_studied(bots, offered):
    bee = cue_named(BEE)
    for last_act in (5, 4):
        sitting = Sitting(context(bots=bots, last_act=last_act), recitation="prompted")
        sitting.send("pass")
        sitting.make([Revise(seat="table", lines=(bee.sequel_id,))])
        sitting.ask()
        assert (bee.text in sitting.state.offer) == (last_act == 5)
        if last_act == 5:
            assert len(sitting.state.offer) == offered
            sitting.send("recite", text=bee.text)
            sitting.send("pass")
            sitting.ask()
            assert len(sitting.state.offer) == 3


def test_every_reaction_is_the_character_s_own_words():
    assert set(sayings()) == {(seat, why) for seat in SEATS for why in ("gains", "robbed", "foiled", "wins")}
    for (seat, _), names in sayings().items():
        assert all(play().line(cue_named(name).id).speakers == (seat,) for name in names)


def test_the_foiled_and_the_robbed_speak():
    sitting = at_a_line(context())
    assert sitting.view()["request"]["reaction"] is None
    sitting.send("answer", text=right_and_wrong(sitting)[0])
    assert sitting.view()["request"]["reaction"]["seat"] == "ariel"
    sitting.state = sitting.state._replace(
        phase="trade", turn="miranda", won={**sitting.state.won, "miranda": ("8D",)}
    )
    sitting.send("trade", target="caliban", give="8D", take="6S")
    sitting.send("recite", text=sitting.state.offer[0])
    sitting.send("pass")
    assert sitting.view()["request"]["reaction"]["seat"] == "miranda"
    sitting.state = sitting.state._replace(phase="trade", turn="caliban")
    sitting.send("trade", target="prospero", give="7S", take="5H")
    sitting.send("recite", text=sitting.state.offer[0])
    sitting.send("pass")
    assert sitting.view()["request"]["reaction"]["seat"] == "prospero"
