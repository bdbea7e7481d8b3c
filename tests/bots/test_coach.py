import re

import pytest

from revels.bots.gambit.greedy import canny
from revels.bots.gambit.hints import hint
from revels.bots.gambit.loader import kernel
from revels.bots.gambit.reasons import reason
from revels.bots.gambit.review import review
from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS
from tests.bots.claims import Facts
from tests.bots.games import greedy_move, legal, played, seen
from tests.games.gambit.positions import act_three, play, position

HANDS = ("3C QC AS", "4C 2S 3S", "5C 4S 5S", "9C AC 6S")


def why(state, move, **fields):
    return reason(seen(state), legal(state), {"seat": state.turn, "move": move, **fields})


def test_reasons_for_cards_state_the_facts_of_the_trick():
    state = play(position("miranda", hands=HANDS), "4C 5C 9C")
    assert why(state, "play", card="3C") == (
        "It stays under Caliban’s card, and with no won cards at all you are on target."
    )
    needy = play(position("miranda", hands=HANDS, options={"empty_pile_wins": False}), "4C 5C 9C")
    assert why(needy, "play", card="QC") == "It takes the trick, and you cannot win without a trick."
    assert "No spade in another hand can beat it" in why(position("prospero", hands=HANDS), "play", card="AS")
    assert why(play(position("prospero", hands=HANDS), "QC"), "play", card="4C") == (
        "It is the only card that you may play."
    )


@pytest.mark.parametrize(
    ("hand", "card", "ending"),
    [
        ("3C 7C TC JC", "TC", "be rid of a high card."),
        ("3C 7C TC JC", "JC", "be rid of a high card."),
        ("3C 7C TC JC", "7C", "keeps both a higher card and a lower one."),
        ("3C 7C TC JC", "3C", "keeps a higher card for later."),
        ("TC JC 2D 3D", "TC", "one card is as good as another."),
    ],
)
def test_cards_with_none_unseen_between_them_get_the_same_reason(hand, card, ending):
    state = play(position("caliban", hands=(hand, "4C 5C 2S 3S", "8C 9C 4S 5S", "AC 6S 7S 8S")), "AC")
    assert why(state, "play", card=card).endswith(ending)


def test_the_last_to_play_is_not_warned_of_cards_still_to_fall():
    state = play(position("miranda", hands=HANDS, won=("2D 3D 4D 5D", "", "", "")), "4C 5C 9C")
    assert why(state, "play", card="3C").endswith("you are on target already.")
    assert why(state, "play", card="QC").endswith("there is no spade in the trick.")
    assert why(position("prospero", hands=HANDS), "play", card="AS").endswith("further from your goal.")


def test_reasons_for_trades_count_what_they_would_do():
    state = act_three("prospero", "2S 3S 4C 5C", "2H 3H 4H 4S", "2D 3D 4D 6C", "")
    assert why(state, "trade", target="miranda", give="2S", take="2H") == (
        "If it goes through, it leaves you 1 trade from your goal, and sets Miranda back."
    )
    assert why(state, "trade", target="miranda", give="4C", take="2H") == (
        "Miranda is 1 trade off target, and this would set Miranda back."
    )
    far = act_three("prospero", "2S 3S 4C 5C", "2H 4S 5S 6S 7S 8S 9S TS", "", "")
    assert "off target" not in why(far, "trade", target="miranda", give="4C", take="2H")
    assert "No trade on offer" in why(
        act_three("prospero", "2S 3C 4C 5C", "3S 4S 7S 8S", "5S 6S 9S TS", ""), "pass"
    )


def test_a_hint_is_a_legal_move_and_the_same_when_asked_again():
    kernel()
    state = played(2).states()[9]
    given = hint(seen(state), legal(state), effort=0.1)
    GAME.apply(state, GAME.read_move(given["move"]))
    assert 0 <= given["chance"] <= 1
    assert given == hint(seen(state), legal(state), effort=0.1)


def reviewed(record):
    return review(record.states(), [move.as_json() for move in record.moves])


def test_a_review_has_every_step_with_open_hands_and_ends_on_the_result():
    record = played(4, recitation="by_heart")
    found = reviewed(record)
    steps, states = found["steps"], record.states()
    assert [step["hands"] for step in steps] == [{s: list(state.hands[s]) for s in SEATS} for state in states]
    assert steps[1]["told"].endswith("leads the king of clubs.")
    assert steps[-1]["chances"] == {seat: float(seat in record.state.winners) for seat in SEATS}
    assert all(0 <= chance <= 1 for step in steps for chance in step["chances"].values())
    assert len(found["moments"]) >= 3
    for moment in found["moments"]:
        assert moment["played"]["move"] == record.moves[moment["step"]].as_json()
        GAME.apply(states[moment["step"]], GAME.read_move(moment["other"]["move"]))


def test_a_review_finds_the_win_that_was_thrown_away():
    def careless(state, rng):
        """In the last turns, passes where one trade would have won."""
        near = seen(state)["players"][SEATS.index(state.turn)]["distance"] == 1
        if state.winners and near and canny(seen(state), legal(state), rng)["move"] == "trade":
            thrown.append(state.moves)
            return GAME.read_move({"seat": state.turn, "move": "pass"})
        return greedy_move(state, rng)

    thrown = []
    record = next(record for seed in range(100) if (record := played(seed, careless)) and thrown)
    worst = reviewed(record)["moments"][0]
    assert (worst["step"], worst["verdict"]) == (thrown[0], "mistake")
    assert worst["played"]["text"] == "Pass"
    assert worst["played"]["chance"] < 0.5
    assert (worst["other"]["move"]["move"], worst["other"]["chance"]) == ("trade", 1)
    assert worst["reason"] == f"If it goes through, {worst['seat'].title()} shares the win."


@pytest.mark.slow
def test_a_review_names_each_player_and_judges_one_who_cannot_win_by_their_score():
    records = [played(seed, act3_turns=8) for seed in (1, 2)]
    moments = [(record.states(), moment) for record in records for moment in reviewed(record)["moments"]]
    scoring = 0
    for states, moment in moments:
        state, chosen, other = states[moment["step"]], moment["played"], moment["other"]
        assert not re.search(r"\b[Yy]our?\b", moment["reason"])
        facts = Facts(state, chosen["move"])
        assert (chosen["shortfall"] is not None) == facts.hopeless
        if facts.hopeless:
            scoring += 1
            assert (moment["verdict"] == "mistake") == (
                round(chosen["shortfall"] - other["shortfall"], 1) >= 0.5
            )
            assert abs(chosen["shortfall"] - facts.off) <= 4 * facts.left + 8
        else:
            assert max(chosen["chance"], other["chance"]) >= 0.02
    assert 0 < scoring < len(moments)
