import json

import pytest

from revels.play import play
from revels.referee import MAX_LENGTH, judge_recitation


def reason(character, text, **options):
    return judge_recitation(character, text, **options)["ruling"]["reason"]


def slips(character, text):
    words = judge_recitation(character, text)["match"]["words"]
    return [(word["kind"], word["said"], word["text"]) for word in words if word["kind"] != "right"]


# The lines that Tim Bryant suggests for his game, with the misprint in the first.
@pytest.mark.parametrize(
    ("character", "line"),
    [
        ("prospero", "To more amazement: tell your piteous heart/ There's no harm done."),
        ("prospero", "Mark his condition, and the event; then tell me/ If this might be a brother."),
        ("prospero", "Come forth, I say; there's other business for thee:/ Come, thou tortoise! When?"),
        (
            "miranda",
            "If by your art, my dearest father, you have/ Put the wild waters in this roar,\nallay them.",
        ),
        ("miranda", "Alack! What trouble/ Was I then to you!"),
        ("miranda", "How beauteous mankind is! O brave new world/ That has such people in't!"),
        ("ariel", "All hail, great master! Grave sir, hail! I come/ To answer thy best pleasure..."),
        ("ariel", "My liberty."),
        ("ariel", "Was't well done?"),
        ("caliban", "There's wood enough within."),
        ("caliban", "A south-west blow on ye,/ And blister you all o'er!"),
        (
            "caliban",
            "What a thrice-double ass/ Was I to take this drunkard for a god,/ And worship\nthis dull fool!",
        ),
    ],
)
def test_the_twelve_lines_of_the_original_game_pass(character, line):
    printed = f'{character}: "{line}"'.upper()
    assert reason(character, printed) == "accepted"
    assert slips(character, printed) == ([("wrong", "TO", "No")] if line.startswith("To more") else [])


@pytest.mark.parametrize(
    ("character", "text", "expected"),
    [
        ("prospero", "We are such stuff as dreams are made on", "accepted"),
        ("prospero", "are such stuff as dreams", "accepted"),
        ("prospero", "such stuff as dreams", "too_short"),
        ("prospero", "Be collected", "accepted"),
        ("miranda", "No wonder, sir", "accepted"),
        ("prospero", "Spirit,", "too_short"),
        ("ariel", "No.", "too_short"),
        ("ariel", "Presently?", "too_short"),
        ("caliban", "A strange fish!", "accepted"),
        ("caliban", "thunder-stroke. But", "too_short"),
        ("caliban", "an abominable monster", "too_short"),
        ("prospero", "pluck my magic garment from me. So: Lie there, my art", "accepted"),
        ("ariel", "Where the bee sucks, there suck I", "accepted"),
        ("prospero", "Now my charms are all o'erthrown", "accepted"),
        ("ariel", "Re-enter ARIEL, invisible, playing and singing", "not_found"),
        ("ariel", "My liberty. Before the time be out?", "crosses_speeches"),
        ("caliban", "To be, or not to be, that is the question", "not_found"),
    ],
)
def test_r1_a_recitation_is_enough_consecutive_words_of_one_speech(character, text, expected):
    assert reason(character, text) == expected


def test_r1_a_refrain_may_be_sung_or_left_out():
    for text in ("Hark, hark! Bow-wow. The watch-dogs bark!", "Hark, hark! The watch-dogs bark!"):
        assert reason("ariel", text, strict=True) == "accepted"


def test_r1_a_long_speech_passes_whole():
    speech = next(speech for speech in play().speeches if speech.id == "s3048")
    text = "\r\n".join(line.text for line in speech.lines).replace("gorgeous", "lovely")
    assert reason("prospero", text) == "accepted"
    assert slips("prospero", text) == [("wrong", "lovely", "gorgeous")]


@pytest.mark.parametrize(
    ("text", "counts_for"),
    [
        ("Full fathom five thy father lies", {"ariel"}),
        ("A devil, a born devil, on whose nature", {"prospero", "caliban"}),
        ("he smells like a fish", {"caliban"}),
        ("So perfect and so peerless, are created", {"miranda"}),
        ("Hast thou, which art but air, a touch, a feeling", {"prospero", "ariel"}),
        ("Ten times more gentle than her father's crabbed", {"prospero", "miranda"}),
        ("We wish your peace.", {"prospero", "miranda"}),
        ("Abhorred slave, which any print of goodness wilt not take", {"prospero", "miranda", "caliban"}),
        ("He receives comfort like cold porridge.", set()),
    ],
)
def test_r2_a_line_counts_for_whoever_speaks_it_or_is_spoken_of(text, counts_for):
    for character in ("prospero", "miranda", "ariel", "caliban"):
        assert reason(character, text) == ("accepted" if character in counts_for else "wrong_character")


