"""Plots, act questions, suggestions, wants, losses and blanks."""

from random import Random

import pytest

from revels.games.contract import TableContext
from revels.games.errors import Malformed, Refusal
from revels.games.exiles import GAME
from revels.games.exiles.blanks import blanks
from revels.games.exiles.plots import catalog
from revels.games.exiles.questions import PROMPTS
from revels.games.exiles.subjects import SUBJECTS, mentioned
from revels.games.exiles.suggestions import inspiration
from revels.records.jsonl import read_record
from revels.records.playscript import written
from tests.games.exiles.troupe import Troupe, bundled, sheet

PLOTS = catalog.FIRST_PLOTS


def markdown(play):
    return written(GAME.playscript(play.state, {}), "md")


def settle(play, *boundaries, seed=0):
    """Makes the moves that a live table would, given these lines and veils."""
    context = TableContext(GAME.aids(), frozenset(), 4, boundaries=boundaries)
    while move := GAME.chance(play.state, context, Random(seed)):
        play.make(move)


def words(value):
    if isinstance(value, str):
        return [value]
    return [each for item in (value.values() if isinstance(value, dict) else value) for each in words(item)]


def test_a_plot_unfolds_act_by_act_and_its_chorus_is_in_the_playscript():
    play, plot, known = Troupe(plot="well"), PLOTS["well"], []
    while play.state.phase == "play":
        shown = play.view()["story"]["plot"]
        known.append([part for part in ("secret", "turn", "crisis") if shown[part]])
        play.act()
        play.do("table", "end_act")
    assert known == [[], ["secret"], ["secret", "turn"], ["secret", "turn"], ["secret", "turn", "crisis"]]
    play.do("table", "crown", ruler="amanda")
    text = markdown(play)
    assert text.startswith(f"# {plot.title}")
    verses = [plot.premise, *(each.says for each in plot.chorus), plot.endings[1].says]
    places = [text.index(verse.split("\n")[0]) for verse in verses]
    assert places == sorted(places)
    assert read_record(play.record()).state == play.state


def test_only_whoever_plays_the_duke_or_amanda_is_told_the_secret_in_act_one():
    play = Troupe(plot="sand").scene("ann", "ben", cat="Duke", dev="A sailor")
    told = [seat for seat in (*play.state.seats, None) if PLOTS["sand"].secret in str(play.view(seat))]
    assert told == ["cat"]


def test_a_record_without_a_plot_is_written_as_before_and_an_unknown_plot_is_named():
    assert "plot" not in Troupe().record()
    with pytest.raises(Malformed, match="the plots are basket"):
        GAME.read_move({"seat": "table", "move": "plot", "plot": "hamlet"})


def test_a_drawn_plot_respects_the_lines_and_veils():
    drawn = set()
    for seed in range(40):
        play = Troupe(ready=False, plot="draw")
        settle(play, "No romance, please", "ghosts", "Murder", seed=seed)
        drawn.add(play.state.plot)
    assert drawn == {key for key, plot in catalog.plots().items() if plot.full and not plot.subjects}


def test_each_subject_is_switched_off_by_its_name_and_the_prompts_touch_on_none():
    assert [mentioned([subject.title()]) for subject in SUBJECTS] == [{subject} for subject in SUBJECTS]
    assert not mentioned(words(PROMPTS))


def test_a_veil_sets_aside_a_plot_that_needs_its_subject_and_no_undo_stops_at_it():
    play = Troupe(plot="prince").scene("ann", "ben")
    settle(play, "weddings")
    story = play.view()["story"]
    assert (story["plot"], story["openings"][0]["chorus"], story["avoided"]) == (None, None, ["courtship"])
    assert "An hour before the wedding." not in inspiration(play.state)["openings"]
    assert GAME.rewind(play.moves, frozenset({"ben"}), None) == len(play.moves) - 2
    with pytest.raises(Refusal, match="switched off"):
        play.submit("ann", "plot", plot="prince")
    assert play.submit("ann", "plot", plot="sand").motion.text == "Take up the plot “A Treasury of Sand”?"


def test_each_acts_question_comes_from_the_sheets_and_from_what_happened():
    openings = GAME.view(bundled().state, None)["story"]["openings"]
    assert len({opening["question"] for opening in openings}) == 5
    assert openings[0]["quotes"]
    assert "Captain Oriana" in openings[1]["question"]
    assert "My crew, down to the cabin boy" in openings[1]["question"]
    assert "Mother Hesper" in openings[4]["question"]


def test_suggestions_bring_back_the_royals_point_home_ask_about_tokens_and_never_repeat():
    play, seen = Troupe(), []
    while play.state.phase == "play":
        seen += [(each["id"], each["text"]) for each in play.view("ann")["offers"]["suggestions"]]
        play.act()
        assert not {each["id"][2:] for each in play.view("ann")["offers"]["suggestions"]} & {"duke", "amanda"}
        play.do("table", "end_act")
    texts = dict(seen)
    assert len(set(texts.values())) == len(seen)
    assert "ann’s token" in texts["5 token"]
    # X23: Ann wrote Ben's Exile.
    assert "Cat" in texts["2 way_home"]


