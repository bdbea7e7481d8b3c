import pickle
from collections import Counter
from itertools import combinations
from random import Random

import pytest

import revels
from revels import agents
from revels.games.contract import TableContext
from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS
from revels.games.gambit.options import GambitAids, Options


def moments(seed, agent=agents.random, **options):
    game, rng = revels.start(seed=seed, act3_turns=8, **options), Random(seed)
    while seat := game.turn:
        yield game
        game = game.apply(agent(game.view(seat), game.legal_moves(seat), rng))
    yield game


@pytest.mark.parametrize(
    ("agent", "options"),
    [
        (agents.random, {"recitation": "off"}),
        (agents.canny, {"recitation": "off", "suit_target": 4}),
        (agents.canny, {"preset": "balanced"}),
        (agents.greedy, {"repeat_lines": False}),
    ],
)
def test_the_game_has_that_view_and_a_record_that_leads_to_it(agent, options):
    for n, game in enumerate(moments(1, agent, **options)):
        for seat in {game.turn, SEATS[n % 4], None if n % 16 == 0 else game.turn}:
            imagined = revels.from_view(game.view(seat), n)
            assert imagined.view(seat) == game.view(seat)
            assert not seat or imagined.legal_moves(seat) == game.legal_moves(seat)
        if n % 9 == 0 or game.over:
            again = revels.read_record(imagined.record())
            for name in ("hand", "players", "turn", "phase", "turns", "safe"):
                assert again.view("ariel")[name] == imagined.view("ariel")[name]


def test_it_plays_on_to_an_end_that_replays():
    game = list(moments(2))[30]
    imagined = pickle.loads(pickle.dumps(revels.from_view(game.view(game.turn), 0)))
    end = agents.play(imagined, {}, others=agents.canny, seed=0)
    assert end.over
    assert revels.read_record(end.record()).view()["players"] == end.view()["players"]


@pytest.mark.parametrize("recitation", ["prompted", "by_heart", "table"])
def test_a_live_tables_offers_and_held_words_are_kept(recitation):
    rng, context = Random(0), TableContext(GambitAids(), frozenset(), people=4)
    state, special = GAME.begin(GAME.set_up(Options(recitation=recitation, act3_turns=0), SEATS, rng)), 0
    while state.phase != "over":
        if offer := GAME.chance(state, context, rng):
            state = GAME.apply(state, offer)
        for seat in SEATS if state.request else ():
            view = GAME.view(state, seat, history=True)
            assert revels.from_view(view).view(seat) == view
            special += bool(state.offer or state.held)
        game = revels.from_view(GAME.view(state, state.turn, history=True))
        move = agents.greedy(game.view(state.turn), game.legal_moves(), rng)
        if "text" in move and not state.offer and rng.random() < 0.5:
            move["text"] = "A horse, a horse, my kingdom for a horse"
        for made in GAME.submit(state, GAME.read_move(move), context).moves:
            state = GAME.apply(state, made)
    assert special


def hands(game):
    return tuple(frozenset(game._state.hands[seat]) for seat in SEATS)


def test_g3_every_deal_that_fits_the_voids_is_drawn_and_each_as_often():
    for game in (each for seed in range(50) for each in moments(seed, recitation="off")):
        view = game.view("prospero")
        if view["tricks"] != 10 or view["trick"]:
            continue
        voids = {seat: set() for seat in SEATS}
        for trick in view["history"]["tricks"]:
            for play in trick["plays"]:
                voids[play["seat"]] |= {trick["plays"][0]["card"][1]} - {play["card"][1]}
        own, *others = hands(game)
        unseen = frozenset().union(*others)
        deals = [
            (own, first, second, unseen - first - second)
            for first in map(frozenset, combinations(unseen, 2))
            for second in map(frozenset, combinations(unseen - first, 2))
        ]
        fitting = {
            deal
            for deal in deals
            if not any(
                card[1] in voids[seat] for seat, hand in zip(SEATS, deal, strict=True) for card in hand
            )
        }
        if 12 < len(fitting) < 30:
            break
    assert 12 < len(fitting) < 30
    drawn = Counter(hands(revels.from_view(view, seed)) for seed in range(100 * len(fitting)))
    assert set(drawn) == fitting
    assert all(65 < times < 135 for times in drawn.values())


def test_g2_whoever_leads_first_holds_the_king_of_naples_and_a_seed_repeats():
    game = revels.start(seed=0)
    view = game.view(next(seat for seat in SEATS if seat != game.turn))
    assert all("KC" in revels.from_view(view, seed).view(game.turn)["hand"] for seed in range(20))
    assert (
        hands(revels.from_view(view, 1))
        == hands(revels.from_view(view, 1))
        != hands(revels.from_view(view, 2))
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda view: None, "with its history"),
        (lambda view: {name: view[name] for name in view if name != "history"}, "with its history"),
        (lambda view: view | {"hand": view["hand"][1:]}, "No deal fits"),
        (lambda view: view | {"players": 4}, "not a view"),
    ],
)
def test_what_is_not_a_view_is_refused(change, cause):
    with pytest.raises(revels.Malformed, match=cause):
        revels.from_view(change(revels.start(seed=0).view("ariel")))
