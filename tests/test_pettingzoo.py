import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import revels
from revels.games.gambit.cards import DECK
from revels.pettingzoo import PASS, env


# Its advice is for other kinds of game: numbered agents, and observations with no mask beside them.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("options", [{}, {"preset": "balanced", "failure": 0, "render_mode": "ansi"}])
def test_it_passes_pettingzoos_own_tests(options):
    api_test(env(**options), num_cycles=200)
    seed_test(lambda: env(**options), num_cycles=100)


def kind(card):
    return card if card == "JH" else card[1]


def test_the_mask_holds_each_kind_of_legal_move_and_winners_are_rewarded():
    table, rewards = env(render_mode="ansi"), {}
    table.reset(seed=4)
    for seat in table.agent_iter():
        seen, rewards[seat], ended, _, _ = table.last()
        game = table.unwrapped.game
        if ended:
            table.step(None)
            continue
        allowed = set(np.flatnonzero(seen["action_mask"]))
        assert allowed == {table.unwrapped.action_for(move) for move in game.legal_moves()}
        trades = {(m["target"], kind(m["give"]), kind(m["take"])) for m in game.legal_moves() if "give" in m}
        assert len(trades) == sum(action > PASS for action in allowed)
        assert [DECK[n] for n in np.flatnonzero(seen["observation"][:48])] == game.view(seat)["hand"]
        table.step(table.unwrapped.action_for(game.bot_move(seed=0)))
    assert game.winners
    assert rewards == {seat: float(seat in game.winners) for seat in game.seats}
    assert revels.read_record(game.record()).winners == game.winners
    assert "win" in table.render()


def test_an_illegal_action_is_refused_and_changes_nothing():
    table = env()
    table.reset(seed=0)
    with pytest.raises(ValueError, match="action_mask"):
        table.step(PASS)
    assert table.unwrapped.game.moves == []


def test_using_it_before_a_reset_says_so():
    for early in (lambda table: table.agents, lambda table: table.last()):
        with pytest.raises(AttributeError, match="before reset"):
            early(env())


def test_without_the_extra_the_import_says_how_to_get_it():
    program = "import sys; sys.modules['gymnasium'] = None; import revels.pettingzoo"
    assert (
        ".[pettingzoo]"
        in subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    )
