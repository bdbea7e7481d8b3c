from random import Random

import pytest

from revels.games.errors import Malformed
from revels.games.gambit import GAME
from revels.games.gambit.cards import DECK, read_card
from revels.games.gambit.cast import SEATS
from revels.games.gambit.options import Options
from tests.games.gambit.positions import do, play, position, refusal


def dealt(seed=1):
    return GAME.set_up(Options(), SEATS, Random(seed))


def test_g1_twelve_each_and_no_character_card():
    hands = GAME.begin(dealt()).hands
    assert [len(hand) for hand in hands.values()] == [12] * 4
    cards = {card for hand in hands.values() for card in hand}
    assert len(cards) == 48
    assert not cards & {"KS", "QH", "JD", "2C"}
    assert dealt(1) == dealt(1) != dealt(2)


@pytest.mark.parametrize(
    ("first", "complaint"),
    [([], "12 cards, not 11"), (["KS"], "character’s card"), ([DECK[1]], "more than once")],
)
def test_g1_a_bad_deal_is_refused(first, complaint):
    deal = {seat: list(DECK[i::4]) for i, seat in enumerate(SEATS)}
    deal["prospero"][:1] = first
    refused = refusal(GAME.begin, GAME.header(deal=deal))
    assert refused.rule == "G1"
    assert complaint in refused.message


def test_g2_the_king_of_naples_is_led_first():
    state = GAME.begin(dealt())
    assert GAME.legal(state, state.turn) == [{"seat": state.turn, "move": "play", "card": ["KC"]}]
    other = next(card for card in state.hands[state.turn] if card != "KC")
    assert refusal(play, state, other).rule == "G2"
    bystander = next(seat for seat in SEATS if seat != state.turn)
    assert GAME.legal(state, bystander) == []
    assert refusal(do, state, "play", seat=bystander, card=state.hands[bystander][0]).rule == "G2"


def test_g3_follow_suit_clockwise():
    state = play(position("miranda", hands=("2S", "9C", "4C KC 5H", "3S")), "9C")
    assert GAME.legal(state, "ariel") == [{"seat": "ariel", "move": "play", "card": ["4C", "KC"]}]
    refused = refusal(play, state, "5H")
    assert (refused.rule, refused.message) == ("G3", "Ariel must follow clubs.")
    assert refusal(do, state, "play", seat="caliban", card="3S").rule == "G3"
    assert refusal(do, state, "pass").rule == "G6"


def test_g3_a_void_plays_anything_even_on_the_first_trick():
    state = play(position("prospero", hands=("KC", "AH 2S", "3C", "4C"), tricks=0), "KC")
    assert GAME.legal(state, "miranda")[0]["card"] == ["2S", "AH"]


def test_g4_the_highest_of_the_led_suit_takes_the_trick_and_leads():
    state = play(position("prospero", hands=("KD 2S", "AS 3S", "AD 4S", "TD 5S")), "KD AS AD TD")
    assert state.won["ariel"] == ("AS", "TD", "KD", "AD")
    assert (state.turn, state.phase) == ("ariel", "play")
    assert refusal(do, state, "play", seat="prospero", card="2S").rule == "G4"


def test_g4_ten_beats_nine_and_jack_beats_ten():
    assert play(position("prospero", hands=("9S", "TS", "2S", "3S")), "9S TS 2S 3S").turn == "miranda"
    assert play(position("prospero", hands=("9S", "TS", "JS", "3S")), "9S TS JS 3S").turn == "ariel"


def test_g5_no_heart_is_led_until_one_is_thrown():
    state = position("prospero", hands=("AS 2H 3D", "3H 4H", "2S 5H", "3S 6H"))
    assert refusal(play, state, "2H").rule == "G5"
    state = play(state, "AS 3H 2S 3S")
    assert state.hearts_broken
    assert GAME.legal(state, "prospero")[0]["card"] == ["2H", "3D"]


def test_g5_only_hearts_may_be_led_and_leading_one_does_not_break_them():
    state = play(position("prospero", hands=("2H 3H", "4S", "5H", "6S")), "2H 4S")
    assert not state.hearts_broken
    assert play(state, "5H").hearts_broken


@pytest.mark.parametrize("typed", ["TH", "th", "10H", "10h", "10♥", "10♥\ufe0f", "♥10", " 10 ♡ "])
def test_cards_read_as_people_type_them(typed):
    assert read_card(typed) == "TH"


@pytest.mark.parametrize("typed", ["", "1H", "11H", "TX", "THH", "\ud83d", "A" * 5000, 10, None, ["TH"]])
def test_anything_else_is_not_a_card(typed):
    with pytest.raises(Malformed, match="card") as caught:
        GAME.read_move({"seat": "ariel", "move": "play", "card": typed})
    assert len(str(caught.value).encode()) < 200


def test_an_unknown_seat_is_named():
    assert "gonzalo" in refusal(do, position("ariel"), "pass", seat="gonzalo").message
