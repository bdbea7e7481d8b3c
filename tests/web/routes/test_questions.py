import pytest

from tests.evening import refusal
from tests.harness import guest
from tests.learners import FATHOM

LINE = "first=857&last=857"
ATTEMPTS = "/api/rehearsal/cards/line-857/attempts"
UNDO = "/api/rehearsal/cards/line-857/undo"


def asked(learner, kind):
    return learner.ask("GET", f"/api/rehearsal/question?{LINE}&kind={kind}")


def tally(learner, kind):
    found = learner.ask("GET", f"/api/rehearsal/progress?{LINE}")["tallies"][kind]
    return found["done"], found["judged"]


def say(learner, **how):
    tries = learner.ask("GET", f"/api/rehearsal/question?{LINE}&kind=line&ahead=true")["exercise"]["tries"]
    return learner.ask("POST", ATTEMPTS, {"tries": tries, "add": True, **how})


def choose(learner, question, choice):
    body = {name: question[name] for name in ("kind", "line", "tries")}
    return learner.post("/api/rehearsal/answers", json={**body, "choice": choice})


@pytest.mark.parametrize("kind", ["meaning", "next"])
def test_a_wrong_choice_comes_back_and_a_right_one_is_done(server, kind):
    learner = guest(server)
    question = asked(learner, kind)["question"]
    assert asked(learner, kind)["question"] == question
    wrong = choose(learner, question, "No idea").json()
    assert (wrong["right"], wrong["answer"] in question["choices"]) == (False, True)
    refusal(choose(learner, question, wrong["answer"]), 409, "stale")
    assert tally(learner, kind) == (0, 0)
    assert choose(learner, asked(learner, kind)["question"], wrong["answer"]).json()["right"]
    assert (tally(learner, kind), asked(learner, kind)["question"]) == ((1, 1), None)
    assert learner.ask("GET", "/api/rehearsal/cards") == []
    assert learner.ask("GET", "/api/rehearsal/next")["cards"] == 0


def test_going_round_again_asks_each_question_once_and_a_missed_one_until_it_is_right(server):
    learner, answers = guest(server), {}

    def ask(**more):
        passage = {"first": "857", "last": "859", "kind": "next"}
        return learner.get("/api/rehearsal/question", params=passage | more).json()

    while question := ask()["question"]:
        reply = choose(learner, question, answers.get(question["line"], "No idea")).json()
        answers[question["line"]] = reply["answer"]
    dealt, order, missed = ask(ahead=True), [], []
    since = dealt["round"]["since"]
    while question := dealt["question"]:
        order.append((question["line"], dealt["round"]["left"]))
        right = choose(learner, question, answers[question["line"]] if order[1:] else "No").json()["right"]
        card = f"next-{question['line']}"
        missed = [one for one in missed if one != card] if right else [card]
        dealt = ask(since=since, missed=missed)
    assert order == [("857", 3), ("858", 3), ("859", 2), ("857", 1)]


def test_a_passage_is_named_by_its_words_but_not_beside_a_question_on_them(server):
    learner = guest(server)
    assert "Full fathom" in learner.ask("GET", f"/api/rehearsal/progress?{LINE}")["title"]
    assert asked(learner, "next")["progress"]["title"] == "Act 1, Scene 2"


def test_only_the_referee_hearing_it_from_the_cue_alone_counts_as_judged(server):
    learner = guest(server)
    for _ in range(3):
        say(learner, text=FATHOM)
    say(learner, text=FATHOM, prompted=True)
    say(learner, knew=True)
    assert tally(learner, "line") == (1, 0)
    say(learner, text=FATHOM)
    assert tally(learner, "line") == (1, 1)

    other = guest(server)
    other.post("/api/rehearsal/import", content=learner.get("/api/rehearsal/export").content)
    assert tally(other, "line") == (1, 0)


def test_the_last_grade_can_be_undone_once(server):
    learner = guest(server)
    for _ in range(4):
        earlier = say(learner, knew=True)
    lapse = say(learner, knew=False)
    assert not lapse["card"]["by_heart"]
    refusal(learner.post(UNDO, json=earlier["undo"]), 409, "stale")
    again = learner.ask("POST", UNDO, lapse["undo"])
    assert (again["stage"], again["by_heart"]) == ("cue", True)
    assert again["due_in"] == pytest.approx(earlier["card"]["due_in"], abs=60)
    refusal(learner.post(UNDO, json=lapse["undo"]), 409, "stale")


def test_undoing_leaves_what_the_referee_heard(server):
    learner = guest(server)
    for _ in range(3):
        say(learner, knew=True)
    learner.ask("POST", UNDO, say(learner, text="Full fathom something")["undo"])
    assert learner.ask("GET", f"/api/rehearsal/progress?{LINE}")["missed"] == ["line-857"]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("scene=9.9", "scenes"),
        ("speaker=hamlet", "speakers"),
        ("first=1", "not a line"),
        ("first=862&last=857", "last line before its first"),
        ("kind=sequel", "kind"),
    ],
)
def test_a_bad_selection_is_refused_with_its_cause(server, query, words):
    assert (
        words in refusal(guest(server).get(f"/api/rehearsal/question?{query}"), 422, "malformed")["message"]
    )


def test_an_answer_must_fit_its_question(server):
    learner = guest(server)
    refusal(choose(learner, {"kind": "meaning", "line": "593", "tries": 0}, "No."), 422, "malformed")
    refusal(choose(learner, {"kind": "next", "line": "1", "tries": 0}, "No."), 404, "no_such_card")
    body = {"tries": 0, "knew": True}
    refusal(
        learner.post("/api/rehearsal/cards/meaning-857/attempts", json={**body, "add": True}),
        422,
        "malformed",
    )
    refusal(learner.post(ATTEMPTS, json=body), 404, "no_such_card")
