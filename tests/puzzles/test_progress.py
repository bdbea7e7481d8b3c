from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from revels.puzzles.collection import puzzles
from revels.puzzles.progress import Result, next_number


def served(count, solves):
    results, numbers = [], []
    for at in range(count):
        numbers.append(next_number(results))
        solved = solves(numbers[-1])
        results.append(Result(puzzles()[numbers[-1] - 1].deal, solved, solved, at, at))
    return numbers, results


@pytest.mark.parametrize("strength", [50, 120, 190])
def test_a_player_settles_near_the_puzzles_that_they_can_just_do(strength):
    rng = Random(0)
    numbers, _ = served(40, lambda number: number < rng.gauss(strength, 20))
    assert abs(fmean(numbers[15:]) - strength) < 25


def test_the_character_changes_from_one_puzzle_to_the_next():
    numbers, _ = served(20, lambda number: number < 60)
    assert all(puzzles()[one - 1].seat != puzzles()[other - 1].seat for one, other in pairwise(numbers))


def test_none_is_served_twice_until_all_are_tried_and_then_the_missed_come_first():
    numbers, results = served(len(puzzles()), lambda number: number != 77)
    assert len(set(numbers)) == len(puzzles())
    assert next_number(results) == 77
