"""What is promised of every puzzle that ships."""

from collections import Counter
from random import Random

import pytest

from revels.bots.gambit.greedy import greedy
from revels.games.gambit import GAME, tricks
from revels.games.gambit.cast import SEATS
from revels.games.gambit.options import PRESETS
from revels.puzzles import making
from revels.puzzles.collection import puzzles
from revels.puzzles.defence import Defence, different_cards
from tests.games.gambit.positions import do, play, position
from tests.harness import in_stages
from tests.puzzles.proof import Proof


def test_there_are_enough_for_every_seat_and_the_easiest_come_first():
    assert len({puzzle.deal for puzzle in puzzles()}) == len(puzzles()) >= 200
    assert min(Counter(puzzle.seat for puzzle in puzzles())[seat] for seat in SEATS) >= 40
    difficulties = [puzzle.difficulty for puzzle in puzzles()]
    assert difficulties == sorted(difficulties)


@pytest.mark.parametrize("some", in_stages([slice(0, None, 12), slice(None)], quick=1))
def test_each_has_three_different_moves_and_one_answer_which_the_greedy_player_misses(some):
    for puzzle in puzzles()[some]:
        state, defence = puzzle.state, Defence(puzzle.seat)
        assert state.options == PRESETS["printed"].model_copy(update={"recitation": "off"})
        assert (state.turn, state.phase) == (puzzle.seat, "play")
        assert len(different_cards(state)) >= 3
        (answer,) = (
            card for card in tricks.playable(state) if defence.solver.wins(do(state, "play", card=card))
        )
        view, legal = GAME.view(state, state.turn), GAME.legal(state, state.turn)
        assert answer not in {greedy(view, legal, Random(seed))["card"] for seed in range(20)}
        assert making.difficulty(defence, state) == puzzle.difficulty


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize("which", in_stages([0, 15, 30], quick=1))
def test_a_sample_is_proved_again_on_the_readable_rules(seat, which):
    own = (puzzle.state for puzzle in puzzles() if puzzle.seat == seat)
    state = [state for state in own if len(state.hands[seat]) == 3][which]
    assert [move.card for move in Proof(seat).winning_moves(state)] == [making.answer(Defence(seat), state)]


def test_cards_that_nothing_in_play_divides_are_one_move():
    hands = ("3C 5C 7C 9C", "8C 2S 3S 4S", "4C 5S 6S 7S", "6C 8S 9S TS")
    assert different_cards(play(position("ariel", hands=hands), "4C 6C")) == ["5C", "7C", "9C"]


def test_the_script_finds_the_puzzles_that_ship():
    assert next(making.find("prospero", making.WANTED, Random("1 prospero"))) in puzzles()
