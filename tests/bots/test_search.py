from itertools import pairwise
from random import Random

import pytest

from revels.bots.gambit.loader import kernel
from revels.bots.gambit.player import SIMULATIONS, budget, choose
from revels.bots.gambit.positions import mask
from revels.bots.gambit.search import Search, expected_failure
from revels.games.gambit import GAME
from revels.games.gambit.cards import DECK
from revels.games.gambit.cast import ROUND, SEATS
from revels.games.gambit.options import PRESETS
from revels.games.gambit.state import Request
from revels.lab.games import Setup, play
from tests.bots.games import legal, played, seen
from tests.games.gambit.positions import act_three, position
from tests.games.gambit.positions import play as play_cards


def bot(state, level=2, seed=0, **more):
    kernel()
    return choose(seen(state), legal(state), level=level, rng=Random(seed), **more)


def ending(turn, prospero, miranda, ariel, **more):
    """Caliban has all the other cards, and no hope."""
    rest = " ".join(card for card in DECK if card not in f"{prospero} {miranda} {ariel}")
    return act_three(turn, prospero, miranda, ariel, rest, **more)


def chances(state, simulations=4000, failure=None):
    best = Search(seen(state), failure).run(simulations, Random(0))[0]
    return {seat: best.chance(seat) for seat in SEATS}


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("options", [*(each.as_json() for each in PRESETS.values()), {"act3_turns": 3}])
def test_bots_play_whole_games_legally_and_repeat_from_a_seed(level, options):
    def choose(state, rng):
        return GAME.read_move(bot(state, level, rng.random(), effort=0.02))

    first = played(level, choose, **options | {"recitation": "by_heart"})
    assert first.moves == played(level, choose, **options | {"recitation": "by_heart"}).moves


def test_e1_the_search_is_the_same_when_the_cards_it_cannot_see_are_swapped():
    state = played(3).states()[5]
    one, other, _ = ROUND[state.turn][:3]
    a, b = state.hands[one], state.hands[other]
    swapped = state._replace(hands={**state.hands, one: (*b[:5], *a[5:]), other: (*a[:5], *b[5:])})
    assert Search(seen(state)).run(500, Random(1)) == Search(seen(swapped)).run(500, Random(1))


def test_it_takes_a_trade_that_wins():
    state = ending("prospero", "2S 3C 4C 5C", "3S 4S 5S 6S", "2D 3D 4D 6C")
    assert GAME.apply(state, GAME.read_move(bot(state))).winners == ("prospero",)


def test_it_stops_a_rival_who_would_win_first():
    # Prospero needs two trades and Miranda one; one request serves him and sets her back.
    move = bot(ending("prospero", "2S 3S 4C 5C", "2H 3H 4H 4S", "2D 3D 4D 5D 6D 7D 8D 6C"))
    assert (move["target"], move["give"][1], move["take"][1]) == ("miranda", "S", "H")


def test_it_ducks_to_keep_an_empty_pile_and_takes_a_trick_when_that_would_not_win():
    hands = {"prospero": "3C AC", "miranda": "4C 2S", "ariel": "5C 3S", "caliban": "9C 4S"}
    rest = [card for card in DECK if card not in " ".join(hands.values())]
    won = ["", " ".join(rest[0::2][:16]), " ".join(rest[1::2]), " ".join(rest[0::2][16:])]

    def choice(**options):
        state = position("miranda", hands=hands.values(), won=won, tricks=10, options=options)
        return bot(play_cards(state, "4C 5C 9C"))["card"]

    assert choice() == "3C"
    assert choice(empty_pile_wins=False) == "AC"


def test_it_honours_the_suit_target_and_the_turn_limit():
    piles = "2S 3S 4S 5S", "2H 3H 4H 5H 6H 6S 7S 8S", "2D 3D 4D 7H"
    assert chances(ending("miranda", *piles, options={"suit_target": 6}))["miranda"] == 1
    assert chances(ending("miranda", *piles, turns=39))["miranda"] == 0


@pytest.mark.parametrize("failure", [0, 0.25, 0.8, 1])
def test_it_allows_for_requests_failing(failure):
    last_turn = ending("prospero", "2S 3C 4C 5C", "3S 4S 5S 6S", "2D 3D 4D 6C", turns=39)
    found = chances(last_turn, failure=lambda by, target: failure)
    assert found["prospero"] == pytest.approx(1 - failure, abs=0.04)


def test_it_learns_who_answers_and_who_forgets():
    state = ending("prospero", "2S 3C 4C 5C", "3S 4S 5S 2H", "2D 3D 4D 6C", turns=39)
    assert expected_failure(seen(state))("prospero", "ariel") == 0
    state = state._replace(options=PRESETS["printed"])
    assert expected_failure(seen(state))("prospero", "ariel") == pytest.approx(0.3)
    for sharp, dull in (("ariel", "miranda"), ("miranda", "ariel")):
        past = (Request("prospero", sharp, "2S", "6C", result="answered"),) * 5
        assert bot(state._replace(requests=past))["target"] == dull
    dried = state._replace(requests=(Request("prospero", "ariel", "2S", "6C", result="no_line"),) * 5)
    assert expected_failure(seen(dried))("prospero", "miranda") > 0.6


def test_touching_cards_are_one_choice_but_ferdinand_is_his_own():
    hands = ("2S 3S 5S 9H TH JH KH", "4S", "", "")
    state = position("prospero", hands=hands, hearts_broken=True)
    search = Search(seen(state), hands=state.hands)
    assert {each.move["card"] for each in search.run(0, Random(0))} == {"2S", "5S", "9H", "JH", "KH"}
    assert search.alike({"move": "play", "card": "3S"}, {"move": "play", "card": "2S"})
    assert not search.alike({"move": "play", "card": "3S"}, {"move": "play", "card": "5S"})


@pytest.mark.parametrize("seed", range(5))
def test_cards_are_one_choice_only_if_no_card_still_in_play_lies_between_them(seed):
    for state in played(seed).states():
        if state.phase == "play":
            won = {card for pile in state.won.values() for card in pile}
            live, cards = [card for card in DECK if card not in won], set(legal(state)[0]["card"])
            twins = {b for a, b in pairwise(live) if {a, b} <= cards - {"JH"} and a[1] == b[1]}
            assert Search(seen(state)).choices == mask(cards - twins)


def test_g13_with_no_limit_a_search_still_ends_where_nobody_can_win():
    stuck = ending("prospero", "", "", "", options={"act3_turns": None, "empty_pile_wins": False})
    stuck = stuck._replace(
        won={**stuck.won, "miranda": DECK[:24], "caliban": DECK[24:]}, turn="miranda", turns=900
    )
    assert set(chances(stuck, 200).values()) == {0}


def test_under_load_the_top_level_thinks_less():
    assert [budget(level, 1) for level in (1, 2, 3)] == list(SIMULATIONS.values())
    assert budget(3, 0.1) < SIMULATIONS[3] / 20
    assert budget(3, 0.01) <= 500
    assert budget(1, 0) == SIMULATIONS[1]


@pytest.mark.slow
def test_level_two_beats_level_one():
    def wins(level):
        players = (level, "greedy", "greedy", "greedy")
        return sum(
            "prospero" in play(Setup(PRESETS["printed"], players, 0.3, f"{n}")).winners for n in range(50)
        )

    assert wins(2) >= wins(1) + 6
