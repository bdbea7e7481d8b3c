from random import Random

import numpy as np
import pytest

from revels.bots.gambit.kernel import layout
from revels.bots.gambit.loader import kernel
from revels.bots.gambit.picking import pick_deal
from revels.bots.gambit.positions import hidden_from, lacking
from revels.bots.gambit.replays import masks, replay
from revels.bots.gambit.scores import field
from revels.bots.gambit.search import Search
from revels.games.gambit.cards import DECK
from revels.games.gambit.cast import ROUND, SEATS
from revels.games.gambit.options import PRESETS, Options
from tests.bots.games import played, seen
from tests.bots.test_kernel import open_position
from tests.games.gambit.positions import play, position


def test_a_field_repeats_from_its_deal_and_scores_a_game_of_it():
    start, *_, end = played(1).states()
    found = field(start.hands, PRESETS["printed"])
    assert found == field({seat: hand[::-1] for seat, hand in start.hands.items()}, PRESETS["printed"])
    assert all(len(ends) >= 32 and len(set(ends)) > 1 for ends in found.finishes.values())
    scores = found.scores(end.won, end.winners)
    assert end.winners
    for seat in end.winners:
        lost = [each.lost for each in found.finishes[seat]]
        win_rate = sum(not each for each in lost) / len(lost)
        assert scores[seat] == pytest.approx(100 - 50 * win_rate, abs=0.5)


@pytest.mark.parametrize("seed", range(3))
def test_e1_a_replaying_bot_knows_just_what_its_view_would_tell_it(seed):
    for state in played(seed).states()[1:-1]:
        view, positions = seen(state), open_position(state)
        pools, splits = np.zeros(4, layout.POOL), np.zeros(layout.MOST_SPLITS, layout.SPLIT)
        kernel().count_deals(positions, np.array(list(lacking(view).values())), pools, splits)
        expected, others = hidden_from(view), [SEATS.index(seat) for seat in ROUND[state.turn][:3]]
        assert positions["hands"][0, others].tolist() == expected.placed
        assert (pools == expected.pools[:4]).all()
        splits = splits[: len(expected.splits)]
        assert (splits[["shared", "free"]] == expected.splits[["shared", "free"]]).all()
        assert splits["bound"] == pytest.approx(expected.splits["bound"], abs=1)


def test_g13_replays_end_under_rules_that_nobody_can_win_by():
    options = Options(act3_turns=None, least_tricks=3, suit_target=12)
    deals = np.array([masks(played(seed).states()[0].hands) for seed in range(4)])
    found = replay(deals, np.arange(40, dtype=np.uint64).reshape(4, 10), options, [1, 0, 0, 0], 1)
    assert not found.won.any(axis=2).all()
    assert (found.shortfall[found.won] == 0).all()


def test_a_bot_that_cannot_win_plays_for_its_score():
    # Caliban has four tricks. Taking this one would add four more cards that he has no use for.
    hands = {"prospero": "3S 4D", "miranda": "4S 5D", "ariel": "5S 6D", "caliban": "2S AS"}
    rest = [card for card in DECK if card not in " ".join(hands.values())]
    won = [" ".join(rest[at::5]) for at in range(3)] + [" ".join(rest[3::5] + rest[4::5])]
    state = play(position("prospero", hands=hands.values(), won=won, tricks=10), "3S 4S 5S")
    assert {Search(seen(state)).best(200, Random(seed))["card"] for seed in range(10)} == {"2S"}


@pytest.mark.slow
def test_a_picked_deal_gives_even_caliban_a_game_as_printed():
    options = PRESETS["printed"]
    deals = [pick_deal("caliban", options, Random(seed)) for seed in range(4)]
    for hands in deals:
        assert sorted(card for hand in hands.values() for card in hand) == sorted(DECK)
        assert {len(hand) for hand in hands.values()} == {12}
    dice = np.arange(60, dtype=np.uint64).reshape(4, 15)
    found = replay(np.array([masks(hands) for hands in deals]), dice, options, [200] * 4, 0.3)
    assert 0.25 <= found.won[:, :, 3].mean() <= 0.75
    assert (found.requests[:, :, 3].sum(axis=2) + found.requests[:, :, :, 3].sum(axis=2) >= 3).mean() >= 0.8
