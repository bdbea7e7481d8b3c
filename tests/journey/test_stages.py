"""The stages as data, and what earns their stars."""

import pytest

from revels import referee
from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS
from revels.games.gambit.passages import counts_for, cue_named
from revels.games.gambit.state import Guessed, Request, Spoken
from revels.journey.stages import stages
from revels.journey.stars import earned, listed, terms
from revels.journey.tries import Finished, Standing
from revels.play import play


def test_the_stages_follow_the_scenes_and_the_bots_grow_stronger():
    assert list(stages()) == [scene.id for scene in play().scenes]
    levels = [stage.level for stage in stages().values()]
    assert levels == sorted(levels)
    assert {stage.seat for stage in stages().values()} == set(SEATS)
    assert [bool(stage.by_heart) for stage in stages().values()] == [False] * 7 + [True] * 3


@pytest.mark.parametrize("stage", stages().values(), ids=list(stages()))
def test_a_stage_has_a_coded_deal_and_fair_lines_for_every_seat(stage):
    assert GAME.deal_code(GAME.set_up_named(stage.rules, stage.deal)) == stage.deal
    assert set(stage.by_heart) <= set(stage.lines)
    cues = [cue_named(name) for name in stage.lines]
    assert all(any(counts_for(seat, cue) for seat in SEATS) for cue in cues)
    for seat in SEATS:
        own = [cue for cue in cues if counts_for(seat, cue)]
        assert len(own) >= 2, seat
        for cue in own:
            verdict = referee.judge_recitation(seat, cue.text)
            assert referee.judge_answer(verdict, cue.sequel)["ruling"]["accepted"], cue.text


def test_a_stage_with_no_turns_after_the_tricks_says_so():
    stage = stages()["1.1"]
    sudden = stage.model_copy(update={"options": {"act3_turns": 0}})
    assert ["ends with the last trick" in terms(one)[0] for one in (stage, sudden)] == [False, True]


def ended(stage_id, *, won=(), others=(), guesses=(), lost=False, requests=(), **changes):
    stage = stages()[stage_id]
    state = GAME.begin(GAME.set_up_named(stage.rules, stage.deal))
    by, target = [seat for seat in SEATS if seat != stage.seat][:2]
    heard = [
        Request(
            by, target, "2D", "3D", Spoken(text, True), result="made", guesses=(Guessed(stage.seat, "", ok),)
        )
        for text, ok in guesses
    ]
    winners = (*others, *([] if lost else [stage.seat]))
    state = state._replace(won={**state.won, stage.seat: won}, winners=winners, requests=(*heard, *requests))
    return listed(earned(stage, state._replace(**changes)))


def test_a_loss_earns_nothing_and_three_lines_in_four_earn_the_second_star():
    three = [("a", True)] * 3
    assert ended("1.1", won=("JH",), guesses=three, lost=True) == [False, False, False]
    assert ended("1.1") == [True, False, False]
    assert ended("1.1", guesses=[*three, ("b", False)]) == [True, True, False]
    assert ended("1.1", guesses=[*three[1:], ("b", False)]) == [True, False, False]


def test_each_kind_of_feat_earns_the_third_star():
    clubs = tuple(f"{rank}C" for rank in "3456789T")
    theft = Request("caliban", "prospero", "2D", "3C", result="made")
    known = [(cue_named(name).text, True) for name in stages()["epilogue"].by_heart]
    for stage, done, short in [
        ("1.1", {"won": ("JH",)}, {"won": ("KH",)}),
        ("1.2", {"ferdinand": True}, {}),
        ("2.2", {"won": clubs}, {"won": (*clubs[1:], "3H")}),
        ("3.2", {"requests": [theft]}, {"requests": [theft._replace(result="answered")]}),
        ("5.1", {"others": ["ariel"]}, {}),
        ("epilogue", {"guesses": known[:3]}, {"guesses": known[:2] * 2}),
    ]:
        assert (ended(stage, **done)[2], ended(stage, **short)[2]) == (True, False), stage


def test_stars_add_up_over_tries_and_the_next_stage_goes_on_from_the_last_played():
    def after(*finished, playing=None):
        return Standing([Finished(*one) for one in finished], playing or {})

    assert after(("1.1", 0b011), ("1.1", 0b101), ("1.1", 0)).stars("1.1") == 0b111
    assert after().next_stage() == after(("1.1", 0)).next_stage() == "1.1"
    assert after(("1.1", 0), ("1.2", 1)).next_stage() == "2.1"
    assert after(("1.1", 1), playing={"3.1": "table"}).next_stage() == "3.1"
    assert after(("1.1", 1), ("epilogue", 1)).next_stage() == "1.2"
    assert after(*((stage, 1) for stage in stages())).next_stage() is None
