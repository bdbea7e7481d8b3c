import re
from functools import reduce

import pytest

from revels.games.gambit import GAME
from revels.games.gambit.cards import printed
from revels.games.gambit.cast import GATHERERS, SUIT
from revels.puzzles.collection import puzzles
from revels.puzzles.solver import has_ended
from revels.puzzles.tries import judge, winning_move
from tests.harness import in_stages
from tests.puzzles.proof import different_moves


def assert_beaten_and_told_why(puzzle, state, tried):
    moves = [step.move for step in tried.refutation]
    end = reduce(GAME.apply, moves, state)
    assert has_ended(end)
    assert puzzle.seat not in end.winners
    assert [step.move for step in tried.steps] == moves[: len(tried.steps)]
    moved = {printed(card) for trick in end.tricks[-4:] for _, card in trick.plays}
    moved |= {printed(card) for move in moves if move.move == "trade" for card in (move.give, move.take)}
    assert set(re.findall(r"\w+[♠♥♦♣]", tried.reason)) <= moved
    assert tried.reason.count("you get no trade") <= 1
    for number, words in re.findall(r"Trick (\d+): ([^.]*)", tried.reason)[1:]:
        trick = end.tricks[int(number) - 1]
        if trick.plays[0][0] == puzzle.seat != trick.taker:
            assert words.startswith(f"you lead {printed(trick.plays[0][1])}")
    if early := re.search(r"That leaves you (\d+) .* at most (\d) more trade", tried.reason):
        ends = {
            len(step.after.hands[puzzle.seat]): step.after
            for step in tried.refutation
            if not step.after.trick
        }
        end = ends[int(early[2])]
    pile = end.won[puzzle.seat]
    wrong = sum((card[1] == SUIT[puzzle.seat]) != (puzzle.seat in GATHERERS) for card in pile)
    overfull = puzzle.seat in GATHERERS and len(pile) > 12
    if early:
        assert wrong == int(early[1]) > int(early[2])
    else:
        assert ("fourth trick" if overfull else f"You end with {wrong or 'no trick'}") in tried.reason


@pytest.mark.parametrize("some", in_stages([slice(0, None, 30), slice(1, None, 4)], quick=1))
def test_the_answer_wins_and_every_wrong_move_on_the_way_is_beaten(some):
    for puzzle in puzzles()[some]:
        made, tried = [], judge(puzzle, [])
        while not tried.solved:
            for move in different_moves(tried.state):
                if not (other := judge(puzzle, [*made, move.as_json()])).right:
                    assert_beaten_and_told_why(puzzle, tried.state, other)
            made.append(winning_move(puzzle, made).as_json())
            tried = judge(puzzle, made)
            assert tried.right
        assert puzzle.seat in tried.state.winners
        assert tried.reason.endswith("and win.")


def test_play_may_go_on_after_a_wrong_move_but_never_wins():
    puzzle = puzzles()[0]

    def endings(made):
        tried = judge(puzzle, made)
        assert not tried.right
        if has_ended(tried.state):
            return [tried.state.winners]
        return [end for move in different_moves(tried.state) for end in endings([*made, move.as_json()])]

    first = next(m.as_json() for m in different_moves(puzzle.state) if m != winning_move(puzzle, []))
    found = endings([first])
    assert len(found) > 1
    assert not any(puzzle.seat in winners for winners in found)
