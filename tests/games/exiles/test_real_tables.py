import pytest

from revels.games.errors import Refusal
from revels.games.exiles import GAME
from revels.records.jsonl import read_record
from tests.games.exiles.troupe import SEVERAL, Troupe, sheet


def test_a_waiver_lifts_its_rule_for_one_move():
    play = Troupe().scene("ann")
    assert play.view("ann")["offers"]["barred"]["close"]["waivable"]
    play.do("table", "waive", rule="X6")
    play.do("ann", "close")
    play.scene("ann").refused("X6", "ann", "close")


def test_a_waiver_is_not_spent_on_a_move_that_keeps_the_rule_and_ends_with_its_act():
    play = Troupe()
    play.do("table", "waive", rule="X6")
    play.act()
    assert play.view()["waivers"] == ["X6"]
    play.do("table", "end_act")
    assert play.view()["waivers"] == []


def test_a_waiver_does_not_cut_a_conflict_short():
    play = Troupe().scene("ann", "ben")
    play.clash("ann", "ben", "blade", "temper")
    for rule, move in [("X6", "close"), ("X7", "exit")]:
        play.do("table", "waive", rule=rule)
        play.refused(rule, "ann", move)


def test_an_absent_players_tie_is_withdrawn_at_no_cost_and_counts_for_nothing():
    play = Troupe().scene("ann", "ben")
    play.clash("ann", "ben", "blade", "temper")
    play.do("ann", "decline")
    play.do("table", "away", player="ben")
    view = play.view()
    assert (view["conflict"], [role["seat"] for role in view["stage"]]) == (None, ["ann"])
    assert not any(hero["paid"] for hero in view["heroes"])
    assert view["needs"][0] == {"text": "A conflict", "met": False}
    assert not any("Ben" in need["text"] for need in view["needs"])
    play.refused(None, "ben", "enter")
    play.do("table", "back", player="ben")
    play.do("ben", "enter")


def test_a_settled_result_stands_when_its_narrator_goes():
    play = Troupe().scene("ann", "ben")
    play.clash("ann", "ben", "blade", "temper")
    play.do("ann", "ascend")
    play.do("table", "away", player="ben")
    assert (play.hero("ann")["paid"], play.view()["needs"][0]["met"]) == (["loyalty"], True)
    play.do("ann", "close")


def test_another_seat_writes_an_absent_players_exile_and_cannot_then_redeem_it():
    play = Troupe(ready=False)
    for seat in ("ben", "cat", "dev"):
        play.do(seat, "create", **sheet(seat))
    play.do("table", "away", player="ann")
    for writer, hero in [("dev", "ben"), ("ben", "cat"), ("cat", "dev")]:
        play.do(writer, "exile", hero=hero)
    play.scene("dev", "ben").refused("X23", "table", "redeem", rescuer="dev", hero="ben")


def test_a_late_player_takes_npcs_at_once_and_a_hero_from_the_next_act():
    play = Troupe().scene("ann", "ben")
    play.make(GAME.join(play.state, "eve"))
    play.do("eve", "create", **sheet("eve", (1, 2, 3, 4)))
    play.do("dev", "exile", hero="eve")
    assert "Act II" in play.refused("X7", "eve", "enter")
    play.do("eve", "enter", **{"as": "Duke"})
    play.do("eve", "close")
    play.act()
    play.do("table", "end_act")
    play.do("eve", "open")
    play.do("table", "join", player="fay")
    play.refused("X1", "table", "join", player="gil")


@pytest.mark.parametrize(
    "move",
    [
        {"move": "strike", "line": 1},
        {"move": "away", "player": "ben"},
        {"move": "join", "player": "eve"},
        {"move": "offer", "rescuer": "ann", "hero": "cat"},
        {"move": "end_act"},
        {"move": "crown", "ruler": "duke"},
        {"move": "speak", "text": " \n"},
    ],
)
def test_a_player_cannot_send_the_tables_moves_or_propose_an_illegal_one(move):
    fields = dict(move)
    with pytest.raises(Refusal):
        Troupe().scene("ann", "ben").submit("ann", fields.pop("move"), **fields)


def test_e7_answers_go_stale_and_speech_never_does():
    play = Troupe().scene("ann", "ben")
    asked = play.do("ann", "dispute", target="ben", gift="blade")
    play.do("ann", "speak", text="Well?")

    def cue(**move):
        return GAME.prompted_at(play.state, GAME.read_move({"seat": "ben", **move}))

    assert (cue(move="defend", gift="blade"), cue(move="speak", text="Hm.")) == (asked, 0)


def test_an_undo_goes_back_to_ones_last_move_but_never_past_a_strike():
    play = Troupe().scene("ann", "ben")
    line = play.do("ann", "speak", text="Oops.")
    play.do("ben", "speak", text="What?")
    play.do("table", "away", player="cat")
    assert GAME.rewind(play.moves, frozenset({"ann"}), SEVERAL) == line - 1
    play.make(GAME.strike(play.state, line))
    with pytest.raises(Refusal, match="struck"):
        GAME.rewind(play.moves, frozenset({"ann"}), SEVERAL)


def test_a_correction_keeps_the_lines_id_and_is_its_writers_alone():
    play = Troupe().scene("ann", "ben", cat="Duke")
    line = play.do("cat", "speak", text="Wlecome.")
    play.refused(None, "ann", "amend", line=line, text="Go away.")
    play.refused(None, "cat", "amend", line=line + 5, text="Welcome.")
    play.do("cat", "amend", line=line, text="Welcome.")
    view = play.view()
    assert (view["script"]["lines"][-1]["id"], view["corrections"], view["corrected"]) == (line, 1, line)
    assert view["cast"][0]["sayings"] == ["Welcome."]


def test_a_strike_erases_words_from_everywhere_and_the_record_still_replays():
    play = Troupe(("ann", "ben", "cat"), ready=False)
    lines = [play.do("ann", "create", **sheet("ann", name="Vile", loyalty="Vile"))]
    play.do("ann", "rewrite", name="Viler", loyalty="Viler", legacy="", token="")
    play.do("ben", "create", **sheet("ben"))
    play.do("cat", "create", **sheet("cat"))
    lines.append(play.do("ann", "exile", hero="ben", text="Vile"))
    play.do("ben", "exile", hero="cat")
    play.do("cat", "exile", hero="ann")
    lines.append(play.do("ann", "title", text="Vile"))
    lines.append(play.do("ann", "open", text="Vile"))
    play.do("ben", "enter")
    play.do("cat", "enter", **{"as": "A stranger"})
    play.do("cat", "exit")
    lines.append(play.do("cat", "enter", **{"as": "Vile"}))
    play.do("cat", "exit")
    play.do("cat", "enter", **{"as": "VILE"})
    lines.append(play.do("cat", "speak", text="Vile"))
    play.do("cat", "amend", line=lines[-1], text="Viler")
    lines.append(play.do("ann", "swear", text="Vile"))
    play.do("ann", "forsworn", oath=1, how="false")
    play.ann_pays(1)
    for line in lines:
        assert "vile" in play.record().lower()
        play.make(GAME.strike(play.state, line))
        assert read_record(play.record()).state == play.state
    assert "vile" not in (play.record() + repr(play.state)).lower()
    assert [role["name"] for role in play.view()["stage"]] == ["The First Exile", "Ben", "Stranger 2"]
    play.do("ann", "rewrite", name="Anne", loyalty="Her cat", legacy="", token="")
    assert "Anne ascends" in str(play.view())
