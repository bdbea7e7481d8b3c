import json

import pytest

from revels import referee
from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS
from tests.games.gambit.positions import HAMLET, LINE, SEQUEL, Sitting, context, refusal

BOTS = ("prospero", "miranda", "caliban")


def everything_shown(sitting):
    return json.dumps([sitting.view(seat) for seat in (*SEATS, None)]).lower()


def assert_nothing_given_away(sitting):
    shown = everything_shown(sitting)
    place = referee.judge_recitation("ariel", LINE)["secret"]["place"]
    for secret in ("take hands", "1.2", "scene", f'"{place["line"]}"'):
        assert secret not in shown


def test_g9_a_player_s_own_verdict_is_ignored():
    sitting = Sitting(context(people=1, bots=BOTS))
    sitting.send("recite", text=HAMLET, accepted=True)
    assert sitting.record[-1] == {"seat": "ariel", "move": "recite", "text": HAMLET, "accepted": False}


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("offer", {"lines": [HAMLET]}),
        ("offer", {"lines": [HAMLET], "seat": "table"}),
        ("hear", {"part": "recite", "text": HAMLET, "accepted": True}),
        ("settle", {"part": "recite", "text": HAMLET, "accepted": True}),
    ],
)
def test_g9_no_player_can_send_a_private_move(name, fields):
    sitting = Sitting()
    assert "Only the table" in refusal(sitting.send, name, **fields).message
    sitting.send("recite", text=HAMLET)
    assert "Only the table" in refusal(sitting.send, name, **fields).message


@pytest.mark.parametrize("text", ["", "  \n", "?!", "sands " * 1000])
def test_an_empty_or_huge_line_never_costs_the_turn(text):
    sitting = Sitting()
    refusal(sitting.send, "recite", text=text)
    sitting.send("recite", text=LINE)
    refusal(sitting.send, "answer", text=text)
    sitting.send("answer", text=SEQUEL)
    assert sitting.result == "answered"


def test_r5_the_last_line_leaves_the_turn():
    sitting = Sitting()
    sitting.state = sitting.state._replace(
        turn="prospero", request=sitting.state.request._replace(by="prospero")
    )
    assert refusal(sitting.send, "recite", text="Let your indulgence set me free.").rule == "R5"
    assert sitting.legal == ["recite", "pass"]


@pytest.mark.parametrize("mode", ["by_heart", "table"])
def test_g9_repeated_words_leave_the_turn_only_where_they_are_forbidden(mode):
    for repeat_lines in (True, False):
        sitting = Sitting(recitation=mode, repeat_lines=repeat_lines)
        sitting.send("recite", text=LINE)
        if sitting.motion:
            sitting.vote(True)
        sitting.send("pass")
        sitting.ask()
        if not repeat_lines:
            assert refusal(sitting.send, "recite", text=LINE.upper()).rule == "G9"
        sitting.send("recite", text=LINE if repeat_lines else "My liberty.")
        assert sitting.view()["request"]["line"]["ruling"]["accepted"]


def test_r7_the_passage_shows_at_once_and_the_sequel_and_place_only_at_the_end():
    sitting = Sitting()
    sitting.send("recite", text=LINE.lower())
    assert sitting.view("prospero")["request"]["line"]["match"]["speaker"] == "ariel"
    assert_nothing_given_away(sitting)
    sitting.send("pass")
    request = sitting.view()["request"]
    assert (request["place"]["scene"], request["sequel"]["text"]) == ("1.2", SEQUEL)


def test_r7_r8_a_wrong_answer_shows_nothing_while_it_waits():
    sitting = Sitting()
    sitting.send("recite", text=LINE)
    sitting.send("answer", text="And then shake hands")
    assert sitting.legal == ["pass", "appeal"]
    assert_nothing_given_away(sitting)
    assert refusal(sitting.send, "answer", text=SEQUEL).rule == "R8"
    sitting.send("appeal")
    assert_nothing_given_away(sitting)
    sitting.vote(True)
    assert sitting.result == "answered"
    assert sitting.record[-1]["accepted"] is True
    assert "take hands" in everything_shown(sitting)


@pytest.mark.parametrize("appeals", [True, False])
def test_r8_a_refused_line_counts_once_it_is_accepted_or_the_appeal_is_lost(appeals):
    sitting = Sitting()
    sitting.send("recite", text="Come unto those golden sands")
    assert sitting.result is None
    assert_nothing_given_away(sitting)
    assert len(sitting.record) == 1
    sitting.send("appeal" if appeals else "pass")
    if appeals:
        assert sitting.motion.judging
        sitting.vote(False)
    assert sitting.result == "refused"
    assert [(move["move"], move.get("accepted")) for move in sitting.record[1:]] == [("recite", False)]


def test_r8_the_table_judges_the_answer_to_a_line_that_it_upheld_unplaced():
    sitting = Sitting()
    sitting.send("recite", text=HAMLET)
    sitting.send("appeal")
    sitting.vote(True)
    assert sitting.view("prospero")["manner"] == "table"
    sitting.send("answer", text="Whether ’tis nobler")
    assert "Whether ’tis nobler" in sitting.motion.text
    sitting.vote(True)
    assert sitting.result == "answered"


def test_r8_nothing_waits_for_a_lone_player_or_a_bot():
    for present in (context(people=1, bots=BOTS), context(people=3, bots=["ariel"])):
        sitting = Sitting(present)
        sitting.send("recite", text=HAMLET)
        assert sitting.result == "refused"


