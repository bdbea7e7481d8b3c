import random
from collections import Counter

import pytest

from revels.play import CHARACTERS, play
from revels.play.index import word_index
from revels.play.meanings import sentences_in
from revels.play.words import lower_words, token
from revels.referee import (
    cue_at,
    cues,
    fame,
    familiarity,
    judge_answer,
    judge_recitation,
    offer_lines,
    offer_sequels,
    who_speaks,
)
from revels.referee.offers import prompts
from tests.harness import in_stages


def test_every_line_has_its_own_rank_with_the_famous_first():
    assert sorted(fame(line.id) for line in play().lines) == list(range(len(play().lines)))
    assert max(map(fame, ("3059", "3579", "2541", "857"))) < 20 < 1000 < fame("1660")


@pytest.mark.parametrize("character", in_stages(CHARACTERS[::-1], quick=1))
def test_every_cue_and_its_sequel_pass_under_strict_lines(character):
    assert len(cues(character)) > 150
    assert all(cue.speaker == character for cue in cues(character)[:12])
    for cue in cues(character):
        verdict = judge_recitation(character, cue.text, strict=True)
        assert verdict["ruling"]["accepted"], cue
        assert verdict["secret"]["spans"] == [list(cue.span)], cue
        assert judge_answer(verdict, cue.sequel, strict=True)["ruling"]["accepted"], cue


def test_any_line_but_the_last_can_be_a_cue():
    assert cue_at("576").sequel == "Before the time be out? no more!"
    assert cue_at("3081").text == "Spirit, / We must prepare to meet with Caliban."
    assert cue_at("3870") is None


@pytest.mark.parametrize("character", CHARACTERS)
def test_offered_lines_keep_to_the_acts_and_avoid_what_is_spent(character):
    rng, spent = random.Random(3), []
    for _ in range(10):
        offered = offer_lines(character, rng, last_act=1, spent=spent)
        assert len({cue.id for cue in offered}) == 3
        assert all(cue.act == 1 and cue.span not in spent for cue in offered)
        spent.append(offered[0].span)
    assert offer_lines(character, rng, spent=[(0, 10**6)]) == []


def test_the_same_seed_offers_the_same():
    assert offer_lines("ariel", random.Random(1)) == offer_lines("ariel", random.Random(1))


def test_just_one_of_four_sequels_is_right_and_its_punctuation_does_not_show_which():
    rng, places = random.Random(5), set()
    texts = [(name, cue.text) for name in CHARACTERS for cue in rng.sample(cues(name), 6)]
    texts += [("ariel", "Thou liest."), ("prospero", "No more amazement: tell your piteous")]
    texts += [
        ("prospero", "From what a torment I did free thee?"),
        ("prospero", "We are such stuff as dreams"),
    ]
    for character, text in texts:
        verdict = judge_recitation(character, text)
        choices = offer_sequels(verdict, rng)
        assert len(set(choices)) == 4
        assert all(choice[0].isupper() and choice.rstrip("?")[-1].isalpha() for choice in choices)
        for strict in (False, True):
            right = [judge_answer(verdict, choice, strict=strict)["ruling"]["accepted"] for choice in choices]
            assert sum(right) == 1, (text, choices)
            places.add(right.index(True))
    assert places == {0, 1, 2, 3}


def test_decoys_come_from_the_acts_that_the_class_has_read():
    first_act = " / ".join(line.text.lower() for line in play().lines if line.act == 1)
    verdict = judge_recitation("ariel", "Full fathom five thy father lies")
    for seed in range(5):
        assert all(
            choice.lower() in first_act for choice in offer_sequels(verdict, random.Random(seed), last_act=1)
        )


def test_an_unplaced_line_has_no_sequels_to_offer():
    assert offer_sequels(judge_recitation("ariel", "To be or not to be"), random.Random(1)) == []


@pytest.mark.parametrize("character", CHARACTERS)
def test_every_prompt_counts_has_one_sequel_and_ends_a_sentence_or_clause(character):
    assert len(prompts(character)) >= 45
    for cue in prompts(character, sensitive=True):
        verdict = judge_recitation(character, cue.text, strict=True)
        assert verdict["ruling"]["accepted"] and verdict["secret"]["spans"] == [list(cue.span)], cue
        assert cue.text.rstrip("'—")[-1] in ".?!;:", cue


