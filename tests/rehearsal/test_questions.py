import random
from functools import cache

import pytest

from bench.meanings import GUESSERS, guessed, questions
from revels.play import play
from revels.play.index import word_index
from revels.play.meanings import sense_of, sentences_in
from revels.play.meanings.misreadings import readings_of
from revels.play.words import lower_words, token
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


def test_the_measures_would_catch_a_right_choice_that_stands_out():
    padded = [(card, {**one, "choices": [answer_to(card), *"ABC"]}) for card, one in asked("meaning")]
    assert guessed(padded, GUESSERS["longest"]) == 1


def places_of(choice):
    return list(word_index().find([token(word) for word in lower_words(choice)]))


def test_the_choices_for_what_comes_next_are_one_speakers_and_end_at_a_pause():
    index = word_index()
    for card, question in asked("next")[::7]:
        speakers = play().line(card.line).speakers
        has_enough = sum(line.speakers == speakers for line in play().lines) > 8
        for choice in question["choices"]:
            whole = [words for words in places_of(choice) if index.pause_after(words[-1]) != "none"]
            assert any(index.line[words.start].speakers == speakers or not has_enough for words in whole), (
                choice
            )


def shown(line):
    speeches = question_of(Card(kind="meaning", line=line), random.Random(0))["excerpt"]
    return [
        (speech["speaker_name"], ["{before}[{asked}]{after}".format(**line) for line in speech["lines"]])
        for speech in speeches
    ]


def test_a_meaning_is_asked_among_the_lines_round_it():
    assert shown("2859") == [
        ("Prospero", ["Some vanity of mine art: it is my promise,[]", "And they expect it from me.[]"]),
        ("Ariel", ["[Presently]?"]),
        ("Prospero", ["Ay, with a twink.[]"]),
    ]


def test_every_excerpt_picks_out_just_the_words_asked_about():
    index = word_index()
    for card, question in asked("meaning"):
        words = readings_of(sentences_in(index.span(card.words))[0]).words
        picked = " ".join(line["asked"] for speech in question["excerpt"] for line in speech["lines"])
        assert lower_words(picked) == lower_words(index.quote(words)), card.id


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