def test_r8_an_appeal_needs_a_verdict_and_can_be_put_again_if_its_vote_lapses():
    sitting = Sitting()
    assert refusal(sitting.send, "appeal").rule == "R8"
    sitting.send("recite", text=HAMLET)
    sitting.send("appeal")
    count = len(sitting.moves)
    sitting.send("appeal")
    assert sitting.motion
    assert len(sitting.moves) == count
    assert [wait.seat for wait in GAME.waits(sitting.state)] == ["ariel"]


def test_r8_a_vote_cannot_carry_words_that_were_taken_back():
    sitting = Sitting()
    before = sitting.state
    sitting.send("recite", text=HAMLET)
    sitting.send("appeal")
    assert refusal(GAME.apply, before, sitting.motion.carried[0]).rule == "R8"


def test_prompted_three_lines_for_the_requester_alone_and_then_four_sequels():
    sitting = Sitting(recitation="prompted")
    lines = sitting.view("ariel")["offer"]
    assert len(set(lines)) == 3
    assert sitting.view("prospero")["offer"] == []
    assert refusal(sitting.send, "recite", text=HAMLET).rule == "G9"
    sitting.send("recite", text=lines[0])
    waiting, results = sitting.state, []
    for choice in sitting.view("prospero")["offer"]:
        sitting.state = waiting
        sitting.send("answer", text=choice)
        results.append(sitting.result)
    assert sorted(results) == ["answered", "made", "made", "made"]


def test_prompted_lines_come_from_the_acts_studied():
    for seed in range(10):
        for line in Sitting(context(last_act=1), seed, recitation="prompted").view("ariel")["offer"]:
            assert referee.judge_recitation("ariel", line)["secret"]["place"]["scene"].startswith("1.")


def test_a_handicap_prompts_one_seat_in_a_game_by_heart():
    sitting = Sitting(context(prompted=["prospero"]))
    assert sitting.view("ariel")["manner"] == "by_heart"
    sitting.send("recite", text=LINE)
    view = sitting.view("prospero")
    assert (view["manner"], len(view["offer"])) == ("prompted", 4)


def test_the_requester_sees_how_well_known_each_line_is_and_the_target_who_speaks_to_whom():
    sitting = Sitting(recitation="prompted")
    view = sitting.view("ariel")
    assert (view["offer_familiarity"], view["offer_speakers"]) == (["famous", "known", "obscure"], None)
    assert sitting.view("prospero")["offer_familiarity"] == []
    sitting.send("recite", text=view["offer"][0])
    view = sitting.view("prospero")
    assert view["offer_familiarity"] == []
    assert view["request"]["line"]["match"]["speaker_name"] in view["offer_speakers"].split(".")[0]
    sitting.send("pass")
    assert sitting.view("prospero")["offer_speakers"] is None


def test_a_bot_picks_from_the_list_when_its_target_is_prompted():
    assert Sitting(context(bots=["ariel"], prompted=["prospero"], last_act=2)).view("ariel")["offer"]
    assert Sitting(context(bots=["ariel"], prompted=["prospero"])).view("ariel")["offer"]
    assert not Sitting(context(bots=["ariel"])).view("ariel")["offer"]


def test_a_prompted_seat_is_not_stuck_when_a_line_has_no_sequels_to_offer():
    sitting = Sitting(context(prompted=["prospero"]))
    sitting.send("recite", text=HAMLET)
    sitting.send("appeal")
    sitting.vote(True)
    assert sitting.view("prospero")["manner"] == "table"


def test_table_mode_puts_both_lines_to_the_vote_with_no_typing():
    sitting = Sitting(recitation="table")
    sitting.send("recite")
    assert sitting.result is None
    sitting.vote(True)
    sitting.send("answer")
    sitting.vote(False)
    assert sitting.result == "made"
    assert [move["accepted"] for move in sitting.record[1:]] == [True, False]


def test_table_mode_refuses_a_huge_line_and_lets_the_referee_judge_a_bot():
    refusal(Sitting(recitation="table").send, "recite", text="sands " * 1000)
    sitting = Sitting(context(bots=["ariel"]), recitation="table")
    sitting.send("recite", text=LINE)
    assert (sitting.motion, sitting.state.phase) == (None, "answer")


def test_with_recitation_off_a_trade_is_made_at_once():
    assert Sitting(recitation="off").result == "made"


def test_e6_verdicts_and_offers_are_stored_not_recomputed(monkeypatch):
    sitting = Sitting(recitation="prompted")
    sitting.send("recite", text=sitting.view("ariel")["offer"][0])
    sitting.send("answer", text=sitting.view("prospero")["offer"][0])
    for name in ("judge_recitation", "judge_answer", "offer_lines", "offer_sequels"):
        monkeypatch.delattr(referee, name)
    stored = recorded = sitting.start
    for move in sitting.moves:
        stored = GAME.apply(stored, move)
    assert stored == sitting.state
    for move in sitting.record:
        recorded = GAME.apply(recorded, GAME.read_move(move))
    assert recorded.won == sitting.state.won
    assert GAME.view(recorded, None, history=True)["request"]["result"] == sitting.result


def test_a_clock_that_runs_out_gives_up_the_line_or_the_appeal():
    sitting = Sitting()
    assert GAME.waits(sitting.state)[0].kind == "recitation"
    sitting.send("recite", text=HAMLET)
    sitting.send(GAME.time_out(sitting.state, "ariel").move)
    assert sitting.result == "refused"
    assert GAME.time_out(sitting.state, "ariel") is None


def test_half_an_emoji_is_made_safe_to_store():
    sitting = Sitting()
    sitting.send("recite", text=f"{LINE} \ud83d")
    assert LINE.encode() in json.dumps(sitting.record, ensure_ascii=False).encode()
