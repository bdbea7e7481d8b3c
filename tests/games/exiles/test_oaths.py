import pytest

from revels.games.exiles import GAME
from tests.games.exiles.troupe import Troupe, bundled


def test_x19_only_a_hero_of_higher_divine_may_object_and_the_table_strikes():
    play = Troupe().scene("ann", "ben", "cat")
    line = play.do("ann", "speak", text="Cat robs graves.")
    play.refused("X19", "ben", "object", line=line)
    play.refused("X19", "cat", "strike", line=line)
    submission = play.submit("cat", "object", line=line)
    assert "graves" not in submission.motion.text
    play.make(*submission.moves)
    assert "Cat robs graves." in play.view()["script"]["lines"][-1]["note"]
    play.make(*submission.motion.carried)
    assert "graves" not in str(play.view()) + play.record()


def test_x19_it_is_the_character_spoken_as_that_counts():
    play = Troupe().scene("ann", "ben", cat="Gull")
    line = play.do("cat", "speak", text="Ann cheats.")
    play.do("ann", "object", line=line)
    play.refused("X19", "dev", "object", line=line)


def test_x20_those_with_lower_divine_must_believe_for_the_scene():
    play = Troupe().scene("ann")
    play.refused("X20", "ann", "swear", text="To nobody.")
    play.do("ben", "enter")
    play.do("cat", "enter", **{"as": "Duke"})
    play.refused("X20", "cat", "swear", text="By my crown.")
    line = play.do("ann", "swear", text="I was not there.")
    play.refused("X20", "ann", "amend", line=line, text="I was there.")
    assert play.view()["oaths"][0]["binds"] == ["ben"]
    play.do("dev", "enter")
    (oath,) = play.view()["oaths"]
    assert (oath["text"], oath["hearers"], oath["binds"]) == ("I was not there.", ["Ben"], ["ben", "dev"])
    play.do("ann", "close")
    assert play.scene("ben", "ann").view()["oaths"][0]["binds"] == []


def test_x21_an_oath_is_demanded_of_lower_divine_and_may_be_refused():
    play = Troupe().scene("ann", "ben", cat="Duke")
    play.refused("X21", "ben", "demand", target="ann")
    play.refused("X21", "cat", "demand", target="ann")
    play.refused("X21", "ann", "demand", target="cat")
    play.refused("X21", "ben", "refuse")
    for answer in ("refuse", "swear"):
        play.do("cat", "demand", target="ben")
        assert play.view("ben")["prompt"].startswith("Duke Orsino demands an oath")
        play.do("ben", answer)
        assert play.view()["awaited"] == []
    assert (play.hero("ben")["divine"], play.view()["oath_count"]) == (1, 1)


@pytest.mark.parametrize(
    ("swearer", "heroes", "npcs", "how", "divine"),
    [
        ("cat", ["ben"], {}, "broken", 3),
        ("cat", ["ben"], {}, "false", 1),
        ("cat", ["ben", "dev"], {}, "false", 2),
        ("cat", ["ben"], {"dev": "Duke"}, "false", 3),
        ("ann", ["cat"], {}, "false", 2),
        ("ben", ["cat"], {}, "false", 0),
    ],
)
def test_x22_what_a_broken_or_false_oath_costs(swearer, heroes, npcs, how, divine):
    play = Troupe().scene(swearer, *heroes, **npcs)
    play.do(swearer, "swear")
    assert play.view()["oaths"][0][f"if_{how}"] == divine
    play.do("table", "forsworn", oath=1, how=how)
    assert play.hero(swearer)["divine"] == divine
    play.refused("X22", swearer, "forsworn", oath=1, how="broken")


def test_x22_hearers_count_as_they_were_and_at_least_one_point_goes():
    play = Troupe().scene("cat", "ann", "ben")
    play.do("cat", "swear")
    play.do("cat", "swear")
    play.ann_pays(2)
    play.do("cat", "forsworn", oath=1, how="false")
    assert play.hero("cat")["divine"] == 3
    play.do("cat", "forsworn", oath=2, how="false")
    assert play.hero("cat")["divine"] == 2


