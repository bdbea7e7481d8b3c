import pytest

from revels.games.errors import Malformed, Refusal
from revels.games.exiles import GAME
from tests.games.exiles.troupe import Troupe, sheet


@pytest.mark.parametrize("seats", ["ab", "abcdefg", "aab", ("a", "b", "table"), ("a", "b", " ")])
def test_x1_three_to_six_distinct_seats(seats):
    with pytest.raises(Refusal, match="X1"):
        Troupe(tuple(seats), ready=False)


def test_x1_a_stranger_cannot_move():
    Troupe().refused("X1", "eve", "open")


@pytest.mark.parametrize("scores", [(4, 4, 2, 1), (0, 1, 2, 3), (5, 3, 2, 1)])
def test_x2_scores_are_one_to_four_once_each(scores):
    Troupe(ready=False).refused("X2", "ann", "create", **sheet("ann", scores))


def test_x2_one_hero_for_each_seat():
    Troupe().refused("X2", "ann", "create", **sheet("ann"))


def test_x3_the_answers_are_kept_and_may_be_left_blank():
    play = Troupe(ready=False)
    play.do("ann", "create", **sheet("ann", token="  A  flint\r\n"))
    play.do("ben", "create", **sheet("ben", name="", loyalty="", legacy="", token=""))
    assert play.hero("ann")["token"] == "A  flint"
    assert play.hero("ben")["name"] == "The Second Exile"
    with pytest.raises(Malformed, match="token"):
        play.do("cat", "create", **sheet("cat", token="x" * 401))


def test_x4_the_right_hand_neighbour_writes_the_exile_and_then_act_one_begins():
    play = Troupe(("ann", "ben", "cat"), ready=False)
    play.refused("X4", "cat", "exile", hero="ann")
    for seat in ("ann", "ben", "cat"):
        play.do(seat, "create", **sheet(seat))
    play.refused("X4", "ben", "exile", hero="ann")
    play.refused("X4", "ann", "exile", hero="ann")
    play.do("cat", "exile", hero="ann")
    play.do("ann", "exile", hero="ben")
    play.refused("X4", "ann", "open")
    assert play.view()["awaited"] == ["ben"]
    play.do("ben", "exile", hero="cat")
    play.do("ann", "open")


def test_x4_an_exile_can_be_replaced_until_the_first_scene():
    play = Troupe()
    play.do("ben", "ask_another")
    assert play.view("ann")["offers"]["exiles_due"] == ["ben"]
    line = play.do("ann", "exile", hero="ben", text="Piracy")
    assert (play.hero("ben")["exile"], play.hero("ben")["wants_another"]) == ("Piracy", False)
    play.scene("cat")
    play.refused("X4", "ann", "exile", hero="ben")
    play.refused("X4", "ann", "amend", line=line, text="Arson")
    play.refused("X4", "ben", "ask_another")


def test_x5_one_scene_at_a_time_and_a_new_opener_for_each_act():
    play = Troupe()
    play.act()
    play.do("table", "end_act")
    play.refused("X5", "cat", "open")
    play.scene("ann", "ben").refused("X5", "dev", "open")
    play.do("ben", "close")
    play.do("cat", "open")
    assert [role["name"] for role in play.view()["stage"]] == ["Cat"]


def test_x6_closing_needs_a_second_hero_and_no_conflict():
    play = Troupe().scene("ann")
    play.refused("X6", "ann", "close")
    play.do("ben", "enter")
    play.refused("X6", "cat", "close")
    play.clash("ann", "ben", "blade")
    play.refused("X6", "ann", "close")
    play.finish()
    play.do("ben", "exit")
    play.do("ann", "close")
    assert play.view()["stage"] == []


def test_x6_anyone_may_close_an_empty_stage():
    play = Troupe().scene("ann", "ben")
    play.do("ann", "exit")
    play.do("ben", "exit")
    play.do("cat", "close")
    assert play.view()["scene"] is None


