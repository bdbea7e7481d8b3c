"""What the target of a trade is told, and how near each seat is shown to be."""

import pytest

from revels.games.gambit import GAME
from tests.games.gambit.positions import act_three, do, trade, trade_step

LINES = {"recitation": "by_heart"}
PILES = "2S 3D 4D 5D", "2H 3H 4S 5C", "6D 3C 4C 6S", "7C 8C 9S 7D"
NEAR = "2S 3S 4D 5D", "2H 3H 4S 5C", "6D 3C 4C 6S", "7C 8C 9S 7D"


@pytest.mark.parametrize(
    ("step", "piles", "asked", "effect", "words"),
    [
        (trade_step, NEAR, ("ariel", "2S", "6D"), "helps", "would put you on target."),
        (trade_step, NEAR, ("ariel", "4D", "3C"), "harms", "would leave you a card further from your goal."),
        (
            trade_step,
            NEAR,
            ("miranda", "4D", "4S"),
            "none",
            "would leave you no nearer your goal, and no further.",
        ),
        (trade_step, PILES, ("miranda", "2S", "2H"), "harms", "It would put Prospero on target."),
        (act_three, NEAR, ("ariel", "2S", "6D"), "helps", "would make you a winner."),
        (act_three, PILES, ("ariel", "2S", "6D"), "helps", "It would make Prospero a winner too."),
    ],
)
def test_the_target_alone_is_told_what_a_trade_would_do(step, piles, asked, effect, words):
    state = trade(step("prospero", *piles, options=LINES), *asked)
    view = GAME.view(state, asked[0])
    assert view["request"]["effect"] == effect
    assert view["consequence"].endswith(words)
    assert GAME.view(state, "prospero")["consequence"] is None


def test_letting_a_trade_through_can_win_and_is_no_missed_line():
    state = trade(act_three("prospero", *NEAR, options=LINES), "ariel", "2S", "6D")
    state = do(do(state, "recite", text="Our revels now are ended."), "pass")
    while state.phase != "over":
        state = do(state, "pass")
    assert state.winners == ("ariel",)
    assert GAME.view(state, "ariel")["ending"]["missed"] == []


def test_a_trade_that_would_spoil_a_win_says_so():
    piles = "2S 3S 4D 5D", "2H 3H 4S 5C", "6H 3C 4C 6S", "7C 8C 9S 7D"
    state = trade(trade_step("prospero", *piles, tricks=12, options=LINES), "ariel", "4D", "3C")
    assert GAME.view(state, "ariel")["consequence"].endswith("off target. Stop it, and you win.")


def test_a_seat_that_cannot_win_is_still_shown_how_near_it_is():
    clubs = "3C 4C 5C 6C 7C 8C 9C TC JC QC 2D 3D 4D 5D 6D 7D"
    players = GAME.view(act_three("prospero", "2S 3S 4S 5H", "", "", clubs), None)["players"]
    seen = [(each["shortfall"], each["reachable"]) for each in players]
    assert seen == [(3, True), (4, False), (0, True), (6, False)]
