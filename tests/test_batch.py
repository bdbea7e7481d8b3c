import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import revels
from revels import batch
from revels.batch import Games
from revels.bots.gambit.hidden import bits
from revels.bots.gambit.positions import CARD
from revels.games.gambit.cast import SEATS
from revels.games.gambit.options import PRESETS
from revels.pettingzoo import PASS, env
from tests.bots.test_kernel import OPTIONS


def same_deal(games, n, options):
    """An environment dealt the cards of a batch's game."""
    hands = games._positions["hands"][n].tolist()
    deal = {seat: [CARD[bit] for bit in bits(hand)] for seat, hand in zip(SEATS, hands, strict=True)}
    table = env(**options).unwrapped
    table.reset()
    header = {"revels": 1, "game": "gambit", "options": options, "deal": deal}
    table._reach(revels.read_record(json.dumps(header)))
    return table


def any_actions(masks, rng):
    return (masks * rng.random(masks.shape)).argmax(axis=1)


@settings(max_examples=25)
@given(OPTIONS | st.sampled_from(list(PRESETS.values())), st.integers(0, 2**32), st.sampled_from([0, 1]))
def test_a_batch_and_the_environment_agree_step_for_step(options, seed, failure):
    options = options.as_json() | {"recitation": "off"}
    games, rng = Games(2, seed, failure=failure, **options), np.random.default_rng(seed)
    observations, masks, seats = games.reset()
    tables = [same_deal(games, n, options) for n in range(2)]
    for _ in range(110):
        for n, table in enumerate(tables):
            seen = table.observe(table.agent_selection)
            assert SEATS[seats[n]] == table.agent_selection
            assert observations[n].tolist() == seen["observation"].tolist()
            assert masks[n].tolist() == seen["action_mask"].tolist()
        actions = any_actions(masks, rng)
        observations, masks, seats, rewards, done = games.step(actions)
        for n, table in enumerate(tables):
            table.failure = failure
            table.step(actions[n])
            assert done[n] == table.game.over
            assert rewards[n].tolist() == [table.rewards[seat] for seat in SEATS]
            if done[n]:
                tables[n] = same_deal(games, n, options)


def test_requests_fail_as_often_as_asked():
    games, rng, asked, failed = Games(500, seed=0, failure=0.3), np.random.default_rng(0), 0, 0
    _, masks, _ = games.reset()
    for _ in range(45):
        actions, before = any_actions(masks, rng), games._positions["won"].copy()
        masks = games.step(actions)[1]
        asked += (actions > PASS).sum()
        failed += ((actions > PASS) & (games._positions["won"] == before).all(axis=1)).sum()
    assert failed / asked == pytest.approx(0.3, abs=0.03)


def episode(seed, steps=80):
    games, rng = Games(64, seed), np.random.default_rng(0)
    seen = games.reset()
    for _ in range(steps):
        seen = games.step(any_actions(seen[1], rng))
    return [array.tolist() for array in seen]


def test_a_seed_repeats_a_run_in_any_thread():
    with ThreadPoolExecutor(3) as threads:
        first, again, other = threads.map(episode, [1, 1, 2])
    assert first == again != other
    assert (Games(3).reset(seed=5)[0] == Games(3, seed=5).reset()[0]).all()


@pytest.mark.parametrize("wrong", [PASS, -1, 99, 49 + 64, 44 + 64, 2**40])
def test_one_illegal_action_is_named_and_no_game_moves(wrong):
    games, untouched = Games(3, seed=0), Games(3, seed=0)
    legal = games.reset()[1].argmax(axis=1)
    untouched.reset()
    with pytest.raises(ValueError, match=f"Action {wrong} is not legal in game 2"):
        games.step([*legal[:2], wrong])
    assert (games.step(legal)[0] == untouched.step(legal)[0]).all()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Games(0), "from 1 up"),
        (lambda: Games(2, failure=30), "from 0 to 1"),
        (lambda: Games(2, preset="fair"), "not a preset"),
        (lambda: Games(2, trumps=True), "trumps"),
        (lambda: Games(2, recitation="prompted"), "do not recite"),
        (lambda: Games(2).step([0, 0]), "reset"),
        (lambda: (games := Games(2), games.reset(), games.step([0])), "2 integers"),
        (lambda: (games := Games(2), games.reset(), games.step([0.5, 1])), "2 integers"),
    ],
)
def test_a_bad_argument_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_an_agent_can_turn_its_view_and_moves_into_the_same_numbers():
    table = env().unwrapped
    table.reset(seed=2)
    while not table.game.over:
        game, seen = table.game, table.observe(table.agent_selection)
        choices = batch.actions(game.legal_moves(game.turn))
        assert (batch.observation(game.view(game.turn)) == seen["observation"]).all()
        assert sorted(choices) == np.flatnonzero(seen["action_mask"]).tolist()
        table.failure = 0
        table.step(max(choices))
        assert table.game.moves[-1] == choices[max(choices)]
