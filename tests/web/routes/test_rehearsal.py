import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from revels.play import play
from revels.referee import cues
from tests.evening import refusal
from tests.harness import guest
from tests.learners import CORAL, FATHOM, line_of

LINE = line_of(FATHOM).id


def add(learner, line=LINE, kind="line", **more):
    return learner.post("/api/rehearsal/cards", json={"line": line, "kind": kind, **more})


def cards(learner):
    return learner.ask("GET", "/api/rehearsal/cards")


def upcoming(learner, query=""):
    return learner.ask("GET", f"/api/rehearsal/next{query}")


def attempt(learner, **how):
    exercise = upcoming(learner, "?ahead=true")["exercise"]
    return learner.ask(
        "POST", f"/api/rehearsal/cards/{exercise['id']}/attempts", {"tries": exercise["tries"], **how}
    )


def test_a_line_is_learnt_in_four_stages_and_then_rests(server):
    learner = guest(server)
    add(learner)
    seen = []
    while exercise := upcoming(learner)["exercise"]:
        seen.append((exercise["stage"], " ".join("".join(f["shown"] for f in exercise["fragments"]).split())))
        assert attempt(learner, text=FATHOM)["recall"] == "knew"
    assert seen == [
        ("whole", f"{FATHOM};"),
        ("gaps", "Full five father ;"),
        ("letters", "F f f t f l;"),
        ("cue", ";"),
    ]
    assert 500 < upcoming(learner)["due_in"] <= 600
    assert cards(learner)[0]["by_heart"]
    assert upcoming(learner, "?ahead=true")["exercise"]["stage"] == "cue"


@pytest.mark.parametrize(
    ("how", "recall"),
    [
        ({"text": "Full fathom nine thy father lies"}, "shaky"),
        ({"text": FATHOM, "prompted": True}, "shaky"),
        ({"text": "Where the bee sucks, there suck I"}, "forgot"),
        ({"knew": False}, "forgot"),
        ({"knew": True}, "knew"),
        ({"text": "…"}, None),
        ({"text": "word " * 1000}, None),
    ],
)
def test_how_an_attempt_is_counted(server, how, recall):
    learner = guest(server)
    add(learner)
    assert attempt(learner, **how)["recall"] == recall
    assert upcoming(learner)["exercise"]["tries"] == (recall is not None)


def test_e7_an_attempt_sent_twice_counts_once(server):
    learner = guest(server)
    add(learner)
    path, body = f"/api/rehearsal/cards/line-{LINE}/attempts", {"tries": 0, "knew": True}
    learner.ask("POST", path, body)
    refusal(learner.post(path, json=body), 409)
    assert cards(learner)[0]["stage"] == "gaps"


def test_a_missed_answer_is_cued_by_the_last_line_that_was_recited(server):
    learner = guest(server)
    assert add(learner, kind="sequel", text=f"{FATHOM}; / {CORAL};").json() == {"added": 1, "updated": 0}
    (card,) = cards(learner)
    assert (card["cue"]["text"], card["words"]["text"]) == (
        f"{CORAL};",
        "Those are pearls that were his eyes:",
    )
    assert attempt(learner, text="those are pearls that were his eyes")["recall"] == "knew"


def test_adding_again_keeps_progress_and_dropping_removes_one_card(server):
    learner = guest(server)
    add(learner)
    attempt(learner, knew=True)
    assert add(learner).json() == {"added": 0, "updated": 0}
    learner.ask("POST", "/api/rehearsal/dozens", {"character": "ariel", "kind": "line"})
    assert (len(cards(learner)), cards(learner)[0]["stage"]) == (13, "gaps")
    assert upcoming(learner, "?character=caliban")["cards"] == upcoming(learner, "?kind=sequel")["cards"] == 0
    learner.ask("DELETE", f"/api/rehearsal/cards/line-{LINE}")
    assert len(cards(learner)) == 12
    assert cards(guest(server)) == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("99999", "not a line of the play"),
        (play().lines[-1].id, "last line"),
        (next(line.id for line in play().lines if line.text == "Proceed."), "too short"),
    ],
)
def test_a_line_that_cannot_be_learnt_is_refused(server, line, words):
    assert words in refusal(add(guest(server), line, "sequel"), 422, "malformed")["message"]


def test_lines_added_at_the_same_moment_are_all_kept(server):
    learner = guest(server)
    learner.get("/rehearse")
    with ThreadPoolExecutor(6) as tabs:
        assert all(
            reply.is_success for reply in tabs.map(lambda cue: add(learner, cue.id), cues("caliban")[:6])
        )
    assert len(cards(learner)) == 6


def test_progress_outlives_the_server_and_moves_to_another_device(own_app):
    phone, laptop = guest(own_app), guest(own_app)
    add(phone)
    attempt(phone, knew=True)
    add(laptop)
    add(laptop, kind="sequel")
    own_app.kill()
    own_app.start()
    file = phone.get("/api/rehearsal/export")
    assert "attachment" in file.headers["content-disposition"]
    saved = file.text.replace("\n", "\r\n").encode("utf-16")
    assert laptop.post("/api/rehearsal/import", content=saved).json() == {"added": 0, "updated": 1}
    assert [(card["kind"], card["stage"]) for card in cards(laptop)] == [
        ("line", "gaps"),
        ("sequel", "whole"),
    ]


def test_a_refused_file_changes_nothing(server):
    learner = guest(server)
    good = {"kind": "line", "line": LINE}
    for file in ({"revels_rehearsal": 3, "cards": [good]}, {"revels_rehearsal": 1, "cards": [good, {}]}):
        refusal(learner.post("/api/rehearsal/import", content=json.dumps(file)), 422, "malformed")
    assert cards(learner) == []
