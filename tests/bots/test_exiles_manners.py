"""How the Exiles bots behave, at a table without a clock."""

from itertools import combinations, groupby
from statistics import mean

import pytest

from revels.bots.exiles.stock import PERSONAS, POOLS
from revels.games.errors import Refusal
from revels.games.exiles import GAME
from revels.games.exiles.plots.model import SIDES
from revels.games.exiles.subjects import SUBJECTS, mentioned
from revels.records.jsonl import read_record, write_record
from revels.tables.model import action_handlers, actions
from revels.tables.model.keys import Caller
from tests.bots.exiles_play import Play, played, speeches


@pytest.fixture(scope="module")
def plays():
    return [played(seed, plot=None if seed % 4 == 0 else "draw") for seed in range(16)]


@pytest.fixture(scope="module")
def companies(plays):
    return [*plays, played(1, bots=5), played(2, bots=1, people=2), played(3, bots=3, people=2)]


def on_stage(seed=0, **table):
    """The person is in the first scene, and the bots have said their first words."""
    play = Play(seed, **table).until(lambda state: len(state.stage) > 1 and "person0" in state.stage)
    play.let_bots_play()
    return play


def act(play, seat, action):
    play.change(lambda draft: action_handlers.act(draft, Caller(player=seat), "", action, set()))


def last(play):
    return play.state.script[len(play.state.script) - 1]


def test_plays_reach_the_curtain_without_repeating_themselves_or_each_other(plays):
    said = [speeches(play.state) for play in plays]
    assert all(play.state.act.number == 5 and play.table.outcome for play in plays)
    assert all(len(each) == len(set(each)) > 50 and all(each) for each in said)
    assert mean(len(set(a) & set(b)) / min(len(a), len(b)) for a, b in combinations(said, 2)) < 0.2
    assert min(play.share_of_scenes() for play in plays) >= 2 / 3
    assert {play.state.ruler for play in plays} == set(SIDES)


def test_bots_do_all_that_a_player_does(plays):
    made = {move.move for play in plays for move in play.table.moves if move.seat in play.bots}
    assert made >= {
        *("create", "exile", "open", "enter", "speak", "aside", "dispute", "defend", "decline"),
        *("narrate", "loss", "swear", "forsworn", "offer", "exit", "epilogue"),
    }
    assert all(play.state.cast[0].said and play.state.cast[1].said for play in plays)
    assert any(len(play.state.cast) > 2 for play in plays)


def test_x17_a_bot_never_chooses_to_fall(companies):
    for play in companies:
        for seat in play.bots:
            hero = play.state.heroes[seat]
            assert not hero.fallen or play.table.moves[hero.losses[2].price - 1].move != "ascend"


def test_no_character_makes_over_three_speeches_in_a_row(companies):
    for play in companies:
        for (speaker, *_), run in groupby(
            play.state.script, lambda line: (line.speaker, line.kind, line.act)
        ):
            assert speaker is None or len(list(run)) <= 3


def test_a_bot_never_closes_a_scene_with_a_person_in_it(companies):
    for play in companies:
        state = GAME.begin(play.table.header)
        for move in play.table.moves:
            assert not (
                move.move == "close" and move.seat in play.bots and set(state.stage) & set(play.people)
            )
            state = GAME.apply(state, move)


@pytest.mark.parametrize("tack", [None, "ask", "plead", "threaten", "flatter", "confide", "jest"])
def test_a_bot_answers_whoever_speaks_to_it_in_kind(tack):
    play = on_stage()
    for bot in play.bots:
        play.move(move="speak", text="Well?", to=bot, tack=tack)
        answer = play.intent().move
        assert (answer["seat"], answer["move"], answer["to"]) == (bot, "speak", "person0")
        assert f".{tack or 'plain'}#" in answer["stock"]
        play.move(**answer)


def test_a_bot_answers_a_talkative_person_without_ever_repeating_itself():
    play = on_stage()
    for _ in range(120):
        play.move(move="speak", text="And?", to="bot0")
        play.move(**play.intent().move)
        assert (last(play).seat, last(play).kind) == ("bot0", "speech")
    said = speeches(play.state)
    assert len(said) == len(set(said)) and all(said)


def test_bots_go_on_without_people_who_stay_in_the_wings():
    play = Play(people=2).until(lambda state: state.phase == "play")
    play.let_bots_play(waiting=True)
    assert play.state.act.had_conflict and not play.state.scene
    assert {wait.seat for wait in play.table.waits} <= set(play.people)


def test_bots_wait_for_a_lone_person_to_enter_and_to_reply():
    play = Play().until(lambda state: state.phase == "play")
    play.let_bots_play(waiting=True)
    assert len(play.state.stage) == 1 and play.table.waits[0].seat == "person0"
    play.move(move="enter")
    play.let_bots_play(waiting=True)
    assert play.state.question.line == last(play).id and play.state.question.hearer == "person0"


def test_bots_do_not_stall_on_one_of_several_people_who_says_nothing():
    play = on_stage(people=2)
    play.let_bots_play(waiting=True)
    assert play.state.scene and (play.state.conflict or not set(play.state.stage) & set(play.bots))


