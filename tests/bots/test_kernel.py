from collections import Counter
from itertools import combinations
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from revels.bots.gambit.hidden import bits, hidden, pools_of
from revels.bots.gambit.kernel import layout
from revels.bots.gambit.loader import kernel
from revels.bots.gambit.positions import BIT, CARD, hidden_from, lacking, mask, opening, position_of, rules_of
from revels.bots.gambit.tells import doubts
from revels.games.gambit import GAME
from revels.games.gambit.cast import ROUND, SEATS
from revels.games.gambit.options import Options
from tests.bots.games import greedy_move, legal, played, seen
from tests.games.gambit.positions import play, position, random_move

OPTIONS = st.builds(
    Options,
    recitation=st.just("off"),
    act3_turns=st.sampled_from([0, 1, 2, 7, 40, None]),
    empty_pile_wins=st.booleans(),
    suit_target=st.none() | st.integers(1, 12),
    least_tricks=st.sampled_from([0, 0, 1, 2, 3]),
    sole_winner=st.booleans(),
)
HORIZON = 70
NO_DOUBTS = np.zeros(0, np.int64)


def never(by, target):
    return 0


def open_position(state):
    positions = position_of(seen(state))
    positions["hands"][0] = [mask(state.hands[seat]) for seat in SEATS]
    return positions


def essentials(positions):
    """Less what is left over from an earlier trick or counts only once there is a winner."""
    fields = {name: positions[0][name].tolist() for name in layout.POSITION.names}
    fields["taker"] *= bool(fields["trick"])
    turn, winners = fields["turn"], fields["winners"]
    owed = [(turn + n + 1) % 4 for n in range(fields["last_turns"] if winners else 0)]
    return fields | {"last_turns": [seat for seat in owed if not winners >> seat & 1]}


@settings(max_examples=150)
@given(OPTIONS, st.integers(0, 2**32), st.sampled_from([0, 0.7, 1]))
def test_the_kernel_follows_the_readable_rules_move_for_move(options, seed, purpose):
    rng = Random(seed)
    state = GAME.begin(GAME.set_up(options, SEATS, rng))
    positions, rules = open_position(state), rules_of(options, never, HORIZON)
    while state.turns < HORIZON - 4:
        move = (greedy_move if rng.random() < purpose else random_move)(state, rng)
        cards = mask(getattr(move, field) for field in ("card", "give", "take") if hasattr(move, field))
        target = SEATS.index(getattr(move, "target", "prospero"))
        playable, *takeable = kernel().step(positions, rules, target, cards)
        state = GAME.apply(state, move)
        if state.phase == "over":
            ended = positions[0]
            assert ended["phase"] == layout.OVER
            assert ended["winners"] == sum(1 << SEATS.index(seat) for seat in state.winners)
            assert ended["won"].tolist() == [mask(state.won[seat]) for seat in SEATS]
            assert ended["act3"] == state.turns or not state.winners
            return
        assert essentials(positions) == essentials(open_position(state))
        if state.phase == "play":
            assert playable == mask(legal(state)[0]["card"])
        else:
            asks = {ask["target"]: mask(ask["take"]) for ask in legal(state)[:-1]}
            assert [*takeable, 0] == [asks.get(other, 0) for other in ROUND[state.turn][:3]]


def test_random_games_end_as_often_each_way_as_by_the_readable_rules():
    options, endings = Options(act3_turns=12, suit_target=6), np.zeros(16, np.int64)
    kernel().random_games(opening(), rules_of(options, never, 12), pools_of(layout.DECK), 50_000, endings)

    def any_move(state, rng):
        *asks, _ = entries = legal(state)
        if not asks:
            return random_move(state, rng)
        entry = rng.choices(entries, [len(ask["give"]) * len(ask["take"]) for ask in asks] + [1])[0]
        return GAME.read_move({k: rng.choice(v) if isinstance(v, list) else v for k, v in entry.items()})

    winners = [played(seed, any_move, act3_turns=12, suit_target=6).state.winners for seed in range(400)]
    assert endings.sum() == 50_000
    for n, seat in enumerate(SEATS):
        share = sum(games for won, games in enumerate(endings) if won >> n & 1) / 50_000
        assert share == pytest.approx(sum(seat in won for won in winners) / 400, abs=0.07)