def test_x22_others_accuse_by_vote_and_the_dead_and_absent_are_spared():
    play = Troupe().scene("cat", "ann")
    play.do("cat", "swear")
    play.refused("X22", "ann", "forsworn", oath=1, how="false")
    play.refused("X22", "table", "forsworn", oath=0, how="false")
    play.refused("X22", "table", "forsworn", oath=2, how="false")
    assert play.submit("cat", "forsworn", oath=1, how="false").motion is None
    assert play.submit("ann", "forsworn", oath=1, how="false").moves == ()
    play.do("table", "away", player="cat")
    play.refused("X22", "table", "forsworn", oath=1, how="false")
    play.do("table", "back", player="cat")
    play.do("cat", "die")
    play.refused("X18", "table", "forsworn", oath=1, how="false")


def test_x23_a_hero_on_stage_redeems_a_strangers_exile_once():
    play = Troupe().scene("ann", "cat", dev="Gull")
    for rescuer, hero in [("ann", "ann"), ("ann", "ben"), ("ben", "dev"), ("dev", "ben"), ("ann", "eve")]:
        play.refused("X23", "table", "redeem", rescuer=rescuer, hero=hero)
    play.refused("X23", "cat", "redeem", rescuer="cat", hero="ben")
    play.do("table", "redeem", rescuer="cat", hero="ben")
    assert (play.hero("cat")["divine"], play.hero("ben")["redeemed_by"]) == (5, "cat")
    play.refused("X23", "table", "redeem", rescuer="cat", hero="ben")


def test_x23_the_vote_needs_consent_and_the_voters_can_read_the_offer():
    play = Troupe().scene("ann", "cat")
    submission = play.submit("cat", "redeem", rescuer="cat", hero="ben", text="A pardon.")
    assert (submission.motion.consent, submission.moves[0].text) == ("ben", "A pardon.")
    play.do("table", "away", player="ben")
    play.refused("X23", "table", "redeem", rescuer="cat", hero="ben")


def test_x24_the_table_crowns_after_act_five_and_then_come_epilogues():
    play = Troupe()
    play.refused("X24", "table", "crown", ruler="duke", line=[])
    play.to_the_crown()
    play.refused("X24", "ann", "epilogue", text="Too soon.")
    play.refused("X24", "ann", "crown", ruler="duke", line=[])
    play.refused("X24", "table", "crown", ruler="duke", line=["eve"])
    assert GAME.outcome(play.state) is None
    play.do("table", "crown", ruler="amanda", line=["ben"])
    play.refused("X24", "table", "crown", ruler="duke", line=[])
    play.do("ann", "epilogue", text="Farewell.")
    play.refused("X24", "ann", "epilogue", text="And again.")
    assert GAME.outcome(play.state).winners == ("ben", "cat")


def test_x25_the_fallen_lose_whatever_else_is_true_and_ties_share():
    play = Troupe().scene("ann", "ben", "cat", "dev")
    play.do("table", "redeem", rescuer="cat", hero="ann")
    play.do("table", "redeem", rescuer="ann", hero="cat")
    play.do("table", "redeem", rescuer="ann", hero="dev")
    play.ann_pays(3)
    play.do("ann", "exit")
    play.do("cat", "swear")
    play.do("cat", "forsworn", oath=1, how="false")
    play.do("cat", "close")
    play.to_the_crown()
    play.do("table", "crown", ruler="duke", line=["ann"])
    assert play.hero("ann")["divine"] > play.hero("cat")["divine"]
    assert [(each["won"], each["why"]) for each in play.view()["curtain"]["verdicts"]] == [
        (False, "Ann paid every price and is fallen."),
        (False, "Ben has no way home, no place in the ducal line, and less Divine than another."),
        (True, "Cat was redeemed by Ann and has the best Divine (2)."),
        (True, "Dev was redeemed by Ann and has the best Divine (2)."),
    ]


def test_x25_the_bundled_play_is_won_in_each_of_the_three_ways():
    record = bundled()
    assert GAME.outcome(record.state).reason == (
        "Lucan stands in the ducal line. Mother Hesper has the best Divine (3). "
        "Doctor Crake was redeemed by Lucan."
    )
    assert GAME.report(record.state)["heroes"]["hesper"] == {
        **{"blade": 2, "policy": 1, "temper": 3, "divine": 3},
        **{"fallen": False, "dead": True, "redeemed": False},
    }
    assert "Act IV, Scene 2. The stair of the tower. Full storm. Lanterns out at sea." in GAME.describe(
        record.header, record.moves
    )