def test_a_bots_proposal_counts_for_nothing_until_a_person_agrees():
    play = Play(bots=5)
    play.until(lambda _: play.table.votes)
    assert play.intent() is None and play.state.act.number == 1
    asked = play.table
    play.table = asked.but(now=asked.now._replace(at=asked.now.at + 3 * 86400))
    play.change(lambda draft: None)
    assert not play.table.votes and play.state.act.number == 1
    play.table = asked
    play.vote(agree=False)
    assert play.state.act.number == 1 and play.intent() is None
    play.move(move="end_act")
    assert play.state.act.number == 2


def test_x23_a_bot_consents_to_its_own_way_home_and_has_no_other_vote():
    play = on_stage(people=2)
    play.move(move="redeem", rescuer="person0", hero="bot1", text="A pardon.")
    assert play.table.votes and not play.state.heroes["bot1"].redeemed_by
    with pytest.raises(Refusal, match="for the others"):
        play.vote("bot0")
    play.vote("person1")
    assert play.state.heroes["bot1"].redeemed_by == "person0"


def test_x23_a_bots_offer_is_in_the_script_before_the_person_consents():
    play = Play()
    play.until(lambda _: play.table.votes and play.table.votes[0].question.subject == "person0")
    assert last(play).asks == "way_home" and last(play).text and not play.hero.redeemed_by


def test_a_bot_remembers_a_threat():
    play = on_stage()
    bot = next(seat for seat in play.bots if play.state.plays_hero(seat))
    play.move(move="speak", text="Beware.", to=bot, tack="threaten")
    play.move(move="close")
    play.move(move="open")
    play.move(bot, move="enter")
    play.let_bots_play()
    assert any(
        "remembers.threatened" in "".join(line.stock) for line in play.state.script if line.seat == bot
    )


def test_a_bots_line_can_be_said_another_way_unless_the_story_turns_on_it():
    play = played(5)
    lines = [
        line for line in play.state.script if line.stock and line.text and line.kind not in ("book", "oath")
    ]
    with pytest.raises(Refusal, match="The story turns on that line"):
        play.move(move="reword", line=next(line.id for line in lines if line.passage))
    for line in [line for line in lines if not line.passage][::2]:
        play.move(move="reword", line=line.id)
        play.let_bots_play()
        now = next(each for each in play.state.script if each.id == line.id)
        assert now.text and now.text != line.text and not play.state.rewording
    with pytest.raises(Refusal, match="Only a bot’s line"):
        play.move(move="reword", line=play.hero.sheet)


def test_x4_a_bot_writes_another_exile_if_asked():
    play = Play().until(lambda state: state.phase == "play")
    first = GAME.view(play.state, None)["heroes"][0]["exile"]
    play.move(move="ask_another")
    play.let_bots_play()
    assert GAME.view(play.state, None)["heroes"][0]["exile"] not in (first, None, "")


def test_struck_words_go_from_the_bots_lines_too():
    play = played(1)
    hero = play.hero
    secrets = [hero.name, hero.loyalty, hero.legacy, hero.token]
    assert sum(any(words in text for text in speeches(play.state)) for words in secrets) > 1
    play.change(lambda draft: draft.play([GAME.strike(play.state, hero.sheet)]))
    record = write_record(play.table.record())
    assert not any(words in record or words in str(speeches(play.state)) for words in secrets)
    assert speeches(read_record(record).state) == speeches(play.state)


def test_subjects_that_are_switched_off_stay_out_of_the_bots_words():
    for seed in range(3):
        play = Play(seed, plot="sand")
        act(play, "person0", actions.Boundary(do="boundary", kind="line", text=", ".join(SUBJECTS)))
        assert play.state.avoided == set(SUBJECTS)
        play.until(lambda state: len(state.epilogues) == 2)
        assert not mentioned(f"{line.text} {line.want}" for line in play.state.script if line.stock)


def test_a_bot_stands_in_only_at_that_players_own_wish():
    play = on_stage(people=2)
    with pytest.raises(Refusal, match="own player"):
        act(play, "person1", actions.Away(do="away", seat="person0", stand_in=True))
    act(play, "person0", actions.Away(do="away"))
    assert "person0" not in play.table.bots and "person0" in play.state.away
    act(play, "person0", actions.Away(do="away", stand_in=True))
    play.people.remove("person0")
    since = play.state.moves
    play.until(lambda state: state.act.number == 3)
    made = {move.move for move in play.table.moves[since:] if move.seat == "person0"}
    assert "speak" in made and not made & {"ascend", "swear", "die"}
    act(play, "person0", actions.Back(do="back"))
    assert "person0" not in play.table.bots


def test_every_hero_has_all_its_words():
    assert (
        len(
            {
                frozenset(pool.split(".")[2] for pool in POOLS if pool.startswith(f"hero.{key}."))
                for key in PERSONAS
            }
        )
        == 1
    )
    sheet = {
        f"{whose}{lost}{part}"
        for whose in ("", "my_")
        for lost in ("", "lost_")
        for part in ("loyalty", "legacy", "token", "exile")
    }
    known = sheet | {"me", "you", "patron", "stake", "want", "winner", "loser"}
    assert {slot for pool in POOLS.values() for passage in pool for slot in passage.slots} <= known