@pytest.mark.slow
def test_r3_the_true_sequel_of_every_prompt_is_accepted_as_it_is_offered():
    rng = random.Random(7)
    for cue, character in {cue: name for name in CHARACTERS for cue in prompts(name)}.items():
        verdict = judge_recitation(character, cue.text)
        choices = offer_sequels(verdict, rng, last_act=cue.act)
        right = [c for c in choices if judge_answer(verdict, c, strict=True)["ruling"]["accepted"]]
        assert (len(choices), len(right)) == (4, 1), cue
        assert word_index().printed[word_index().words_in(cue.span).stop].lower() in right[0].lower()


@pytest.mark.parametrize("character", CHARACTERS)
def test_an_offer_has_a_famous_a_known_and_an_obscure_line(character):
    offered = offer_lines(character, random.Random(2))
    assert [familiarity(cue.id) for cue in offered] == ["famous", "known", "obscure"]


def test_other_lines_are_offered_once_the_prompts_are_spent():
    spent = [cue.span for cue in prompts("caliban")]
    offered = offer_lines("caliban", random.Random(1), spent=spent)
    assert len(offered) == 3
    assert all(judge_recitation("caliban", c.text, spent=spent)["ruling"]["accepted"] for c in offered)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Approach, my Ariel, come.", "Prospero is speaking to Ariel. The next words are Ariel’s."),
        ("I'll show thee the best springs", "Caliban is speaking to Stephano, and goes on."),
        ("A devil, a born devil, on whose nature", "Prospero is thinking aloud, and goes on."),
        ("Thou hast done well, fine Ariel!", "That is said by Prospero. The speech goes on."),
        ("While you here do snoring lie", "That is said by Ariel. The speech goes on."),
        (
            "He receives comfort like cold porridge",
            "That is said by Sebastian. The next words are Antonio’s.",
        ),
        ("To be or not to be", None),
    ],
)
def test_the_target_is_told_who_speaks_to_whom(text, expected):
    assert who_speaks(judge_recitation("prospero", text)) == expected


@pytest.mark.parametrize("character", CHARACTERS)
def test_every_prompted_cue_is_whole_senses_so_all_of_it_and_no_more_is_explained(character):
    for cue in prompts(character, sensitive=True):
        senses = sentences_in(cue.span)
        assert (senses[0].span[0], senses[-1].span[1]) == tuple(cue.span), cue.text


def _speakers(choice):
    index = word_index()
    places = index.find([token(word) for word in lower_words(choice)])
    return {index.line[words.start].speakers for words in places}


@pytest.mark.parametrize("character", in_stages(CHARACTERS[::-1], quick=1))
def test_every_sequel_offered_is_the_next_speakers_and_ends_at_a_pause(character):
    index, rng = word_index(), random.Random(11)
    for cue in prompts(character):
        for choice in offer_sequels(judge_recitation(character, cue.text), rng, last_act=cue.act):
            assert play().line(cue.sequel_id).speakers in _speakers(choice), (cue.text, choice)
            places = index.find([token(word) for word in lower_words(choice)])
            assert any(index.pause_after(words[-1]) != "none" for words in places), choice


@pytest.mark.slow
def test_the_true_sequel_is_not_the_one_that_is_least_often_offered():
    rng, offers = random.Random(13), []
    for cue, character in {cue: name for name in CHARACTERS for cue in prompts(name)}.items():
        verdict = judge_recitation(character, cue.text)
        offers.append((verdict, offer_sequels(verdict, rng)))
    seen = Counter(choice for _, choices in offers for choice in choices)
    right = [
        judge_answer(verdict, min(choices, key=seen.get))["ruling"]["accepted"] for verdict, choices in offers
    ]
    assert sum(right) < 0.33 * len(right)


def test_a_revealed_next_line_runs_on_to_the_end_of_its_thought():
    verdict = judge_recitation("prospero", "Awake, dear heart, awake! thou hast slept well; Awake!")
    assert verdict["secret"]["sequel"]["whole"] == "The strangeness of your story put / Heaviness in me."


def test_a_character_is_offered_only_lines_that_are_theirs_or_about_them():
    books = "Knowing I loved my books, he furnish'd me"
    assert not any(books in cue.text for cue in (*prompts("miranda"), *cues("miranda")))
    assert judge_recitation("miranda", books)["ruling"]["accepted"]
