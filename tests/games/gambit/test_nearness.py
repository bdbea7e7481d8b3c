from itertools import product

import pytest

from revels.games.gambit import goals
from revels.games.gambit.cards import DECK
from revels.games.gambit.cast import SEATS, SUIT
from revels.games.gambit.nearness import Finish, fair_score, finish, shortfall, winnable
from revels.games.gambit.options import PRESETS, Options


def pile(seat, size, own):
    mine = [card for card in DECK if card[1] == SUIT[seat]]
    return mine[:own] + [card for card in DECK if card not in mine][: size - own]


@pytest.mark.parametrize("seat", SEATS)
def test_g11_shortfall_is_the_distance_in_trades_wherever_there_is_one(seat):
    for empty, target, least in product([True, False], [None, 1, 7, 12], range(4)):
        options = Options(empty_pile_wins=empty, suit_target=target, least_tricks=least)
        for tricks in range(13):
            size = 4 * tricks
            for own in range(max(0, size - 36), min(size, 12) + 1):
                won = pile(seat, size, own)
                distance, off = goals.distance(seat, won, options), shortfall(seat, won, options)
                assert off > 0 if distance is None else off == distance
                assert winnable(seat, tricks, options) == (distance is not None)


@pytest.mark.parametrize(
    ("preset", "seat", "size", "own", "off"),
    [
        ("printed", "caliban", 0, 0, 4),
        ("printed", "caliban", 20, 9, 11),
        ("printed", "ariel", 40, 6, 6),
        ("balanced", "ariel", 0, 0, 8),
        ("balanced", "ariel", 4, 1, 5),
        ("balanced", "miranda", 4, 4, 4),
        ("balanced", "miranda", 20, 5, 2),
    ],
)
def test_a_pile_that_no_trades_could_mend_still_has_a_shortfall(preset, seat, size, own, off):
    assert shortfall(seat, pile(seat, size, own), PRESETS[preset]) == off


def test_a_win_beats_being_on_target_too_late_which_beats_a_miss():
    options, clean = PRESETS["balanced"], pile("ariel", 8, 0)
    won, late = finish("ariel", clean, ["ariel"], options), finish("ariel", clean, ["miranda"], options)
    assert won < late < finish("ariel", pile("ariel", 8, 1), [], options)


def test_the_score_is_the_share_beaten_and_a_tie_counts_half():
    field = [Finish(False, 0), Finish(True, 2), Finish(True, 2), Finish(True, 5), Finish(True, 9)]
    results = Finish(False, 0), Finish(True, 1), Finish(True, 2), Finish(True, 10)
    assert [fair_score(result, field) for result in results] == [90, 80, 60, 0]
