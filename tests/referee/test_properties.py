import json

from hypothesis import given, settings
from hypothesis import strategies as st

from revels.play import CHARACTERS
from revels.play.index import word_index
from revels.play.search import search
from revels.referee import judge_answer, judge_recitation

quick = settings(max_examples=150, deadline=None, derandomize=True, database=None)


@st.composite
def passages(draw):
    """Five or more words of one speech, and whatever follows them."""
    index = word_index()
    speeches = [words for words in dict.fromkeys(index.speech_range) if len(words) >= 5]
    speech = speeches[draw(st.integers(0, len(speeches) - 2))]
    start = draw(st.integers(speech.start, speech.stop - 5))
    stop = draw(st.integers(start + 5, min(speech.stop, start + 30)))
    return index.quote(range(start, stop)), index.quote(range(stop, stop + 8))


@st.composite
def garbled(draw):
    words = " ".join(draw(passages())).split()
    junk = st.text(max_size=6) | st.sampled_from(
        ["", "'", "[", "Ariel:", "i'", "o'th'", "\ud800", "İ", "ß", "½", "&"]
    )
    for _ in range(draw(st.integers(0, 5))):
        words[draw(st.integers(0, len(words) - 1))] = draw(junk)
    return " ".join(words[: draw(st.integers(1, len(words)))])


@quick
@given(passages())
def test_r1_r3_any_passage_is_found_and_is_answered_by_what_follows(passage):
    recited, following = passage
    verdict = judge_recitation("prospero", recited, strict=True)
    assert verdict["ruling"]["reason"] in {"accepted", "wrong_character"}
    assert judge_answer(verdict, following, strict=True)["ruling"]["accepted"]


@quick
@given(st.sampled_from(CHARACTERS), garbled() | st.text(), garbled() | st.text())
def test_any_text_gets_a_verdict_that_adds_up(character, recited, answered):
    verdict = judge_recitation(character, recited)
    for judged in (verdict, judge_answer(verdict, answered)):
        assert json.loads(json.dumps(judged, ensure_ascii=False).encode()) == judged
        assert judged["ruling"]["message"].endswith(".")
        if match := judged["match"]:
            assert match["slips"] == sum(word["kind"] != "right" for word in match["words"])
            assert match["slips"] <= match["allowed"] or not judged["ruling"]["accepted"]
    if judge_recitation(character, recited, strict=True)["ruling"]["accepted"]:
        assert verdict["ruling"]["accepted"]
    found = search(recited).lines
    assert len(set(found)) == len(found)
