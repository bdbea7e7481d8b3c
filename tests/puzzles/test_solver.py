from collections import Counter

import pytest

from revels.games.gambit.cast import SEATS
from revels.puzzles.solver import Solver, has_ended
from tests.bots.games import greedy_move, played
from tests.games.gambit.positions import play, position
from tests.harness import in_stages
from tests.puzzles.proof import Proof


@pytest.mark.parametrize("seeds", in_stages([range(8), range(8, 50)], quick=1))
def test_the_solver_agrees_with_the_readable_rules_for_every_seat(seeds):
    verdicts = Counter()
    for seed in seeds:
        states = played(seed, greedy_move).states()
        late = [state for state in states if len(state.tricks) >= 10 and not has_ended(state)]
        for seat in SEATS:
            solver, proof = Solver(seat), Proof(seat)
            for state in reversed(late[2:]):
                assert solver.wins(state) == proof.wins(state), (seed, seat, state.moves)
                verdicts[solver.wins(state)] += 1
    assert min(verdicts[True], verdicts[False]) > len(seeds)


@pytest.mark.parametrize(("heart", "wins"), [("JH", True), ("TH", False)])
def test_g8_ferdinand_keeps_mirandas_hearts_from_the_taker_of_the_last_trick(heart, wins):
    hands = ("2H AS", "AH 2S", "3H 3S", f"{heart} 4S")
    state = position("miranda", hands=hands, won=("2D 3D 4D 5D", "", "", ""), tricks=10, hearts_broken=True)
    state = play(state, "AH")
    assert Solver("miranda").wins(state) is Proof("miranda").wins(state) is wins


@pytest.mark.parametrize(
    ("hands", "wins"), [(("AD", "2D", "3D", "4D"), True), (("2D", "AD", "3D", "4D"), False)]
)
def test_g7_caliban_is_safe_only_from_prospero(hands, wins):
    assert (
        Solver("caliban").wins(position("ariel", hands=hands, won=("", "", "", "3C 4C 5C 6C"), tricks=11))
        is wins
    )
