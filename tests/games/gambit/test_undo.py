import pytest

from revels.games.gambit import GAME
from revels.games.gambit.moves import Pass, PlayCard
from tests.games.gambit.positions import HAMLET, LINE, SEQUEL, Sitting, context, refusal

ALONE = context(people=1, bots=("prospero", "miranda", "caliban"))
CARDS = [
    PlayCard(seat="miranda", card="KC"),
    PlayCard(seat="ariel", card="3C"),
    PlayCard(seat="caliban", card="4C"),
]


def rewind(moves, seat, present=None):
    return GAME.rewind(moves, frozenset([seat]), present or context())


def test_among_bots_an_undo_goes_back_to_before_your_last_move():
    assert rewind(CARDS, "ariel", ALONE) == 1


@pytest.mark.parametrize("present", [context(), context(people=2, bots=("prospero", "caliban"))])
def test_with_another_person_a_card_once_seen_stays_played(present):
    assert "card from a hand" in refusal(rewind, CARDS, "ariel", present).message


def test_a_pass_can_be_taken_back_until_a_card_follows_it():
    moves = [*CARDS, Pass(seat="ariel")]
    assert rewind(moves, "ariel") == 3
    refusal(rewind, [*moves, PlayCard(seat="miranda", card="2S")], "ariel")


def test_there_must_be_a_move_to_take_back():
    assert "no move" in refusal(rewind, CARDS, "prospero").message


def test_a_request_or_a_line_can_be_taken_back_until_the_sequel_is_seen():
    sitting = Sitting()
    assert rewind(sitting.moves, "ariel") == 0
    sitting.send("recite", text=LINE)
    assert rewind(sitting.moves, "ariel") == 1
    for name, fields in [("pass", {}), ("answer", {"text": SEQUEL})]:
        done = Sitting()
        done.send("recite", text=LINE)
        done.send(name, **fields)
        for seat in ("ariel", "prospero"):
            assert "next line" in refusal(rewind, done.moves, seat).message


def test_four_offered_sequels_count_as_seen():
    sitting = Sitting(recitation="prompted")
    assert rewind(sitting.moves, "ariel") == 0
    sitting.send("recite", text=sitting.view("ariel")["offer"][0])
    refusal(rewind, sitting.moves, "ariel")


def test_held_words_their_appeal_and_their_verdict_go_back_together():
    sitting = Sitting()
    sitting.send("recite", text=HAMLET)
    sitting.send("appeal")
    assert rewind(sitting.moves, "ariel") == 1
    sitting.vote(True)
    assert rewind(sitting.moves, "ariel") == 1
