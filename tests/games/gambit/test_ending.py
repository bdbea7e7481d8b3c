import pytest

from revels.games.contract import read
from revels.games.errors import Malformed
from revels.games.gambit import GAME
from revels.games.gambit.goals import distance
from revels.games.gambit.options import Options
from tests.games.gambit.positions import act_three, do, play, position, refusal, trade, trade_step

NOBODY = ("2S 3S", "4S 2H", "2D 3D", "5S 3C")
HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H TH JH KH AH"


def passes(state):
    """Who has each remaining turn if everyone passes, and the final state."""
    seats = []
    while state.phase != "over":
        seats.append(state.turn)
        state = do(state, "pass")
    return seats, state


def test_g10_the_last_taker_trades_and_then_act_three_starts_on_their_left():
    state = position("prospero", hands=("4D", "AD", "5D", "6D"), won=NOBODY, tricks=11)
    state = play(state, "4D AD 5D 6D")
    assert (state.act, state.phase, state.turn) == (2, "trade", "miranda")
    state = do(state, "pass")
    assert (state.act, state.turns) == (3, 0)
    assert passes(state)[0][:5] == ["ariel", "caliban", "prospero", "miranda", "ariel"]
    assert refusal(do, state, "pass", seat="miranda").rule == "G10"


def test_g10_a_turn_with_no_request_is_skipped_and_counted():
    state = do(act_three("prospero", "2S", "", "2D", "3S"), "pass")
    assert (state.turn, state.turns) == ("ariel", 2)


def test_g11_nobody_wins_before_the_twelfth_trick_and_its_trade():
    perfect = ("2D", "2H", "2S", "3C")
    assert do(trade_step("ariel", *perfect, tricks=11), "pass").winners == ()
    spoiled = trade(trade_step("ariel", *perfect, tricks=12), "prospero", "2S", "2D")
    assert spoiled.winners == ("miranda", "caliban")


def test_g11_another_player_s_trade_can_win_for_you():
    state = trade(act_three("miranda", "2S", "4S 5S", "2D 3S", "6S"), "ariel", "4S", "2D")
    assert state.winners == ("ariel",)


def test_g11_an_empty_pile_wins_for_prospero_and_ariel_only_and_only_if_allowed():
    assert do(trade_step("miranda", "", "2S", "", "3S", tricks=12), "pass").winners == ("prospero", "ariel")
    assert do(trade_step("ariel", "2S", "", "2D", "", tricks=12), "pass").winners == ()
    strict = trade_step("miranda", "", "2S", "", "3S", tricks=12, options={"empty_pile_wins": False})
    assert do(strict, "pass").winners == ()


@pytest.mark.parametrize(("target", "winners"), [(2, ("miranda", "caliban")), (3, ("miranda",)), (4, ())])
def test_g11_a_suit_target_is_a_second_way_to_win(target, winners):
    state = act_three("ariel", "2S", "2H 3H 4H 3S", "2D", "3C 4C 4S", options={"suit_target": target})
    assert do(state, "pass").winners == winners


@pytest.mark.parametrize(
    ("seat", "won", "options", "trades"),
    [
        ("prospero", "2S 3S 2H 2D", {}, 2),
        ("miranda", "2S 3S 2H 2D", {}, 3),
        ("miranda", HEARTS, {}, 0),
        ("miranda", f"{HEARTS} 2S 3S 4S 5S", {}, None),
        ("miranda", f"{HEARTS} 2S 3S 4S 5S", {"suit_target": 7}, 0),
        ("caliban", "3C 4C 5C 2S", {"suit_target": 7}, 1),
        ("caliban", "3C 4C 5C 2S 3S 4S 5S 6S", {"suit_target": 7}, 4),
        ("caliban", "", {}, None),
    ],
)
def test_g11_distance_is_the_fewest_trades_to_the_goal(seat, won, options, trades):
    assert distance(seat, won.split(), Options(**options)) == trades


def test_g12_the_others_have_a_last_turn_ending_with_whoever_just_moved():
    state = trade(act_three("miranda", "2S", "4S 5S", "2D 3S", "6S"), "ariel", "4S", "2D")
    assert GAME.outcome(state) is None
    seats, end = passes(state)
    assert seats == ["caliban", "prospero", "miranda"]
    assert GAME.outcome(end).winners == ("ariel",)
    assert refusal(do, end, "pass").rule == "G12"


