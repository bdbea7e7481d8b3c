from datetime import UTC, datetime, timedelta

import pytest

from revels.rehearsal.cards import Card, Judged
from revels.rehearsal.evidence import to_prove, verdict_between
from revels.rehearsal.passages import Selection, cards_of

NOW = datetime(2027, 1, 8, tzinfo=UTC)
LINES = cards_of(Selection(scene="4.1", speaker="iris"), {}, ["line"])[:12]


def tried(card, seconds_ago, **changes):
    return card.model_copy(update={"stage": "cue", "tried": NOW - timedelta(seconds=seconds_ago), **changes})


def deck(*cards):
    return {card.id: card for card in cards}


def verdict_on(card, *others, right=True):
    before = deck(card, *others)
    verdict = verdict_between(before, {**before, card.id: card.answered(right, NOW)}, NOW)
    return verdict and verdict.right


@pytest.mark.parametrize(
    ("card", "others", "counts"),
    [
        (tried(LINES[3], 5), [], None),
        (tried(LINES[3], 60), [], True),
        (tried(LINES[3], 9), [tried(LINES[7], 5)], None),
        (tried(LINES[3], 9), [tried(LINES[7], 5), tried(LINES[9], 2)], True),
        (tried(LINES[3], 600), [tried(LINES[4], 5)], None),
        (tried(LINES[3], 600), [tried(LINES[2], 5)], True),
        (tried(LINES[3], 600), [tried(Card(kind="meaning", line=LINES[3].line), 5)], None),
    ],
    ids=["at once", "a minute on", "one between", "two between", "as a cue", "its cue", "in its sentence"],
)
def test_a_right_answer_counts_unless_its_words_were_just_shown(card, others, counts):
    assert verdict_on(card, *others) is counts


def test_a_wrong_answer_counts_even_then():
    assert verdict_on(tried(LINES[3], 1), right=False) is False


def test_what_a_file_claimed_does_not_hide_a_real_answer():
    assert verdict_on(tried(LINES[3], 600, judged=Judged(right=9, wrong=9, loaded=True))) is True


def test_a_card_that_was_just_shown_waits_and_another_is_asked_meanwhile():
    shown, older, fading = tried(LINES[3], 20), tried(LINES[7], 300), tried(LINES[3], 1, stage="letters")
    assert to_prove([shown], deck(shown), NOW) == (shown, 40)
    assert to_prove([shown, older], deck(shown, older), NOW) == (older, 0)
    assert to_prove([fading], deck(fading), NOW) == (fading, 0)
