"""Whatever the coach says is true of the position."""

import re
from pathlib import Path

import pytest

from revels.bots.gambit import loader
from revels.bots.gambit.hints import hint
from revels.bots.gambit.reasons import about, reason
from revels.games.contract import each_move
from revels.games.gambit.options import PRESETS
from revels.records.jsonl import read_record
from tests.bots.claims import CLAIMS, check
from tests.bots.games import greedy_move, legal, played, seen
from tests.games.gambit.positions import act_three, play, position, random_move
from tests.harness import in_stages

HOUSE_RULES = [
    {"least_tricks": 3, "suit_target": 12},
    {"suit_target": 3, "empty_pile_wins": False},
    {"sole_winner": True, "least_tricks": 1},
]


def mixed_move(state, rng):
    """Sensible enough to come near winning, and careless enough to reach odd positions."""
    return (greedy_move if rng.random() < 0.7 else random_move)(state, rng)


def positions(seeds, options):
    for seed in seeds:
        record = played(seed, mixed_move, **options | {"recitation": "off", "act3_turns": 8})
        yield from record.states()[:-1]


def kinds_of_move(state):
    """Every legal move, but only one of the trades that differ by rank alone."""

    def kind(move):
        cards = [move[side] for side in ("give", "take") if side in move]
        return move.get("card"), move.get("target"), *(card if card == "JH" else card[1] for card in cards)

    return {kind(move): move for move in each_move(legal(state))}.values()


def claims_in(seeds, options):
    made = set()
    for state in positions(seeds, options):
        view, moves = seen(state), legal(state)
        for move in kinds_of_move(state):
            said = reason(view, moves, move)
            made |= check(state, move, said)
            told = about(state.turn, said)
            assert not re.search(rf"\b[Yy]our?\b|{state.turn.title()} (are|have|win|share|take)\b", told)
    return made


@pytest.mark.parametrize("preset", PRESETS)
def test_the_reason_for_every_legal_move_is_true(preset):
    assert len(claims_in(range(3), PRESETS[preset].as_json())) > len(CLAIMS) / 2


@pytest.mark.slow
def test_every_claim_is_made_and_is_true_under_both_presets_and_odd_house_rules():
    made = [claims_in(range(3, 33), preset.as_json()) for preset in PRESETS.values()]
    made += [claims_in(range(6), options) for options in HOUSE_RULES]
    # The test of the last card makes this rare one.
    assert set().union(*made, {"you would then win"}) == set(CLAIMS)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("first", in_stages([100, 200], quick=1))
def test_the_searchs_hints_are_true(preset, first, monkeypatch):
    loader.kernel()
    monkeypatch.setattr("revels.bots.gambit.hints.SIMULATIONS", 200)
    for state in positions(range(first, first + (2 if first == 100 else 20)), PRESETS[preset].as_json()):
        given = hint(seen(state), legal(state))
        check(state, given["move"], given["reason"])
        assert not given["guess"]
        assert not (given["chance"] and "no longer win" in given["reason"])


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("games", in_stages([8, 200], quick=1))
def test_no_hint_leaves_out_a_win_or_a_loss_that_its_move_brings_about(preset, games, monkeypatch):
    loader.kernel()
    monkeypatch.setattr("revels.bots.gambit.hints.SIMULATIONS", 200)
    late = [state for state in positions(range(games), PRESETS[preset].as_json()) if len(state.tricks) > 9]
    said = [(state, hint(seen(state), legal(state))) for state in late]
    for state, given in said:
        check(state, given["move"], given["reason"])
    assert len(said) > 10 * games
    assert sum("would then" in given["reason"] for _, given in said) > games / 8


@pytest.mark.parametrize(
    ("pile", "ending"),
    [
        ("2S 3S 3C 7C", "it leaves you 1 trade from your goal. Ariel would then win."),
        ("2S 3S 4S 3C", "Ariel would then win. That would end your chance of winning."),
    ],
)
def test_a_trade_that_crowns_a_rival_says_so(pile, ending):
    state = act_three("prospero", pile, "2H 3H 7S 8S", "2D 4C 5C 6C", "")
    move = {"seat": "prospero", "move": "trade", "target": "ariel", "give": "2S", "take": "2D"}
    assert reason(seen(state), legal(state), move).endswith(ending)


def test_the_last_card_names_those_whom_it_makes_winners():
    state = play(position("miranda", hands=("2D", "4D", "5D", "6D"), tricks=11), "4D 5D 6D")
    move = {"seat": "prospero", "move": "play", "card": "2D"}
    said = reason(seen(state), legal(state), move)
    assert said == "It is the only card that you may play. You would then win. Ariel would then win too."
    check(state, move, said)


def test_a_forced_fourth_trick_is_called_fatal_and_not_safe():
    pile = "2H 3H 4H 5H 6H 7H 8H 9H TH KH AH 2D"
    hands = ("3C 2S 3S", "8C AC 4S", "4C 5S 6S", "5C 7S 8S")
    state = play(position("ariel", hands=hands, won=("", pile, "", "")), "4C 5C 3C")
    assert reason(seen(state), legal(state), {"seat": "miranda", "move": "play", "card": "AC"}) == (
        "Any card that you may play takes this trick, so you may as well be rid of a high card. "
        "That would end your chance of winning."
    )


def test_the_first_hint_after_a_start_waits_for_the_search_to_load(monkeypatch):
    loader.kernel()
    monkeypatch.setattr(loader, "_loader", loader.Loader())
    state = next(state for state in positions([0], {}) if len(each_move(legal(state))) > 1)
    assert not hint(seen(state), legal(state), 0)["guess"]


def test_without_the_search_a_hint_is_marked_as_a_guess_unless_there_is_no_choice(monkeypatch):
    monkeypatch.setattr(loader, "kernel_if_compiled", lambda: None)
    for state in positions([0], {}):
        given = hint(seen(state), legal(state))
        check(state, given["move"], given["reason"])
        assert (given["chance"], given["guess"]) == (None, len(each_move(legal(state))) > 1)


def test_the_checker_refuses_a_false_claim_an_unknown_one_and_a_win_left_unsaid():
    state = act_three("prospero", "2S 3C 4C 5C", "2H 3H 4S 5S", "2D 3D 4D 6C", "")
    move = {"seat": "prospero", "move": "trade", "target": "miranda", "give": "2S", "take": "2H"}
    assert reason(seen(state), legal(state), move) == "If it goes through, you win."
    for untrue in ("Miranda is on target.", "It is lucky.", "If it goes through, it puts you on target."):
        with pytest.raises(AssertionError):
            check(state, move, untrue)


def test_a_player_who_needs_a_second_trick_is_told_so():
    state = read_record((Path(__file__).parent / "needs-a-second-trick.jsonl").read_bytes()).state
    assert reason(seen(state), legal(state), {"seat": "miranda", "move": "pass"}) == (
        "No trade on offer would bring you nearer your goal, and you cannot win without another trick."
    )


def test_a_player_who_cannot_win_is_told_what_is_left_to_play_for():
    sixteen = "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS AS 2D 3D 4D 5D"
    state = act_three("caliban", "3C 4C 2H 3H", "", "", sixteen)
    move = {"seat": "caliban", "move": "trade", "target": "prospero", "give": "2D", "take": "3C"}
    assert about("caliban", reason(seen(state), legal(state), move)) == (
        "Caliban can no longer win, so only Caliban’s score is at stake. "
        "If it goes through, it brings Caliban a card nearer Caliban’s goal. "
        "Prospero and Ariel would then win."
    )