def test_x7_npcs_wait_for_two_heroes_and_have_one_player_at_a_time():
    play = Troupe().scene("ann")
    play.refused("X7", "cat", "enter", **{"as": "Duke"})
    play.do("ben", "enter")
    play.do("cat", "enter", **{"as": "Old Gull"})
    play.refused("X7", "dev", "enter", **{"as": " old  GULL"})
    play.refused("X7", "cat", "enter")
    play.refused("X7", "dev", "enter", **{"as": " "})
    play.do("cat", "exit")
    play.do("dev", "enter", **{"as": "old gull"})
    play.do("cat", "enter", **{"as": "the duke"})
    assert [(role["name"], role["divine"]) for role in play.view()["stage"][2:]] == [
        ("Old Gull", 2),
        ("Duke Orsino", 3),
    ]


def test_x7_nobody_leaves_their_own_conflict_or_speaks_from_the_wings():
    play = Troupe().scene("ann", "ben", "cat")
    play.clash("ann", "ben", "blade")
    play.refused("X7", "ann", "exit")
    play.refused("X7", "ben", "exit")
    play.do("cat", "exit")
    play.refused("X7", "cat", "speak", text="Hold!")
    play.refused("X7", "ann", "speak", text="Help!", to="cat")
    play.do("cat", "direct", text="Thunder.")


def test_x8_npcs_speak_only_to_heroes_and_are_remembered():
    play = Troupe().scene("ann", "ben", cat="Duke", dev="Amanda")
    play.refused("X8", "cat", "speak", text="Daughter!", to="dev")
    play.refused("X8", "cat", "aside", text="Hm.")
    play.do("cat", "speak", text="Welcome.", to="ann")
    play.do("ann", "exit")
    play.do("ben", "exit")
    play.refused("X8", "cat", "speak", text="Well?")
    assert play.view()["cast"][0]["sayings"] == ["Welcome."]


def test_x9_an_act_needs_a_conflict_and_something_from_every_hero():
    play = Troupe().scene("ann", "ben", "cat", dev="Gull")
    play.refused("X9", "table", "end_act")
    play.do("ann", "close")
    assert "conflict" in play.refused("X9", "table", "end_act")
    play.scene("ben", "cat", dev="Gull").clash("cat", "dev", "blade")
    play.finish()
    play.do("cat", "close")
    # Playing an NPC in a conflict does nothing for one's own hero.
    assert play.refused("X9", "table", "end_act").startswith("Dev must")
    assert [need["text"] for need in play.view()["needs"] if not need["met"]] == [
        "A scene or a conflict for Dev"
    ]
    play.scene("dev", "ann").do("dev", "close")
    play.refused("X9", "ann", "end_act")
    play.do("table", "end_act")
    assert play.view()["act"] == 2


def test_x9_act_five_waits_for_the_duke_and_amanda_with_a_warning_from_act_three():
    play, warned = Troupe(), []
    for _ in range(4):
        warned.append(bool(play.view()["warning"]))
        play.act(royals=False)
        play.do("table", "end_act")
    assert warned == [False, False, True, True]
    play.act(royals=False)
    play.scene("ann", "ben", cat="Duke").do("ann", "close")
    assert play.refused("X9", "table", "end_act").startswith("Amanda must")
    play.scene("ann", "ben", cat="Amanda").do("ann", "close")
    play.do("table", "end_act")
    play.refused("X24", "ann", "open")


def test_x18_death_is_the_players_own_choice_and_they_play_on_as_npcs():
    play = Troupe().scene("ann", "ben", "cat")
    play.refused("X18", "table", "die")
    play.clash("ann", "ben", "blade")
    play.refused("X18", "ben", "die")
    play.finish()
    play.do("cat", "die")
    play.refused("X18", "cat", "enter")
    play.refused("X18", "cat", "die")
    play.do("cat", "enter", **{"as": "A Ghost"})
    play.do("cat", "close")
    play.refused("X18", "cat", "open")
    assert play.view()["awaited"] == ["dev"]


def test_x18_the_last_hero_needs_no_second_and_after_them_comes_the_crown():
    play = Troupe()
    for seat in ("ben", "cat", "dev"):
        play.do(seat, "die")
    play.scene("ann", ben="Gull").clash("ann", "ben", "blade")
    play.refused("X6", "ann", "close")
    play.finish()
    play.do("ann", "close")
    play.do("table", "end_act")
    play.scene("ann").do("ann", "die")
    play.do("table", "crown", ruler="duke", line=[])
    assert GAME.outcome(play.state).winners == ("cat",)
