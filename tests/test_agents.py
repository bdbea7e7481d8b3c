import subprocess
import sys
from random import Random

import pytest

import revels
from revels import agents

BUILT_IN = [
    agents.level_1,
    agents.level_2,
    agents.searcher(3, 50),
    agents.greedy,
    agents.canny,
    agents.random,
]


@pytest.mark.parametrize("agent", BUILT_IN)
def test_a_built_in_player_gives_one_of_the_moves_with_any_words_added(agent):
    game, rng = revels.start(seed=4, act3_turns=4), Random(0)
    while seat := game.turn:
        move = agent(game.view(seat), game.legal_moves(seat), rng)
        assert {name: move[name] for name in move if name != "text"} in game.legal_moves(seat)
        game = game.apply(move)


def test_a_bot_recites_for_an_agent_that_does_not_and_the_game_is_scored():
    def eager(view, moves, rng):
        assert view["phase"] in ("play", "trade")
        return moves[0]

    start = revels.start(seed=0)
    end = agents.play(start, dict.fromkeys(start.seats[:2], eager), others=agents.canny, seed=1)
    assert end.moves == agents.play(start, dict.fromkeys(start.seats[:2], eager), agents.canny, 1).moves
    assert any(move["move"] == "recite" and move["seat"] in start.seats[:2] for move in end.moves)
    scores = end.scores()
    assert list(scores) == end.seats
    assert end.winners
    assert all(50 <= scores[seat] <= 100 for seat in end.winners)
    with pytest.raises(ValueError, match="until the game is over"):
        start.scores()
    with pytest.raises(ValueError, match="not a seat"):
        agents.play(start, {"Ariel": eager})


def test_a_view_with_verdicts_is_still_the_callers_own_to_change():
    game = agents.play(revels.start(seed=3), {}, agents.greedy, 0)
    before = repr(game.view())
    next(each for each in game.view()["history"]["requests"] if each["line"])["line"]["ruling"].clear()
    assert repr(game.view()) == before


def test_games_views_and_the_simple_players_need_neither_numba_nor_numpy():
    program = """
import sys
sys.modules["numba"] = sys.modules["numpy"] = None
import revels
game = revels.from_view(revels.start(recitation="off").view("ariel"))
assert revels.agents.play(game, {}, revels.agents.canny).over
"""
    subprocess.run([sys.executable, "-c", program], check=True)
