import pytest

from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS
from tests.games.gambit.positions import HAMLET, LINE, SEQUEL, do, play, position, refusal, trade, trade_step

PILES = ("2S 3H", "4S 5H", "6S JH", "7S 8H")


def asked(**options):
    state = trade_step("ariel", *PILES, options={"recitation": "by_heart", **options})
    return trade(state, "prospero", "6S", "2S")


def test_g6_one_card_for_one_and_then_the_taker_leads():
    state = trade(trade_step("ariel", *PILES), "prospero", "6S", "3H")
    assert (state.won["ariel"], state.won["prospero"]) == (("3H", "JH"), ("2S", "6S"))
    assert (state.turn, state.phase) == ("ariel", "play")
    assert refusal(trade, state, "prospero", "JH", "2S").rule == "G6"


def test_g6_lists_one_request_for_each_target_and_a_pass():
    state = trade_step("ariel", *PILES)
    assert GAME.legal(state, "ariel") == [
        {"seat": "ariel", "move": "trade", "target": "prospero", "give": ["6S", "JH"], "take": ["2S", "3H"]},
        {"seat": "ariel", "move": "trade", "target": "caliban", "give": ["6S", "JH"], "take": ["7S", "8H"]},
        {"seat": "ariel", "move": "pass"},
    ]
    assert do(state, "pass").won == state.won


@pytest.mark.parametrize(
    ("target", "give", "take"), [("ariel", "6S", "JH"), ("prospero", "2S", "3H"), ("prospero", "6S", "7S")]
)
def test_g6_both_cards_must_be_in_the_right_piles(target, give, take):
    assert refusal(trade, trade_step("ariel", *PILES), target, give, take).rule == "G6"


def test_g6_the_step_is_skipped_when_nothing_can_be_asked():
    hands = ("2D", "3D", "AD", "4D")
    only_banned = position("prospero", hands=hands, won=("", "2S 3S", "", ""))
    assert play(only_banned, "2D 3D AD 4D").phase == "play"
    assert play(position("prospero", hands=hands, won=("2S", "", "", "")), "2D 3D AD 4D").phase == "trade"


@pytest.mark.parametrize(
    ("seat", "banned"),
    [("prospero", "caliban"), ("miranda", "prospero"), ("ariel", "miranda"), ("caliban", "ariel")],
)
@pytest.mark.parametrize("when", [{}, {"tricks": 12, "act": 3}])
def test_g7_bans_hold_one_way_in_both_acts(seat, banned, when):
    state = trade_step(seat, *PILES, **when)
    assert refusal(trade, state, banned, state.won[seat][0], state.won[banned][0]).rule == "G7"
    assert {entry.get("target") for entry in GAME.legal(state, seat)} == {*SEATS, None} - {seat, banned}


def test_g8_ferdinand_arrives_by_trick_or_by_either_side_of_a_trade():
    trick = position("prospero", hands=("2D", "AD", "JH", "3D"))
    assert play(trick, "2D AD JH 3D").ferdinand
    assert trade(trade_step("miranda", *PILES), "ariel", "4S", "JH").ferdinand
    assert trade(trade_step("prospero", "JH", "2S", "", ""), "miranda", "JH", "2S").ferdinand
    assert not trade(trade_step("ariel", *PILES), "prospero", "JH", "2S").ferdinand


def test_g8_then_only_miranda_asks_for_hearts_though_anyone_may_give_one():
    state = trade_step("ariel", *PILES, ferdinand=True)
    assert refusal(trade, state, "prospero", "6S", "3H").rule == "G8"
    assert GAME.legal(state, "ariel")[0]["take"] == ["2S"]
    assert "JH" in trade(state, "prospero", "JH", "2S").won["prospero"]
    assert "8H" in trade(state._replace(turn="miranda"), "caliban", "4S", "8H").won["miranda"]


def test_g8_lasts_after_miranda_parts_with_him():
    state = trade_step("miranda", "", "JH", "2S", "", ferdinand=True)
    assert trade(state, "ariel", "JH", "2S").ferdinand


def test_g9_the_trade_waits_for_the_line_and_the_answer():
    state = asked()
    assert GAME.legal(state, "ariel") == [
        {"seat": "ariel", "move": "recite"},
        {"seat": "ariel", "move": "pass"},
    ]
    assert refusal(do, state, "answer", seat="prospero", text=SEQUEL).rule == "G9"
    state = do(state, "recite", text=LINE, accepted=True)
    assert [entry["move"] for entry in GAME.legal(state, "prospero")] == ["answer", "pass"]
    assert "6S" in state.won["ariel"]
    assert "6S" in do(state, "pass").won["prospero"]
    assert "6S" in do(state, "answer", text="No", accepted=False).won["prospero"]


def test_g9_no_line_a_refused_line_or_the_next_line_ends_it_and_uses_the_turn():
    recited = do(asked(), "recite", text=LINE, accepted=True)
    for state in (
        do(asked(), "pass"),
        do(asked(), "recite", text=HAMLET, accepted=False),
        do(recited, "answer", text=SEQUEL, accepted=True),
    ):
        assert (state.won, state.turn, state.phase) == (asked().won, "ariel", "play")


def test_g9_a_stored_verdict_stands_whatever_the_referee_thinks():
    assert do(asked(), "recite", text=HAMLET, accepted=True).phase == "answer"
    assert do(asked(), "recite", text=LINE, accepted=False).phase == "play"


def test_g9_a_record_without_verdicts_is_judged():
    assert do(asked(), "recite", text=HAMLET).phase == "play"
    for recited in (do(asked(), "recite", text=LINE), do(asked(), "recite", text=LINE, accepted=True)):
        assert do(recited, "answer", text=SEQUEL).requests[-1].result == "answered"
        assert do(recited, "answer", text=HAMLET).requests[-1].result == "made"


def test_r6_strict_lines_allow_no_slip():
    slipped = "Full fathom five thy brother lies; of his bones are coral made"
    assert do(asked(), "recite", text=slipped).phase == "answer"
    assert do(asked(strict_lines=True), "recite", text=slipped).phase == "play"