def test_r2_most_of_the_words_must_be_about_the_character():
    assert reason("ariel", "changed eyes. Delicate Ariel, I'll set thee free") == "accepted"
    assert reason("ariel", "At the first sight they have changed eyes. Delicate Ariel") == "wrong_character"


def test_r4_any_occurrence_that_counts_serves():
    for character, scene in (("prospero", "1.2"), ("miranda", "1.2")):
        verdict = judge_recitation(character, "I pray thee, mark me")
        assert verdict["ruling"]["accepted"]
        assert (verdict["secret"]["place"]["scene"], len(verdict["secret"]["spans"])) == (scene, 2)
    assert judge_recitation("ariel", "Thou liest.")["match"]["speaker"] == "ariel"


@pytest.mark.parametrize("text", ["Let your indulgence set me free.", "from crimes would pardon'd be, Let"])
def test_r5_the_last_line_has_no_sequel_and_costs_nothing(text):
    verdict = judge_recitation("prospero", text)
    assert [verdict["ruling"][key] for key in ("accepted", "rule", "retry")] == [False, "R5", True]
    assert verdict["secret"]["sequel"] is None


@pytest.mark.parametrize(
    ("character", "text"),
    [
        ("miranda", "“O brave new world, / That has such people in’t!”"),
        ("miranda", "o brave new world that has such people int"),
        ("miranda", "Oh brave new world that has such people in it"),
        ("miranda", "\ufeffMIRANDA.\r\nＯ brave new\u00a0world, that has such peo\u00adple inâ€™t"),
        ("prospero", "Pros. Our revels now are ended."),
        ("prospero", "prospero our revels now are ended"),
        ("prospero", "Ariel, thy charge exactly is performed"),
        ("prospero", "[Aside] I had forgot that foul conspiracy"),
        ("prospero", "FTLN 1838 Our revels now are ended. These our actors,   165"),
        ("prospero", "With colors fairer painted their foul ends"),
        ("prospero", "The fringèd curtains of thine eye advance"),
        ("prospero", "Ile breake my staffe, bury it certaine fadomes in the earth"),
        ("prospero", "Our Reuels now are ended: These our actors, (As I foretold you) were all Spirits"),
        ("caliban", "Be not affeard, the Isle is full of noyses"),
        ("caliban", "All the infections that the Sunne suckes vp"),
        ("prospero", "Young Ferdinand, whom they suppose is drowned"),
        ("prospero", "To do me business in the veins o' th' earth"),
        ("prospero", "To do me business in the veins of the earth"),
        ("caliban", "Which thou tak'st from me. When thou cam'st first"),
        ("caliban", "I will show thee every fertile inch o'th'island"),
        ("prospero", "Now my charms are all overthrown"),
        ("prospero", "For this, be sure, tonight thou shalt have cramps"),
        ("caliban", "As thick as honey comb, each pinch more stinging"),
        ("ariel", "fullfathomfive thy fatherlies"),
        ("ariel", "Full fahtom fiev thy fathr lies"),
        ("ariel", "Full fathom 5 thy father lies"),
        ("ariel", "Wear the be sucks their suck eye"),
        ("caliban", "Be not a feared the aisle is full of noises"),
        ("caliban", "There's would enough within"),
        ("prospero", "And deeper then did ever plummet sound"),
        ("prospero", "A rotten carcass of a butt, not rigged"),
        ("prospero", "Have given you here a thread of mine own life"),
        ("caliban", "Where thou mayst knock a nail into his bead"),
        ("prospero", "Bear with my weakness; my, brain is troubled"),
        ("prospero", "The direful spectacle of the wrack"),
    ],
)
def test_r6_editions_keyboards_and_dictation_make_no_slip(character, text):
    assert reason(character, text, strict=True) == "accepted"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Full fathom five my father lies", ("wrong", "my", "thy")),
        ("Full fathom five thy mother lies", ("wrong", "mother", "father")),
        ("Full fathom five thy father dies", ("wrong", "dies", "lies")),
        ("Fall fathom five thy father lies", ("wrong", "Fall", "Full")),
        ("Of his stones are coral made", ("wrong", "stones", "bones")),
        ("Those are the pearls that were his eyes", ("added", "the", "")),
        ("Those are pearls were his eyes", ("missing", "", "that")),
        ("In cowslip's bell I lie; there I couch", ("missing", "", "a")),
        ("On the bat's a back I do fly", ("added", "a", "")),
    ],
)
def test_r6_a_wrong_missing_or_added_word_is_a_slip(text, expected):
    assert slips("ariel", text) == [expected]
    assert reason("ariel", text) == "accepted"
    assert reason("ariel", text, strict=True) == "too_many_slips"


