import hashlib
from collections import Counter
from itertools import pairwise

import pytest

from revels.play import CHARACTERS, Direction, play, speaker_name
from revels.play.index import word_index
from revels.play.labels import may_claim, rows_of, span_of


def text(line_id):
    return play().line(line_id).text


def test_the_play_has_its_nine_scenes_and_epilogue():
    ids = [scene.id for scene in play().scenes]
    assert ids == ["1.1", "1.2", "2.1", "2.2", "3.1", "3.2", "3.3", "4.1", "5.1", "epilogue"]
    second = play().scene("1.2")
    assert (second.title, second.parts[0].text) == ("Act 1, Scene 2", "Enter PROSPERO and MIRANDA")
    assert play().line("163").number == 1


def test_the_four_have_about_as_many_lines_as_in_any_edition():
    counts = Counter(name for line in play().lines for name in line.speakers)
    for name, lines in {"prospero": 674, "ariel": 194, "caliban": 174, "miranda": 141}.items():
        assert abs(counts[name] - lines) <= 3


@pytest.mark.parametrize("line_id", ["826", "857", "1729", "3405"])
def test_ariel_sings_the_songs_that_have_no_speaker_tag(line_id):
    line = play().line(line_id)
    assert (line.speakers, line.kind) == (("ariel",), "song")


def test_the_epilogue_is_prosperos():
    assert {line.speakers for line in play().lines if line.scene == "epilogue"} == {("prospero",)}


def test_no_markup_or_heading_is_left_in_the_dialogue():
    for line in play().lines:
        assert not any(
            mark in line.text for mark in ("_", "*", "#", "[", "\\", "--", "  ", "EPILOGUE", "ARIEL")
        )
    assert text("834") == "Bow-wow."
    assert text("140") == "Mercy on us!"


def test_a_direction_may_span_rows_and_sit_inside_a_speech():
    speech = next(speech for speech in play().speeches if speech.id == "s3339")
    long = [part.text for part in speech.parts if isinstance(part, Direction)][1]
    assert long.startswith("Re-enter ARIEL before") and long.endswith("observing, speaks:")
    assert speech.lines[-1].text == "Thou shalt ere long be free."


def test_prose_is_cut_into_sentences_and_verse_is_unwrapped():
    assert text("1829w5") == "What have we here?"
    assert "a very ancient and fish-like smell" in text("1831")
    assert text("790").endswith("had that in't which good natures")


@pytest.mark.parametrize(
    ("line_id", "words"), [("2393", "his head"), ("3061", "my old brain"), ("3325", "'gainst")]
)
def test_misprints_are_corrected(line_id, words):
    assert words in text(line_id)


def test_ids_never_change():
    # Links and rehearsal progress hold these. A correction may add or join lines, but must strand no id.
    ids = [line.id for line in play().lines]
    assert len(set(ids)) == len(ids)
    assert hashlib.sha256(" ".join(ids).encode()).hexdigest()[:16] == "eec7e4e8f71cc80a"


def test_the_id_of_a_joined_row_finds_its_line():
    assert play().line("791").id == "790"


@pytest.mark.parametrize("line_id", ["", "0", "1", "7", "179w40", "9999", "179 ", "d160", "-3", "١٧٩"])
def test_an_id_that_names_no_word_is_refused(line_id):
    with pytest.raises(KeyError):
        play().line(line_id)


def test_lines_follow_one_another_to_the_last():
    assert play().after(play().line("1081")).id == "1092"
    assert play().after(play().lines[-1]) is None
    assert all(a < b for a, b in pairwise(word_index().positions))


def test_a_joint_speech_names_both_speakers():
    assert speaker_name(play().line("3068").speakers) == "Ferdinand and Miranda"


def test_labels_are_whole_ranges_that_do_not_overlap():
    for name in CHARACTERS:
        spans = sorted(span_of(one) for label, row in rows_of("claims.txt") if label == name for one in row)
        assert all(word_index().words_in(span) for span in spans)
        assert all(first[1] <= second[0] for first, second in pairwise(spans))


def test_r2_a_character_may_claim_every_line_that_is_about_them():
    for name, ids in rows_of("about.txt"):
        for line in map(play().line, ids):
            assert line.id in ids and name not in line.speakers and may_claim(name, line.positions), line.id


@pytest.mark.parametrize("line", ["432", "546", "552", "608", "2176", "2195", "2463", "3306"])
def test_a_line_does_not_take_the_label_of_another_in_its_sentence(line):
    assert play().line(line).about == set()


def test_lines_say_whom_they_are_about():
    assert play().line("3121").about == {"caliban"}
    assert play().line("741").about == {"prospero", "miranda"}
    assert play().line("2464").about == {"miranda"}
    assert play().line("1418").about == set()
