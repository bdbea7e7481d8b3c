import json

import pytest

from revels.play import play
from revels.play.index import word_index
from revels.referee import MAX_LENGTH, judge_answer, judge_recitation

FATHOM = "Full fathom five thy father lies"
STUFF = "We are such stuff as dreams are made on"
AMAZEMENT = "No more amazement: tell your piteous"


def answer(recited, text, character="prospero", strict=False):
    stored = json.loads(json.dumps(judge_recitation(character, recited)))
    return judge_answer(stored, text, strict=strict)


@pytest.mark.parametrize(
    ("recited", "text"),
    [
        (FATHOM, "Of his bones are coral made"),
        (FATHOM, "of his bones are coral"),
        (FATHOM, "ARIEL: Of his bones are coral made, and then something about pearls, I forget"),
        (FATHOM, "thy father lies; of his bones are coral"),
        (FATHOM, f"{FATHOM} / Of his bones are coral made"),
        ("Come unto these yellow sands", "And then take hands"),
        ("My liberty.", "Before the time be out? no more!"),
        ("My liberty.", "My liberty. PROSPERO: Before the time be out"),
        ("From what a torment I did free thee?", "No."),
        ("Come, follow. Speak not for him.", "Beseech you, sir, be merry"),
        ("And pluck my magic garment from me. So:", "Lie there, my art. Wipe"),
        ("Be free, and fare thou well! Please you, draw near.", "Now my charms are all o'erthrown"),
        ("As you from crimes would pardon'd be", "Let your indulgence set me free"),
        (STUFF, "and our little life"),
        (STUFF, "Is rounded with a sleep"),
        (STUFF, "are made on, and our little life"),
        (AMAZEMENT, "heart. There's no harm done"),
        (AMAZEMENT, "There's no harm done"),
        ("Sounds and sweet airs, that give delight and hurt", "hurt not. Sometimes a thousand twangling"),
        ("That has such people in't!", "It is new to thee"),
        ("Put the wild waters in this roar, allay", "them. The sky, it seems"),
        ("Every third thought shall be my", "grave"),
        ("Sea-nymphs hourly ring his knell", "Ding-dong"),
        ("Sea-nymphs hourly ring his knell", "Hark! now I hear them"),
        ("misery acquaints a man with strange bed-fellows", "I will here shroud till"),
    ],
)
def test_r3_a_right_answer_gives_the_words_that_follow(recited, text):
    assert answer(recited, text, strict=True)["ruling"]["accepted"]


@pytest.mark.parametrize(
    ("recited", "text", "reason"),
    [
        (FATHOM, "Of his bones are", "too_short"),
        (FATHOM, FATHOM, "not_next"),
        (FATHOM, "Those are pearls that were his eyes", "not_next"),
        (FATHOM, "I think it goes, of his bones are coral", "not_next"),
        (FATHOM, "Of his teeth are coral", "too_many_slips"),
        (FATHOM, f"{FATHOM} of his bones are", "too_short"),
        (AMAZEMENT, "heart", "not_next"),
        ("No more amazement: tell your", "piteous heart", "too_short"),
        (
            "From what a torment I did free thee?",
            "Thou dost, and think'st it much to tread the ooze",
            "not_next",
        ),
        ("From what a torment I did free thee?", "From what a torment I did free thee?", "not_next"),
        ("From what a torment I did free thee?", "From what a torment I did free thee? Yes", "not_next"),
    ],
)
def test_r3_a_wrong_answer_is_refused(recited, text, reason):
    ruling = answer(recited, text)["ruling"]
    assert (ruling["accepted"], ruling["reason"], ruling["retry"]) == (False, reason, False)


def test_r4_the_sequel_of_any_occurrence_answers():
    for text in ("that a brother should be", "I, thus neglecting worldly ends"):
        verdict = answer("I pray thee, mark me", text)
        assert verdict["ruling"]["accepted"]
        assert verdict["sequel"]["text"].startswith(text[:10])
    assert answer("Thou liest.", "malignant thing! Hast thou forgot", "ariel")["ruling"]["accepted"]


def test_r6_an_answer_of_six_words_may_slip_unless_lines_are_strict():
    verdict = answer(FATHOM, "Of his teeth are coral made")
    assert verdict["ruling"]["accepted"]
    assert {"kind": "wrong", "said": "teeth", "text": "bones"} in verdict["match"]["words"]
    assert not answer(FATHOM, "Of his teeth are coral made", strict=True)["ruling"]["accepted"]
    assert answer(FATHOM, "of his bnoes are choral maid", strict=True)["ruling"]["accepted"]


def test_r7_the_ruling_on_an_answer_keeps_the_sequel_to_itself():
    verdict = answer(FATHOM, "Of his teeth are coral")
    assert verdict["sequel"]["text"] == "Of his bones are coral made;"
    assert "bones" not in json.dumps(verdict["ruling"])


def test_a_line_that_was_never_placed_has_no_answer():
    assert answer("To be, or not to be", "that is the question")["ruling"]["reason"] == "unplaced"


@pytest.mark.parametrize("text", ["", "...", "x" * (MAX_LENGTH + 1)], ids=range(3))
def test_an_empty_or_huge_answer_costs_nothing_and_shows_nothing(text):
    verdict = answer(FATHOM, text)
    assert (verdict["ruling"]["retry"], verdict["match"], verdict["sequel"]) == (True, None, None)


def test_r4_any_sequel_of_a_much_repeated_scrap_answers_it_with_the_slips_allowed():
    scrap, index = judge_recitation("prospero", "I am"), word_index()
    assert len(scrap["secret"]["spans"]) == 12
    for span in scrap["secret"]["spans"]:
        start = index.words_in(span).stop
        words = index.printed[start : start + 18]
        words[0] = words[2] = "xylophone"
        assert judge_answer(scrap, " ".join(words))["ruling"]["accepted"], words


def test_r3_after_a_whole_line_the_line_after_next_is_no_answer():
    lines = [line for line in play().lines if line.scene == "5.1"]
    for cue, skipped, later in zip(lines[:120], lines[1:], lines[2:], strict=False):
        if len(cue.positions) >= 5:
            assert not answer(cue.text, later.text)["ruling"]["accepted"], skipped.text


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("And then take hand", "too_many_slips"),
        ("And then take", "too_short"),
        ("And then we all go", "not_next"),
    ],
)
def test_r3_an_answer_is_too_short_only_if_it_stops(answer, reason):
    verdict = judge_recitation("ariel", "Come unto these yellow sands")
    assert judge_answer(verdict, answer)["ruling"]["reason"] == reason
