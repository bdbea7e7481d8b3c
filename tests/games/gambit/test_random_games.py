"""Seeded random games, which must keep the invariants at every move."""

import json
from collections import Counter
from random import Random

import pytest
from pydantic import TypeAdapter

from revels.games.errors import Refusal
from revels.games.gambit import GAME
from revels.games.gambit.cards import DECK, in_order
from revels.games.gambit.cast import SEATS
from revels.games.gambit.goals import is_met
from revels.games.gambit.options import Options
from tests.games.gambit.positions import random_move
from tests.harness import in_stages


def random_game(seed):
    rng = Random(seed)
    options = Options(
        recitation=rng.choice(["off", "off", "by_heart"]),
        act3_turns=rng.choice([0, 5, 12, 40]),
        empty_pile_wins=rng.random() < 0.5,
        suit_target=rng.choice([None, 5, 7]),
        least_tricks=rng.choice([0, 0, 2]),
    )
    state = GAME.begin(GAME.set_up(options, SEATS, rng))
    yield state
    while GAME.outcome(state) is None:
        state = GAME.apply(state, random_move(state, rng))
        yield state


@pytest.mark.parametrize("batch", in_stages(range(4), quick=1))
def test_three_thousand_games_keep_48_cards_and_always_end(batch):
    endings = Counter()
    for seed in range(batch * 750, (batch + 1) * 750):
        for state in random_game(seed):
            cards = [card for _, card in state.trick]
            for seat in SEATS:
                cards += state.hands[seat] + state.won[seat]
                assert len(state.won[seat]) % 4 == 0
            assert len(cards) == 48
            assert set(cards).issuperset(DECK)
            assert state.moves <= 48 + 3 * (11 + 40 + 3)
        assert state.winners == tuple(s for s in SEATS if is_met(s, state.won[s], state.options))
        assert not GAME.waits(state)
        endings[len(state.winners)] += 1
    assert {0, 1, 2} <= set(endings)


def shuffled_behind(state, seat, rng):
    others = [other for other in SEATS if other != seat]
    hidden = [card for other in others for card in state.hands[other]]
    rng.shuffle(hidden)
    hands = {other: in_order(hidden.pop() for _ in state.hands[other]) for other in others}
    return state._replace(hands={**state.hands, **hands})


def told(state, seat):
    return GAME.view(state, seat, history=True), GAME.legal(state, seat), GAME.waits(state)


@pytest.mark.parametrize("batch", in_stages(range(4), quick=1))
def test_e1_no_view_depends_on_a_hidden_card(batch):
    rng = Random(batch)
    for seed in range(batch * 250, (batch + 1) * 250):
        for state in random_game(seed):
            if state.act == 3:
                break
            if rng.random() < 0.2:
                seat = rng.choice([*SEATS, None])
                assert told(state, seat) == told(shuffled_behind(state, seat, rng), seat)


def reply(state, raw):
    try:
        GAME.apply(state, GAME.read_move(raw))
    except Refusal as refusal:
        return refusal.rule, refusal.message
    return None


def is_listed(raw, legal):
    return any(
        all(raw.get(name) in (value if isinstance(value, list) else [value]) for name, value in entry.items())
        for entry in legal
    )


def test_e1_a_move_is_refused_just_when_it_is_not_listed_and_the_refusal_hides_the_hands():
    rng, refused = Random(0), Counter()
    for seed in range(60):
        for state in random_game(seed):
            seat = rng.choice([state.turn, state.turn, *SEATS])
            target, behind = rng.choice(SEATS), shuffled_behind(state, seat, rng)
            give, take = (rng.choice(state.won[owner] + DECK[:2]) for owner in (seat, target))
            for attempt in (
                {"move": "play", "card": rng.choice(state.hands[seat] + (rng.choice(DECK),))},
                {"move": "trade", "target": target, "give": give, "take": take},
                {"move": rng.choice(["recite", "answer"]), "accepted": True},
                {"move": rng.choice(["pass", "appeal"])},
            ):
                raw = {"seat": seat, **attempt}
                answer = reply(state, raw)
                assert (answer is None) == is_listed(raw, GAME.legal(state, seat))
                assert answer == reply(behind, raw)
                refused[answer and answer[0]] += 1
    assert {f"G{n}" for n in range(2, 14) if n != 11} <= set(refused)


def test_views_have_their_declared_shape_and_stay_small():
    shape = TypeAdapter(GAME.view_type)
    for seed in range(10):
        for state in random_game(seed):
            view = GAME.view(state, state.turn)
            assert not GAME.public(state).keys() & GAME.private(state, state.turn).keys()
            assert shape.validate_python(view, strict=True) == view
            assert len(json.dumps(view)) < 5000


def test_e19_every_move_is_told_in_an_event():
    for seed in range(20):
        heard = 0
        for state in list(random_game(seed))[1:]:
            numbers = [event.n for event in state.events]
            assert heard + 1 in numbers
            heard = numbers[-1]
