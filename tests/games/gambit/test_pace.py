"""Going straight to the ending, and how long a lone player waits."""

from functools import reduce
from random import Random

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


def test_bots_never_keep_a_lone_player_five_seconds_from_their_next_card():
    alone = context(people=1, bots=("prospero", "miranda", "caliban"), guessing=True)
    longest = 0
    for seed in range(30):
        waited = 0
        for state in random_game(seed, Options(recitation="prompted")):
            if state.act == 2:
                waited = (
                    0
                    if state.turn == "ariel" or state.phase == "answer"
                    else waited + GAME.dwell(state, alone)
                )
                longest = max(longest, waited)
    assert 4 < longest < 5