def deals(unseen, seat, number, doubts=NO_DOUBTS):
    """The other three hands, from the seat's left, as that many simulations would have them."""
    positions, others = opening(), [(seat + n) % 4 for n in (1, 2, 3)]
    positions["turn"] = seat
    for _ in range(number):
        positions["hands"][0, others] = unseen.placed
        kernel().sample(positions, unseen.pools, unseen.splits, doubts)
        yield tuple(positions["hands"][0, others].tolist())


@pytest.mark.parametrize("reading", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_sampled_hands_respect_every_void_shown(seed, reading):
    for state in played(seed).states():
        if state.phase != "play":
            continue
        others, voids = ROUND[state.turn][:3], {seat: set() for seat in SEATS}
        for plays in [*(trick.plays for trick in state.tricks), state.trick]:
            for seat, card in plays:
                voids[seat] |= {plays[0][1][1]} - {card[1]}
        table = doubts(seen(state)) if reading else NO_DOUBTS
        for hands in deals(hidden_from(seen(state)), SEATS.index(state.turn), 5, table):
            cards = [[CARD[bit] for bit in bits(hand)] for hand in hands]
            assert sorted(card for hand in cards for card in hand) == sorted(
                card for other in others for card in state.hands[other]
            )
            for other, hand in zip(others, cards, strict=True):
                assert len(hand) == len(state.hands[other])
                assert not {card[1] for card in hand} & voids[other]


def test_every_possible_deal_is_sampled_and_each_as_often():
    spades, hearts, clubs, diamonds = (mask(cards.split()) for cards in ("2S 3S", "2H 3H", "3C", "2D 3D"))
    every = spades | hearts | clubs | diamonds
    possible, sizes = [every ^ spades, every ^ hearts, every ^ clubs], [2, 2, 3]
    expected = {
        (first, second, every ^ first ^ second)
        for first in map(sum, combinations(bits(possible[0]), 2))
        for second in map(sum, combinations(bits(possible[1] & ~first), 2))
        if not (every ^ first ^ second) & ~possible[2]
    }
    drawn = Counter(deals(hidden(possible, sizes), 2, 400 * len(expected)))
    assert set(drawn) == expected
    assert all(320 < times < 480 for times in drawn.values())


def test_reading_the_play_puts_more_cards_in_the_right_hands():
    right = Counter()
    for seed in range(10):
        state = next(
            each
            for each in played(seed, greedy_move).states()
            if each.phase == "play" and len(each.tricks) == 7
        )
        truth = [mask(state.hands[other]) for other in ROUND[state.turn][:3]]
        for name, table in (("blind", NO_DOUBTS), ("reading", doubts(seen(state)))):
            for hands in deals(hidden_from(seen(state)), SEATS.index(state.turn), 20, table):
                right[name] += sum((hand & true).bit_count() for hand, true in zip(hands, truth, strict=True))
    assert right["reading"] > 1.2 * right["blind"]


def test_g5_an_early_heart_lead_shows_a_hand_of_only_hearts():
    state = play(position("prospero", hands=("2H 3H", "4H 2S", "5H 3S", "6H 4S")), "2H")
    assert layout.DECK ^ lacking(seen(state))["prospero"] == mask(card for card in BIT if card[1] == "H")


def test_voids_that_no_deal_fits_are_refused_before_they_reach_the_kernel():
    with pytest.raises(ValueError, match="No deal fits"):
        hidden([BIT["2S"], BIT["2S"], BIT["3S"] | BIT["4S"]], [1, 1, 1])
