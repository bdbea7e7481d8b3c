import itertools

import pytest

from revels import referee
from revels.games.errors import Malformed, Refusal
from revels.guides import exiles, gambit
from revels.guides.practice import follow


def play(card):
    return {"move": "play", "card": card}


def gambit_turns(take="JS", song=gambit.SONGS[0]):
    return [
        *(None, play("AC"), None, play("2S"), play("AS")),
        {"move": "trade", "target": "caliban", "give": "9D", "take": take},
        {"move": "recite", "text": song},
        *(None, play("JH"), None),
        {"move": "answer", "text": "I'll drown my book."},
        *(None, None),
    ]


def exiles_turns(defence="policy", tie=({"move": "ascend"}, None)):
    return [
        *(None, None, {"move": "speak", "text": "No."}),
        *({"move": "defend", "gift": defence}, {"move": "narrate"}),
        {"move": "dispute", "target": "corvin", "gift": "blade"},
        *tie,
        *({"move": "swear", "text": "You shall land."}, None),
    ]


DECLINING = ({"move": "decline"}, {"move": "narrate"})


def now(guide, turns):
    return follow(guide, turns)["frames"][-1]["position"]


def refused(guide, turns):
    with pytest.raises(Refusal) as refusal:
        follow(guide, turns)
    return refusal.value


@pytest.mark.parametrize(("take", "song"), list(itertools.product(["2S", "4S", "5S", "JS"], gambit.SONGS)))
def test_ariel_alone_wins_whichever_card_and_line_are_chosen(take, song):
    end = now(gambit.GUIDE, gambit_turns(take, song))
    assert (end["over"], end["winners"]) == (True, ["ariel"])
    won = next(player["won"] for player in end["view"]["players"] if player["seat"] == "ariel")
    assert sorted(won) == sorted(["KC", "7C", "AC", "3S", "6S", "8S", "AS", take])


@pytest.mark.parametrize(
    ("guide", "turns"),
    [
        (gambit.GUIDE, gambit_turns()),
        (exiles.GUIDE, exiles_turns()),
        (exiles.GUIDE, exiles_turns("temper", DECLINING)),
    ],
)
def test_each_prompt_is_short_and_in_order_and_its_suggestion_is_taken(guide, turns):
    steps = [follow(guide, turns[:taken]) for taken in range(len(turns) + 1)]
    assert [chapter for chapter, _ in itertools.groupby(step["chapter"] for step in steps)] == list(
        range(len(guide.chapters))
    )
    assert [step["awaits"] for step in steps] == [
        *("move" if turn else "reading" for turn in turns),
        "nothing",
    ]
    assert max(len(step["prompt"]) for step in steps) <= 125
    for taken, step in enumerate(steps):
        if step["suggest"]:
            assert follow(guide, [*turns[:taken], step["suggest"]])["prompt"] == steps[taken + 1]["prompt"]


def test_g3_a_wrong_card_gets_the_refusal_of_the_real_rules():
    assert str(refused(gambit.GUIDE, [None, play("JH")])) == "Ariel must follow clubs. (G3)"


def test_g7_the_ban_holds_in_the_guide():
    trade = {"move": "trade", "target": "miranda", "give": "9D", "take": "JS"}
    assert refused(gambit.GUIDE, [*gambit_turns()[:5], trade]).rule == "G7"


def test_g8_ferdinand_reaches_miranda_by_the_learners_card():
    assert [now(gambit.GUIDE, gambit_turns()[:taken])["view"]["ferdinand"] for taken in (8, 9)] == [
        False,
        True,
    ]


def test_g9_the_referee_accepts_the_next_line_and_no_other_guess():
    turns = gambit_turns()[:10]
    cue = referee.judge_recitation("prospero", gambit.CUE)
    assert now(gambit.GUIDE, gambit_turns()[:11])["view"]["request"]["result"] == "answered"
    for guess in set(gambit.GUESSES) - {gambit.SEQUEL}:
        assert not referee.judge_answer(cue, guess)["ruling"]["accepted"]
        assert "Try again" in refused(gambit.GUIDE, [*turns, {"move": "answer", "text": guess}]).message


@pytest.mark.parametrize(
    ("taken", "turn", "nudge"),
    [
        (1, None, "ace of clubs"),
        (2, play("2S"), "Go on"),
        (3, play("AS"), "two of spades"),
        (5, {"move": "pass"}, "nine of diamonds"),
        (5, {"move": "trade", "target": "caliban", "give": "AC", "take": "JS"}, "nine of diamonds"),
        (6, {"move": "pass"}, "No line, no trade"),
        (13, None, "ends here"),
    ],
)
def test_a_legal_turn_that_leaves_the_path_gets_a_nudge_and_no_rule(taken, turn, nudge):
    refusal = refused(gambit.GUIDE, [*gambit_turns()[:taken], turn])
    assert (refusal.rule, nudge in refusal.message) == (None, True)


def test_dull_tricks_are_skipped_in_one_frame_that_says_so():
    first, *rest = follow(gambit.GUIDE, gambit_turns()[:10])["frames"]
    assert ("Six tricks" in first["skipped"], first["position"]["view"]["tricks"]) == (True, 11)
    assert [frame["skipped"] for frame in rest] == [None] * 6


def test_the_learner_moves_only_for_their_own_seat():
    assert now(gambit.GUIDE, [None, {**play("AC"), "seat": "caliban"}])["view"]["tricks"] == 1
    with pytest.raises(Malformed, match="“dance” is not a known move"):
        follow(gambit.GUIDE, [None, {"move": "dance"}])


@pytest.mark.parametrize(("tie", "divine"), [(({"move": "ascend"}, None), [2, 1, 2]), (DECLINING, [3, 0, 2])])
def test_x16_x20_whoever_ascends_pays_and_the_oath_binds_either_way(tie, divine):
    view = now(exiles.GUIDE, exiles_turns(tie=tie)[:-1])["view"]
    assert [hero["divine"] for hero in view["heroes"]] == divine
    assert [(oath["text"], oath["binds"]) for oath in view["oaths"]] == [("You shall land.", ["corvin"])]


def test_talk_is_free_and_keeps_the_step():
    turns = exiles_turns()[:5]
    step = follow(exiles.GUIDE, [*turns, {"move": "aside", "text": "<b>Fool.</b>"}])
    assert step["prompt"] == follow(exiles.GUIDE, turns)["prompt"]
    assert step["frames"][-1]["position"]["view"]["script"]["lines"][-1]["text"] == "<b>Fool.</b>"


def test_a_move_that_would_go_to_a_vote_is_not_made():
    assert "Conflict" in refused(exiles.GUIDE, [*exiles_turns()[:5], {"move": "waive", "rule": "X9"}]).message