def test_g12_winners_cannot_be_asked_and_a_new_winner_is_safe_at_once():
    state = do(act_three("miranda", "2S 4D", "2H", "2D 5D", "3S 6D"), "pass")
    assert (state.winners, state.turn) == (("miranda",), "ariel")
    state = trade(state, "prospero", "2D", "2S")
    assert state.winners == ("prospero", "miranda")
    # Caliban could have asked Prospero, and Prospero was owed a turn.
    assert state.phase == "over"
    assert GAME.outcome(state).reason.startswith("Prospero has no spades")


def test_g12_asking_a_winner_names_the_rule():
    state = do(act_three("ariel", "2S", "2H", "2D", "3S"), "pass")
    assert refusal(trade, state, "miranda", "3S", "2H").rule == "G12"


def test_g12_three_skipped_last_turns_end_the_game():
    state = do(trade_step("miranda", "", "2H", "", "", tricks=12, options={"empty_pile_wins": False}), "pass")
    assert GAME.outcome(state).winners == ("miranda",)


@pytest.mark.parametrize("limit", [0, 1, 7, 40])
def test_g13_act_three_ends_at_the_limit_with_no_winner(limit):
    seats, end = passes(do(trade_step("ariel", *NOBODY, tricks=12, options={"act3_turns": limit}), "pass"))
    assert len(seats) == limit
    assert GAME.outcome(end).winners == ()
    assert refusal(do, end, "pass").rule == "G13"


def test_g13_a_win_on_the_final_turn_still_brings_last_turns():
    state = trade(act_three("miranda", *NOBODY, turns=39), "ariel", "4S", "2D")
    assert state.phase == "over"
    state = trade(act_three("miranda", "2S", "4S 5S", "2D 3S", "6S", turns=39), "ariel", "4S", "2D")
    assert len(passes(state)[0]) == 3


def test_g13_with_no_limit_play_goes_on():
    state = act_three("ariel", *NOBODY, options={"act3_turns": None})
    for _ in range(200):
        state = do(state, "pass")
    assert (state.phase, state.turns) == ("trade", 200)


@pytest.mark.parametrize("limit", [None, 10**12])
def test_g13_a_game_in_which_nobody_can_trade_ends_whatever_the_limit(limit):
    options = {"act3_turns": limit, "empty_pile_wins": False}
    state = position("prospero", hands=("AS", "2S", "3S", "4S"), tricks=11, options=options)
    assert "no trade is possible" in GAME.outcome(play(state, "AS 2S 3S 4S")).reason


@pytest.mark.parametrize(
    "options",
    [{"act3_turns": -1}, {"act3_turns": True}, {"suit_target": 13}, {"recitation": "sung"}, {"strict": True}],
)
def test_a_bad_option_is_named(options):
    with pytest.raises(Malformed, match=next(iter(options))):
        read(Options, options, "options")


def test_g11_nobody_wins_with_fewer_than_the_least_tricks():
    piles = "2H 3H 4H 3C", "5H 6H 7H 8H", "2S 3S 4S 5S 6S 7S 8S 9S", ""
    state = trade_step("miranda", *piles, tricks=12, options={"least_tricks": 2})
    ended = passes(state)[1]
    assert ended.winners == ("ariel",)
    assert GAME.view(ended, None)["ending"]["whys"]["miranda"] == "Miranda took 1 trick, and needed 2."
    standings = [
        player["standing"] for player in GAME.view(state._replace(tricks=state.tricks[:4]), None)["players"]
    ]
    assert standings == ["Needs a trick", "Needs a trick", "On target", "Needs 2 tricks"]


def test_g12_a_sole_winner_waits_for_their_own_turn_in_act_three_and_then_ends_the_game():
    state = trade_step("ariel", "3C 4C", "2S 2H", "5C 6C", "3S 7C", tricks=12, options={"sole_winner": True})
    seats, ended = passes(state)
    assert (seats, ended.winners) == (["ariel", "caliban", "prospero"], ("prospero",))
    assert "Ariel was on target" in GAME.view(ended, None)["ending"]["whys"]["ariel"]


def test_g12_a_sole_winner_may_win_on_a_skipped_turn():
    state = trade_step(
        "miranda", "", "2H 3H", "", "", tricks=12, options={"sole_winner": True, "empty_pile_wins": False}
    )
    assert do(state, "pass").winners == ("miranda",)