@pytest.mark.parametrize(
    "text",
    [
        "The cloud-capp'd towers, the glorious palaces",
        "The cloud-topped towers, the gorgeous palaces",
        "Our revels now are over. These our actors",
        "And, like the baseless fabric of this illusion",
        "And, like this insubstantial pageant vanished",
        "We are the stuff as dreams are made on",
        "As dreams are made of, and our little life",
        "Is rounded by a sleep. Sir, I am vex'd",
        "No more amazement: tell your pitiful heart",
        "As you from sins would pardon'd be",
    ],
)
def test_r6_a_word_misremembered_is_no_sound_alike(text):
    assert len(slips("prospero", text)) == 1


@pytest.mark.parametrize(
    ("character", "heard"),
    [
        ("prospero", "The noontide some, called forth the muteness winds,"),
        ("ariel", "Hath caused to belt-chap you, and on this island."),
        ("caliban", "A moraine on your monster, and the devil take your fingers."),
        ("prospero", "Go make thyself like a nymph of the CB subject."),
        ("miranda", "Put the wild waters in this raw alay them."),
    ],
)
def test_r6_what_a_recogniser_really_heard_has_no_slip(character, heard):
    assert reason(character, heard, strict=True) == "accepted"


def test_r6_each_full_six_words_earn_one_slip():
    assert reason("ariel", "Come unto these golden sands") == "too_many_slips"
    assert reason("ariel", "Come unto these golden sands, and") == "accepted"
    eleven = "Full fathom five my father lies; of his teeth are coral"
    assert reason("ariel", eleven) == "too_many_slips"
    assert reason("ariel", eleven + " made") == "accepted"


def test_r6_a_name_in_front_earns_no_slip():
    assert reason("ariel", "ARIEL: Come unto these golden sands") == "too_many_slips"


def test_r7_a_verdict_shows_why():
    verdict = judge_recitation("prospero", "we are such stuff as dreams are made of")
    assert verdict["match"]["passage"] == "We are such stuff / As dreams are made on,"
    assert verdict["match"]["speaker_name"] == "Prospero"
    assert verdict["secret"]["place"] == {"line": "3058", "scene": "4.1", "title": "Act 4, Scene 1"}
    assert verdict["secret"]["sequel"]["text"] == "and our little life"
    assert json.loads(json.dumps(verdict)) == verdict


@pytest.mark.parametrize("character", ["ariel", "caliban"])
@pytest.mark.parametrize("ending", ["", " um", " pudding and pie"])
def test_r7_what_may_be_shown_at_once_holds_no_sequel_or_place(character, ending):
    verdict = judge_recitation(character, "Those are pearls that were his eyes" + ending)
    assert verdict.pop("secret")["sequel"]["text"] == "Nothing of him that doth fade"
    for giveaway in ("Nothing", "fade", "Act", "Scene", "1.2", "859"):
        assert giveaway not in json.dumps(verdict)


def test_words_already_recited_can_be_refused():
    spent = judge_recitation("ariel", "Full fathom five thy father lies")["secret"]["spans"]
    again = judge_recitation("ariel", "thy father lies, of his bones", spent=spent)["ruling"]
    assert (again["reason"], again["retry"]) == ("repeated", True)
    assert reason("ariel", "Of his bones are coral made", spent=spent) == "accepted"


@pytest.mark.parametrize(
    ("text", "expected"),
    [("", "empty"), (" \n/ ?! 🎭", "empty"), ("a " * MAX_LENGTH, "too_long")],
    ids=range(3),
)
def test_empty_or_huge_input_costs_nothing(text, expected):
    ruling = judge_recitation("ariel", text)["ruling"]
    assert (ruling["reason"], ruling["retry"]) == (expected, True)


def test_only_the_four_recite():
    with pytest.raises(ValueError, match="gonzalo"):
        judge_recitation("gonzalo", "Long live Gonzalo!")
