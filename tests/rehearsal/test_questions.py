import random
from functools import cache

import pytest

from bench.meanings import GUESSERS, guessed, questions
from revels.play import play
from revels.play.meanings import sense_of
from revels.rehearsal.cards import Card
from revels.rehearsal.questions import answer_to, can_ask, is_right, question_of, solution_of

asked = cache(questions)


@pytest.mark.parametrize("kind", ["meaning", "next"])
def test_every_question_has_four_different_choices_and_just_one_is_right(kind):
    for card, question in asked(kind):
        assert len(set(question["choices"])) == 4, card.id
        assert sum(is_right(card, choice) for choice in question["choices"]) == 1, card.id


@pytest.mark.parametrize("kind", ["meaning", "next"])
@pytest.mark.parametrize("guesser", GUESSERS)
def test_choosing_without_understanding_scores_under_40_in_100(kind, guesser):
    assert guessed(asked(kind), GUESSERS[guesser]) < 0.4


def test_the_measure_would_catch_other_sentences_as_wrong_choices():
    pairs = asked("meaning")[::5]
    senses = [answer_to(card) for card, _ in pairs]
    lazy = [
        (card, {**question, "choices": [senses[at - back] for back in range(4)]})
        for at, (card, question) in enumerate(pairs)
    ]
    assert guessed(lazy, GUESSERS["most shared words"]) > 0.8


def test_what_comes_next_tells_nothing_of_the_answers_meaning():
    assert all(question["cue_meaning"]["context"] is None for _, question in asked("next"))
    card = Card(kind="next", line="3059")
    question = question_of(card, random.Random(0))
    assert question["asked"][0]["text"].endswith("We are such stuff")
    assert "dreams" not in str(question["cue_meaning"])
    assert solution_of(card)["meaning"]["sense"] == sense_of(play().line("3059").span)


def test_a_cue_that_occurs_twice_is_lengthened():
    question = question_of(Card(kind="next", line="2422"), random.Random(0))
    assert [one["text"] for one in question["asked"]] == ["Didst thou not say he lied?", "Thou liest."]


def test_a_meaning_is_asked_of_the_sentence_and_not_of_its_whole_line():
    card = Card(kind="meaning", line="3059")
    assert card.line == "3058w5"
    (quotation,) = question_of(card, random.Random(0))["asked"]
    assert quotation["text"].startswith("We are such stuff / As dreams")


def test_a_scenes_first_line_and_a_plain_sentence_are_not_asked():
    assert not can_ask(Card(kind="next", line="163"))
    assert not can_ask(Card(kind="meaning", line="593"))
