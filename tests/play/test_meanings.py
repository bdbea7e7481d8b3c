import re
from itertools import pairwise

import pytest

from revels.play import CHARACTERS, Speech, play, speaker_name
from revels.play.index import word_index
from revels.play.meanings import context_of, glosses_of, notes, people, sense_of, sentences_in, summary_of
from revels.play.meanings.glosses import glossary
from revels.play.meanings.misreadings import has_readings, readings_of
from revels.play.meanings.notes import rows_of
from revels.play.words import WORD

PARTS = [
    part
    for scene in play().scenes
    for whole in scene.parts
    for part in (whole.parts if isinstance(whole, Speech) else [whole])
]


def glossed(line):
    return {gloss.words: gloss.meaning for gloss in glosses_of(play().line(line))}


def test_every_line_has_its_sense_and_no_sense_is_borrowed_from_another_speech():
    starts = {sentence.span[0] for sentence in notes().sentences}
    assert [speech.id for speech in play().speeches if speech.lines[0].span[0] not in starts] == []
    for line in play().lines:
        covering = sentences_in(line.span)
        assert all(any(one.span[0] <= word < one.span[1] for one in covering) for word in line.positions)
        assert sense_of(line.span)


def test_sentences_and_passages_start_at_words_of_their_own_scene_in_order():
    for found in (notes().sentences, notes().passages):
        assert all(one.span[0] < one.span[1] <= later.span[0] for one, later in pairwise(found))
    for scene in play().scenes:
        keys = [row.split()[0] for row in rows_of(scene.id) if row[0].isdigit()]
        assert len(keys) == len(set(keys))
        assert {play().line(key).scene for key in keys} == {scene.id}
    assert {one.id for one in notes().passages} <= {one.id for one in notes().sentences}


def test_no_sense_stands_for_far_more_words_than_it_has():
    """A row left out would hand its words to the sentence before."""
    words = [position for line in play().lines for position in line.positions]
    sizes = {one.id: 0 for one in notes().sentences}
    for word in words:
        sizes[sentences_in((word, word + 1))[0].id] += 1
    assert [one.id for one in notes().sentences if sizes[one.id] > 2 * len(one.sense.split()) + 2] == []


def test_every_gloss_is_of_words_in_its_line_and_none_overlap():
    by_id = {part.id: part for part in PARTS}
    for key, written in notes().glosses.items():
        found = glosses_of(by_id[key])
        assert written.items() <= {gloss.words: gloss.meaning for gloss in found if not gloss.general}.items()
        assert all(by_id[key].text[gloss.start : gloss.stop] == gloss.words for gloss in found)
        assert all(one.stop <= later.start for one, later in pairwise(found)), key


def test_the_glossary_has_only_words_of_the_play():
    words = {word.lower() for part in PARTS for word in WORD.findall(part.text)}
    assert set(glossary()) - words == set()


@pytest.mark.parametrize(
    "word", ["brave", "presently", "art", "want", "sometime", "ere", "hath", "thee", "moon-calf", "exeunt"]
)
def test_a_changed_or_old_word_is_explained_wherever_it_occurs(word):
    uses = [(part, use) for part in PARTS for use in re.finditer(rf"\b{word}\b", part.text, re.IGNORECASE)]
    assert uses
    for part, use in uses:
        assert any(gloss.start <= use.start() < gloss.stop for gloss in glosses_of(part)), part.id


@pytest.mark.parametrize("word", ["gaberdine", "tabour", "ague", "jerkin", "yare", "perfidious", "Setebos"])
def test_a_hard_word_is_pointed_out_wherever_it_occurs(word):
    found = [gloss for part in PARTS for gloss in glosses_of(part) if word in gloss.words.split()]
    assert found and not any(gloss.general for gloss in found)


def test_a_lines_own_gloss_comes_before_the_glossary():
    assert glossed("163")["art"] == "magic"
    assert glossed("189")["Art"] == "are"
    assert glossed("217")["stopp'd"] == "stopped"


def test_every_context_names_those_who_speak_in_it():
    unnamed = [
        line.id
        for line in play().lines
        if any(speaker_name(speaker) not in context_of(line) for speaker in line.speakers)
    ]
    assert unnamed == []


def test_a_sense_that_must_not_spoil_stops_short_of_the_next_line():
    line = play().line("3058")
    assert "dreams" in sense_of(line.span)
    assert "wisp of cloud" in sense_of(line.span, spoil=False)
    assert "dreams" not in sense_of(line.span, spoil=False)
    assert sense_of(play().line("163").span, spoil=False) == ""


def test_every_row_of_misreadings_names_words_of_its_sentence_and_four_readings():
    asked = [one for one in notes().sentences if has_readings(one)]
    # Homework that is set counts these, so the number must not move.
    assert len(asked) == sum(row.count(" = ") for row in rows_of("misreadings")) == 690
    for one in asked:
        readings = readings_of(one)
        assert set(readings.words) <= set(word_index().words_in(one.span)), one.id
        assert len({readings.right, *readings.wrong}) == 4, one.id


def test_every_scene_and_speaker_has_a_note_and_the_story_is_short():
    assert all(summary_of(scene.id) for scene in play().scenes)
    assert set(people().notes) == {speaker for line in play().lines for speaker in line.speakers}
    assert 140 <= len(people().story.split()) <= 150
    for name, suit in zip(CHARACTERS, ["spades", "hearts", "diamonds", "clubs"], strict=True):
        assert people().gambit[name].count(".") == 2
        assert suit in people().gambit[name]
