"""The bots in a story that remembers: replies, questions, quarrels and endings."""

from collections import Counter
from functools import partial

import pytest

from revels.bots.exiles import briefing
from revels.bots.exiles.memory import Memory
from revels.games.exiles import GAME, reckoning
from revels.games.exiles.plots.catalog import plots
from revels.games.exiles.plots.model import SIDES
from revels.games.exiles.script import text_of
from revels.records.jsonl import read_record, write_record
from revels.records.playscript import written
from revels.tables.runtime.improvising import situation_at
from tests.bots import exiles_measures as measures
from tests.bots.exiles_play import FULL_PLOTS, Play, played, speeches

NAMES = plots()["names"]


def view(play):
    return GAME.view(play.state, "person0")


def asked(reply, seed=0):
    """The person has been offered this reply, and has done nothing but reply so far."""
    play = Play(seed)
    play.faced_with = lambda *_: None
    return play.until(lambda state: state.question and reply in [each.id for each in state.question.replies])


def answered(play, **move):
    """What the bots then say."""
    before = len(speeches(play.state))
    play.move(move="speak", **move)
    play.let_bots_play()
    return speeches(play.state)[before:]


def printed(play):
    return written(GAME.playscript(play.state, {}), "md")


@pytest.mark.parametrize("plot", FULL_PLOTS)
def test_a_play_keeps_to_its_facts_and_opposite_choices_change_what_follows(plot):
    play = played(0, plot=plot)
    counts = measures.audit(play)
    assert counts["passages"] > 20 and not counts["false"] and not counts["refought"]
    assert counts["met"] and counts["islander"] and counts["winnable"] >= counts["challenges"] / 2
    assert read_record(write_record(play.table.record())).state.story == play.state.story
    assert len({tuple(measures.later_words(1, plot, side)) for side in SIDES}) == 2


@pytest.mark.parametrize(("reply", "answer"), [("frank", "will tell the truth"), ("kind", "is very kind")])
def test_a_reply_in_ones_own_words_is_answered_and_remembered_two_acts_later(reply, answer):
    play = asked(reply)
    assert answer in answered(play, reply=reply, text="Words of my own.")[0]
    assert "Words of my own." in printed(play) and NAMES.named[reply].text not in printed(play)
    play.until(lambda state: state.act.number == 4)
    assert sum(answer in speech for speech in speeches(play.state)) == 2


def test_a_question_lapses_when_an_answer_overtakes_it():
    play = Play(plot="wind")
    play.faced_with = lambda *_: None
    play.until(lambda state: "What does it say on the lid?" in str(view(play)["replies"]))
    told, *_ = answered(play, about="lid", to=play.state.question.asker)
    assert told.endswith("they can’t go.") and "on the lid?" not in str(view(play)["replies"])


def test_a_lie_is_found_out_and_owned():
    play = asked("thief")
    assert "I like hats" in answered(play, about="memory", to=play.state.question.asker)[0]
    assert view(play)["replies"] and not view(play)["story"]["remembered"]
    play.until(lambda state: state.act.number == 3)
    assert "That was a lie" in printed(play)
    assert "I like hats" in view(play)["story"]["remembered"][-1]["text"]


@pytest.mark.parametrize("stake", ["seal_to_duke", "seal_to_amanda", "seal_to_secretary"])
def test_a_bot_says_what_it_wants_first_and_never_fights_a_person_who_agrees(stake):
    play = asked(stake)
    answered(play, reply=stake)
    conflict = play.state.conflict
    assert conflict.defender == "person0" and conflict.stake.id != stake
    assert conflict.stake.plea in "\n".join(speeches(play.state))
    assert view(play)["offers"]["counters"][0]["id"] == stake


def test_all_the_heroes_meet_even_if_the_person_settles_the_first_quarrel_before_it_is_pleaded():
    play = asked("frank")
    rival = next(seat for seat in play.bots if play.state.plays_hero(seat))
    play.move(move="dispute", target=rival, gift="blade", stake="seal_to_duke")
    play.until(lambda state: state.act.number == 2)
    assert not measures.audit(play)["met"]
    play.until(lambda state: state.act.number == 3)
    assert measures.audit(play)["met"]


def test_every_heros_epilogue_knows_what_they_won_and_lost():
    for_the_duke = partial(measures.stake_of, "duke")
    play = played(3, plot="names", choose=for_the_duke)
    epilogues = [text_of(play.state, line) for line in play.state.script if line.kind == "epilogue"]
    assert {words[:8] for words in epilogues} == {"I fought"}
    assert view(play)["offers"]["words"].startswith("I fought to ")
    second_act = Play(3, choose=for_the_duke).until(lambda state: state.act.number == 2)
    assert {reckoning.epilogue(second_act.state, bot)[:8] for bot in play.bots} == {"I fought", "I wanted"}


@pytest.mark.parametrize("bots", [2, 3])
def test_a_person_who_keeps_to_one_side_does_not_always_face_the_same_bot(bots):
    faced = measures.opponents(0, "well", bots)
    assert len(faced) > 1 and max(faced.values()) <= 3


