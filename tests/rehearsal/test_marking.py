import pytest

from revels.play import play
from revels.play.index import word_index
from revels.rehearsal.cards import Card
from revels.rehearsal.marking import marked, recall_of

AFEARD = Card(kind="line", line="2541")
CORAL = Card(kind="sequel", line="857")
SOUNDS = Card(kind="sequel", line="2541")


@pytest.mark.parametrize(
    ("card", "text", "recall", "message"),
    [
        (AFEARD, "be not afeard the isle is full of noises", "knew", "That is the line."),
        (AFEARD, "Be not afeard; the isle", "forgot", "5 of its 9 words"),
        (AFEARD, "isle is full of noises", "forgot", "5 of its 9 words"),
        (AFEARD, "Be not afeard; the isle is full of", "shaky", "one slip"),
        (AFEARD, "Be not afeard; the isle is full of voices", "shaky", "one slip"),
        (AFEARD, "Be not scared; the isle is full of voices", "forgot", "2 slips"),
        (AFEARD, "Be not afeard; the isle is full of noises, sounds and sweet airs", "knew", "the line"),
        (AFEARD, "CALIBAN: Be not afeard; the isle is full of noises", "knew", "the line"),
        (AFEARD, "Where the bee sucks, there suck I", "forgot", "not this line"),
        (SOUNDS, "Sounds and sweet airs, that", "forgot", "5 of its 10 words"),
        (CORAL, "thy father lies; of his bones are coral made", "knew", "the line"),
        (CORAL, "Full fathom five thy father lies", "forgot", "not this line"),
        (Card(kind="line", line="593"), "no", "knew", "the line"),
        (Card(kind="line", line="593"), "yes", "forgot", "not this line"),
    ],
)
def test_the_whole_line_is_wanted(card, text, recall, message):
    marking = marked(card, text)
    assert recall_of(marking) == recall
    assert message in marking["ruling"]["message"]


def test_the_words_left_unsaid_are_shown_as_missing():
    words = marked(AFEARD, "the isle is full")["match"]["words"]
    assert [word["text"] for word in words if word["kind"] == "missing"] == [
        "Be",
        "not",
        "afeard",
        "of",
        "noises",
    ]


@pytest.mark.slow
def test_every_line_of_the_play_can_be_said():
    for line in play().lines:
        card = Card(kind="line", line=line.id)
        assert recall_of(marked(card, word_index().quote(card.words))) == "knew", line.id
