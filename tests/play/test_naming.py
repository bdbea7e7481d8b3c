from collections import Counter

from revels.play import play
from revels.play.naming import MOST_WORDS, first_words, last_words, passage_scenes, passage_words
from revels.play.words import lower_words


def test_a_passage_is_named_by_its_scenes_and_its_first_and_last_words():
    song, end = play().line("857"), play().lines[-1]
    assert passage_scenes(song, play().line("862")) == "Act 1, Scene 2"
    assert passage_words(song, play().line("862")) == "“Full fathom five thy … something rich and strange”"
    assert passage_scenes(song, end) == "Act 1, Scene 2 to Epilogue"
    assert passage_words(song, end) == "“Full fathom five thy … indulgence set me free”"


def test_two_lines_of_a_scene_share_their_first_or_last_words_only_if_one_has_no_more_to_give():
    for ends in (first_words, last_words):
        named = [(line, (line.scene, *lower_words(ends(line)))) for line in play().lines]
        uses = Counter(name for _, name in named)
        for line, name in named:
            assert uses[name] == 1 or len(name) - 1 == min(len(line.positions), MOST_WORDS)
