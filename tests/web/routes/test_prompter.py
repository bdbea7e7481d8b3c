import pytest

from tests.evening import refusal
from tests.harness import guest
from tests.learners import CORAL, FATHOM, line_of

ASKED = {"character": "ariel", "line": FATHOM}


@pytest.fixture
def ask(server):
    with guest(server) as table:
        yield lambda route, **body: table.post(f"/api/prompter/{route}", json={**ASKED, **body})


def test_r7_a_verdict_holds_neither_the_sequel_nor_the_place(ask):
    reply = ask("lines")
    assert reply.json()["ruling"]["accepted"]
    assert reply.json()["match"]["speaker"] == "ariel"
    assert not any(secret in reply.text for secret in ("coral", "1.2", "Act 1", line_of(FATHOM).id))


@pytest.mark.parametrize(
    ("answer", "right"), [(CORAL, True), ("Those are pearls that were his eyes", False), (None, None)]
)
def test_r7_the_next_line_is_shown_once_the_target_has_tried(ask, answer, right):
    ending = ask("answers", answer=answer).json()
    assert (ending["verdict"] and ending["verdict"]["ruling"]["accepted"]) is right
    assert ending["sequel"]["text"].startswith(CORAL)
    assert ending["place"]["line"] == line_of(FATHOM).id


@pytest.mark.parametrize("answer", ["", " …!", "word " * 1000])
def test_an_empty_or_huge_answer_is_not_a_try(ask, answer):
    reply = ask("answers", answer=answer)
    assert reply.json()["verdict"]["ruling"]["retry"]
    assert "coral" not in reply.text


def test_house_rules_reach_the_referee(ask):
    slipped = "Full fathom nine thy father lies"
    assert ask("lines", line=slipped).json()["ruling"]["accepted"]
    assert ask("lines", line=slipped, strict=True).json()["ruling"]["reason"] == "too_many_slips"
    spent = ask("answers", answer=None).json()["spans"]
    assert ask("lines", spent=spent).json()["ruling"]["reason"] == "repeated"


def test_a_line_that_is_not_in_the_play_has_no_place(ask):
    ending = ask("answers", line="To be or not to be, that is the question", answer=CORAL).json()
    assert (ending["verdict"]["ruling"]["reason"], ending["place"], ending["sequel"]) == (
        "unplaced",
        None,
        None,
    )


def test_an_unknown_character_is_named(ask):
    assert "“character”" in refusal(ask("lines", character="hamlet"), 422, "malformed")["message"]
