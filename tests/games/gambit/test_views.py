from pathlib import Path

from revels.games.gambit import GAME
from revels.games.gambit.house_rules import house_rules
from revels.games.gambit.options import PRESETS
from revels.records.jsonl import read_record
from tests.games.gambit.positions import (
    LINE,
    Sitting,
    act_three,
    do,
    piles,
    play,
    position,
    trade,
    trade_step,
)

THREE_TRICKS = "2S 3S 4S 5S 6S 7S 2H 3H 4H 5H 6H 7H"


def test_a_card_that_cannot_be_played_says_why():
    state = play(position("miranda", hands=("2S", "9C", "4C 5H", "3S")), "9C")
    assert GAME.view(state, "ariel")["bar"] == {"rule": "G3", "message": "Ariel must follow clubs."}
    assert GAME.view(state, "caliban")["bar"]["message"] == "It is Ariel’s turn to play a card."


def test_a_target_or_card_that_cannot_be_asked_for_says_why():
    view = GAME.view(trade_step("ariel", "2S 3H", "4S", "6S", "8H", ferdinand=True), "ariel")
    assert {seat: bar["rule"] for seat, bar in view["target_bars"].items()} == {
        "miranda": "G7",
        "caliban": "G8",
    }
    assert view["take_bar"]["rule"] == "G8"


def test_g11_miranda_is_warned_before_her_fourth_trick_and_after():
    state = position("prospero", hands=("9D", "2D AD", "3D", "4D"), won=("", THREE_TRICKS, "", ""))
    state = play(state, "9D")
    before = GAME.view(state, "miranda")["warning"]
    assert (before["taken"], before["cards"]) == (False, ["AD"])
    after = GAME.view(play(state, "AD 3D 4D"), "miranda")
    assert after["warning"]["taken"]
    assert after["players"][1]["standing"] == "Out of reach"
    assert after["events"][-1]["kind"] == "fourth"


def test_g11_only_miranda_and_caliban_are_warned_and_a_suit_target_softens_it():
    assert GAME.view(position("ariel", won=("", "", THREE_TRICKS, "")), "ariel")["warning"] is None
    state = position("ariel", won=("", "", "", THREE_TRICKS), options={"suit_target": 7})
    assert "7 of them still wins" in GAME.view(state, "caliban")["warning"]["message"]


def test_g11_a_lead_that_is_likely_to_take_a_fourth_trick_is_marked():
    state = read_record((Path(__file__).parent / "leads-to-a-fourth-trick.jsonl").read_bytes()).state
    marked = GAME.view(state, "caliban")["warning"]["cards"]
    assert (state.turn, state.trick) == ("caliban", ())
    assert marked == ["6S", "9S", "KH", "9D", "QD"]
    hands = ("3D 4D", "2D AD", "5D 6D", "7D 8D")
    state = position("miranda", hands=hands, won=("", THREE_TRICKS, "", ""))
    assert GAME.view(state, "miranda")["warning"]["cards"] == ["AD"]


def test_g11_a_fourth_trick_that_costs_nothing_marks_no_card_and_troubles_nobody_on_target():
    def warning(target):
        hands, won = ("3D 4D", "2D AD", "5D 6D", "7D 8D"), ("", THREE_TRICKS, "", "")
        state = position("miranda", hands=hands, won=won, options={"suit_target": target})
        return GAME.view(state, "miranda")["warning"]

    assert (warning(7)["cards"], warning(6)) == ([], None)


def test_g11_a_sole_winners_ending_does_not_cite_the_last_turns():
    end = do(act_three("ariel", "2H", "2S", "3S", "4S", options={"sole_winner": True}), "pass")
    assert GAME.view(end, None)["ending"]["rule"] == "G11"


def test_the_rules_page_tells_balanced_as_the_preset_has_it():
    page = (Path(__file__).parents[3] / "docs/rules/gambit.md").read_text("utf-8")
    numbered = [f"{n}. {rule}" for n, rule in enumerate(house_rules(PRESETS["balanced"]), 1)]
    assert page.split("in three changes:")[1].strip().splitlines()[:3] == numbered
    assert house_rules(PRESETS["printed"]) == []


def test_the_ending_says_why_each_character_won_or_lost():
    state = do(act_three("ariel", "2S 3S", "2H 3H", "4S 5S", "3C 2D"), "pass")
    while state.phase != "over":
        state = do(state, "pass")
    ending = GAME.view(state, None)["ending"]
    assert ending["headline"] == "Miranda and Ariel share the win."
    assert ending["whys"] == {
        "prospero": "Prospero still has 2 spades.",
        "miranda": "Miranda’s 2 won cards are all hearts.",
        "ariel": "Ariel has no diamonds among 2 won cards.",
        "caliban": "Caliban still has 1 card of another suit.",
    }


def test_the_ending_lists_the_lines_that_you_could_not_follow():
    sitting = Sitting()
    sitting.state = trade(sitting.start._replace(won=piles("2S 5H", "", "3S 2D", "")), "prospero", "3S", "5H")
    sitting.send("recite", text=LINE)
    sitting.send("pass")
    over = sitting.state._replace(phase="over")
    assert [missed["line"]["text"] for missed in GAME.view(over, "prospero")["ending"]["missed"]] == [LINE]
    assert GAME.view(over, "ariel")["ending"]["missed"] == []


def test_a_sole_winner_on_target_is_told_that_passing_wins():
    state = act_three("ariel", "2H", "2S", "3S", "4S", options={"sole_winner": True})
    standings = [player["standing"] for player in GAME.view(state, None)["players"]]
    assert (standings[0], standings[2]) == ("On target", "Wins by passing")
    assert do(state, "pass").winners == ("ariel",)
