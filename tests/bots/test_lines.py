from random import Random

import pytest

from revels import referee
from revels.bots.gambit.lines import say
from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS
from tests.games.gambit.positions import HAMLET, LINE, Sitting, context

BOTS = context(people=0, bots=SEATS)


def thought(sitting, level, seed):
    seat = sitting.state.turn
    return say(sitting.view(seat), GAME.legal(sitting.state, seat), level=level, rng=Random(seed))


def speak(sitting, level, seed=0):
    move = thought(sitting, level, seed)
    sitting.send(move.pop("move"), **move)


def obscure_line():
    return max(referee.cues("ariel"), key=lambda cue: cue.fame).text


@pytest.mark.parametrize("mode", ["by_heart", "prompted", "table"])
@pytest.mark.parametrize("level", [1, 2, 3])
def test_bots_get_through_every_mode_even_when_lines_run_out(mode, level):
    sitting = Sitting(BOTS, recitation=mode, repeat_lines=False, strict_lines=True)
    for seed in range(45):
        while sitting.result is None:
            speak(sitting, level, seed)
        sitting.ask()
    results = [request.result for request in sitting.state.requests]
    assert "refused" not in results
    assert "made" in results


def test_a_bot_may_forget_its_line_and_a_better_one_forgets_less():
    sitting = Sitting(BOTS)
    dried = [
        sum(thought(sitting, level, seed)["move"] == "pass" for seed in range(300)) for level in (1, 2, 3)
    ]
    assert 150 > dried[0] > dried[1] > dried[2] > 0


def test_a_bot_varies_its_lines():
    sitting = Sitting(BOTS)
    for seed in range(10):
        while sitting.result is None:
            speak(sitting, 1, seed)
        sitting.ask()
    lines = [request.line.text for request in sitting.state.requests if request.line]
    assert len(set(lines)) == len(lines) > 5


def test_a_bot_with_few_lines_takes_them_in_turn():
    sitting = Sitting(context(0, SEATS, lines=("1732-1733w4", "1789-1789w8")), recitation="prompted")
    for seed in range(8):
        while sitting.result is None:
            speak(sitting, 1, seed)
        sitting.ask()
    lines = [request.line.text for request in sitting.state.requests]
    assert [len(set(lines[start : start + 2])) for start in range(0, 8, 2)] == [2] * 4


def test_a_bot_knows_more_of_the_play_at_each_level_and_the_famous_lines_first():
    cues = sorted(referee.cues("ariel"), key=lambda cue: cue.fame)[::2]
    known = {1: [], 2: [], 3: []}
    for rank, cue in enumerate(cues):
        sitting = Sitting(BOTS)
        sitting.send("recite", text=cue.text)
        for level, ranks in known.items():
            if thought(sitting, level, rank)["move"] == "answer":
                ranks.append(rank)
    assert 0 < len(known[1]) < len(known[2]) < len(known[3]) < len(cues)
    assert max(known[1]) < max(known[2]) < max(known[3])


@pytest.mark.parametrize(("level", "second"), [(1, "made"), (2, "answered"), (3, "answered")])
def test_an_obscure_line_stumps_a_bot_but_only_once_above_the_lowest_level(level, second):
    sitting = Sitting(BOTS)
    for text, result in [(obscure_line(), "made"), (obscure_line().upper(), second)]:
        sitting.send("recite", text=text)
        speak(sitting, level)
        assert sitting.result == result
        sitting.ask()


def test_a_prompted_bot_that_does_not_know_guesses():
    sitting = Sitting(context(bots=["prospero"], prompted=["prospero"]))
    sitting.send("recite", text=obscure_line())
    assert {thought(sitting, 3, seed)["text"] for seed in range(40)} == set(sitting.view()["offer"])


@pytest.mark.parametrize("appeals", [True, False])
def test_e11_a_bot_that_stands_in_accepts_a_held_verdict(appeals):
    sitting = Sitting()
    sitting.send("recite", text=HAMLET)
    if appeals:
        sitting.send("appeal")
    speak(sitting, 3)
    assert sitting.result == "refused"


@pytest.mark.parametrize(("text", "move"), [("", "pass"), (HAMLET, "pass"), (LINE, "answer")])
def test_at_a_real_table_a_bot_answers_only_a_line_that_was_typed_and_placed(text, move):
    sitting = Sitting(context(bots=["prospero"]), recitation="table")
    sitting.send("recite", text=text)
    sitting.vote(True)
    assert thought(sitting, 3, 1)["move"] == move


def test_a_bot_never_says_a_sensitive_line_from_memory():
    sitting = Sitting(BOTS)
    sitting.send("recite", text=LINE)
    view, legal = sitting.view("prospero"), GAME.legal(sitting.state, "prospero")

    def moves_after(text):
        view["request"] |= {"by": "caliban", "line": view["request"]["line"] | {"text": text}}
        return {say(view, legal, level=3, rng=Random(seed))["move"] for seed in range(20)}

    assert "answer" in moves_after("Thou strokedst me and madest much of me")
    assert moves_after("Whom stripes may move, not kindness!") == {"pass"}
