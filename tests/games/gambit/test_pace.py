"""Going straight to the ending, and how long a lone player waits."""

from functools import reduce
from random import Random

import pytest

from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS
from revels.games.gambit.moves import Finish
from revels.games.gambit.options import PRESETS, Options
from tests.games.gambit.positions import context, random_move, refusal


def random_game(seed, options):
    rng = Random(seed)
    states = [GAME.begin(GAME.set_up(options, SEATS, rng))]
    while states[-1].phase != "over":
        states.append(GAME.apply(states[-1], random_move(states[-1], rng)))
    return states


def test_g11_a_seat_that_is_called_settled_keeps_its_result():
    settled_early = 0
    for seed in range(60):
        options = [*PRESETS.values(), Options(act3_turns=4)][seed % 3].model_copy(
            update={"recitation": "off"}
        )
        states = random_game(seed, options)
        for state in states[:-1]:
            for seat in GAME.public(state)["settled"]:
                settled_early += 1
                assert (seat in state.winners) == (seat in states[-1].winners)
    assert settled_early > 100


def test_the_ending_is_offered_only_once_no_person_can_win_and_the_table_then_plays_for_them():
    states = next(
        game
        for seed in range(50)
        if GAME.public((game := random_game(seed, Options(recitation="off")))[40])["settled"] == ["miranda"]
    )
    state, finish = states[40], Finish(seat="miranda")
    alone = context(people=1, bots=("prospero", "ariel", "caliban"))
    assert "Miranda can still win" in refusal(GAME.submit, states[0], finish, alone).message
    together = context(people=2, bots=("prospero", "caliban"))
    assert "Ariel can still win" in refusal(GAME.submit, state, finish, together).message

    state, rng = reduce(GAME.apply, GAME.submit(state, finish, alone).moves, state), Random(0)
    while state.phase != "over":
        assert GAME.dwell(state, alone) == 0
        drawn = GAME.chance(state, alone, rng)
        assert bool(drawn) == (state.turn == "miranda")
        state = GAME.apply(state, drawn or random_move(state, rng))


def waits(states, seat, **aids):
    """The pauses of each stretch in which a lone player has no choice to make, and no line to guess."""
    alone = context(people=1, bots=set(SEATS) - {seat}, **aids)
    stretches = [[]]
    for state in states[:-1]:
        if state.turn == seat and GAME.forced(state) and state.tricks:
            stretches[-1].append(GAME.view(state, seat)["beat"])
        elif state.turn == seat or state.phase == "answer":
            stretches.append([])
        else:
            stretches[-1].append(GAME.dwell(state, alone))
    return stretches


@pytest.mark.parametrize(("recitation", "aids"), [("prompted", {"guessing": True}), ("off", {})])
def test_a_lone_player_never_waits_long_for_a_choice_even_through_forced_cards(recitation, aids):
    games = [random_game(seed, Options(recitation=recitation)) for seed in range(20)]
    stretches = [each for game in games for seat in SEATS for each in waits(game, seat, **aids)]
    # The screen may add 0.9 seconds, to show a trick that the player takes.
    assert 4 < max(map(sum, stretches)) < 5 - 0.9
    assert max(map(len, stretches)) > 15
    assert min(pause for each in stretches for pause in each[:3]) >= 0.45


def test_a_lone_player_who_does_not_guess_along_has_time_to_read_each_line():
    alone = context(people=1, bots=("prospero", "miranda", "caliban"))
    answers = [state for state in random_game(0, Options()) if state.phase == "answer"]
    assert {GAME.dwell(state, alone) for state in answers} == {2.5}
