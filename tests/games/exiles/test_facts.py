"""What is true in a plot, and what may change it."""

import json

import pytest

from revels.games.errors import Refusal
from revels.games.exiles import GAME
from revels.games.exiles.plots import catalog
from revels.records.jsonl import read_record
from revels.records.playscript import written
from tests.games.exiles.troupe import Troupe, sheet

NAMES = catalog.plots()["names"]


@pytest.fixture
def play():
    troupe = Troupe()
    troupe.do("table", "plot", plot="names", plot_file=catalog.SOURCES["names"])
    return troupe


def true(play, seat=None):
    return {fact["id"]: fact["value"] for fact in play.view(seat)["story"]["facts"]}


def staked(play, seat="ann"):
    return {stake["fact"] for stake in play.view(seat)["stakes"]}


def printed(play):
    return written(GAME.playscript(play.state, {}), "md")


def fight(play, answer="blade", counter=None, **want):
    """Ann's Blade beats Ben's, and ties with his Temper."""
    play.do("ann", "dispute", target="ben", gift="blade", **want)
    play.do("ben", "defend", gift=answer, stake=counter)
    if answer == "temper":
        play.do("ann", "ascend")
    play.finish()


def next_act(play):
    play.do("ann", "close")
    play.act()
    play.do("table", "end_act")


def test_a_secret_is_shown_only_to_those_who_know_it_until_it_is_told(play):
    secret = NAMES.facts["memory"].values["failing"]
    play.scene("ann", "ben", cat="Amanda", dev="Duke")
    assert [
        seat
        for seat in (None, *play.state.seats)
        if secret in json.dumps(play.view(seat), ensure_ascii=False)
    ] == ["cat"]
    assert "failing" not in printed(play) and "failing" in play.record()
    with pytest.raises(Refusal, match="only a fact that you know"):
        play.submit("ann", "fact", fact="memory", value="failing")
    next_act(play)
    assert true(play)["memory"] == "failing" and "town" not in true(play)


def test_the_winners_stake_comes_true_and_is_settled_for_the_act(play):
    play.scene("ann", "ben")
    assert {
        "id": "seal_to_duke",
        "text": "To give the Duke back his seal",
        "fact": "seal",
        "value": "duke",
    } in play.view("ann")["stakes"]
    fight(play, stake="seal_to_duke")
    assert true(play)["seal"] == "duke" and "seal" not in staked(play)
    assert "The Duke has his seal" in printed(play)
    play.refused("X10", "ben", "dispute", target="ann", gift="policy", stake="seal_to_amanda")
    next_act(play)
    assert "He has his seal again, thanks to Ann" in play.view()["story"]["openings"][1]["chorus"]
    assert "seal" in staked(play.scene("ben", "ann"))
    assert read_record(play.record()).state.story == play.state.story


def test_a_stake_that_was_bought_with_a_price_is_never_offered_again_but_a_vote_can_change_it(play):
    fight(play.scene("ann", "ben"), "temper", stake="seal_to_duke")
    next_act(play)
    assert staked(play.scene("ben", "ann")) == {"word", "truth"}
    motion = play.submit("ben", "fact", fact="seal", value="amanda").motion
    assert true(play)["seal"] == "duke"
    play.make(*motion.carried)
    assert true(play)["seal"] == "amanda"


@pytest.mark.parametrize(("counter", "seal"), [(None, "mislaid"), ("seal_to_amanda", "amanda")])
def test_a_defender_who_wins_gets_their_own_stake_or_keeps_things_as_they_are(play, counter, seal):
    play.scene("ben", "ann").do("ben", "dispute", target="ann", gift="blade", stake="seal_to_duke")
    play.do("ann", "defend", gift="blade", stake=counter)
    assert play.finish() == "ann" and true(play)["seal"] == seal
    assert ("Ann resists, meaning to put the seal in Amanda’s hands" in printed(play)) == bool(counter)


def test_a_win_in_ones_own_words_changes_no_fact_and_is_remembered_until_it_is_struck(play):
    before = true(play)
    fight(play.scene("ann", "ben"), want="The Duke’s abdication")
    (memory,) = play.view()["story"]["remembered"]
    assert true(play) == before and memory["text"] == "Ann fought for “The Duke’s abdication”, and won."
    play.make(GAME.strike(play.state, memory["quotes"][0]["line"]))
    assert "abdication" not in json.dumps(play.view("ann")) + play.record()


def test_a_question_is_put_to_its_hearers_face(play):
    play.scene("ann", "ben", cat="Amanda")
    for to in ("ben", "cat"):
        play.do("ann", "speak", about="memory", to=to)
    asked = [line["text"] for line in play.view()["script"]["lines"][-2:]]
    assert asked == ["Why does Amanda want the crown?", "Why do you want the crown?"]


def test_a_reply_must_be_on_offer_and_only_a_bot_can_offer_one(play):
    play.scene("ann", "ben").refused(None, "ann", "speak", reply="frank")
    with pytest.raises(Refusal, match="Only a bot"):
        play.submit("ben", "speak", text="Well?", to="ann", replies=[{"id": "frank", "text": "Yes."}])


@pytest.mark.parametrize(
    ("charter", "ruler", "title", "last"),
    [
        ("both", "duke", "Two Voices", "she’s wrong in that."),
        ("amanda", "amanda", "A Fair Copy", "has to start again."),
        ("amanda", "duke", None, "wonders what it meant."),
    ],
)
def test_the_ending_follows_the_facts_and_never_speaks_for_a_ruler_who_was_not_crowned(
    play, charter, ruler, title, last
):
    play.to_the_crown()
    play.do("table", "fact", fact="charter", value=charter)
    assert "So I am Duke" not in printed(play)
    play.do("table", "crown", ruler=ruler, line=[])
    story = play.view()["story"]
    assert (story["ending"] and story["ending"]["title"]) == title and story["last_words"].endswith(last)
    assert ("So I am Duke" in printed(play)) == (title == "Two Voices")


def test_changing_the_plot_leaves_the_earlier_acts_as_they_were_played(play):
    next_act(play.scene("ann", "ben"))
    play.scene("ben", "ann")
    before = printed(play).removesuffix("*To be continued*\n")
    play.do("table", "plot", plot="sand", plot_file=catalog.SOURCES["sand"])
    next_act(play)
    play.scene("ann", "ben")
    assert printed(play).startswith(before) and catalog.plots()["sand"].premise in printed(play)
    assert "seal" not in true(play)


@pytest.mark.parametrize("agreed", [True, False])
def test_x23_a_way_home_is_printed_as_it_happened(play, agreed):
    submission = play.scene("ann", "ben").submit(
        "ann", "redeem", rescuer="ann", hero="cat", text="The King relents."
    )
    for move in (*submission.moves, *(submission.motion.carried if agreed else submission.motion.lost)):
        play.make(move)
    assert ("The King relents." in printed(play)) == agreed
    assert ("not taken up" in printed(play)) != agreed


def test_x3_two_heroes_cannot_have_one_name():
    play = Troupe(ready=False)
    play.do("ann", "create", **sheet("ann"))
    with pytest.raises(Refusal, match="Another character has that name"):
        play.submit("ben", "create", **sheet("ben", name=" ANN"))
