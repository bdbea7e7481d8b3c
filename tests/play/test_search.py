import pytest

from revels.play import play
from revels.play.search import search


@pytest.mark.parametrize(
    ("query", "line_id"),
    [
        ("SEA CHANGE", "861"),
        ("such stuff as dreams", "3058"),
        ("cloud capped towers", "3054"),
        ("brave new wor", "3579"),
        ("full fadom five my father", "857"),
        ("dreams stuff", "3058"),
        ("chanticlear", "841"),
        ("the stuff dreams are made of", "3058"),
        ("misery makes strange bedfellows", "1851"),
        ("our revels are over", "3050"),
        ("the island is full of noise", "2541"),
        ("all the devils are here and hell is empty", "512"),
        ("your father lies five fathoms deep", "857"),
        ("those pearls were his eyes", "859"),
        ("you taught me to speak and now I know how to curse", "797"),
        ("the past is prologue", "1643"),
        ("I will drown my books", "3363"),
        ("Prospero: Our reuels now are ended (4.1.148)", "3050"),
    ],
)
def test_a_line_is_found_however_it_is_remembered(query, line_id):
    assert search(query).lines[0] == play().line(line_id)


@pytest.mark.parametrize("query", ["SEA CHANGE", "brave new wor", "cloud capped towers", "full fadom five"])
def test_the_plays_own_words_are_not_a_loose_match(query):
    assert not search(query).loose


@pytest.mark.parametrize(
    "wordings",
    [
        ["do not", "don't", "dont", "Don’t"],
        ["I'll drown my book", "I will drown my book", "ill drown my book"],
        ["cannot", "can't", "cant"],
        ["I will not", "I won't", "i wont"],
        ["let us", "let's"],
        ["he is a traitor", "he's a traitor", "hes a traitor"],
        ["it is", "it's", "'tis"],
        ["we are such stuff", "we're such stuff", "were such stuff"],
    ],
    ids=lambda wordings: wordings[0],
)
def test_a_contraction_and_its_full_words_find_the_same_lines(wordings):
    first, *others = map(search, wordings)
    assert first.lines and not first.loose
    assert others == [first] * len(others)


@pytest.mark.parametrize("word", ["ill", "well", "were", "hell", "its"])
def test_a_word_that_looks_like_a_contraction_is_itself(word):
    assert all(word in line.text.lower() for line in search(word).lines)


@pytest.mark.parametrize(
    "query", ["to be or not to be", "dreams stuff", "our revels are over", "chanticlear"]
)
def test_anything_else_is_called_loose(query):
    lines, loose = search(query)
    assert loose and 0 < len(lines) <= 12


def test_a_character_limits_the_search_to_their_lines():
    everyone, ariel = search("master").lines, search("master", "ariel").lines
    assert ariel == [line for line in everyone if "ariel" in line.by | line.about] != everyone


@pytest.mark.parametrize("query", ["", "?!", "zzzzqqq", "x" * 100_000, "laptop battery warranty"], ids=len)
def test_nothing_like_the_play_finds_nothing(query):
    assert search(query) == ([], False)
