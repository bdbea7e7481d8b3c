import pytest

from revels.referee import judge_answer, judge_recitation

LINE = "We are such stuff as dreams are made on"
ANSWER = "and our little life"

# Each is how some book, site or reader's habit surrounds a quotation.
COPIES = [
    "{} 165",
    "165 {}",
    "5 {}",
    "{} 10",
    "165{}",
    "{}165",
    "{}\t165\r\n",
    "[165] {}",
    "{} (165)",
    "165. {}",
    "{}¹",
    "{}°",
    "FTLN 1846 {} 175",
    "TLN 1827 {}",
    "4.1.156 {}",
    "{} (4.1.156–58)",
    "{} (IV.i.156-58)",
    "{} (IV, i, 156)",
    "{} IV.i",
    "{} (4.1)",
    "{} (ll. 156-158)",
    "{} (Tmp. 4.1.156)",
    "“{}” (Shakespeare 4.1.156-57).",
    "{} (The Tempest, Act 4, Scene 1, lines 156-158)",
    "{} - the tempest act iv scene i",
    "Act 4 Scene 1: {}",
    "“{}” ― William Shakespeare, The Tempest",
    "{} — Prospero",
    "{} Prospero Epilogue.1",
    "Prospero Epilogue.1 {}",
    "{}\nAriel 1.2.439",
    "{}, Ariel 1.2.439",
    "{} (Epilogue 9)",
    "{} (Epil. 9–10)",
    "{} Prospero, Act 4, Scene 1",
    "{}\nProspero · Epilogue",
    "{} (Prospero, Act IV, sc. 1)",
    "{}\n\nShakespeare, William. The Tempest (p. 61). Some Press. Kindle Edition.",
    "“{}”\n\nExcerpt From\nThe Tempest\nThis material may be protected by copyright.",
    "{} https://example.org/tempest/4.1?line=156",
    "<p><i>{}</i><br></p>",
    "&ldquo;{}&rdquo;&nbsp;",
    "> *{}*",
    "Pro. {}",
    "PROS {}",
    "156 PROSPERO: {} 157",
    "PROSPERO, [to Ferdinand] {}",
    "Pros. (Aside) {}",
    "Enter ARIEL\nPROSPERO\n{}.\nExit",
]


@pytest.mark.parametrize("copy", COPIES)
def test_r6_what_is_copied_along_with_a_line_or_an_answer_is_no_slip(copy):
    verdict = judge_recitation("prospero", copy.format(LINE), strict=True)
    assert verdict["ruling"]["accepted"]
    assert verdict["secret"]["sequel"]["text"] == ANSWER
    assert judge_answer(verdict, copy.format(ANSWER), strict=True)["ruling"]["accepted"]
    assert not judge_answer(verdict, copy.format("and our little"))["ruling"]["accepted"]
    assert not judge_recitation("prospero", copy.format("We are such"))["ruling"]["accepted"]


@pytest.mark.parametrize(
    ("character", "line", "answer"),
    [
        ("miranda", "What is 't? A spirit?", "Lord, how it looks about"),
        ("prospero", "And say what thou seest yond.", "What is 't? A spirit?"),
        ("prospero", "And say what thou seest yond.", "What is’ t? A spirit?"),
        ("prospero", "Our revels now are ended 165", "These our actors"),
        ("prospero", "Is rounded with a sleep", "175 Sir, I am vexed"),
        ("prospero", "We are such stuff 156 / As dreams are made on (IV.i.156-58)", ANSWER),
        ("prospero", "We are such stuff 156 As dreams are made on", ANSWER),
        ("prospero", "178 In this last tempest. I perceive these lords", "At this encounter do so much"),
        ("ariel", "5 Full fathom 5 thy father lies 10", "Of his bones are coral made"),
        ("prospero", "Thou poysonous slaue, got by y diuell himselfe", "Vpon thy wicked Dam; come forth"),
        ("prospero", "I will tell no tales", "The Diuell speakes in him:"),
        ("prospero", "I will tell no tales", "Seb. [Aside] The Diuell speakes in him:"),
        ("ariel", "Ar. I thanke thee Master", "Pro. If thou more murmur'st, I will rend an Oake"),
        ("caliban", "Cal. within. There's wood enough within", "Come forth I say, there's other busines"),
        ("caliban", "Water with berries in 't, and teach me how", "To name the bigger Light"),
        (
            "caliban",
            "That burne by day, and night: and then I lou'd thee",
            "And ſhew'd thee all the",
        ),
    ],
)
def test_r6_spaced_elisions_numbers_and_folio_forms_are_no_slip(character, line, answer):
    verdict = judge_recitation(character, line, strict=True)
    assert verdict["ruling"]["accepted"]
    assert judge_answer(verdict, answer, strict=True)["ruling"]["accepted"]


@pytest.mark.parametrize("at", range(7))
def test_r6_two_neighbouring_words_swapped_are_one_slip(at):
    words = ["Our", "revels", "now", "are", "ended", "These", "our", "actors"]
    right = " ".join(words[at : at + 2])
    words[at : at + 2] = words[at + 1], words[at]
    text = " ".join(words)
    verdict = judge_recitation("prospero", text)
    answer = judge_answer(judge_recitation("prospero", "As if you were dismay'd: be cheerful, sir"), text)
    assert verdict["ruling"]["accepted"] and answer["ruling"]["accepted"]
    assert [word["text"] for word in verdict["match"]["words"] if word["kind"] != "right"] == [right]
    assert verdict["secret"]["sequel"]["text"].startswith("As I foretold you")
    assert not judge_recitation("prospero", text, strict=True)["ruling"]["accepted"]


@pytest.mark.parametrize("text", ["Our revels are now ended", "Our revels ended are now. These our actors"])
def test_r6_a_swap_must_be_earned_and_only_neighbours_make_one(text):
    assert judge_recitation("prospero", text)["ruling"]["reason"] == "too_many_slips"


def test_r7_stray_words_after_a_line_never_show_the_first_word_of_the_next():
    verdict = judge_recitation("prospero", "Now my charms are all o'erthrown, zebra giraffe 1")
    assert verdict["match"]["passage"] == "Now my charms are all o'erthrown,"


def test_r6_a_name_that_ends_a_line_is_kept_before_a_citation():
    verdict = judge_recitation("ariel", "Thou hast done well, fine Ariel 1.2.495", strict=True)
    assert verdict["match"]["passage"] == "Thou hast done well, fine Ariel!"


def test_r6_the_text_has_this_king_and_takes_the_misprint_too():
    verdict = judge_recitation("prospero", "The King of Naples, being an enemy", strict=True)
    assert verdict["ruling"]["accepted"] and verdict["match"]["passage"].startswith("This King")