def test_bots_say_so_when_they_change_sides_and_then_plead_for_the_other():
    play = Play(0, choose=partial(measures.stake_of, "duke"))
    play.faced_with = lambda *_: None
    play.until(lambda state: state.act.number == 5)
    passages = [(line.seat, line.passage) for line in play.state.script if line.seat in play.bots]
    (turn,) = [place for place, (_, passage) in enumerate(passages) if passage == "wavers"]
    foe = passages[turn][0]

    def sides(part):
        stakes = (NAMES.named.get(passage) for seat, passage in part if seat == foe)
        return {stake.side for stake in stakes if hasattr(stake, "side")}

    assert passages[turn + 1][1] == "crosses"
    assert (sides(passages[:turn]), sides(passages[turn:])) == ({"amanda"}, {"duke"})


def test_the_plots_questions_are_about_the_persons_hero():
    play = played(1, plot="names")
    assert all(play.hero.name in opening["question"] for opening in view(play)["story"]["openings"])


def test_a_short_play_has_one_scene_an_act_and_reaches_an_ending():
    play = played(2, plot="names", short=True)
    assert Counter(line.act for line in play.state.script if line.kind == "scene") == dict.fromkeys(
        range(1, 6), 1
    )
    assert measures.ending(play)
    for scene in (each for each in NAMES.scenes if each.act == 4):
        assert printed(play).count(scene.where) == 1


def test_a_speech_to_nobody_is_not_answered_again_when_its_answerer_has_left():
    play = asked("frank")
    play.move(move="speak", text="What a handsome room.", tack="flatter")
    play.let_bots_play()
    answered(play, reply="frank")
    assert sum(".flatter#" in "".join(line.stock) for line in play.state.script) == 1


@pytest.mark.parametrize("stake", ["seal_to_duke", "seal_to_amanda", "seal_to_secretary"])
def test_a_bot_that_is_challenged_before_it_has_pleaded_fights_for_its_own_side(stake):
    play = asked("frank")
    rival = next(seat for seat in play.bots if play.state.plays_hero(seat))
    play.move(move="dispute", target=rival, gift="blade", stake=stake)
    play.until(lambda state: state.results)
    ((fight, _),) = play.state.results
    assert fight.counter.side == Memory(situation_at(play.table, play.rng)).character(rival).side
    assert play.state.story.facts["seal"] == fight.gained.value


def test_no_scene_that_a_bot_opens_is_without_a_speech():
    lines = list(played(7, plot="sand").state.script)
    assert any(line.kind == "scene" and (line.text or "").endswith(", later.") for line in lines)
    opened = {(line.act, line.scene) for line in lines if line.kind == "scene" and line.stock}
    assert opened <= {(line.act, line.scene) for line in lines if line.kind == "speech"}


def test_a_scene_beyond_the_plots_own_stays_in_the_plots_places():
    play = played(1, bots=5, plot="well")
    settings = [line.text for line in play.state.script if line.kind == "scene" and line.stock]
    extra = [each.removesuffix(", later.") for each in settings if each.endswith(", later.")]
    places = [scene.where for scene in plots()["well"].scenes]
    assert extra and all(
        any(place.startswith(each.removesuffix(", later.")) for place in places) for each in settings
    )


def test_a_lone_persons_answer_to_a_bot_is_not_announced_as_a_vote():
    play = Play().until(lambda state: state.act.number == 2)
    assert "agreed with" not in str(play.table.talk)


def test_a_strike_finds_a_name_in_lower_case_and_a_challenge_that_was_corrected():
    play = asked("frank")
    hero = play.hero
    play.move(move="rewrite", name="zounds", loyalty=hero.loyalty, legacy=hero.legacy, token=hero.token)
    rival = next(seat for seat in play.bots if play.state.plays_hero(seat))
    gift = next(g for g in ("blade", "policy", "temper", "divine") if getattr(hero, g) == 4)
    play.move(move="dispute", target=rival, gift=gift, want="a vile thing")
    challenge = play.state.moves
    play.until(lambda state: state.act.number == 3)
    assert printed(play).count("a vile thing") > 1 and "zounds" in str(speeches(play.state))
    play.move(move="amend", line=challenge, part="want", text="a worse thing")
    for line, part in ((challenge, None), (hero.sheet, "name")):
        play.change(lambda draft, line=line, part=part: draft.play([GAME.strike(play.state, line, part)]))
    left = (printed(play) + write_record(play.table.record()) + str(view(play))).lower()
    assert not any(words in left for words in ("zounds", "a vile thing", "a worse thing"))


def test_a_language_model_is_told_the_facts_and_what_has_happened_but_no_untold_secret():
    play = asked("tell")
    memory = Memory(situation_at(play.table, play.rng))
    speaker = play.state.question.asker
    _, material = briefing.brief(
        memory, briefing.Speech(speaker, play.state.stage[speaker].part, None, "Well?")
    )
    assert (
        all(fact["text"] in material for fact in view(play)["story"]["facts"]) and " fought to " in material
    )
    assert "town" in play.state.story.marks or NAMES.facts["town"].values["silent"] not in material
