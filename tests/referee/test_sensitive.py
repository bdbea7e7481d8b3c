"""Nothing offers, recites or asks about a sensitive passage until it is turned on."""

import random

import pytest

from revels.classes.questions import BEST_KNOWN, next_card
from revels.games.gambit.offers import offer
from revels.games.gambit.passages import cue_named
from revels.games.gambit.reactions import sayings
from revels.play import CHARACTERS, play
from revels.play.index import word_index
from revels.play.meanings import sentences_in
from revels.play.sensitive import is_sensitive, sensitive_spans
from revels.play.words import lower_words, token
from revels.referee import cues, judge_answer, judge_recitation, offer_lines, offer_sequels, prompts
from revels.referee.verdicts import sequel_words
from revels.rehearsal.passages import Selection, cards_of
from revels.rehearsal.questions import question_of
from tests.games.gambit.positions import Sitting, context

LYING_SLAVE = "Thou most lying slave, whom stripes may move, not kindness!"


def quotes_sensitive(text):
    index = word_index()
    places = list(index.find([token(word) for word in lower_words(text)]))
    return bool(places) and all(is_sensitive(index.span(words)) for words in places)


def test_the_marks_take_in_whole_sentences_so_no_sense_tells_of_one():
    index = word_index()
    for span in sensitive_spans():
        sentences = sentences_in(span)
        assert index.words_in(span) == index.words_in((sentences[0].span[0], sentences[-1].span[1]))
    assert all(
        is_sensitive(play().line(line).span) for line in ("773", "777", "2471", "103w2", "2950", "3145")
    )
    assert not any(is_sensitive(play().line(line).span) for line in ("754", "797", "2952"))


@pytest.mark.parametrize("character", CHARACTERS)
def test_no_line_to_offer_or_learn_is_sensitive_or_is_answered_by_one(character):
    for cue in (*prompts(character), *cues(character)):
        assert not is_sensitive(cue.span) and not quotes_sensitive(cue.sequel), cue.text
        # What is shown after the answer runs on to the end of its thought.
        answer = sequel_words(word_index().words_in(cue.span).stop)
        shown = word_index().phrase_from(answer.start, len(answer))
        assert not is_sensitive(word_index().span(shown)), cue.text


def test_a_table_that_turns_them_on_is_offered_them():
    def offered(**switch):
        rng = random.Random(1)
        return {cue.id for _ in range(60) for cue in offer_lines("caliban", rng, last_act=1, **switch)}

    assert offered(sensitive=True) - offered() == {"733", "770", "771", "777"}


def test_no_wrong_sequel_is_sensitive():
    rng = random.Random(2)
    for cue in prompts("caliban"):
        if cue.act == 1:
            choices = offer_sequels(judge_recitation("caliban", cue.text), rng, last_act=1)
            assert len(choices) == 4 and not any(map(quotes_sensitive, choices)), choices


def test_a_line_by_heart_is_judged_as_ever_but_its_sequel_is_not_listed():
    verdict = judge_recitation("caliban", LYING_SLAVE)
    assert judge_answer(verdict, "I have used thee, filth as thou art")["ruling"]["accepted"]
    assert judge_recitation("caliban", "O ho, O ho! would't had been done!")["ruling"]["accepted"]
    assert offer_sequels(verdict, random.Random(1)) == []
    assert len(offer_sequels(verdict, random.Random(1), sensitive=True)) == 4


def test_no_question_is_drawn_from_them_unless_it_is_asked_for():
    def asked(**switch):
        return {card.id for card in cards_of(Selection(first="770", last="799", **switch), {})}

    assert {"meaning-771w6", "line-777", "next-779", "next-797"} <= asked(sensitive=True) - asked()
    assert {"meaning-770", "meaning-797", "line-797", "next-799"} <= asked()


def test_no_question_shows_one_beside_what_it_asks():
    for first, last in ("96", "112"), ("728", "805"), ("2460", "2484"), ("3746", "3758"):
        for card in cards_of(Selection(first=first, last=last), {}, ["meaning", "next"]):
            question = question_of(card, random.Random(0))
            lines = ["".join(line.values()) for speech in question["excerpt"] for line in speech["lines"]]
            assert not any(map(quotes_sensitive, (*lines, *question["choices"]))), card.id


def test_a_lessons_questions_and_the_characters_reactions_have_none():
    met = set()
    for _ in range(BEST_KNOWN // 2):
        card = next_card("a lesson", 1, met)
        assert not is_sensitive(word_index().span(card.words)), card.id
        met.add(play().line(card.line).id)
    assert not any(is_sensitive(cue_named(name).span) for names in sayings().values() for name in names)


@pytest.mark.parametrize("aids", [{"last_act": 1}, {"lines": ["777-777w7"]}])
def test_g9_only_a_tables_own_switch_puts_them_on_its_lists(aids):
    def is_ever_offered(**switch):
        for seed in range(40):
            sitting = Sitting(context(**aids, **switch), seed, recitation="prompted")
            request = sitting.state.request._replace(by="caliban")
            state = sitting.state._replace(turn="caliban", request=request, offer=None)
            if any(map(quotes_sensitive, offer(state, context(**aids, **switch), random.Random(seed)).lines)):
                return True
        return False

    assert is_ever_offered(sensitive=True) and not is_ever_offered()