def test_inspiration_leaves_out_what_the_play_has_used_and_starts_with_the_plot():
    play = Troupe(plot="names")
    settle(play)
    place = inspiration(play.state)["places"][0]
    assert place.startswith("The Duke’s study")
    play.do("ann", "open", text=f"{place}. Dawn.")
    assert place not in inspiration(play.state)["places"]


def aloud():
    play = Troupe().scene("ann", "ben")
    play.ann_pays(1)
    play.do("ann", "swear")
    play.do("ann", "close")
    play.to_the_crown()
    play.do("table", "crown", ruler="duke")
    return play


def test_blanks_are_filled_after_the_curtain_and_printed_in_their_places():
    play = aloud()
    first = [blank for blank in blanks(play.state, ["ann"]) if (blank["act"], blank["scene"]) == (1, 1)]
    answers = ["A beach", "The boat", "She left her crew", "Ben wept", "I will return", "They parted"]
    for blank, text in zip(first, answers, strict=True):
        fields = {**blank["move"], "text": text}
        play.make(*play.submit(fields.pop("seat"), fields.pop("move"), **fields).moves)
    text = markdown(play)
    places = [text.index(answer) for answer in (*answers, "Scene 2")]
    assert places == sorted(places)
    assert "At stake: The boat." in text
    assert not [blank for blank in blanks(play.state, ["ann"]) if blank in first]
    assert read_record(play.record()).state == play.state


def test_x20_nobody_fills_in_anothers_oath_and_once_written_it_is_kept():
    play = aloud()
    oath, setting = play.state.oaths[0].line, blanks(play.state, ["cat"])[0]["line"]
    play.refused(None, "cat", "amend", line=oath, text="I am a fool")
    play.do("ann", "amend", line=oath, text="I will return")
    play.refused("X20", "ann", "amend", line=oath, text="I may return")
    play.do("cat", "amend", line=setting, text="A baech")
    play.refused(None, "dev", "amend", line=setting, text="A cave")
    play.do("cat", "amend", line=setting, text="A beach")


def test_x16_a_price_asks_how_it_was_lost_once_and_nothing_waits_for_it():
    play = Troupe().scene("ann", "ben")
    play.refused("X16", "ann", "loss", cost="loyalty")
    play.ann_pays(1)
    assert (play.hero("ann")["loss"]["cost"], play.view()["awaited"]) == ("loyalty", [])
    play.do("ann", "loss", cost="loyalty", text="She left her crew.")
    assert play.hero("ann")["loss"] is None
    play.refused("X16", "ann", "loss", cost="loyalty")


def test_a_conflicts_words_have_speakers():
    play = Troupe().scene("ann", "ben")
    play.do("ann", "dispute", target="ben", gift="blade", want="The boat", text="Stand off!")
    assert play.view()["conflict"]["want"] == "The boat"
    play.do("ben", "defend", gift="blade", text="Never!")
    assert [line["speaker"] for line in play.view()["script"]["lines"][-2:]] == ["Ann", "Ben"]


def test_whatever_is_quoted_can_be_struck_alone_and_goes_from_everywhere():
    play = Troupe(("ann", "ben", "cat", "dev"), ready=False)
    for seat in play.state.seats:
        play.do(seat, "create", **sheet(seat, **({"loyalty": "Vile"} if seat == "ann" else {})))
    for place, seat in enumerate(play.state.seats):
        play.do(play.state.seats[place - 1], "exile", hero=seat)
    play.scene("ann", "ben")
    challenge = play.do("ann", "dispute", target="ben", gift="blade", want="Vile")
    play.do("ann", "amend", line=challenge, part="want", text="Viler")
    play.do("ben", "defend", gift="temper")
    play.do("ann", "ascend")
    (quote,) = play.view()["script"]["lines"][-1]["quotes"]
    play.finish()
    play.do("ann", "close")
    play.act()
    play.do("table", "end_act")
    assert "Vile" in play.view()["story"]["openings"][1]["question"]
    play.make(GAME.strike(play.state, quote["line"], quote["part"]))
    play.make(GAME.strike(play.state, challenge))
    assert "Vile" not in play.record() + repr(play.state)
    assert (play.hero("ann")["name"], play.hero("ann")["token"]) == ("Ann", "ann’s token")
    assert read_record(play.record()).state == play.state
    with pytest.raises(Refusal, match="parts"):
        GAME.strike(play.state, quote["line"], "blade")


def test_x7_a_hero_and_an_npc_cannot_take_each_others_names():
    play = Troupe().scene("ann", "ben")
    with pytest.raises(Refusal, match="hero’s name"):
        play.submit("cat", "enter", **{"as": " ANN"})
    with pytest.raises(Refusal, match="Another character"):
        play.submit("cat", "rewrite", name="Amanda", loyalty="", legacy="", token="")
